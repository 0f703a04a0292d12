"""A league of 256 teams after 50 rounds. Its results are imported, since playing them takes far longer."""

import sys
from random import Random

from django.db import transaction

from league.core.competitions.creating import create_competition
from league.core.journal.write import Caller
from league.core.models import Competition
from league.season.actions import rounds as pairing
from league.season.actions.pairings import pair_the_rest
from tests.club import account
from tests.sheets.importing import import_sheet


def imported(game, teams, rounds):
    """With the next round published, and a coach for one team."""
    slug = f"big-{game}-{teams}-{rounds}"
    if not Competition.objects.filter(slug=slug).exists():
        print(f"Importing {game}, {teams} by {rounds}…", file=sys.stderr)
        _make(game, slug, teams, rounds)
    return Competition.objects.get(slug=slug)


@transaction.atomic
def _make(game, slug, teams, rounds):
    rng, organiser = Random(1), account("organiser", may_create_leagues=True)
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
    coach = account(f"coach-{slug}")
    league.memberships.create(user=coach)
    league.entrants.filter(name=names[0]).update(coach=coach)
