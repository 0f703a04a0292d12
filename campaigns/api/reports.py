"""A battle's report as JSON, both ways."""

from dataclasses import replace
from typing import Annotated, Any
from uuid import UUID

from pydantic import Field

from campaigns import models
from campaigns.actions import battle_reports
from campaigns.actions.permissions import may_record
from campaigns.api.battles import Battle, Ending, battle_in, report_so_far, show_battle
from campaigns.queries.logs import field_of
from league.core.api.errors import not_found, out_of_date
from league.core.api.operations import Within
from league.core.api.reports import Saved, SentReport
from league.core.api.shapes import Sent, Shape, up_to
from league.core.journal.write import Caller, NotAllowed, OutOfDate
from rules.grunt import report as rules
from rules.grunt.army import MOST_UNITS
from rules.grunt.facts import FIGURES
from rules.refusal import Refusal
from rules.results import Side

Count = Annotated[int, Field(ge=0, le=rules.MOST)]
# The largest army, and as many again who joined it during the battle.
MOST_FIGHTERS = 2 * MOST_UNITS
# In the order of a tally's kills.
KILLED = ("grunts_killed", "soldiers_killed", "generals_killed", "leaders_killed")

operations = Within("campaign", tag="Campaigns")


class Tally(Sent):
    """What one Soldier, General or Leader did."""

    unit: UUID
    grunts_killed: Count = 0
    soldiers_killed: Count = 0
    generals_killed: Count = 0
    leaders_killed: Count = 0
    retreats_forced: Count = 0
    final_defenders: Count = 0


class ArmyReport(Sent):
    """One side's part. What you leave out is as the battle's draft report has it."""

    fallen: Annotated[list[UUID], up_to(MOST_FIGHTERS)] | None = Field(None, description="Its own dead.")
    tallies: Annotated[list[Tally], up_to(MOST_FIGHTERS)] | None = None
    cities: Count | None = None
    odd_turns: Annotated[int, Field(ge=-rules.MOST, le=rules.MOST)] | None = Field(
        None, description="Turns of a city won or lost part-way, such as 3 or -2."
    )
    markers: Count | None = Field(None, description="Enemy fortification markers destroyed.")
    card_money: Count | None = None
    spent: Count | None = Field(None, description="On cards, markers, towers and cities.")
    unused_cards: Count | None = None


class BattleReport(Shape):
    ending: Ending | None = Field(description="Null while it is being fought: the rest is then a draft.")
    winner: Side | None
    turns: int
    home: ArmyReport
    away: ArmyReport


class NewBattleReport(SentReport):
    ending: Ending
    winner: Side | None = Field(None, description="Needed unless it was a draw.")
    turns: int = Field(ge=1, le=rules.MOST)
    home: ArmyReport = Field(default_factory=lambda: ArmyReport.model_validate({}))
    away: ArmyReport = Field(default_factory=lambda: ArmyReport.model_validate({}))


class SavedBattle(Saved):
    battle: Battle


def _show(account: rules.Account) -> ArmyReport:
    tallies = [
        Tally(
            unit=unit,
            retreats_forced=tally.retreats,
            final_defenders=tally.final_defenders,
            **dict(zip(KILLED, tally.kills, strict=True)),
        )
        for unit, tally in account.tallies.items()
    ]
    # A log is not held to a report's limits until it is saved.
    figures = {name: getattr(account, name) for name in FIGURES}
    return ArmyReport.model_construct(fallen=list(account.fallen), tallies=tallies, **figures)


def _read(sent: ArmyReport, draft: rules.Account) -> rules.Account:
    """As on the page, units that joined are the draft's, since the log rolled and paid for them."""
    given: dict[str, Any] = {name: value for name in FIGURES if (value := getattr(sent, name)) is not None}
    if sent.fallen is not None:
        given["fallen"] = tuple(sent.fallen)
    if sent.tallies is not None:
        tallies = {
            each.unit: rules.Tally(
                kills=tuple(getattr(each, name) for name in KILLED),
                retreats=each.retreats_forced,
                final_defenders=each.final_defenders,
            )
            for each in sent.tallies
        }
        if len(tallies) < len(sent.tallies):
            raise Refusal("A unit can have only one tally.")
        given["tallies"] = {unit: tally for unit, tally in tallies.items() if tally != rules.Tally()}
    return replace(draft, **given)


@operations.read("/battles/{int:battle}/report")
def battle_report(caller: Caller, battle: int) -> BattleReport:
    """A battle's report, or its draft while it is being fought."""
    row = battle_in(caller, battle)
    if not (row.is_set_up or row.is_over):
        raise not_found(f"There is no report of {row}.")
    report = report_so_far(row)
    return BattleReport(
        ending=row.ending or None,  # type: ignore[arg-type]
        winner=report.winner if row.is_over else None,
        turns=report.turns,
        home=_show(report.accounts["home"]),
        away=_show(report.accounts["away"]),
    )


def _own_battle(caller: Caller, battle: int) -> models.Battle:
    row = battle_in(caller, battle)
    if not may_record(caller, row):
        raise NotAllowed("Only a commander in this battle, or an organiser, can do that.")
    return row


@operations.write("/battles/{int:battle}/report", who="the two commanders and organisers", about=_own_battle)
def report_battle(caller: Caller, battle: int, report: NewBattleReport) -> SavedBattle:
    """Report a battle that has been set up.

    Units that joined during it must be added on its pages first. So must a report be reopened or corrected.
    One that agrees with a saved report confirms it.
    """
    row = _own_battle(caller, battle)
    done = first_time = caller.already_done()
    if not first_time:
        is_seen = row.version == report.seen
        if not (is_seen or row.is_over):
            raise out_of_date("battle")
        if row.is_waiting:
            raise Refusal("The challenge has not been accepted yet.")
        # What is left out must not be taken to agree with a report that its sender has not read.
        draft = (report_so_far(row) if is_seen else field_of(row).report()).accounts
        read = rules.Report(
            ending=report.ending,
            winner=report.winner,
            turns=report.turns,
            accounts={"home": _read(report.home, draft["home"]), "away": _read(report.away, draft["away"])},
        )
        try:
            done = battle_reports.report_battle(caller, battle=row, report=read, seen=report.seen)
        except OutOfDate as stale:
            raise out_of_date("battle") from stale
    return SavedBattle(
        done=[each.summary for each in done],
        is_repeat=bool(first_time),
        battle=show_battle(battle_in(caller, battle)),
    )
