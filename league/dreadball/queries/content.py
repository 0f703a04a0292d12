"""A league's game data and settings, in the form that the rules take."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from itertools import groupby
from typing import Any
from uuid import UUID

from django.db.models import Exists, QuerySet, Sum

from league.core.models import Competition
from league.dreadball import models
from league.season.models import Team
from rules.dreadball.advancement import CHOICES
from rules.dreadball.content import STATS, TABLES, Ability, Position, Staff, Tables, TeamType
from rules.dreadball.hires import Hire
from rules.dreadball.settings import Settings
from rules.refusal import Refusal


def settings_from(values: Mapping[str, Any]) -> Settings:
    return Settings(**{name: values[name] for name in Settings.__annotations__})


def settings_of(league: Competition) -> Settings:
    return settings_from(league.settings)


def abilities_of(league: Competition) -> list[models.Ability]:
    return list(models.Ability.objects.filter(competition=league).defer("as_printed"))


def tables_of(league: Competition, all_abilities: Sequence[models.Ability] = ()) -> Tables:
    """A page that has read the abilities already passes them."""
    rows = {row.pk: row for row in all_abilities or abilities_of(league)}
    abilities = {
        row.key: Ability(
            key=row.key,
            name=row.name,
            roles=tuple(row.roles),
            replaces=rows[row.replaces_id].key if row.replaces_id and not row.is_retired else "",
            armour=row.armour,
        )
        for row in rows.values()
    }
    faces: dict[str, tuple[str, ...]] = dict.fromkeys(TABLES, ())
    for face in league.table_faces.all():
        faces[face.table] += (rows[face.ability_id].key if face.ability_id else face.other,)
    return Tables(faces, abilities)


def face_names(tables: Tables) -> dict[str, str]:
    """Everything that a face of an advancement table can give."""
    named = {key: ability.name for key, ability in tables.abilities.items()}
    return named | {stat: stat.capitalize() for stat in STATS} | CHOICES


BLANK = TeamType(name="", cards=0, dice=0, positions=())
PLAIN = [field.name for field in fields(Position) if field.name != "abilities"]
OF_A_POSITION, IN_ORDER = ("id", *PLAIN, "abilities__key"), ("id", "abilities__name")


def _too_big(league: Competition, most: int) -> QuerySet[models.Position, int]:
    """The ids of the later seasons' team types that start with more than `most` players."""
    later = league.positions.filter(is_retired=False).exclude(team_type__pack="")
    sizes = later.order_by().values("team_type").annotate(size=Sum("starts_with"))
    return sizes.filter(size__gt=most).values_list("team_type", flat=True)


def types_on_offer(league: Competition) -> QuerySet[models.TeamType]:
    """Those that a team can be founded with, ready to say their starters and their worth."""
    offered = league.team_types.filter(
        is_retired=False, positions__starts_with__gt=0, positions__is_retired=False
    )
    offered = offered.exclude(pk__in=_too_big(league, league.settings["max_players"]))
    return offered.distinct().prefetch_related("positions", "staff")


def team_type_of(row: models.TeamType | None) -> TeamType:
    if row is None:
        return BLANK
    # Few have any staff, so the others are spared a query.
    has_staff = Exists(models.TeamType.staff.through.objects.filter(teamtype=row))
    found = list(row.positions.order_by(*IN_ORDER).values_list(*OF_A_POSITION, has_staff))
    return TeamType(
        positions=_positions(each[:-1] for each in found),
        staff=tuple(map(staff_from, row.staff.all())) if found and found[0][-1] else (),
        **{name: getattr(row, name) for name in ("name", "adjective", "cards", "dice", "event_cash")},
    )


def positions_of(team: Team) -> tuple[Position, ...]:
    rows = models.Position.objects.filter(team_type__rosters=team.pk)
    return _positions(rows.order_by(*IN_ORDER).values_list(*OF_A_POSITION))


def _positions(rows: Iterable[Sequence[Any]]) -> tuple[Position, ...]:
    """Each has a row for each of its abilities."""
    return tuple(
        Position(
            **dict(zip(PLAIN, plain[1:], strict=True)),
            abilities=tuple(filter(None, (each[-1] for each in its))),
        )
        for plain, its in groupby(rows, key=lambda each: each[:-1])
    )


def position_of(team: Team, key: str) -> Position:
    for position in positions_of(team):
        if position.key == key:
            return position
    raise Refusal(f"{team.type_name} have no such position.")


def staff_of(league: Competition) -> dict[str, Staff]:
    """Those for sale. An exhibition has none."""
    rows = league.staff.filter(is_retired=False) if league.is_listed else []
    return {row.key: staff_from(row) for row in rows}


def staff_from(row: models.Staff) -> Staff:
    return Staff(key=row.key, name=row.name, cost=row.cost, limit=row.limit)


def hire_of(row: models.Mvp | models.Position, *, id: UUID, kind: str, name: str, plays: bool = True) -> Hire:
    stats = {field: getattr(row, field) for field in models.content.STAT_FIELDS}
    abilities = tuple(ability.key for ability in row.abilities.all())
    return Hire(id=id, kind=kind, name=name, abilities=abilities, plays=plays, **stats)
