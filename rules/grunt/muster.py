"""Raising units: a whole army, recruits between battles, and their names and types."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from uuid import UUID

from rules import words
from rules.dice import Roll
from rules.grunt import aftermath
from rules.grunt.army import MOST_UNITS, Army, Unit
from rules.grunt.entries import (
    ArmyEntry,
    Described,
    Description,
    Dice,
    Fought,
    Mustered,
    MusteredV2,
    Opened,
    Recruited,
    RecruitedV2,
)
from rules.grunt.settings import GRUNT, LEADER, RANKS, Settings
from rules.grunt.units import STATS, dice_for, dice_of, raise_units, require_dice, require_faces
from rules.refusal import Refusal


def new_ranks(settings: Settings) -> list[str]:
    return list(Counter(settings.new_army).elements())


def muster(army: Army, *, roll: Roll, new_id: Callable[[], UUID], settings: Settings) -> list[ArmyEntry]:
    if army.units:
        raise Refusal("This army is mustered already.")
    units = raise_units(new_ranks(settings), roll.faces, beside=[], new_id=new_id, settings=settings)
    return [MusteredV2(units=units, by_app=roll.by_app, dice=dice_of(new_ranks(settings), settings))]


def why_not_recruit(army: Army, rank: str, settings: Settings, count: int = 1) -> str:
    if rank not in RANKS:
        return f"The ranks are {words.listed(RANKS)}."
    if count < 1 or (count > 1 and rank != GRUNT):
        return "Recruit one at a time, or any number of Grunts."
    if rank == LEADER and army.leader:
        return "A Leader can be bought only to replace one."
    if len(army.living) + count > MOST_UNITS:
        return f"An army holds {MOST_UNITS:,} units at most."
    return aftermath.too_dear(army.money, settings.prices[rank] * count)


def require_recruit(army: Army, rank: str, settings: Settings, count: int = 1) -> list[int]:
    """Gives the dice to roll, if the army can have the recruit."""
    aftermath.require_free_to_buy(army)
    if reason := why_not_recruit(army, rank, settings, count):
        raise Refusal(reason)
    return dice_for([rank], settings)


def recruit(
    army: Army, *, rank: str, count: int = 1, roll: Roll, new_id: Callable[[], UUID], settings: Settings
) -> list[ArmyEntry]:
    require_recruit(army, rank, settings, count)
    units = raise_units(
        [rank] * count, roll.faces, beside=army.units.values(), new_id=new_id, settings=settings
    )
    price = settings.prices[rank] * count
    return [RecruitedV2(units=units, price=price, by_app=roll.by_app, dice=dice_of([rank], settings))]


def next_roll(
    book: Iterable[ArmyEntry], *, rank: str, joining: Iterable[Unit], rolled: Mapping[int, tuple[int, ...]]
) -> int:
    """The number of the app's roll for the next recruit of that rank. `rolled` are those made so far.

    It counts all who have joined with that rank, so it is the same after an undo. A correction can take
    out an earlier recruit, so it passes over a roll that a later one still has.
    """
    founders, recruits = list[Unit](), list[Unit]()
    for entry in book:
        if isinstance(entry, Opened | Mustered):
            founders += entry.units
        elif isinstance(entry, Recruited):
            recruits += entry.units
        elif isinstance(entry, Fought):
            recruits += entry.joined
    stats = Counter[tuple[int, ...]](unit.stats for unit in (*recruits, *joining) if unit.rank == rank)
    number = stats.total() + sum(unit.rank == rank for unit in founders)
    stats.subtract(faces for earlier, faces in rolled.items() if earlier < number)
    while number in rolled and stats[rolled[number]] > 0:
        stats[rolled[number]] -= 1
        number += 1
    return number


def with_faces(units: Sequence[Unit], faces: Sequence[int], dice: Dice) -> tuple[Unit, ...]:
    """The same units, from other faces of those dice."""
    rolled = [unit for unit in units if not unit.is_grunt]
    require_dice(len(STATS) * len(rolled), faces)
    left, changed = iter(faces), {}
    for unit in rolled:
        attack, defense, hit_points = stats = [next(left) for _ in STATS]
        require_faces(unit.name, stats, dice[unit.rank])
        changed[unit.id] = replace(unit, attack=attack, defense=defense, hit_points=hit_points)
    return tuple(changed.get(unit.id, unit) for unit in units)


def describe(army: Army, *, wanted: Iterable[Description], may_retrain: bool) -> list[ArmyEntry]:
    """A type is chosen once the dice are seen, so it is fixed by the unit's first battle."""
    changed = []
    for each in wanted:
        unit = army.unit(each.unit)
        if each.is_archer != unit.is_archer:
            if army.in_battle:
                raise Refusal("The army is in a battle, so nobody can change type until it is over.")
            if unit.battles and not may_retrain:
                raise Refusal(f"{unit} has fought as {unit.type}, so only an organiser can change that.")
        if each != description_of(unit):
            changed.append(each)
    return [Described(units=tuple(changed))] if changed else []


def description_of(unit: Unit) -> Description:
    return Description(unit=unit.id, name=unit.name, figure=unit.figure, is_archer=unit.is_archer)


def with_archers(grunts: Sequence[Unit], archers: int) -> dict[UUID, bool]:
    """Which Grunts are Archers if that many are. Those who have not fought change type first."""
    if not 0 <= archers <= len(grunts):
        raise Refusal(
            f"Of {words.count(len(grunts), GRUNT)}, 0 to {len(grunts)} can be Archers, not {archers}."
        )
    wanted = {grunt.id: grunt.is_archer for grunt in grunts}
    more = archers - sum(wanted.values())
    others = sorted(
        (grunt for grunt in reversed(grunts) if grunt.is_archer != (more > 0)),
        key=lambda grunt: grunt.battles > 0,
    )
    return wanted | {grunt.id: more > 0 for grunt in others[: abs(more)]}
