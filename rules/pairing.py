"""Pairing a round by picks: the lowest team still unpaired chooses its opponent."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


def picking_order(*, positions: Mapping[int, int], lots: Sequence[int]) -> list[int]:
    """Lowest in the table first. `lots` is the teams shuffled, and settles a shared position."""
    return sorted(lots, key=lambda team: -positions[team])


@dataclass(frozen=True)
class Turn:
    """Whose pick it is, whom they may pick, and who is sure to have the bye."""

    picker: int | None
    choices: tuple[int, ...]
    bye: int | None


def turn(*, unpaired: Sequence[int], byes: Mapping[int, int]) -> Turn:
    """`unpaired` is in picking order; `byes` counts them for every team in the round.

    The bye goes to the last team unpaired, but to none twice before all have had one. So no pick may use
    up the last teams that could take it.
    """
    waiting = list(unpaired)
    may_rest: list[int] = []
    if len(waiting) % 2:
        fewest = min(byes[team] for team in waiting)
        may_rest = [team for team in waiting if byes[team] == fewest]
    bye = may_rest[0] if len(may_rest) == 1 else None
    if bye is not None:
        waiting.remove(bye)
    if not waiting:
        return Turn(None, (), bye)
    picker, *others = waiting
    return Turn(picker, tuple(team for team in others if set(may_rest) != {picker, team}), bye)
