"""A league's game data and settings, in the form that the rules take."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from league.core.models import Competition
from league.dreadball import models
from rules.dreadball.content import TABLES, Ability, Position, Tables, TeamType
from rules.dreadball.settings import Settings


def settings_from(values: Mapping[str, Any]) -> Settings:
    return Settings(**{field.name: values[field.name] for field in fields(Settings)})


def settings_of(league: Competition) -> Settings:
    return settings_from(league.settings)


def tables_of(league: Competition) -> Tables:
    rows = {row.pk: row for row in league.abilities.all()}
    abilities = {
        row.key: Ability(
            key=row.key,
            name=row.name,
            roles=tuple(row.roles),
            replaces=rows[row.replaces_id].key if row.replaces_id else "",
            armour=row.armour,
        )
        for row in rows.values()
    }
    faces: dict[str, tuple[str, ...]] = dict.fromkeys(TABLES, ())
    for face in league.table_faces.all():
        faces[face.table] += (rows[face.ability_id].key if face.ability_id else face.other,)
    return Tables(faces, abilities)


def team_type_of(row: models.TeamType) -> TeamType:
    plain = [field.name for field in fields(Position) if field.name != "abilities"]
    positions = tuple(
        Position(
            **{name: getattr(position, name) for name in plain},
            abilities=tuple(ability.key for ability in position.abilities.all()),
        )
        for position in row.positions.prefetch_related("abilities")
    )
    return TeamType(name=row.name, cards=row.cards, dice=row.dice, positions=positions)
