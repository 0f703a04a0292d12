"""Line-ups and reports."""

from uuid import UUID

from pydantic import Field

from league.core.api.errors import Stop, not_found
from league.core.api.operations import Within
from league.core.api.shapes import Named, Shape, named
from league.core.journal.write import Caller
from league.core.models import Action
from league.dreadball.actions.reports import add_details, replace_report, save_result
from league.dreadball.actions.steps_in_the_way import StepsInTheWay
from league.dreadball.api.report import DreadBallReport, NewDreadBallReport, read_report, show_report
from league.dreadball.queries.matches import facts_of, is_only_imported
from league.season.api.matches import match_in
from league.season.api.reports import WHO, SavedMatch, no_report, own_match, save_report
from rules.dreadball.agreement import agrees

operations = Within("league", tag="DreadBall", game="dreadball")


class Member(Shape):
    id: UUID
    number: int | None = Field(description="Null for a hire.")
    name: str
    role: str
    position: str = Field(description="Its name. Two of a team type’s positions can share a role.")
    can_throw: bool
    hired: str | None = Field(description="MVP or free agent. Null for the team's own.")


class LineUp(Shape):
    team: Named
    ranking: int
    players: list[Member]


class LineUps(Shape):
    is_fixed: bool = Field(description="Until kick-off, they are the teams as they stand today.")
    home: LineUp
    away: LineUp


@operations.read("/matches/{int:match}/line-ups")
def line_ups(caller: Caller, match: int) -> LineUps:
    """Who is in a match, with the ids that its report names them by."""
    row = match_in(caller, match)
    if row.is_walkover or is_only_imported(row) or not row.is_published:
        raise not_found(f"There are no line-ups for {row}.")
    sides = {
        side: LineUp(
            team=named(row.teams[side]),
            ranking=line_up.ranking,
            players=[
                Member.taken_from(
                    each,
                    position=each.position_name or each.role,
                    can_throw=each.can_throw,
                    number=None if each.hired else each.number,
                    hired=each.hired or None,
                )
                for each in line_up.members
            ],
        )
        for side, line_up in facts_of(row).line_ups.items()
    }
    return LineUps(is_fixed=row.has_kicked_off, home=sides["home"], away=sides["away"])


@operations.read("/matches/{int:match}/report/dreadball")
def dreadball_report(caller: Caller, match: int) -> DreadBallReport:
    """A match's report.

    A fixture, a bye, a forfeit and an imported result have none.
    """
    row = match_in(caller, match)
    if row.is_walkover or (report := facts_of(row).report) is None:
        raise no_report(row)
    return show_report(report, with_details=row.has_details)


@operations.write("/matches/{int:match}/report/dreadball", who=WHO, about=own_match)
def report_dreadball_match(caller: Caller, match: int, report: NewDreadBallReport) -> SavedMatch:
    """Report a match.

    A winner and margin count in the table at once. Details kick the match off, and bring XP and revenue.
    In a one-day event they bring nothing, need no fans, and can be as little as one strike.
    The other coach confirms a report by sending the same.
    """
    row = own_match(caller, match)
    if report.with_details is None and report.strikes and not caller.competition.plays.has_steps:
        report.with_details = True

    def save() -> list[Action]:
        facts = facts_of(row)
        read, saved = read_report(report, facts), facts.report
        # A result alone says nothing against the details that were kept with it.
        is_bare = not (report.has_details or {"strikes", "injuries", "sat_out"} & report.model_fields_set)
        if is_bare and saved and agrees(read, with_saved=saved, settings=facts.settings):
            read = saved
        if not report.has_details:
            return save_result(caller, match=row, report=read, seen=report.seen)
        without_fans = report.fans_not_counted
        if not row.has_details:
            return add_details(caller, match=row, report=read, seen=report.seen, without_fans=without_fans)
        try:
            return replace_report(
                caller,
                match=row,
                report=read,
                seen=report.seen,
                without_fans=without_fans,
                take_back=report.take_back,
            )
        except StepsInTheWay as refusal:
            raise Stop(409, "steps_in_the_way", f"{refusal} Send “take_back” to undo them.") from refusal

    # Adding details to a bare result is no change to the past.
    is_a_change = row.has_details or (row.has_result and not report.has_details)
    return save_report(caller, row, save, seen=report.seen, is_a_change=is_a_change)
