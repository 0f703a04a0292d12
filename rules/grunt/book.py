"""Folding an army's book. It only adds up, so no later setting can rewrite the past."""

from collections.abc import Iterable
from copy import copy
from typing import assert_never
from uuid import UUID

from rules.audit import WrittenOff
from rules.grunt import entries as e
from rules.grunt.army import Army, Cards, LevelUp, Unit
from rules.grunt.settings import LEADER


def fold(entries: Iterable[e.ArmyEntry]) -> Army:
    army = Army()
    for entry in entries:
        apply(army, entry)
    return army


def apply(army: Army, entry: e.ArmyEntry) -> None:
    match entry:
        case e.Opened():
            army.money, army.battles, army.renown = entry.money, entry.battles, entry.renown
            _enlist(army, entry.units)
        case e.Mustered():
            _enlist(army, entry.units)
        case e.Described():
            # Names outlive an undo, so one may belong to a recruit who was taken back.
            for each in entry.units:
                if unit := army.units.get(each.unit):
                    unit.name, unit.figure, unit.is_archer = each.name, each.figure, each.is_archer
        case e.Marched():
            army.in_battle, army.kit = entry.battle, {}
            # A level that a correction has left owing comes up again after this battle.
            army.grants = [grant for grant in army.grants if isinstance(grant, Cards)]
        case e.Fought():
            _fight(army, entry)
        case e.LevelTaken():
            army.grants = [
                g
                for g in army.grants
                if not (isinstance(g, LevelUp) and (g.unit, g.level) == (entry.unit, entry.level))
            ]
            unit = army.units[entry.unit]
            unit.level = entry.level
            for stat, gain in vars(entry.bonus).items():
                setattr(unit, stat, getattr(unit, stat) + gain)
        case e.CardsCashed():
            army.grants = [
                grant
                for grant in army.grants
                if not (isinstance(grant, Cards) and grant.battle == entry.battle)
            ]
            army.money += entry.amount
        case e.Recruited():
            _enlist(army, entry.units)
            army.money -= entry.price
        case e.KitBought():
            army.kit[entry.thing] = army.kit.get(entry.thing, 0) + 1
            army.money -= entry.price
        case e.Promoted():
            army.units[entry.unit].rank = LEADER
        case e.MoneyAdjusted():
            army.money += entry.change
        case WrittenOff(member=UUID() as id):
            army.units[id].points += entry.amount
        case WrittenOff():
            army.money += entry.amount
        case _:
            assert_never(entry)


def _enlist(army: Army, units: Iterable[Unit]) -> None:
    army.units |= {unit.id: copy(unit) for unit in units}


def _fight(army: Army, entry: e.Fought) -> None:
    """A correction can take away a unit that fought later. What he did goes with him."""
    _enlist(army, entry.joined)
    living = {unit.id: unit for unit in army.living}
    for id in living.keys() & entry.served:
        living[id].battles += 1
    for deeds in entry.deeds:
        if unit := living.get(deeds.unit):
            unit.points += deeds.points
            unit.kills += sum(deeds.kills)
    # Grunts are alike, so if one who fell is gone already, the newest falls in his place.
    grunts = sorted(
        (each for each in living.values() if each.is_grunt), key=lambda each: each.id in entry.fallen
    )
    named = [each for each in living.values() if not each.is_grunt and each.id in entry.fallen]
    for unit in (*named, *grunts[::-1][: entry.grunts_lost]):
        unit.fell_in = entry.battle
    _enlist(army, entry.made_up)
    army.money += entry.takings
    army.battles += 1
    army.renown += entry.renown
    army.is_conquered |= entry.conquered
    army.in_battle = None
    army.grants = [*_levels_reached(army, entry), *army.grants, *filter(None, [entry.cards])]


def _levels_reached(army: Army, entry: e.Fought) -> list[LevelUp]:
    levels = entry.levels
    return [
        LevelUp(
            battle=entry.battle,
            unit=unit.id,
            level=level,
            points=levels.points_for(level),
            bonuses=levels.bonuses,
        )
        for unit in army.living
        if unit.points
        for level in range(unit.level + 1, levels.level_at(unit.points) + 1)
    ]
