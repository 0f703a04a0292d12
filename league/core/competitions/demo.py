"""Made-up competitions to look around in, played through the real actions."""

from collections.abc import Callable, Sequence
from random import Random
from string import ascii_uppercase

from django.contrib.auth.hashers import make_password
from django.db import transaction

from league.core.accounts.signing_in import DEMO_ORGANISER
from league.core.competitions.creating import create_competition
from league.core.competitions.entrants import MOST_ENTRANTS
from league.core.game.interface import GAMES
from league.core.journal.write import Caller
from league.core.models import Competition, User
from league.core.pictures.demo import add_crests_and_mottos
from league.core.writing.demo import write_after
from rules.refusal import Refusal

TEAMS, ROUNDS, SEED = 8, 5, 1
MOST_ROUNDS = 100
COACHES = ("Priya", "Tomas", "Noor", "Callum", "Imogen", "Jonas", "Mei", "Kofi")


def made_up_name(n: int, firsts: Sequence[str], seconds: Sequence[str]) -> tuple[str, str]:
    """A different pair for each `n`, until every pair has been used."""
    return firsts[n % len(firsts)], seconds[(n + n // len(firsts)) % len(seconds)]


def made_up_coach(n: int) -> str:
    return " ".join(made_up_name(n, COACHES, ascii_uppercase))


@transaction.atomic
def play(
    *,
    teams: int = TEAMS,
    rounds: int = ROUNDS,
    seed: int = SEED,
    progress: Callable[[str, int, int], None] | None = None,
) -> list[Competition]:
    if not 2 <= teams <= MOST_ENTRANTS:
        raise Refusal(f"The demo takes 2 to {MOST_ENTRANTS} teams, not {teams}.")
    if not 0 <= rounds <= MOST_ROUNDS:
        raise Refusal(f"The demo plays 0 to {MOST_ROUNDS} rounds, not {rounds}.")
    games = [
        (game, game.demo)
        for game in GAMES.values()
        if game.demo and not Competition.objects.filter(slug=f"demo-{game.key}").exists()
    ]
    if not games:
        raise Refusal("The demo is here already. For another, set TOUCHLINE_DATA to a new folder.")
    organiser, _ = User.objects.update_or_create(
        username=DEMO_ORGANISER,
        defaults={"name": "Demo organiser", "password": make_password(None), "may_create_leagues": True},
    )
    played = []
    for game, play_in in games:
        competition = create_competition(
            organiser, game=game.key, slug=f"demo-{game.key}", name=f"{game.name} demo", is_demo=True
        )
        caller = Caller(organiser, competition, rng=Random(f"{game.key} {seed}"))
        write_after(caller, 0)
        for number in play_in(caller, teams=teams, rounds=rounds):
            write_after(caller, number)
            if progress:
                progress(competition.name, number, rounds)
        add_crests_and_mottos(caller)
        played.append(competition)
    return played
