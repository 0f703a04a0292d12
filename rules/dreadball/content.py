"""What a league plays with: team types, abilities and advancement tables."""

from collections.abc import Mapping
from dataclasses import dataclass

STRIKER, JACK, GUARD, COACHING = "Striker", "Jack", "Guard", "Coaching"
ROLES = (STRIKER, JACK, GUARD)
TABLES = (*ROLES, COACHING)
STATS = ("strength", "speed", "skill")

# Besides an ability or a stat, a face of an advancement table can give one of these choices.
ANY_STAT, THIS_TABLE, ANY_TABLE = "any-stat", "this-table", "any-table"


@dataclass(frozen=True, kw_only=True)
class Position:
    key: str
    name: str
    role: str
    move: int
    strength: int
    speed: int
    skill: int
    armour: int
    cost: int
    starts_with: int
    limit: int
    abilities: tuple[str, ...] = ()
    is_retired: bool = False


@dataclass(frozen=True, kw_only=True)
class Staff:
    key: str
    name: str
    cost: int
    limit: int


@dataclass(frozen=True, kw_only=True)
class TeamType:
    name: str
    cards: int
    dice: int
    positions: tuple[Position, ...]


@dataclass(frozen=True, kw_only=True)
class Ability:
    key: str
    name: str
    roles: tuple[str, ...]
    replaces: str = ""
    armour: int | None = None


@dataclass(frozen=True)
class Tables:
    """For each table, what faces 1 to 6 give: an ability's key, a stat, or a choice."""

    faces: Mapping[str, tuple[str, ...]]
    abilities: Mapping[str, Ability]
