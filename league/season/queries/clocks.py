"""What a page shows of the round that is being played."""

from dataclasses import dataclass

from league.core.journal.write import Caller
from league.season.game import game_of
from league.season.models import Match, Round
from league.season.models.clocks import Clock
from league.season.queries.season import Season

CLOCK_VERBS = ("start_clock", "pause_clock", "resume_clock", "extend_clock", "reset_clock")
# A house value, for a game whose rules give none.
USUAL_MINUTES = 60


def minutes_for(season: Season) -> int:
    """What the next start is offered: as long as the last, or else as the game says."""
    earlier = (round.clock_minutes for round in reversed(season.rounds) if round.clock_minutes)
    return next(earlier, game_of(season.league).round_minutes or USUAL_MINUTES)


@dataclass(frozen=True)
class RoundInPlay:
    """`byes` are the reader's own."""

    round: Round
    clock: Clock | None
    minutes: int
    byes: list[Match]


def round_in_play(season: Season, caller: Caller) -> RoundInPlay | None:
    """None once its results are in, and in a league that has not started this round's clock."""
    round, league = season.round, season.league
    if round is None or not round.is_being_played or league.has_ended:
        return None
    matches, clock = season.matches_in(round), round.clock
    if all(match.has_result for match in matches) or (clock.is_old if clock else not league.is_event):
        return None
    byes = [match for match in matches if match.is_bye and caller.coaches(match.home)]
    return RoundInPlay(round, clock, minutes_for(season), byes)
