"""Battles, and who fought in them."""

from datetime import datetime
from typing import Annotated, Literal

from django.db.models import Q, QuerySet
from ninja import Query
from pydantic import Field

from campaigns import models
from campaigns.api.armies import Figure, OfArmy, army_in
from campaigns.models.battles import KEPT_COLUMNS
from campaigns.queries.logs import field_of
from league.core.api.history import HistoryLine, history_page
from league.core.api.operations import Within, one
from league.core.api.paging import Page, Paging
from league.core.api.shapes import Address, Named, Shape, named
from league.core.journal.write import Caller
from rules.grunt.report import Report
from rules.results import Side

Status = Literal["challenge", "set-up", "over", "withdrawn"]
Ending = Literal["castle", "surrender", "agreed", "draw"]

operations = Within("campaign", tag="Campaigns")
WithStatus = Annotated[Status | None, Field(description="Only those.")]
InTurn = Annotated[int | None, Field(ge=1, le=1_000_000, description="Only that turn's.")]


class BattleResult(Shape):
    summary: str
    ending: Ending
    winner: Side | None
    fought_at: datetime
    home_agrees: bool
    away_agrees: bool


class Battle(Shape):
    """The challenger is at home."""

    id: int
    url: Address
    status: Status = Field(description="Until it is set up, even a turn's battle is a challenge.")
    turn: int | None = Field(description="The campaign's turn that it belongs to. Null for a free challenge.")
    home: Named
    away: Named
    home_worth: int = Field(description="When it was set up. For a challenge, today's.")
    away_worth: int
    home_note: str = Field(description="Their account of it, for the chronicle.")
    away_note: str
    result: BattleResult | None
    version: int = Field(description="Counts its changes. Send it as “seen” with a report.")


class Fighter(Figure):
    side: Side
    came: Literal["with-the-army", "as-handicap", "during-the-battle"]


class LogLine(Shape):
    turn: int
    summary: str


def _battles(caller: Caller) -> QuerySet[models.Battle]:
    return caller.competition.battles.select_related("home", "away", "turn")


def battle_in(caller: Caller, id: int) -> models.Battle:
    return one(_battles(caller), "battle", pk=id)


def report_so_far(battle: models.Battle) -> Report:
    kept = battle.reopened_report if battle.is_set_up else battle.report
    return kept or field_of(battle).report()


def show_battle(battle: models.Battle) -> Battle:
    return Battle.taken_from(
        battle,
        url=battle.get_absolute_url(),
        turn=battle.turn.number if battle.turn else None,
        home=named(battle.home),
        away=named(battle.away),
        home_worth=battle.worths["home"],
        away_worth=battle.worths["away"],
        result=BattleResult.taken_from(battle, summary=battle.told, winner=battle.winner or None)
        if battle.is_over
        else None,
    )


@operations.read("/battles")
def battles(
    caller: Caller, paging: Query[Paging], army: OfArmy = None, status: WithStatus = None, turn: InTurn = None
) -> Page[Battle]:
    """Challenges and battles, in the order that they were arranged."""
    rows = _battles(caller).filter(home__is_disbanded=False, away__is_disbanded=False)
    if army:
        row = army_in(caller, army)
        rows = rows.filter(Q(home=row) | Q(away=row))
    if status:
        rows = rows.filter(status=status)
    if turn:
        rows = rows.filter(turn__number=turn)
    return paging.of(rows.defer(*KEPT_COLUMNS), show_battle)


@operations.read("/battles/{int:battle}")
def battle(caller: Caller, battle: int) -> Battle:
    """One battle."""
    return show_battle(battle_in(caller, battle))


@operations.read("/battles/{int:battle}/fighters")
def fighters(caller: Caller, battle: int, paging: Query[Paging]) -> Page[Fighter]:
    """Both armies as they took the field, with the ids that a report names them by.

    It is empty until the challenge is accepted.
    """
    row = battle_in(caller, battle)
    forces = row.forces
    accounts = report_so_far(row).accounts if forces else {}
    rows = [
        (unit, side, came)
        for side, account in sorted(accounts.items(), reverse=True)
        for came, units in (
            ("with-the-army", forces[side].units),
            ("as-handicap", forces[side].extras),
            ("during-the-battle", account.joined),
        )
        for unit in units
    ]
    return paging.of(rows, lambda each: Fighter.taken_from(each[0], side=each[1], came=each[2]))


@operations.read("/battles/{int:battle}/log")
def battle_log(caller: Caller, battle: int, paging: Query[Paging]) -> Page[LogLine]:
    """What has been recorded turn by turn, in order."""
    row = battle_in(caller, battle)
    story = field_of(row).story if row.kept_forces else []
    return paging.of(story, lambda each: LogLine(turn=each[0], summary=each[1]))


@operations.read("/battles/{int:battle}/history")
def battle_history(caller: Caller, battle: int, paging: Query[Paging]) -> Page[HistoryLine]:
    """Its reports and the steps that followed, newest first."""
    return history_page(paging, caller.competition.actions.filter(subject=battle_in(caller, battle).uuid))
