"""Gives a new league its own copy of the game data."""

import tomllib
from typing import Any

from league.core.folders import SEEDS
from league.core.models import Competition
from league.dreadball.models import Ability, TableFace


def read(name: str) -> dict[str, Any]:
    return tomllib.loads((SEEDS / "dreadball" / f"{name}.toml").read_text("utf-8"))


def plant(league: Competition) -> None:
    advancement = read("advancement")
    abilities: dict[str, Ability] = {}
    for ability in advancement["abilities"]:
        replaces = abilities[ability.pop("replaces")] if "replaces" in ability else None
        abilities[ability["key"]] = league.abilities.create(**ability, replaces=replaces)
    TableFace.objects.bulk_create(
        TableFace(
            competition=league,
            table=table,
            face=face,
            ability=abilities.get(gives),
            other="" if gives in abilities else gives,
        )
        for table, faces in advancement["tables"].items()
        for face, gives in enumerate(faces, start=1)
    )
    for team_type in read("teams")["team_types"]:
        positions = team_type.pop("positions")
        row = league.team_types.create(**team_type)
        for position in positions:
            born_with = [abilities[key] for key in position.pop("abilities", [])]
            role = position["role"]
            row.positions.create(key=role.lower(), name=role, **position).abilities.add(*born_with)
