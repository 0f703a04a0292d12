"""A league of 256 teams after 50 rounds. Its results are imported, since playing them takes far longer."""

import sys
from datetime import date
from functools import partial
from random import Random

from django.core.cache import cache
from django.db import transaction

from league.core.competitions.creating import create_competition
from league.core.journal.write import Caller
from league.core.models import Competition
from league.season.actions import rounds as pairing
from league.season.actions.pairings import pair_the_rest
from tests.bench.timing import Target, measure
from tests.club import account, browser
from tests.sheets.importing import import_sheet

GAMES = ("dreadball", "grind")


def big(games=GAMES, teams=256, rounds=50):
    warm, cold = [], []
    for game in games:
        league = imported(game, teams, rounds)
        organiser, coach = browser(f"organiser-{league.slug}"), browser(f"coach-{league.slug}")
        team = league.entrants.exclude(coach=None).get()
        pages = {
            "Home, as organiser": (organiser, league.get_absolute_url()),
            "Home, as coach": (coach, league.get_absolute_url()),
            "team, as organiser": (organiser, team.get_absolute_url()),
            "team, as coach": (coach, team.get_absolute_url()),
            "To do": (organiser, league.url("desk")),
        }
        for name, visit in pages.items():
            warm.append(measure(f"{game}: {name}", partial(_opened, *visit), times=7))
            cold.append(measure(f"{game}: {name}", partial(_opened_first, *visit), times=5))
        warm += _calendars(league, team)
    size = f"{teams} teams and {rounds} rounds"
    yield Target(size, {"L": 2, "KB": 120}, warm)
    # These have no limit on their time, which is shown all the same.
    yield Target(f"{size}, for the first reader after a change", {"L": 2, "KB": 120}, cold)


def _opened(client, url):
    answer = client.get(url)
    assert answer.status_code == 200, url
    return answer


def _opened_first(client, url):
    cache.clear()
    return _opened(client, url)


@transaction.atomic
def _calendars(league, team):
    def read(name, url):
        return measure(f"{league.game}: {name}", partial(_opened, browser(), url), times=7)

    Competition.objects.filter(pk=league.pk).update(is_public=True)
    feed = league.url("calendar-feed")
    figures = [read("empty calendar, with no account", feed)]
    league.rounds.update(plays_on=date(2026, 1, 15))
    figures += [
        read("calendar, with dates", feed),
        read("team’s calendar, with dates", f"{feed}?of={team.slug}"),
    ]
    transaction.set_rollback(True)
    return figures


def imported(game, teams, rounds):
    """With the next round published, and a coach for one team. No other part's readers can see it."""
    slug = f"big-{game}-{teams}-{rounds}"
    if not Competition.objects.filter(slug=slug).exists():
        print(f"Importing {game}, {teams} by {rounds}…", file=sys.stderr)
        _make(game, slug, teams, rounds)
    return Competition.objects.get(slug=slug)


@transaction.atomic
def _make(game, slug, teams, rounds):
    rng, organiser = Random(1), account(f"organiser-{slug}", may_create_leagues=True)
    names = [f"Harbour Comets {n}" for n in range(teams)]
    lines = [
        f"{round},{home},{away},{','.join(map(str, rng.sample(range(7), 2)))}"
        for round in range(1, rounds + 1)
        for order in [rng.sample(names, teams)]
        for home, away in zip(order[::2], order[1::2], strict=True)
    ]
    league = create_competition(organiser, game=game, slug=slug, name=slug)
    import_sheet(league, " / ".join(["team,type", *(f"{name},Humans" for name in names)]))
    import_sheet(league, " / ".join(["round,home,away,home score,away score", *lines]))
    caller = Caller(organiser, Competition.objects.get(slug=slug), rng=rng)
    pairing.open_round(caller, number=rounds + 1)
    round = league.rounds.get(number=rounds + 1)
    pair_the_rest(caller, round=round)
    pairing.publish_round(caller, round=round)
    Competition.objects.filter(slug=slug).update(is_public=False)
    coach = account(f"coach-{slug}")
    league.memberships.create(user=coach)
    league.entrants.filter(name=names[0]).update(coach=coach)
