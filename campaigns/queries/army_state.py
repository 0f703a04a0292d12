"""Reading the rules' Army from the models, which hold a saved copy of it."""

from dataclasses import fields

from campaigns import models
from league.core.journal.stored_json import from_json
from rules.grunt.army import Army, Grant, Unit
from rules.grunt.settings import Settings

HOLDINGS = ("money", "battles", "renown", "kit", "in_battle", "is_conquered")
UNIT_FIELDS = [field.name for field in fields(Unit) if field.name != "id"]


def settings_of(row: models.Army) -> Settings:
    return Settings.of(row.competition.settings)


def read_army(row: models.Army) -> Army:
    units = [
        Unit(id=each.pop("uuid"), **each)
        for each in row.units.filter(is_undone=False).values("uuid", *UNIT_FIELDS)
    ]
    return Army(
        units={unit.id: unit for unit in units},
        grants=from_json(row.grants, list[Grant]),
        **{name: getattr(row, name) for name in HOLDINGS},
    )
