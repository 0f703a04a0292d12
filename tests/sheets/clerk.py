"""Importing and exporting, as a test needs them."""

import csv
import io
import json
from pathlib import Path

import pytest

from league.core.models import Competition
from league.core.write import Caller
from league.sheets import actions, exporting
from league.sheets.rows import Faults
from league.sheets.sheet import SHEETS
from league.sheets.tables import Choices
from tests.club import account

SAMPLES = Path(__file__).with_name("samples")
AFTER_ROUND_2 = [
    ("harbour-comets", 121, 4, 6),
    ("deep-anvils", 117, 3, 2),
    ("scrapyard-dogs", 115, 1, -7),
    ("tunnel-kings", 108, 3, -1),
]


def sample(name):
    return list(csv.reader(io.StringIO((SAMPLES / f"{name}.csv").read_text("utf-8"))))


def caller(competition):
    competition = getattr(competition, "league", getattr(competition, "campaign", competition))
    return Caller(account("organiser"), Competition.objects.get(pk=competition.pk), is_site=True)


def bring(competition, content, **choices):
    """Bytes, a sample's name, or a sheet whose rows are separated by slashes."""
    if isinstance(content, str):
        content = (
            (SAMPLES / f"{content}.csv").read_bytes()
            if content.isalpha()
            else content.replace(" / ", "\n").encode()
        )
    by, outcomes = caller(competition), []
    tables = actions.read_tables(by.competition, content, Choices(**choices))
    actions.import_sheets(
        by, tables=tables, source="a test", dates=choices.get("dates", ""), report=outcomes.append
    )
    return outcomes[0]


def faults(competition, content, **choices):
    before = state(competition)
    with pytest.raises(Faults) as refused:
        bring(competition, content, **choices)
    assert state(competition) == before
    return refused.value.lines


def undo(competition):
    by = caller(competition)
    actions.undo_import(by, done=by.competition.imports.filter(action__is_live=True).last())


def exported(competition, sheet, format="csv"):
    return exporting.export(caller(competition).competition, sheet, format)


def rows(competition, sheet, *columns):
    found = json.loads(exported(competition, sheet, "json"))
    return [tuple(each.get(name) for name in columns) for each in found] if columns else found


def exports(competition):
    return {each.name: rows(competition, each.name) for each in SHEETS[caller(competition).competition.game]}


def state(competition):
    return exports(competition), caller(competition).competition.version
