"""Pairing a round by picks: the lowest team still unpaired chooses its opponent."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

# With more teams than this left, no one pick can force much, and looking ahead would be slow.
LOOK_AHEAD = 11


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


def least_clashing(
    now: Turn, *, unpaired: Sequence[int], byes: Mapping[int, int], clash: Callable[[int, int], int]
) -> Turn:
    """Keeps only the picks that clash least, counting those that they would force on later pickers."""

    @cache
    def fewest(waiting: tuple[int, ...]) -> int:
        later = turn(unpaired=waiting, byes=byes)
        return min(costs(later, waiting).values(), default=0)

    def costs(whose: Turn, waiting: Sequence[int]) -> dict[int, int]:
        found = {}
        for choice in whose.choices:
            rest = tuple(team for team in waiting if team not in (whose.picker, choice))
            found[choice] = clash(whose.picker or 0, choice) + (
                fewest(rest) if len(rest) <= LOOK_AHEAD else 0
            )
        return found

    found = costs(now, unpaired)
    return replace(now, choices=tuple(team for team, cost in found.items() if cost == min(found.values())))
