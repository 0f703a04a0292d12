"""What the report form opens with: the saved report, or what the scoresheet has so far."""

from dataclasses import dataclass, replace

from league.dreadball.queries.matches import MatchFacts, board_of, is_tapped
from league.season.actions.results import REPORT
from league.season.models import Match
from rules.dreadball.agreement import left_out
from rules.dreadball.report import Report
from rules.dreadball.report_words import Details
from rules.dreadball.result import CONCEDED, NO_THROWER, STOPPED


@dataclass(frozen=True)
class ReportDraft:
    """`lacks` tells whatever the other of the two has, which saving this would drop."""

    report: Report | None
    is_from_scoresheet: bool = False
    lacks: str = ""


def draft_of(match: Match, facts: MatchFacts) -> ReportDraft:
    saved = facts.report
    if not is_tapped(match) or not (board := board_of(match, facts)).story:
        return ReportDraft(saved)
    tapped = board.report()
    if saved is None:
        return ReportDraft(tapped, is_from_scoresheet=True)
    done = match.competition.actions.filter(subject=match.uuid, verb__in=[REPORT, "record_tap", "undo_tap"])
    if done.latest("id").verb == REPORT:
        lacks = str(Details(left_out(tapped, by=saved), facts.line_ups))
        return ReportDraft(saved, lacks=lacks and f"The scoresheet also has this. {lacks}")
    # More was tapped after the result was saved, but a scoresheet cannot tell these.
    tapped = replace(tapped, sat_out=saved.sat_out)
    if saved.ending in (CONCEDED, NO_THROWER, STOPPED):
        tapped = replace(
            tapped, ending=saved.ending, winner=None if saved.ending == STOPPED else saved.winner
        )
    lacks = str(Details(left_out(saved, by=tapped), facts.line_ups))
    return ReportDraft(tapped, True, f"Before the last taps, this was saved: {match.told}. {lacks}".strip())
