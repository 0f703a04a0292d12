"""The entries of a Grunt army's book. These classes are the stored format."""

from dataclasses import dataclass
from uuid import UUID

from rules.audit import WrittenOff
from rules.grunt.army import Bonus, Cards, Levels, Unit
from rules.journal import Entry


@dataclass(frozen=True, kw_only=True)
class Opened(Entry):
    """An army founded here opens with no units, and is mustered next."""

    kind = "army-opened"
    money: int
    units: tuple[Unit, ...] = ()
    battles: int = 0
    renown: int = 0


@dataclass(frozen=True, kw_only=True)
class Mustered(Entry):
    kind = "mustered"
    units: tuple[Unit, ...]
    by_app: bool


@dataclass(frozen=True, kw_only=True)
class Description:
    unit: UUID
    name: str
    figure: str
    is_archer: bool


@dataclass(frozen=True, kw_only=True)
class Described(Entry):
    kind = "described"
    units: tuple[Description, ...]


@dataclass(frozen=True, kw_only=True)
class Marched(Entry):
    """Fixes the army for a battle, and takes its kit there."""

    kind = "marched"
    battle: UUID
    worth: int


@dataclass(frozen=True, kw_only=True)
class Deeds:
    """What one unit did in a battle. `kills` are of Grunts, Soldiers, Generals and Leaders."""

    unit: UUID
    kills: tuple[int, ...]
    retreats: int
    final_defenders: int
    for_surrender: int
    points: int


@dataclass(frozen=True, kw_only=True)
class Fought(Entry):
    """`joined` came during the battle, and `made_up` are the free Grunts after it.

    `conquered` is true only where losing its castle put the army out. It holds the terms for
    `levels`, and not who reached one, since a correction to an earlier battle can change that.
    """

    kind = "fought"
    battle: UUID
    served: tuple[UUID, ...]
    joined: tuple[Unit, ...]
    deeds: tuple[Deeds, ...]
    fallen: tuple[UUID, ...]
    grunts_lost: int
    made_up: tuple[Unit, ...]
    from_cities: int
    from_markers: int
    from_cards: int
    spent: int
    renown: int
    conquered: bool
    levels: Levels
    cards: Cards | None

    @property
    def takings(self) -> int:
        return self.from_cities + self.from_markers + self.from_cards - self.spent


@dataclass(frozen=True, kw_only=True)
class LevelTaken(Entry):
    """`points` is the total that the level needed."""

    kind = "level-taken"
    battle: UUID
    unit: UUID
    level: int
    points: int
    bonus: Bonus


@dataclass(frozen=True, kw_only=True)
class CardsCashed(Entry):
    kind = "cards-cashed"
    battle: UUID
    count: int
    amount: int


@dataclass(frozen=True, kw_only=True)
class Recruited(Entry):
    kind = "recruited"
    units: tuple[Unit, ...]
    price: int
    by_app: bool


@dataclass(frozen=True, kw_only=True)
class KitBought(Entry):
    kind = "kit-bought"
    thing: str
    price: int


@dataclass(frozen=True, kw_only=True)
class Promoted(Entry):
    kind = "promoted"
    unit: UUID


@dataclass(frozen=True, kw_only=True)
class MoneyAdjusted(Entry):
    kind = "money-adjusted"
    change: int
    reason: str


ArmyEntry = (
    Opened
    | Mustered
    | Described
    | Marched
    | Fought
    | LevelTaken
    | CardsCashed
    | Recruited
    | KitBought
    | Promoted
    | MoneyAdjusted
    | WrittenOff
)
