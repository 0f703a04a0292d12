"""A result is a winner and a margin; from those come league points, strike difference and revenue."""

from collections.abc import Mapping

from rules.dreadball.settings import Settings
from rules.results import Result, Side, other

FULL_TIME, SUDDEN_DEATH, NO_THROWER, STOPPED, CONCEDED = (
    "",
    "sudden-death",
    "no-thrower",
    "stopped",
    "conceded",
)


def by_margin(winner: Side | None, margin: int, ending: str = FULL_TIME) -> Result:
    """The game has one score track, so a margin is recorded as a score against 0."""
    return Result(margin if winner == "home" else 0, margin if winner == "away" else 0, winner, ending)


def is_landslide(result: Result, settings: Settings) -> bool:
    if result.ending == CONCEDED:
        return settings.concede_is_landslide
    return result.margin >= settings.landslide_margin


def league_points(result: Result, side: Side, settings: Settings) -> int:
    if result.winner is None:
        return settings.points_draw
    if is_landslide(result, settings):
        return settings.points_landslide_win if result.winner == side else settings.points_landslide_loss
    return settings.points_win if result.winner == side else settings.points_loss


def strike_difference(result: Result, side: Side, settings: Settings) -> int:
    if result.ending == CONCEDED and not settings.concede_is_landslide:
        return 0
    margin = min(result.margin, settings.margin_cap)
    return margin if result.winner == side else -margin


def outranked_dice(*, ranking: int, opponent_ranking: int, settings: Settings, is_friendly: bool) -> int:
    """One revenue die for each full 10mc of being outranked."""
    if is_friendly and not settings.friendly_outranked_dice:
        return 0
    return max(0, opponent_ranking - ranking) // settings.outranked_step


def tell(result: Result, names: Mapping[Side, str], settings: Settings) -> str:
    if result.winner is None:
        return f"{names['home']} drew with {names['away']}" + (
            ", stopped early" if result.ending == STOPPED else ""
        )
    winner, loser = names[result.winner], names[other(result.winner)]
    if result.ending == CONCEDED:
        return f"{winner} beat {loser}, who conceded"
    if result.ending == NO_THROWER:
        return f"{winner} beat {loser}, who had nobody left to throw in sudden death"
    how = {SUDDEN_DEATH: " in sudden death", STOPPED: ", stopped early"}.get(result.ending, "")
    return f"{winner} beat {loser} by {result.margin}" + (
        ", a landslide" if is_landslide(result, settings) else how
    )
