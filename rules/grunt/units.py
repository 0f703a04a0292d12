"""A new unit, from its dice."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count
from uuid import UUID

from rules import words
from rules.grunt.army import Unit
from rules.grunt.settings import GRUNT, LEADER, Settings
from rules.refusal import Refusal

STATS = ("Attack", "Defense", "Hit Points")


def dice_for(ranks: Iterable[str], settings: Settings) -> list[int]:
    """The size of each die: three for each unit above Grunt."""
    return [sides for rank in ranks if rank != GRUNT for sides in settings.dice[rank]]


def raise_units(
    ranks: Sequence[str],
    faces: Sequence[int],
    *,
    beside: Iterable[Unit],
    new_id: Callable[[], UUID],
    settings: Settings,
    prefix: str = "",
) -> tuple[Unit, ...]:
    """Each is named for its rank, with a number that none of those `beside` it has had."""
    if len(faces) != len(dice := dice_for(ranks, settings)):
        raise Refusal(f"That takes {words.dice(len(dice))}, and you gave {len(faces)}.")
    beside, left, units = list(beside), iter(faces), []
    taken = {unit.name for unit in beside}
    numbers = {rank: count(1 + sum(unit.rank == rank for unit in beside)) for rank in ranks}
    for rank in ranks:
        names = (
            LEADER if (rank, number) == (LEADER, 1) else f"{prefix}{rank} {number}"
            for number in numbers[rank]
        )
        name = next(each for each in names if each not in taken)
        stats = settings.grunt_stats if rank == GRUNT else [next(left) for _ in STATS]
        for stat, face, sides in zip(STATS, stats, settings.dice.get(rank, stats), strict=True):
            if not 1 <= face <= sides:
                raise Refusal(f"The {stat} of {name} is a d{sides}, so it is 1 to {sides}, not {face}.")
        attack, defense, hit_points = stats
        units.append(
            Unit(
                id=new_id(),
                name=name,
                rank=rank,
                attack=attack,
                defense=defense,
                hit_points=hit_points,
                movement=settings.movement[rank],
            )
        )
    return tuple(units)
