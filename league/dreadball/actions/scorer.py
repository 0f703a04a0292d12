from dataclasses import replace
from typing import Any

from league.core.journal.write import Caller, Write
from league.dreadball.actions.leaving import put_back
from league.dreadball.actions.matches import kick_off_match
from league.dreadball.actions.reports import add_details
from league.dreadball.actions.waiting import waiting_for
from league.dreadball.queries.matches import board_of, facts_of, market_of
from league.season.models import Match
from league.season.scorer import Scorer
from rules.dreadball.agreement import holds_all_of, left_out
from rules.dreadball.report import Report
from rules.dreadball.report_words import Details
from rules.dreadball.scoresheet import RUSHES, Scoreboard, Tap
from rules.refusal import Refusal


class DreadBallScorer(Scorer[Scoreboard]):
    taps = Tap

    def kick_off(self, write: Write, match: Match) -> None:
        kick_off_match(write, match)

    def abandoned(self, write: Write, match: Match) -> None:
        if match.round and (market := market_of(match)):
            put_back(write, market, match.teams.values())

    def board(self, match: Match) -> Scoreboard:
        return board_of(match, facts_of(match))

    def finish(self, write: Write, match: Match, board: Scoreboard) -> None:
        if not board.is_over:
            raise Refusal(f"The match is not over. {board.standing}, in rush {board.rush}.")
        add_details(write, match=match, report=board.report(), seen=match.version)

    def differs(self, match: Match, board: Scoreboard) -> bool:
        tapped, saved = board.report(), replace(facts_of(match).report or Report(), sat_out=())
        if not (holds_all_of(saved, tapped) and holds_all_of(tapped, saved)):
            return True
        # Where the scoresheet stopped short, the report only tells how the match ended.
        return board.is_over and match.home_score - match.away_score != board.lead

    def details(self, caller: Caller, match: Match, board: Scoreboard) -> dict[str, Any]:
        widest = board.settings.landslide_margin
        marker = max(-widest, min(widest, board.lead))
        facts = facts_of(match) if match.is_under_way and match.has_result else None
        return {
            "would_drop": facts
            and facts.report
            and str(Details(left_out(facts.report, by=board.report()), facts.line_ups)),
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
            **waiting_for(caller, match),
        }
