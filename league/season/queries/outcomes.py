from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import groupby
from operator import attrgetter
from typing import Any

from league.core.models import Competition
from league.season.game import game_of
from league.season.models import FORFEIT, Match
from league.season.queries.briefs import Brief
from rules.results import SIDES, Result, Side, other
from rules.standings import Outcome


def outcomes_of(league: Competition, matches: Iterable[Brief | Match]) -> Iterator[Outcome]:
    """What those results give each team in the table."""
    game, settings = game_of(league), league.settings

    @cache
    def under(**rules: Any) -> Callable[..., list[tuple[Any, ...]]]:
        # A season has only a few different results.
        return cache(partial(_of_both, game.scoring(settings | rules), settings["points_forfeit"]))

    for rules, alike in groupby(matches, key=attrgetter("rules")):
        of_both = under(**rules)
        for match in alike:
            home, away = match.home_id, match.away_id
            if away is None:
                yield Outcome(home, None, "won", settings["points_bye"])
            elif match.has_result:
                ours, theirs = of_both(match.home_score, match.away_score, match.winner, match.ending)
                yield Outcome(home, away, *ours)
                yield Outcome(away, home, *theirs)


def _of_both(
    worth: Callable[[Result, Side], tuple[int, int]],
    for_a_forfeit: int,
    home: int,
    away: int,
    winner: Side | None,
    ending: str,
) -> list[tuple[Any, ...]]:
    if ending == FORFEIT:
        return [("won", for_a_forfeit) if side == winner else ("lost", 0) for side in SIDES]
    result = Result(home, away, winner or None, ending)
    return [
        (result.verdict(side), points, result.score(side), result.score(other(side)), difference)
        for side in SIDES
        for points, difference in [worth(result, side)]
    ]
