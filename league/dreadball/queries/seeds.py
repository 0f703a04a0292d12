"""The game data that comes with Touchline. Nothing here may be changed by whoever reads it."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.utils.text import slugify

from league.core.system.folders import SEEDS
from league.dreadball.models.content import SEASONS
from rules.dreadball.content import Position, Staff, TeamType

# The first season is the rulebook's, and what comes from it has no `pack`.
RULEBOOK = ""
# The pack whose staff an event sells.
EVENT_STAFF = "season-2"
Seed = Mapping[str, Any]


@dataclass(frozen=True)
class SeededType:
    """`doubtful` has, by each position's key, the figures on which the sources differ."""

    pack: str
    team_type: TeamType
    doubtful: Mapping[str, tuple[str, ...]]
    # MVPs of earlier seasons who play for it too.
    wins_over: tuple[str, ...] = ()

    @property
    def season(self) -> str:
        return SEASONS.get(self.pack, "Season 1")

    @property
    def is_ready(self) -> bool:
        return bool(self.team_type.positions and not self.doubtful)


@cache
def read(name: str) -> Seed:
    return tomllib.loads((SEEDS / "dreadball" / f"{name}.toml").read_text("utf-8"))


def of_pack(pack: str) -> Seed:
    return read(pack) if pack else {**read("advancement"), **read("teams"), **read("hires")}


@cache
def abilities() -> dict[str, tuple[str, Seed]]:
    """Each with its pack, by its key."""
    return {each["key"]: (pack, each) for pack in (RULEBOOK, *SEASONS) for each in of_pack(pack)["abilities"]}


def summary_of(pack: str, ability: Seed) -> str:
    return str(ability.get("summary") or f"See the {SEASONS[pack]} book.")


@cache
def staff() -> dict[str, tuple[str, Staff]]:
    """Each with its pack, by its key."""
    return {
        (key := slugify(each["name"])): (pack, Staff(key=key, **each))
        for pack in SEASONS
        for each in read(pack).get("staff", [])
    }


@cache
def team_types() -> dict[str, SeededType]:
    """All of the first edition's, by name, season by season."""
    found = []
    for pack in (RULEBOOK, *SEASONS):
        found += [_team_type(pack, dict(each)) for each in of_pack(pack)["team_types"]]
        found += [
            SeededType(pack, TeamType(name=name, cards=0, dice=0, positions=()), {})
            for name in of_pack(pack).get("without_figures", [])
        ]
    return {each.team_type.name: each for each in found}


def _team_type(pack: str, seed: dict[str, Any]) -> SeededType:
    positions, doubtful = [], {}
    for each in seed.pop("positions"):
        figures = {"name": each["role"], **each, "abilities": tuple(each.get("abilities", ()))}
        key = slugify(figures["name"])
        if doubts := figures.pop("doubtful", None):
            doubtful[key] = tuple(doubts)
        positions.append(Position(key=key, **figures))
    wins_over = tuple(seed.pop("wins_over", ()))
    starts_with = tuple(staff()[key][1] for key in seed.pop("staff", ()))
    team_type = TeamType(positions=tuple(positions), staff=starts_with, **seed)
    return SeededType(pack, team_type, doubtful, wins_over)
