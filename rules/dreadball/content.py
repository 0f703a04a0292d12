"""What a league plays with: team types, abilities and advancement tables."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from rules import words

STRIKER, JACK, GUARD, COACHING = "Striker", "Jack", "Guard", "Coaching"
ROLES = (STRIKER, JACK, GUARD)
TABLES = (*ROLES, COACHING)
STATS = ("strength", "speed", "skill")
# In a match that a Prima Donna plays as a Striker.
PRIMA_DONNA_ARMOUR = 5

# Besides an ability or a stat, a face of an advancement table can give one of these choices.
ANY_STAT, THIS_TABLE, ANY_TABLE = "any-stat", "this-table", "any-table"


def may_be_a_striker(role: str, abilities: Collection[str]) -> bool:
    return role == GUARD and "prima-donna" in abilities


def beside_name(*, name: str, position_name: str, role: str) -> str:
    """What a player plays as, less whatever their name says already."""
    if name == (position := position_name or role):
        return "" if role in name else role
    return position if role in position else f"{position}, {role}"


def count_of(number: int, position: str) -> str:
    """“2 Jacks”, or “2 Guards (sticky)”."""
    name, bracket, rest = position.partition(" (")
    many = name + ("es" if name.endswith(("s", "x", "z", "sh")) else "s")
    return words.count(number, name, many) + bracket + rest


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
    adjective: str = ""
    # Those that it starts with, whether or not any are for sale.
    staff: tuple[Staff, ...] = ()
    # What it has to spend in a one-day event, if not the same as the others.
    event_cash: int | None = None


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
