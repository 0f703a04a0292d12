"""Folding an army's book. It only adds up, so no later setting can rewrite the past."""

from collections.abc import Iterable
from copy import copy
from typing import assert_never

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
        case e.Fought():
            _fight(army, entry)
        case e.LevelTaken():
            taken = [
                g
                for g in army.grants
                if isinstance(g, LevelUp) and (g.unit, g.level) == (entry.unit, entry.level)
            ]
            army.grants.remove(taken[0])
            unit = army.units[entry.unit]
            unit.level = entry.level
            for stat, gain in vars(entry.bonus).items():
                setattr(unit, stat, getattr(unit, stat) + gain)
        case e.CardsCashed():
            army.grants = [grant for grant in army.grants if not isinstance(grant, Cards)]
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
        case _:
            assert_never(entry)


def _enlist(army: Army, units: Iterable[Unit]) -> None:
    army.units |= {unit.id: copy(unit) for unit in units}


def _fight(army: Army, entry: e.Fought) -> None:
    _enlist(army, entry.joined)
    for unit in army.living:
        unit.battles += 1
    for deeds in entry.deeds:
        army.units[deeds.unit].points += deeds.points
        army.units[deeds.unit].kills += sum(deeds.kills)
    for id in entry.fallen:
        army.units[id].fell_in = entry.battle
    _enlist(army, entry.made_up)
    army.money += entry.from_cities + entry.from_markers + entry.from_cards - entry.spent
    army.battles += 1
    army.renown += entry.renown
    army.is_conquered |= entry.conquered
    army.in_battle, army.grants = None, list(entry.grants)
