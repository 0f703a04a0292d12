"""Folding an army's book. It only adds up, so no later setting can rewrite the past."""

from collections import Counter
from collections.abc import Iterable
from copy import copy
from typing import assert_never
from uuid import UUID, uuid5

from rules.audit import WrittenOff
from rules.grunt import entries as e
from rules.grunt.army import MOST_UNITS, Army, Cards, LevelUp, Unit
from rules.grunt.settings import GRUNT, LEADER
from rules.grunt.units import new_names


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
        case e.MarchedV2():
            army.in_battle, army.kit = entry.battle, dict(Counter(army.kit) - Counter(entry.kit))
            army.money -= entry.price if isinstance(entry, e.MarchedV3) else 0
        case e.Marched():
            army.in_battle, army.kit = entry.battle, {}
            # A level that a correction has left owing comes up again after this battle.
            army.grants = [grant for grant in army.grants if isinstance(grant, Cards)]
        case e.FoughtV1() | e.FoughtV2():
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


def _fight(army: Army, entry: e.FoughtV1 | e.FoughtV2) -> None:
    """A correction can take away a unit that fought later. What it did goes with it."""
    _enlist(army, entry.joined)
    living = {unit.id: unit for unit in army.living}
    for deeds in entry.deeds:
        if unit := living.get(deeds.unit):
            unit.points += deeds.points
            unit.kills += sum(deeds.kills)
    for id in living.keys() & entry.fallen:
        if not living[id].is_grunt:
            living[id].fell_in = entry.battle
    served, grunts = living.keys() & entry.served, [each for each in living.values() if each.is_grunt]
    if isinstance(entry, e.FoughtV1):
        _lose(grunts, entry.grunts_lost, named=entry.fallen, battle=entry.battle)
        _enlist(army, entry.made_up)
    else:
        served |= {grunt.id for grunt in grunts}
        for loss in entry.grunt_losses:
            alike = [grunt for grunt in grunts if grunt.is_archer == loss.is_archer]
            _lose(alike, loss.count, named=loss.named, battle=entry.battle)
        _keep_one_leader(army, entry)
        if entry.making_up:
            _make_up(army, entry.making_up, entry.battle)
    for id in served:
        living[id].battles += 1
    army.money += entry.takings
    army.battles += 1
    army.renown += entry.renown
    army.is_conquered |= entry.conquered
    army.in_battle = None
    cards = [grant for grant in army.grants if isinstance(grant, Cards)]
    army.grants = [*_levels_reached(army, entry), *cards, *filter(None, [entry.cards])]


def _lose(grunts: list[Unit], count: int, *, named: tuple[UUID, ...], battle: UUID) -> None:
    """Grunts are alike, so if one that was named is gone already, the newest falls in its place."""
    for grunt in sorted(grunts, key=lambda each: each.id in named)[::-1][:count]:
        grunt.fell_in = battle


def _keep_one_leader(army: Army, entry: e.Fought) -> None:
    """One joins only to replace one. If a correction has saved the old Leader, the new one does not stay."""
    joined = [unit.id for unit in entry.joined if unit.rank == LEADER and unit.id not in entry.fallen]
    if joined and (leader := army.leader) and leader.id not in joined:
        army.units = {id: unit for id, unit in army.units.items() if id not in joined}


def _make_up(army: Army, terms: e.MakingUp, battle: UUID) -> None:
    living = army.living
    wanted = min(terms.to - sum(unit.is_grunt for unit in living), MOST_UNITS - len(living))
    # The same ids each time, counted from the newest, who is the first to be made an Archer. So they
    # keep their types when a correction changes how many there are.
    # Loading an archive flips the same bits in every id, and these must come out flipped likewise.
    seed = UUID(int=next(iter(army.units), battle).int ^ battle.int)
    for n, name in zip(reversed(range(wanted)), new_names(GRUNT, army.units.values()), strict=False):
        id = UUID(int=uuid5(seed, str(n)).int ^ battle.int)
        army.units[id] = Unit(
            id=id,
            name=name,
            rank=GRUNT,
            attack=terms.attack,
            defense=terms.defense,
            hit_points=terms.hit_points,
            movement=terms.movement,
        )


def _levels_reached(army: Army, entry: e.Fought) -> list[LevelUp]:
    """One that a correction has left owing from an earlier battle keeps the terms of that battle."""
    levels = entry.levels
    owed = {
        (grant.unit, grant.level): grant
        for grant in army.grants
        if isinstance(grant, LevelUp) and not army.units[grant.unit].fell_in
    }
    reached = [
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
        if (unit.id, level) not in owed
    ]
    return [*owed.values(), *reached]
