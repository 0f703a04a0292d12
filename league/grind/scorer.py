from typing import Any

from league.core.books import from_json
from league.core.scoresheets import taps_of
from league.core.write import Caller, Write
from league.grind.actions.matches import report_match
from league.grind.content import load_outs, names_in, settings_of
from league.season import results
from league.season.models import Match
from league.season.scorer import Scorer
from rules.grind.report import PERIODS, ROUNDS_IN_A_PERIOD
from rules.grind.scoresheet import ACTION_DICE, Board, Tap
from rules.refusal import Refusal


class GrindScorer(Scorer[Board]):
    taps = Tap

    def kick_off(self, write: Write, match: Match) -> None:
        results.kick_off(write, match)

    def board(self, match: Match) -> Board:
        return Board(names_in(match), load_outs(match), from_json(taps_of(match.uuid), list[Tap]))

    def finish(self, write: Write, match: Match, board: Board) -> None:
        if not (board.is_over or _may_be_drawn(match, board)):
            raise Refusal(f"The match is not over. {board.standing}, in round {board.round}.")
        report_match(write, match=match, report=board.report(), seen=match.version)

    def details(self, caller: Caller, match: Match, board: Board) -> dict[str, Any]:
        return {
            "period": PERIODS[board.period],
            "rounds": ROUNDS_IN_A_PERIOD,
            "active": match.teams[board.active],
            "may_be_drawn": _may_be_drawn(match, board),
            "action_dice_left": board.action_dice(board.active),
            "counts": range(1, ACTION_DICE + 1),
            "sides": [
                {
                    "side": side,
                    "team": team,
                    "steamjacks": board.load_outs[side],
                    "score": board.score(side),
                    "power": board.power_dice(side),
                    "well": board.well[side],
                    "action": board.action_dice(side),
                }
                for side, team in match.teams.items()
            ],
        }


def _may_be_drawn(match: Match, board: Board) -> bool:
    is_level = board.is_sudden_death and not board.is_over
    return is_level and not match.stage and settings_of(match.competition).allow_draws
