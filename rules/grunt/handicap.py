"""The two armies as they take the field, and the extra figures that the weaker one gets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from uuid import UUID, uuid5

from rules.grunt.army import MOST_UNITS, Unit
from rules.grunt.settings import GRUNT, Settings
from rules.grunt.units import raise_units
from rules.results import Side

EXTRA = "Extra "


@dataclass(frozen=True, kw_only=True)
class Force:
    """One army in one battle. `extras` are its handicap, who serve for that battle only."""

    name: str
    worth: int
    money: int
    units: tuple[Unit, ...]
    kit: dict[str, int] = field(default_factory=dict)
    extras: tuple[Unit, ...] = ()


Forces = Mapping[Side, Force]


@dataclass(frozen=True)
class Handicap:
    """`side` is None where the worths are equal."""

    side: Side | None
    difference: int
    ranks: tuple[Unit, ...]
    grunt_worth: int

    @property
    def left(self) -> int:
        """After the higher ranks."""
        return self.difference - sum(unit.worth for unit in self.ranks)

    @property
    def grunts(self) -> int:
        return min(MOST_UNITS, self.left // self.grunt_worth)

    @property
    def unused(self) -> int:
        return self.left - self.grunts * self.grunt_worth


def weaker_side(worths: Mapping[Side, int]) -> Side | None:
    if worths["home"] == worths["away"]:
        return None
    return "home" if worths["home"] < worths["away"] else "away"


def handicap(worths: Mapping[Side, int], *, ranks: Sequence[Unit] = (), settings: Settings) -> Handicap:
    difference = abs(worths["home"] - worths["away"])
    return Handicap(weaker_side(worths), difference, tuple(ranks), sum(settings.grunt_stats))


def extras(taken: Handicap, *, battle: UUID, archers: int, settings: Settings) -> tuple[Unit, ...]:
    """Whatever the higher ranks leave is taken as Grunts, of whom that many are Archers."""
    ids = (uuid5(battle, f"extra {n}") for n in count())
    grunts = raise_units(
        [GRUNT] * taken.grunts, [], beside=[], new_id=ids.__next__, settings=settings, prefix=EXTRA
    )
    return (*taken.ranks, *(replace(grunt, is_archer=n < archers) for n, grunt in enumerate(grunts)))
