"""Finding one-offs and their matches."""

from django.db.models import QuerySet

from league.core.game.interface import GAMES, Game, game_of
from league.core.models import Competition, User
from league.core.one_offs.part import Contest, OneOffs
from rules.refusal import Refusal


def part_of(game: Game) -> OneOffs:
    if game.one_offs is None:
        raise Refusal(f"{game.name} has no one-off matches.")
    return game.one_offs


def one_offs_of(user: User) -> QuerySet[Competition]:
    """The newest first."""
    return Competition.objects.filter(is_listed=False, memberships__user=user).order_by("-id")


def contest_of(competition: Competition) -> Contest:
    return part_of(game_of(competition)).contests([competition])[competition.pk]


def with_contests(competitions: list[Competition]) -> list[tuple[Competition, Contest]]:
    contests: dict[int, Contest] = {}
    for key in {each.game for each in competitions}:
        contests |= part_of(GAMES[key]).contests([each for each in competitions if each.game == key])
    return [(each, contests[each.pk]) for each in competitions]
