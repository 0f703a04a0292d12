from typing import TYPE_CHECKING, cast

from league.core.models import Competition

if TYPE_CHECKING:
    from league.season.game import LeagueGame


def game_of(league: Competition) -> "LeagueGame":
    return cast("LeagueGame", league.plays)
