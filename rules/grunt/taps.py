"""What can be tapped in during a battle. Only the report that the log makes enters the books."""

from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from rules.grunt.army import Unit
from rules.results import Side


@dataclass(frozen=True, kw_only=True)
class Attack:
    """`rolls` and `modifiers` are for the attacker's blow, then the reply. A shot has one roll."""

    attacker: UUID
    target: UUID
    rolls: tuple[int, ...] = ()
    modifiers: tuple[int, int] = (0, 0)
    is_shot: bool = False
    retreats: bool = False
    is_final_defender: bool = False
    by_app: bool = False
    tap: Literal["attack"] = "attack"


@dataclass(frozen=True, kw_only=True)
class NextTurn:
    in_cities: tuple[UUID, ...] = ()
    tap: Literal["next-turn"] = "next-turn"


@dataclass(frozen=True, kw_only=True)
class Wounds:
    """From a trap or a Battle Card. Below 0 it heals."""

    unit: UUID
    change: int
    tap: Literal["wounds"] = "wounds"


@dataclass(frozen=True, kw_only=True)
class City:
    """`taken` is from the enemy; `gained` and `lost` leave the enemy's as they are."""

    side: Side
    how: Literal["taken", "gained", "lost"]
    tap: Literal["city"] = "city"


@dataclass(frozen=True, kw_only=True)
class MarkerDestroyed:
    side: Side
    tap: Literal["marker"] = "marker"


@dataclass(frozen=True, kw_only=True)
class CardMoney:
    side: Side
    amount: int
    tap: Literal["card-money"] = "card-money"


@dataclass(frozen=True, kw_only=True)
class Purchase:
    side: Side
    thing: str
    tap: Literal["purchase"] = "purchase"


@dataclass(frozen=True, kw_only=True)
class Arrival:
    """A unit that is bought, or that a Battle Card brings. It stays with the army.

    One added `afterwards`, for a short report, is checked when that report gives the income and the dead.
    """

    side: Side
    unit: Unit
    is_bought: bool
    afterwards: bool = False
    tap: Literal["arrival"] = "arrival"


Tap = Attack | NextTurn | Wounds | City | MarkerDestroyed | CardMoney | Purchase | Arrival
