"""An army as it stands: what folding its book gives."""

from dataclasses import dataclass, field
from typing import Literal
from uuid import UUID

from rules.grunt.settings import GRUNT, LEADER, RANKS
from rules.refusal import Refusal

MOST_UNITS = 1000


@dataclass(kw_only=True)
class Unit:
    id: UUID
    name: str
    rank: str
    attack: int
    defense: int
    hit_points: int
    movement: int
    is_archer: bool = False
    figure: str = ""
    points: int = 0
    level: int = 1
    battles: int = 0
    kills: int = 0
    fell_in: UUID | None = None

    def __str__(self) -> str:
        return self.name

    @property
    def stats(self) -> tuple[int, int, int]:
        return self.attack, self.defense, self.hit_points

    @property
    def stat_line(self) -> str:
        return f"{self.attack}/{self.defense}/{self.hit_points}"

    @property
    def worth(self) -> int:
        return self.attack + self.defense + self.hit_points

    @property
    def is_grunt(self) -> bool:
        return self.rank == GRUNT

    @property
    def type(self) -> str:
        return "Archer" if self.is_archer else "Infantry"


@dataclass(frozen=True, kw_only=True)
class Bonus:
    attack: int = 0
    defense: int = 0
    hit_points: int = 0
    movement: int = 0

    def __str__(self) -> str:
        gains = {
            "Attack": self.attack,
            "Defense": self.defense,
            "Hit Points": self.hit_points,
            "Movement": self.movement,
        }
        told = [
            f"+{gain} {stat.removesuffix('s') if gain == 1 else stat}" for stat, gain in gains.items() if gain
        ]
        return ", ".join(told) or "nothing"


@dataclass(frozen=True, kw_only=True)
class Levels:
    """The totals of victory points for level 2 and up, and the bonuses that a level offers."""

    totals: tuple[int, ...]
    bonuses: tuple[Bonus, ...]

    def points_for(self, level: int) -> int:
        """Past the list, each step takes one more than the last."""
        totals = [0, *self.totals]
        if (beyond := level - len(totals)) <= 0:
            return totals[level - 1]
        return totals[-1] + beyond * (totals[-1] - totals[-2]) + beyond * (beyond + 1) // 2

    def level_at(self, points: int) -> int:
        level = 1
        while points >= self.points_for(level + 1):
            level += 1
        return level


@dataclass(frozen=True, kw_only=True)
class LevelUp:
    """A level that a unit has reached, and the three bonuses that its commander picks from."""

    battle: UUID
    unit: UUID
    level: int
    points: int
    bonuses: tuple[Bonus, ...]
    grant: Literal["level-up"] = "level-up"


@dataclass(frozen=True, kw_only=True)
class Cards:
    """Unused Battle Cards that the winner may cash in."""

    battle: UUID
    count: int
    price: int
    grant: Literal["cards"] = "cards"


Grant = LevelUp | Cards


@dataclass(kw_only=True)
class Army:
    """`kit` is what it has bought for its next battle. `renown` is the worth that its battles have added."""

    units: dict[UUID, Unit] = field(default_factory=dict)
    money: int = 0
    battles: int = 0
    renown: int = 0
    kit: dict[str, int] = field(default_factory=dict)
    grants: list[Grant] = field(default_factory=list)
    in_battle: UUID | None = None
    is_conquered: bool = False

    @property
    def living(self) -> list[Unit]:
        """By rank, and within one in the order that they joined."""
        return sorted(
            (unit for unit in self.units.values() if not unit.fell_in),
            key=lambda unit: RANKS.index(unit.rank),
        )

    @property
    def leader(self) -> Unit | None:
        return next((unit for unit in self.living if unit.rank == LEADER), None)

    def worth(self, *, grunts_count: bool) -> int:
        return self.renown + sum(unit.worth for unit in self.living if grunts_count or not unit.is_grunt)

    def unit(self, id: UUID) -> Unit:
        if id not in self.units:
            raise Refusal("That unit is not in this army.")
        if self.units[id].fell_in:
            raise Refusal(f"{self.units[id]} is dead.")
        return self.units[id]
