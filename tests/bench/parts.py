"""Each part of the benchmark gives its targets, with what was measured.

The targets are for the default sizes. Only the smoke test passes others.
"""

import re
import sys
from functools import partial
from pathlib import Path
from random import Random

from django.contrib.staticfiles import finders
from django.core.cache import cache
from django.db import transaction

from league.core.competitions.creating import create_competition
from league.core.journal.write import Caller
from league.dreadball.actions import adjust, lots
from league.dreadball.forms.report import ReportForm
from league.dreadball.queries.matches import facts_of
from league.dreadball.queries.team_state import read_team
from league.season.models import Match, Team
from rules import fixtures
from rules.dreadball import sequence
from rules.dreadball.grants import Choice
from tests.bench import pages as site
from tests.bench import scenes
from tests.bench.battle import battle
from tests.bench.big import big
from tests.bench.crowd import server
from tests.bench.first_visit import first_visit
from tests.bench.polls import polls
from tests.bench.stalls import results_sheet, stalls
from tests.bench.timing import Target, measure
from tests.club import account, browser
from tests.sheets.importing import import_sheet

__all__ = ["battle", "big", "bulk", "first_visit", "growth", "pages", "polls", "server", "stalls", "steps"]

GAMES = ("dreadball", "grind", "grunt")
MAIN = ("team", "league", "campaign")
COLD = "L with nothing cached"


def _pages(name, addresses, people, times):
    print(f"Reading {name}…", file=sys.stderr)
    clients = {who: browser(username) for who, username in people.items()}
    figures = {}
    for label, who, url in site.pages(addresses, clients):
        get = partial(clients[who].get, url)
        figures[label, who] = measure(f"{name}: {label}, as {who}", get, **times(label))
        if label in MAIN and who == "coach":
            figures[label, who][COLD] = measure(name, partial(_afresh, get), times=9)["L"]
    return figures


def _afresh(get):
    cache.clear()
    return get()


def _scenes(teams, rounds):
    """Each is a name, addresses and readers. An address is in only the first that has it."""
    seen = set()
    competitions = {game: site.played(game, teams, rounds) for game in GAMES}
    competitions |= {"divisions": scenes.divided(teams, rounds), "event": scenes.event(teams, rounds)}
    competitions |= {f"{game} one-off": scenes.one_off(game) for game in GAMES}
    for name, competition in competitions.items():
        addresses = {label: url for label, url in site.addresses(competition).items() if url not in seen}
        seen.update(addresses.values())
        organiser = {"organiser": "organiser"} if competition.is_listed else {}
        yield name, addresses, organiser | {"coach": site.coach_of(competition)}
    for game in GAMES:
        yield game, scenes.built(game), {"coach": "friend"}


def pages(teams=16, rounds=10):
    def times(label):
        return {"times": 31} if label in MAIN else {"times": 9, "is_enough_under": 0.7}

    main, posters, rest = [], [], []
    for scene in _scenes(teams, rounds):
        for (label, _), figure in _pages(*scene, times).items():
            (main if label in MAIN else posters if "poster" in label else rest).append(figure)
    yield Target("Team, league and campaign pages", {"L": 0.5, "queries": 14, "KB": 40}, main)
    cold = [{"name": each["name"], "L": each[COLD]} for each in main if COLD in each]
    yield Target("The same, for the first reader after a change", {"L": 0.5}, cold)
    yield Target(f"The other {len(rest)} pages", {"L": 1, "queries": 15, "KB": 80}, rest)
    yield Target("Pictures for links", {"L": 2, "queries": 15, "KB": 300}, posters)
    files = re.findall(r'"/static/([^"]+?)(?:\.[0-9a-f]{12})?(\.css|\.js)"', browser().get("/").text)
    size = sum(Path(finders.find("".join(each))).stat().st_size for each in files) / 1000
    yield Target(
        "CSS and JavaScript", {"KB": 120}, [{"name": f"{len(files)} files, on every page", "KB": size}]
    )


def growth(games=GAMES, sizes=((8, 5), (80, 5), (8, 50))):
    """Each size is teams and rounds: the small one, then more teams, then more rounds."""
    figures = []
    for game in games:
        small, *large = (
            _pages(each.slug, site.addresses(each), {"organiser": "organiser"}, lambda label: {"times": 3})
            for each in (site.played(game, *size) for size in sizes)
        )
        for what, grown in zip(("teams", "rounds"), large, strict=True):
            figures += [
                {
                    "name": f"{game}: {key[0]}, ten times the {what}",
                    "times as long": grown[key]["L"] / small[key]["L"],
                    "more queries": grown[key]["queries"] - small[key]["queries"],
                }
                for key in small.keys() & grown.keys()
            ]
    yield Target("Growth", {"times as long": 10, "more queries": 0}, figures)


