"""What a match leaves a team to do. The unused grants are the coach's to-do list."""

from dataclasses import dataclass
from typing import Annotated, Literal
from uuid import UUID

from pydantic import Discriminator


@dataclass(frozen=True, kw_only=True)
class Guest:
    id: UUID
    name: str


@dataclass(frozen=True, kw_only=True)
class Award:
    """A Man of the Match, to be drawn from the candidates, and from any hires who are in the draw."""

    match: UUID
    candidates: tuple[UUID, ...]
    xp: int
    hires: tuple[Guest, ...] = ()
    grant: Literal["award"] = "award"

    @property
    def in_the_draw(self) -> tuple[UUID, ...]:
        return (*self.candidates, *(hire.id for hire in self.hires))


@dataclass(frozen=True, kw_only=True)
class Chance:
    """One new rank for each of these players who can afford it."""

    match: UUID
    players: tuple[UUID, ...]
    xp_per_rank: int
    rank_value: int
    best_stat: int
    must_advance: bool
    coaching_die_for_good: bool
    roll_on_other_table: bool
    grant: Literal["chance"] = "chance"


@dataclass(frozen=True, kw_only=True)
class Choice:
    """An advancement that waits for the coach to choose. Its face is 0 where no roll was needed."""

    match: UUID
    player: UUID
    table: str
    face: int
    grant: Literal["choice"] = "choice"


@dataclass(frozen=True, kw_only=True)
class Revenue:
    """`banked` dice were rolled before a correction added to them."""

    match: UUID
    for_result: int
    for_ranking: int = 0
    outranked_by: int = 0
    banked: int = 0
    grant: Literal["revenue"] = "revenue"

    @property
    def dice(self) -> int:
        return self.for_result + self.for_ranking - self.banked


@dataclass(frozen=True, kw_only=True)
class Death:
    """A dead player to revive or sell. `face` is the revival die, once it is rolled."""

    match: UUID
    player: UUID
    cost: int
    sale_price: int
    roll_binds: bool
    in_shirt_order: bool
    face: int | None = None
    grant: Literal["death"] = "death"

    @property
    def price(self) -> int | None:
        return None if self.face is None else self.cost + self.face


@dataclass(frozen=True, kw_only=True)
class Turn:
    """A turn to buy, open until the next kick-off. A new team's has no match."""

    match: UUID | None
    cards: int
    dice: int
    grant: Literal["turn"] = "turn"


@dataclass(frozen=True, kw_only=True)
class BoughtRoll:
    """An advancement roll that an event's budget has paid for."""

    player: UUID
    match: None = None
    grant: Literal["bought-roll"] = "bought-roll"


# Without the hint, reading a grant tries it as each kind in turn, and a long book takes three times as long.
Grant = Annotated[Award | Chance | Choice | Revenue | Death | Turn | BoughtRoll, Discriminator("grant")]
