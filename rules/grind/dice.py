"""Grind's three dice, what a roll of them does, and the chances."""

from dataclasses import dataclass

from rules import words
from rules.grind.steamjacks import MOST_BOOST_DICE, Steamjack
from rules.odds import MOST_DICE, total_of
from rules.refusal import Refusal

# Of six faces: how many are blank, show one strike, and show two.
FACES = {"action": (3, 2, 1), "boost": (2, 3, 1), "power": (1, 4, 1)}


@dataclass(frozen=True, kw_only=True)
class Dice:
    action: int = 0
    boost: int = 0
    power: int = 0

    def __post_init__(self) -> None:
        if self.boost > MOST_BOOST_DICE:
            raise Refusal(f"A roll has {MOST_BOOST_DICE} boost dice at most, not {self.boost}.")

    def __str__(self) -> str:
        told = [
            words.count(count, f"{kind} die", f"{kind} dice") for kind, count in vars(self).items() if count
        ]
        return words.listed(told) or "no dice"

    @property
    def most_strikes(self) -> int:
        return 2 * (self.action + self.boost + self.power)

    def strikes(self) -> list[float]:
        dice = [
            [faces / 6 for faces in FACES[kind]] for kind, count in vars(self).items() for _ in range(count)
        ]
        return total_of(dice, up_to=2 * MOST_DICE)


def check_action_dice(action: int, *, most: int | None, why: str) -> None:
    """None is a limit that is not known."""
    if action < 1 or (most is not None and action > most):
        raise Refusal(f"That takes 1 {f'to {most} action dice, {why}' if most else 'action die or more'}.")


def pushed(strikes: int, *, armor: int) -> int | None:
    """How many spaces a steamjack is pushed. None is a miss."""
    return strikes - armor if strikes >= armor else None


def grinder_goes(strikes: int, *, armor: int, marked: int) -> tuple[int, int] | None:
    """The spaces that it moves, and its momentum at the marked space. None is a miss."""
    force = pushed(strikes, armor=armor)
    return None if force is None else (min(force, marked), max(0, force - marked))


def stopping_dice(*stoppers: Steamjack) -> int:
    """Boost dice: their Control, and their arms' bonuses."""
    return min(
        MOST_BOOST_DICE, sum(each.control + sum(arm.stop_dice for arm in each.arms) for each in stoppers)
    )


def succeeds(strikes: int, *, need: int) -> bool:
    """For a stop, a block break or a redline."""
    return strikes >= need
