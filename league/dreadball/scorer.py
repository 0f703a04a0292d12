from typing import Any

from league.core.books import from_json
from league.core.scoresheets import taps_of
from league.core.write import Caller, Write
from league.dreadball.actions.matches import kick_off_match, report_match
from league.dreadball.hold_ups import hold_ups
from league.dreadball.match_sheets import sheet_of
from league.season.models import Match
from league.season.scorer import Scorer
from rules.dreadball.scoresheet import RUSHES, Board, Tap
from rules.refusal import Refusal


class DreadBallScorer(Scorer[Board]):
    taps = Tap

    def kick_off(self, write: Write, match: Match) -> None:
        kick_off_match(write, match)

    def board(self, match: Match) -> Board:
        sheet = sheet_of(match)
        return Board(sheet.line_ups, sheet.settings, from_json(taps_of(match.uuid), list[Tap]))

    def finish(self, write: Write, match: Match, board: Board) -> None:
        if not board.is_over:
            raise Refusal(f"The match is not over. {board.standing}, in rush {board.rush}.")
        report_match(write, match=match, report=board.report(), seen=match.version)

    def details(self, caller: Caller, match: Match, board: Board) -> dict[str, Any]:
        widest = board.settings.landslide_margin
        marker = max(-widest, min(widest, board.lead))
        return {
            "rushes": RUSHES,
            "active": match.teams[board.active],
            "track": [(abs(step), step == marker) for step in range(widest, -widest - 1, -1)],
            "sides": [
                {
                    "side": side,
                    "team": match.teams[side],
                    "bench": bench,
                    "players": [(each, board.xp(each)) for each in bench.players],
                }
                for side, bench in board.benches.items()
            ],
            **hold_ups(caller, match),
        }