def _sent(client, url, data, *, status=302):
    def send():
        answer = client.post(url, data)
        assert answer.status_code == status, (url, data, answer.status_code)
        return answer

    return send


def _as_filled_in(match):
    form = ReportForm(None, match=match, facts=facts_of(match))
    return {
        each.name: each.value() for each in form if each.value() not in (None, False) or each.value() == 0
    }


def _next_step(team):
    now = read_team(team)
    step = sequence.due(now)
    if step == sequence.ADVANCE and not now.granted(Choice):
        player = sequence.advancing(now)[0]
        return {"do": "advance", "player": player.id, "table": player.role, "face": 1}
    return {"do": f"{step}:app"} if step in (sequence.AWARD, sequence.REVENUE) else None


def steps(rounds=67, matches=100):
    print(f"Playing {matches} matches…", file=sys.stderr)
    league = site.played("dreadball", 2, rounds)
    team = Team.objects.filter(competition=league).earliest("pk")
    coach, figures = browser(f"coach-{league.slug}"), []
    assert Match.objects.of(team).filter(has_details=True).count() >= matches

    def take(name, url, data):
        send, before = _sent(coach, url, data), league.actions.count()
        figures.append(measure(name, send, times=9, is_a_write=True))
        send()
        assert league.actions.count() > before, name

    first = Match.objects.of(team).filter(has_details=True).earliest("kick_off_place")
    changed = _as_filled_in(first) | {
        "mode": "margin",
        "winner": first.side_of(team),
        "margin": 1,
        "ending": "",
    }
    changed |= {f"{name}{n}": "" for name in ("scorer", "points") for n in range(15)}
    preview = _sent(browser("organiser"), first.url("report"), changed, status=200)
    corrected = measure("its first result, turned into a win by 1", preview, times=7)
    with transaction.atomic():
        organiser, match = Caller(account("organiser"), league), Match.objects.of(team).get(has_result=False)
        lots.settle_auction(organiser, round=match.round)
        adjust.adjust_holdings(organiser, team=team, cash=30, reason="To shop with")
        match.refresh_from_db()
        sent = _as_filled_in(match) | {
            "winner": match.side_of(team),
            "margin": 1,
            "fans_home": 3,
            "fans_away": 3,
        }
        sent |= {f"played_{side}": sent[f"played_{side}"][:14] for side in ("home", "away")}
        take("report the match", match.url("report"), sent)
        while step := _next_step(team):
            take(step["do"].partition(":")[0], team.steps_url, step)
        if not sequence.due(read_team(team)):
            take(
                "release a player", team.steps_url, {"do": "release", "player": read_team(team).roster[0].id}
            )
        take("undo", team.url("undo"), {"step": team.actions.filter(is_step=True, is_live=True).last().pk})
        transaction.set_rollback(True)
    yield Target(f"A coach's step, after {matches} matches", {"L": 1}, figures)
    yield Target(f"Previewing a correction, after {matches} matches", {"L": 4}, [corrected])


def bulk(swiss_teams=256, teams=100, rounds=100):
    yield _pairing(swiss_teams)
    yield Target(
        "Importing", {"L": 250}, [_importing(game, teams, rounds) for game in ("dreadball", "grind")]
    )


def _pairing(teams):
    rng, played = Random(1), []
    for _ in range(8):
        played += fixtures.swiss(rng.sample(range(teams), teams), fixtures.Record(played, coaches={}))
    pair = partial(fixtures.swiss, rng.sample(range(teams), teams), fixtures.Record(played, coaches={}))
    return Target("Swiss pairing", {"L": 50}, [measure(f"{teams} teams, after 8 rounds", pair, times=3)])


def _importing(game, teams, rounds):
    sheet = results_sheet(teams, rounds)
    with transaction.atomic():
        league = create_competition(None, game=game, name="Imported")
        import_sheet(league, "team,type / " + " / ".join(f"Team {n},Humans" for n in range(teams)))
        name = f"{game}: {teams // 2 * rounds:,} results"
        figure = measure(name, partial(import_sheet, league, sheet), times=3, is_a_write=True)
        transaction.set_rollback(True)
    return figure
