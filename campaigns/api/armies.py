"""Armies, their table, and their units living and dead."""

from typing import Annotated, Literal
from uuid import UUID

from django.db.models import OuterRef, QuerySet, Subquery
from ninja import Query
from pydantic import Field

from campaigns import models
from campaigns.journal.book import BOOKS
from campaigns.models import Battle
from campaigns.queries.campaign import Campaign
from league.core.api.operations import Within, one
from league.core.api.paging import Page, Paging
from league.core.api.shapes import Address, Chapter, Named, Shape, Slug, named
from league.core.journal.write import Caller
from rules.grunt import story
from rules.grunt.settings import KIT
from rules.grunt.table import ArmyRow

operations = Within("campaign", tag="Campaigns")
OfArmy = Annotated[Slug | None, Field(description="Only that army's.")]


class Kit(Shape):
    thing: str
    count: int


class Conquest(Shape):
    army: Named
    by: Named
    battle: int


class Army(Shape):
    slug: str
    name: str
    url: Address
    colour: str
    kingdom: str = Field(description="Its army's name, until it is given one.")
    conquest: Conquest | None = Field(description="Null unless its kingdom stands conquered now.")
    commander: str | None
    is_yours: bool = Field(description="You are its commander.")
    worth: int
    money: int
    battles: int
    kit: list[Kit] = Field(description="What it has bought for its next battle.")
    is_in_battle: bool
    is_out: bool
    step_due: str | None = Field(description="The step that it must take next.")


class ArmyStanding(Shape):
    position: int
    army: Named
    battles: int
    won: int
    lost: int
    castles: int = Field(description="Those that it has taken.")
    money: int
    worth: int


class Figure(Shape):
    id: UUID
    name: str
    rank: str
    type: Literal["Infantry", "Archer"]
    attack: int
    defense: int
    hit_points: int
    movement: int
    level: int


class Unit(Figure):
    url: Address
    army: Named
    figure: str = Field(description="What its commander says the model looks like.")
    victory_points: int
    worth: int
    battles: int
    kills: int
    fell_in: int | None = Field(description="The battle. Null for the living.")


class UnitCareer(Unit):
    career: list[Chapter] = Field(description="Oldest first.")


def _armies(caller: Caller) -> QuerySet[models.Army]:
    rows = models.Army.objects.filter(competition=caller.competition, is_disbanded=False)
    return rows.select_related("coach").order_by("name", "id")


def army_in(caller: Caller, slug: str) -> models.Army:
    return one(_armies(caller), "army", slug=slug)


def show_conquest(battle: Battle, army: models.Army) -> Conquest:
    return Conquest(army=named(army), by=named(battle.opponent_of(army)), battle=battle.pk)


def _show_army(caller: Caller, campaign: Campaign, army: models.Army) -> Army:
    army.competition, conquest = caller.competition, campaign.conquests.get(army.pk)
    return Army.taken_from(
        army,
        url=army.get_absolute_url(),
        kingdom=army.kingdom_name,
        conquest=show_conquest(conquest.battle, army) if conquest else None,
        commander=army.coach_name or None,
        is_yours=caller.coaches(army),
        kit=[Kit(thing=name, count=army.kit[thing]) for thing, name in KIT.items() if army.kit.get(thing)],
        is_in_battle=army.in_battle is not None,
        step_due=army.due or None,
    )


def _units(caller: Caller, army: str | None = None) -> QuerySet[models.Unit]:
    rows = models.Unit.objects.filter(
        army__competition=caller.competition, army__is_disbanded=False, is_undone=False
    )
    last_battle = models.Battle.objects.filter(uuid=OuterRef("fell_in"))
    rows = rows.select_related("army").annotate(
        last_battle=Subquery(last_battle.values("id")), fell_at=Subquery(last_battle.values("fought_at"))
    )
    return rows.filter(army=army_in(caller, army)) if army else rows


def _show_unit(caller: Caller, unit: models.Unit) -> Unit:
    return Unit.taken_from(
        unit,
        id=unit.uuid,
        url=caller.competition.url("unit", unit.army.slug, unit.uuid),
        army=named(unit.army),
        victory_points=unit.points,
        worth=unit.worth,
        fell_in=vars(unit)["last_battle"],
    )


@operations.read("/standings")
def campaign_standings(caller: Caller, paging: Query[Paging]) -> Page[ArmyStanding]:
    """The table, best first."""

    def show(row: tuple[models.Army, ArmyRow]) -> ArmyStanding:
        army, line = row
        return ArmyStanding.taken_from(
            line, army=named(army), battles=army.battles, won=line.wins, money=army.money
        )

    return paging.of(Campaign(caller.competition).table, show)


@operations.read("/armies")
def armies(caller: Caller, paging: Query[Paging]) -> Page[Army]:
    """The armies, by name."""
    campaign = Campaign(caller.competition)
    return paging.of(_armies(caller), lambda army: _show_army(caller, campaign, army))


@operations.read("/armies/{slug:army}")
def army(caller: Caller, army: str) -> Army:
    """One army."""
    return _show_army(caller, Campaign(caller.competition), army_in(caller, army))


@operations.read("/units")
def units(caller: Caller, paging: Query[Paging], army: OfArmy = None) -> Page[Unit]:
    """The living, by army, in the order that they joined."""
    rows = _units(caller, army).filter(fell_in=None).order_by("army__name", "army_id", "id")
    return paging.of(rows, lambda unit: _show_unit(caller, unit))


@operations.read("/units/{uuid:unit}")
def unit(caller: Caller, unit: UUID) -> UnitCareer:
    """One unit, living or dead, and its career."""
    row = one(_units(caller), "unit", uuid=unit)
    ids: dict[UUID | None, int] = dict(Battle.of(row.army).values_list("uuid", "id"))
    told = story.career(BOOKS.read(row.army), unit)
    career = [Chapter(id=ids.get(battle), lines=lines) for battle, lines in told.items()]
    return UnitCareer.taken_from(_show_unit(caller, row), career=career)


@operations.read("/fallen")
def fallen(caller: Caller, paging: Query[Paging], army: OfArmy = None) -> Page[Unit]:
    """The dead, those of the latest battle first."""
    rows = _units(caller, army).exclude(fell_in=None).order_by("-fell_at", "id")
    return paging.of(rows, lambda unit: _show_unit(caller, unit))
