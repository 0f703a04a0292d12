"""A report as JSON, both ways. What the report form's choices rule out is refused here."""

from dataclasses import replace
from typing import Annotated, Literal
from uuid import UUID

from pydantic import Field

from league.core.api.reports import SentReport
from league.core.api.shapes import Sent, Shape, up_to
from league.core.journal.scoresheets import MOST_TAPS
from league.dreadball.forms.report import MOST_FANS, MOST_INJURY_ROWS, STRIKE_ROWS
from league.dreadball.queries.matches import MatchFacts
from league.season.api.matches import FULL_TIME
from rules.dreadball import report as rules
from rules.dreadball.result import CONCEDED, NO_THROWER
from rules.refusal import Refusal
from rules.results import SIDES, Side, other

Ending = Literal["full-time", "sudden-death", "no-thrower", "stopped", "conceded"]
Winner = Literal["home", "away", "draw"]
# Two rosters of the largest size, with room for every hire.
MOST_IN_A_MATCH = 200


class Strike(Sent):
    side: Side
    points: int = Field(ge=1, le=rules.BEST_STRIKE)
    player: UUID | None = Field(None, description="The scorer's id in the line-up, if it was noted.")


class Injury(Sent):
    """Three or more hits."""

    side: Side = Field(description="The victim's.")
    victim: UUID | None = None
    by: UUID | None = None
    killed: bool = False


class Fans(Sent):
    home: int = Field(ge=0, le=MOST_FANS)
    away: int = Field(ge=0, le=MOST_FANS)


class DreadBallReport(Shape):
    """With “seen”, it can be sent back as it is."""

    winner: Winner | None = Field(description="Null where the strikes tell.")
    margin: int | None
    loser_score: int | None
    ending: Ending
    every_strike: bool
    strikes: list[Strike]
    injuries: list[Injury]
    sat_out: list[UUID]
    fans: Fans | None
    with_details: bool


class NewDreadBallReport(SentReport):
    winner: Winner | None = Field(None, description="Needed unless the strikes tell.")
    margin: int | None = Field(None, ge=0, le=1000)
    loser_score: int | None = Field(
        None,
        ge=0,
        le=rules.MOST_SCORED,
        description="With a margin, the loser's strike points. A table that counts those needs it.",
    )
    ending: Ending = "full-time"
    every_strike: bool = Field(False, description="The strikes are the whole match, in order.")
    # A report that a scoresheet made can be sent back, however many it has.
    strikes: Annotated[list[Strike], up_to(MOST_TAPS)] = []
    injuries: Annotated[list[Injury], up_to(MOST_INJURY_ROWS)] = []
    sat_out: Annotated[list[UUID], up_to(MOST_IN_A_MATCH)] = []
    fans: Fans | None = None
    fans_not_counted: bool = Field(False, description="Only an organiser can give details without fans.")
    with_details: bool | None = Field(
        None,
        description="False saves only the result, and keeps the rest for later. "
        "Left out, it is true if you give fans, fans_not_counted, injuries or sat_out.",
    )
    take_back: bool = Field(False, description="Undo any post-match steps that this change is in the way of.")

    @property
    def has_details(self) -> bool:
        if self.with_details is None:
            return bool(self.fans or self.fans_not_counted or self.injuries or self.sat_out)
        return self.with_details


def show_report(report: rules.Report, *, with_details: bool) -> DreadBallReport:
    return DreadBallReport.taken_from(
        report,
        winner=report.winner or (None if report.every_strike else "draw"),
        ending=report.ending or FULL_TIME,
        strikes=[vars(each) for each in report.strikes],
        injuries=[vars(each) for each in report.injuries],
        fans=dict(zip(SIDES, report.fans, strict=True)) if report.fans else None,
        with_details=with_details,
    )


def read_report(sent: NewDreadBallReport, facts: MatchFacts) -> rules.Report:
    """In the one form that the page would give it, so that the two coaches' reports can be compared."""
    _check_players(sent, facts)
    if len(sent.strikes) > (most := max(STRIKE_ROWS, len(facts.report.strikes) if facts.report else 0)):
        raise Refusal(f"A match has {most} strikes at most.")
    if sent.winner is None and not sent.every_strike:
        raise Refusal("Say who won, or give every strike.")
    if sent.ending == CONCEDED and sent.margin:
        raise Refusal("A conceded match has no margin.")
    everyone = [member.id for side in SIDES for member in facts.line_ups[side].members]
    report = rules.Report(
        winner=None if sent.winner == "draw" else sent.winner,
        margin=sent.margin or None,
        ending="" if sent.ending == FULL_TIME else sent.ending,
        every_strike=sent.every_strike,
        strikes=tuple(rules.Strike(**vars(each)) for each in sent.strikes),
        injuries=tuple(rules.Injury(**vars(each)) for each in sent.injuries),
        sat_out=tuple(id for id in everyone if id in sent.sat_out),
        fans=(sent.fans.home, sent.fans.away) if sent.fans else None,
    )
    if not report.every_strike:
        return replace(report, loser_score=None if report.ending == CONCEDED else sent.loser_score)
    result = rules.result_of(report, facts.settings)
    is_off = sent.loser_score not in (None, min(result.home_score, result.away_score))
    if is_off or (sent.winner == "draw" and result.winner) or sent.margin not in (None, result.margin):
        raise Refusal("The strikes do not add up to the result given.")
    return replace(
        report, margin=None, winner=report.winner if report.ending in (CONCEDED, NO_THROWER) else None
    )


def _check_players(sent: NewDreadBallReport, facts: MatchFacts) -> None:
    """The rules look at these only with details, but a bare result keeps them too."""
    members = {side: {each.id: each for each in facts.line_ups[side].members} for side in SIDES}
    named = [(each.player, each.side) for each in sent.strikes]
    named += [
        pair for each in sent.injuries for pair in ((each.victim, each.side), (each.by, other(each.side)))
    ]
    for id, side in named:
        if id and id not in members[side]:
            raise Refusal(f"The player {id} is not in the line-up of {facts.line_ups[side].team}.")
    for id in sent.sat_out:
        if not any(id in each for each in members.values()):
            raise Refusal(f"The player {id} is in neither line-up, so cannot have sat out.")
    for strike in sent.strikes:
        if strike.player and not (scorer := members[strike.side][strike.player]).can_throw:
            raise Refusal(f"{scorer} is a Guard, and a Guard cannot throw a strike.")
