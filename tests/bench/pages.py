"""Every page of a competition, at its real address."""

from contextlib import suppress
from random import Random

from django.db import transaction
from django.urls import NoReverseMatch, get_resolver, reverse

from campaigns.models import Army, Battle
from league.core.competitions.creating import create_competition
from league.core.journal.write import Caller
from league.core.models import Competition
from league.season.models import Match, Team
from tests.addresses import routes
from tests.club import account

# Files and feeds, and forms that only a preview leads to.
NOT_PAGES = ("export", "archive", "calendar-feed", "check-import", "service-worker", "manifest", "health")
NOT_PAGES += ("help-picture",)


def played(game, teams, rounds, kind=""):
    """The demo at that size, with a coach for one team."""
    slug = f"{kind or game}-{teams}-{rounds}"
    with transaction.atomic():
        if Competition.objects.filter(slug=slug).exists():
            return Competition.objects.get(slug=slug)
        organiser = account("organiser", may_create_leagues=True)
        competition = create_competition(organiser, game=game, slug=slug, name=slug, is_demo=True)
        list(
            competition.plays.demo(
                Caller(organiser, competition, rng=Random(game)), teams=teams, rounds=rounds
            )
        )
        coach = account(f"coach-{slug}")
        competition.memberships.create(user=coach)
        competition.entrants.filter(pk=_mine(competition).pk).update(coach=coach)
    return Competition.objects.get(slug=slug)


def _mine(competition):
    """The first team, or an army in the middle of a battle, so that it is doing the same at any size."""
    battle = competition.battles.filter(status=Battle.Status.SET_UP, has_begun=True).first()
    return battle.home if battle else competition.entrants.earliest("pk")


def _choices(competition):
    """What an address can hold: for some, both a finished one and one still to play."""
    mine = _mine(competition)
    known = {"slug": [competition.slug], "game": [competition.game], "table": ["jack"], "kind": ["mvps"]}
    known["name"] = ["season", "code"]
    known |= {name: [mine.slug] for name in ("entrant", "team", "army")}
    known["section"] = [each.key for each in competition.plays.records[1:]]
    if army := Army.objects.filter(pk=mine.pk).first():
        battles = Battle.of(army).values_list("pk", flat=True)
        known |= {"number": [1], "chapter": competition.chapters.values_list("pk", flat=True)[:1]}
        return known | {"unit": [army.units.first().uuid], "battle": [battles.first(), battles.last()]}
    team, round = Team.objects.get(pk=mine.pk), competition.rounds.opened().last()
    matches = Match.objects.of(team).exclude(away=None).values_list("pk", flat=True)
    if round:
        matches = matches.exclude(round=None)
        known["number"] = [1, round.number]
    known["match"] = [matches.first(), matches.filter(round=round).first() or matches.first()]
    if competition.game == "dreadball":
        known |= {"player": [team.roster.players.first().uuid], "team_type": [team.roster.team_type_id]}
    return known


def addresses(competition):
    """By a label that is the same at any size."""
    known, found = _choices(competition), {}
    step = competition.actions.filter(is_step=True, is_live=True).first()
    ids = {"past-step": step, "edit-content": competition.mvps.first(), "edit-arm": competition.arms.first()}
    ids["coach"] = _mine(competition).coach
    for name, (_, needs) in routes(get_resolver().url_patterns):
        space, _, short = name.rpartition(":")
        if (
            short in NOT_PAGES
            or space not in ("", competition.plays.namespace)
            or ("slug" in needs and space != competition.plays.namespace)
        ):
            continue
        choices = known | ({"id": [ids[short].pk]} if ids.get(short) else {})
        if all(choices.get(each) for each in needs):
            for n in range(most := max((len(choices[each]) for each in needs), default=1)):
                with suppress(NoReverseMatch):
                    url = reverse(
                        name, kwargs={each: choices[each][n % len(choices[each])] for each in needs}
                    )
                    found[f"{short} {n + 1}" if most > 1 else short] = url
    return found


def coach_of(competition):
    return _mine(competition).coach.username


def pages(addresses, clients):
    """Each label with whoever can open it: a page can cost a coach more than an organiser, or less."""
    for label, url in addresses.items():
        for who, client in clients.items():
            if client.get(url).status_code == 200:
                yield label, who, url
