"""What a league plays with."""

from collections.abc import Iterable

from ninja import Query
from pydantic import Field

from league.core.api.operations import Within
from league.core.api.paging import Page, Paging
from league.core.api.shapes import Shape
from league.core.journal.write import Caller
from league.dreadball import models
from league.dreadball.models.content import SEASONS
from league.dreadball.queries.content import face_names, tables_of
from league.dreadball.queries.market import MVP_DETAILS

operations = Within("league", tag="DreadBall", game="dreadball")


class Stats(Shape):
    name: str
    role: str
    move: int
    strength: int = Field(description="4 means 4+.")
    speed: int
    skill: int
    armour: int
    abilities: list[str] = Field(description="Their names.")


class Position(Stats):
    cost: int
    starts_with: int
    limit: int
    is_retired: bool


class TeamType(Shape):
    name: str
    cards: int
    coaching_dice: int
    staff: list[str] = Field(description="Those that it starts with.")
    season: int | None = Field(description="The season whose book has it. None for the league’s own.")
    is_retired: bool
    positions: list[Position]


class Mvp(Stats):
    list_price: int
    only_for: list[str] = Field(description="Team types. If there are none, the MVP plays for any.")
    never_for: list[str]
    is_on_offer: bool
    is_retired: bool


class Ability(Shape):
    name: str
    summary: str
    roles: list[str]
    replaces: str | None
    is_retired: bool


class Staff(Shape):
    name: str
    cost: int
    limit: int
    is_retired: bool


class DiceTable(Shape):
    name: str
    faces: list[str] = Field(description="What a 1 gives, and so on to a 6.")


def _names(rows: Iterable[models.Content]) -> list[str]:
    return [row.name for row in rows]


@operations.read("/rules/team-types")
def team_types(caller: Caller, paging: Query[Paging]) -> Page[TeamType]:
    """The team types, with their positions."""

    def show(row: models.TeamType) -> TeamType:
        positions = [
            Position.taken_from(each, abilities=_names(each.abilities.all())) for each in row.positions.all()
        ]
        season = list(SEASONS).index(row.pack) + 2 if row.season else 1 if row.as_printed else None
        return TeamType.taken_from(
            row, coaching_dice=row.dice, staff=_names(row.staff.all()), season=season, positions=positions
        )

    rows = caller.competition.team_types.filter(is_placeholder=False)
    return paging.of(rows.prefetch_related("positions__abilities", "staff"), show)


@operations.read("/rules/mvps")
def mvps(caller: Caller, paging: Query[Paging]) -> Page[Mvp]:
    """The MVPs, in the order of sale."""

    def show(row: models.Mvp) -> Mvp:
        lists = {name: _names(getattr(row, name).all()) for name in MVP_DETAILS}
        return Mvp.taken_from(row, list_price=row.cost, **lists)

    return paging.of(caller.competition.mvps.prefetch_related(*MVP_DETAILS), show)


@operations.read("/rules/abilities")
def abilities(caller: Caller, paging: Query[Paging]) -> Page[Ability]:
    """The abilities, by name."""
    return paging.of(
        caller.competition.abilities.select_related("replaces").order_by("name", "id"),
        lambda row: Ability.taken_from(row, replaces=row.replaces.name if row.replaces else None),
    )


@operations.read("/rules/staff")
def staff(caller: Caller, paging: Query[Paging]) -> Page[Staff]:
    """The staff that a team can buy."""
    return paging.of(caller.competition.staff.all(), Staff.taken_from)


@operations.read("/rules/tables")
def dice_tables(caller: Caller, paging: Query[Paging]) -> Page[DiceTable]:
    """The advancement tables, and then the free agent table."""
    league, tables = caller.competition, tables_of(caller.competition)
    names = face_names(tables)
    rows = [(table, [names[face] for face in faces]) for table, faces in tables.faces.items()]
    agents = league.free_agent_faces.select_related("position__team_type")
    rows.append(("Free agent", [str(face.position) for face in agents]))
    return paging.of(rows, lambda row: DiceTable(name=row[0], faces=row[1]))


def ability_names(caller: Caller) -> dict[str, str]:
    return dict(caller.competition.abilities.values_list("key", "name"))
