"""The default game, read from the seeds with no database."""

import tomllib
from pathlib import Path
from uuid import uuid4

from rules.grunt.army import Unit
from rules.grunt.field import Field
from rules.grunt.handicap import Force
from rules.grunt.settings import Settings

SEEDS = tomllib.loads((Path(__file__).parents[3] / "seeds/grunt/settings.toml").read_text("utf-8"))
SETTINGS = Settings.of({each["key"]: each["default"] for group in SEEDS.values() for each in group})


def unit(rank="Grunt", attack=2, defense=2, hit_points=2, **more):
    return Unit(
        id=uuid4(),
        name=rank,
        rank=rank,
        attack=attack,
        defense=defense,
        hit_points=hit_points,
        movement=3,
        **more,
    )


def field_of(home, away, **more):
    forces = {
        "home": Force(name="Home", worth=0, money=more.pop("money", 0), units=tuple(home), **more),
        "away": Force(name="Away", worth=0, money=0, units=tuple(away)),
    }
    return Field(forces, SETTINGS)
