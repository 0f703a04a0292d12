"""The default game, read from the seeds with no database, and a match to play in it."""

import tomllib
from dataclasses import fields
from pathlib import Path
from uuid import uuid4

from rules.dreadball import match, roster
from rules.dreadball.book import apply, fold
from rules.dreadball.content import Ability, Position, Tables, TeamType
from rules.dreadball.report import Report
from rules.dreadball.settings import Settings


def seeds(name):
    return tomllib.loads((Path(__file__).parents[3] / "seeds/dreadball" / f"{name}.toml").read_text("utf-8"))


DEFAULTS = {each["key"]: each["default"] for group in seeds("settings").values() for each in group}
SETTINGS = Settings(**{field.name: DEFAULTS[field.name] for field in fields(Settings)})
TABLES = Tables(
    seeds("advancement")["tables"],
    {
        each["key"]: Ability(**{name: value for name, value in each.items() if name != "summary"})
        for each in seeds("advancement")["abilities"]
    },
)
TYPES = {
    each["name"]: TeamType(
        **{name: each[name] for name in ("name", "cards", "dice")}
        | {
            "positions": [
                Position(
                    key=p["role"].lower(), name=p["role"], **p | {"abilities": tuple(p.get("abilities", ()))}
                )
                for p in each["positions"]
            ]
        }
    )
    for each in seeds("teams")["team_types"]
}


def new_team(team_type="Humans", *, cash=0):
    team = fold([roster.found(TYPES[team_type], settings=SETTINGS, new_id=uuid4)])
    team.cash = cash
    return team


def position(team_type, role):
    return next(each for each in TYPES[team_type].positions if each.role == role)


def shirt(team, number):
    return next(player for player in team.roster if player.number == number)


def enter(team, entries):
    for entry in entries:
        apply(team, entry)


def line_ups(home, away):
    return {"home": match.line_up(home, name="Home"), "away": match.line_up(away, name="Away")}


def play(home, away, settings=SETTINGS, **report):
    id, sides = uuid4(), line_ups(home, away)
    for side, team in (("home", home), ("away", away)):
        apply(team, match.kick_off(team, name=side, match=id))
        apply(
            team,
            match.play(match=id, side=side, report=Report(**report), line_ups=sides, settings=settings),
        )
