"""A new unit, from its dice."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import count
from uuid import UUID

from rules import words
from rules.grunt.army import Unit
from rules.grunt.entries import Dice
from rules.grunt.settings import GRUNT, LEADER, RANKS, Settings
from rules.refusal import Refusal

STATS = ("Attack", "Defense", "Hit Points")


def dice_for(ranks: Iterable[str], settings: Settings) -> list[int]:
    """The size of each die: three for each unit above Grunt."""
    return [sides for rank in ranks if rank != GRUNT for sides in settings.dice[rank]]


def dice_of(ranks: Iterable[str], settings: Settings) -> Dice:
    sizes = {rank: settings.dice[rank] for rank in ranks if rank != GRUNT}
    return {rank: (attack, defense, hit_points) for rank, (attack, defense, hit_points) in sizes.items()}


def new_names(rank: str, beside: Collection[Unit], prefix: str = "") -> Iterator[str]:
    """The rank with a number, leaving out any name that a unit `beside` the new one has."""
    taken = {unit.name for unit in beside}
    names = (
        LEADER if (rank, number) == (LEADER, 1) else f"{prefix}{rank} {number}"
        for number in count(1 + sum(unit.rank == rank for unit in beside))
    )
    return (name for name in names if name not in taken)


def is_unnamed(unit: Unit) -> bool:
    """It still has a name that `new_names` gave, perhaps at a lower rank."""
    return unit.name.rstrip("0123456789 ") in RANKS


def require_dice(number: int, faces: Sequence[int]) -> None:
    if len(faces) != number:
        raise Refusal(f"That takes {words.dice(number)}, and you gave {len(faces)}.")


def require_faces(name: str, faces: Sequence[int], dice: Sequence[int]) -> None:
    for stat, face, sides in zip(STATS, faces, dice, strict=True):
        if not 1 <= face <= sides:
            raise Refusal(f"The {stat} of {name} is a d{sides}, so it is 1 to {sides}, not {face}.")


def raise_units(
    ranks: Sequence[str],
    faces: Sequence[int],
    *,
    beside: Iterable[Unit],
    new_id: Callable[[], UUID],
    settings: Settings,
    prefix: str = "",
) -> tuple[Unit, ...]:
    require_dice(len(dice_for(ranks, settings)), faces)
    beside, left, units = list(beside), iter(faces), []
    names = {rank: new_names(rank, beside, prefix) for rank in set(ranks)}
    for rank in ranks:
        name = next(names[rank])
        stats = settings.grunt_stats if rank == GRUNT else [next(left) for _ in STATS]
        require_faces(name, stats, settings.dice.get(rank, stats))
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


def rank_to_add(unit: Unit) -> str:
    """Its rank, unless its name says it already."""
    return "" if unit.rank in unit.name.split() else unit.rank


def with_rank(unit: Unit) -> str:
    return f"{unit} ({rank})" if (rank := rank_to_add(unit)) else unit.name
