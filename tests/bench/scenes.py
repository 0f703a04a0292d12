"""What the demos lack: divisions, an event, one-offs and kept teams. Each is made once, and then found."""

from django.db import transaction
from django.urls import reverse

from league.core.game.interface import GAMES
from league.core.journal.write import Caller
from league.core.models import Competition, KeptTeam
from league.core.one_offs import starting
from league.core.one_offs.reading import one_offs_of, part_of
from league.season.actions import divisions, placing
from tests.bench.pages import played
from tests.club import account, agreed
from tests.dreadball.event import Tournament
from tests.kept import building

EVENT_ROUNDS = 4


@transaction.atomic
def divided(teams, rounds):
    league = played("grind", max(teams, 4), rounds, kind="divisions")
    if not league.divisions.exists():
        divisions.add_divisions(Caller(account("organiser"), league), names=["First", "Second"])
        both, ids = list(league.divisions.all()), league.entrants.values_list("pk", flat=True)
        where = {id: both[n % 2] for n, id in enumerate(ids)}
        agreed(placing.place_teams, Caller(account("organiser"), league), placing=where)
    return Competition.objects.get(pk=league.pk)


@transaction.atomic
def event(teams, rounds):
    """Its last round is still to be played."""
    slug = f"event-{teams}-{rounds}"
    if not Competition.objects.filter(slug=slug).exists():
        day = Tournament(slug, types=["Humans"] * teams)
        day.competition.memberships.create(user=account("organiser"), is_organiser=True)
        for _ in range(min(rounds, EVENT_ROUNDS)):
            for match in day.pair():
                day.report(match)
        day.pair()
    return Competition.objects.get(slug=slug)


def one_off(game):
    friend = account("friend")
    sides = [starting.Side(kind) for kind in part_of(GAMES[game]).defaults]
    return one_offs_of(friend).filter(game=game).first() or starting.start(friend, game=game, sides=sides)


def built(game):
    """The addresses of a whole team in the builder, and of that team once the friend has kept it."""
    kept = KeptTeam.objects.filter(user=account("friend"), game=game).first() or building.keep(game, "friend")
    return {
        "built": building.address(game),
        "print-built": building.address(game, "print/"),
        "kept-team": kept.get_absolute_url(),
        "edit-kept": reverse("edit-kept", args=[kept.pk]),
    }
