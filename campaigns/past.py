"""What a correction shows of an army or a battle, and what it can say otherwise about a past step."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

from django import forms

from campaigns.book import BOOKS
from campaigns.campaign import Campaign
from campaigns.models import Army, Battle
from campaigns.overtaken import marches
from campaigns.present import present
from campaigns.stat_forms import StatsForm
from league.core.games import Revision
from league.core.models import Competition, Entrant, Entry
from league.core.previews import Figures, figures_of
from league.core.write import Write
from rules import words
from rules.grunt import aftermath
from rules.grunt import army as rules
from rules.grunt import entries as e
from rules.grunt.report import Tally, earnings, everyone
from rules.grunt.settings import GENERAL, VICTIMS, Settings
from rules.grunt.story import tell_kit, tell_units


def figures(competition: Competition, entrants: Sequence[Entrant], subject: UUID | None) -> Figures:
    battle = competition.battles.filter(uuid=subject).first() if subject else None
    told = figures_of("", _of_battle(battle) if battle else {})
    for army, line in sorted(Campaign(competition).table, key=lambda row: row[0].pk):
        if army.pk in [each.pk for each in entrants]:
            own = {"battles won": str(line.wins), "castles": str(line.castles), **_of_army(army)}
            own["place in the table"] = str(line.position)
            told |= figures_of(army, own)
    return told


def _of_battle(battle: Battle) -> dict[str, str]:
    if not battle.is_over or (report := battle.report) is None:
        return {"Result": "Not reported"}
    told = {"Result": battle.told, "Turns": str(report.turns)}
    for side, force in battle.forces.items():
        account = report.accounts[side]
        units = everyone(force, account)
        told[f"Earned by {force.name}"] = str(sum(earnings(report, side, battle.settings)) or "")
        told[f"Spent by {force.name}"] = str(account.spent + account.on_units or "")
        fallen = sorted((units[id] for id in account.fallen), key=str)
        # The handicap is only lent, so its dead are not the army's.
        told[f"The fallen of {force.name}"] = tell_units(each for each in fallen if each not in force.extras)
        told[f"Handicap figures lost by {force.name}"] = tell_units(
            each for each in fallen if each in force.extras
        )
        told |= {
            f"Deeds of {units[id]} of {force.name}": _tally(each) for id, each in account.tallies.items()
        }
    return told


def _tally(tally: Tally) -> str:
    counts = {**dict(zip(VICTIMS, tally.kills, strict=True)), "retreat": tally.retreats}
    counts["final defender"] = tally.final_defenders
    return words.listed(words.count(count, what) for what, count in counts.items() if count)


def _of_army(row: Army) -> dict[str, str]:
    army = present(row)
    units: dict[str, str] = {}
    for unit in army.units.values():
        if not unit.is_grunt:
            stats = f"{unit.attack}/{unit.defense}/{unit.hit_points}, Movement {unit.movement}"
            state = f"{unit.rank}, level {unit.level}, {unit.points} VP, {stats}"
            # Two can share a name.
            units[f"{unit} ({len(units) + 1})" if unit.name in units else unit.name] = (
                "dead" if unit.fell_in else state
            )
    return {
        **units,
        "Grunts": str(sum(unit.is_grunt for unit in army.living)),
        "money": str(army.money),
        "for the next battle": tell_kit(army.kit),
        "worth": str(row.worth),
        "still to do": row.due,
    }


def headline(army: rules.Army, settings: Settings) -> str:
    """With what worth leaves out, since a choice may change only that."""
    told = [f"worth {army.worth(grunts_count=settings.grunts_count)}", f"money {army.money}"]
    if not settings.grunts_count:
        told.append(words.count(sum(unit.is_grunt for unit in army.living), "Grunt"))
    if levels := sum(unit.level - 1 for unit in army.living):
        told.append(f"{words.count(levels, 'level')} gained")
    return ", ".join(filter(None, [*told, tell_kit(army.kit)]))


def refunded_kit(write: Write, entrants: Sequence[Entrant]) -> Iterator[str]:
    """Where this correction takes back a purchase that a later battle has used up."""
    voided = Entry.objects.filter(kind=e.KitBought.kind, action__voided_by__in=write.recorded)
    for army in entrants:
        things = dict(voided.filter(entrant=army).values_list("action__place", "data__thing"))
        book = BOOKS.steps(army) if things else []
        marched, used = marches(book), defaultdict[UUID, Counter[str]](Counter)
        for bought in sorted(things.keys() - {step.place for step in book}):
            if battle := next((battle for battle, place in marched.items() if place > bought), None):
                used[battle][things[bought]] += 1
        for row in write.competition.battles.filter(uuid__in=used):
            # One that an earlier correction took back before the battle never went there.
            if kit := used[row.uuid] & Counter(row.forces[row.side_of(army)].kit):
                yield (
                    f"{army} took {tell_kit(kit)} to {row}. "
                    "That is refunded, and the battle stays as it was played."
                )


def revision(competition: Competition, army: rules.Army, entries: Sequence[e.ArmyEntry]) -> Revision | None:
    """`army` is as it stood before the step."""
    match was := entries[-1]:
        case e.LevelTaken():
            return _bonus(army, was, Settings.of(competition.settings))
        case e.Mustered() | e.Recruited():
            return _stats(was, Settings.of(competition.settings))
        case e.Promoted():
            generals = [(unit.id, unit.name) for unit in army.living if unit.rank == GENERAL]
            field = forms.TypedChoiceField(
                label="Who was promoted", choices=generals, coerce=UUID, initial=was.unit
            )
            return Revision({"unit": field}, lambda values: [e.Promoted(unit=values["unit"])])
    return None


def _bonus(army: rules.Army, was: e.LevelTaken, settings: Settings) -> Revision:
    offered = (each.bonuses for each in army.grants if isinstance(each, rules.LevelUp))
    bonuses = next(offered, aftermath.levels(settings).bonuses)
    field = forms.TypedChoiceField(
        label=f"What {army.units[was.unit]} took",
        choices=list(enumerate(map(str, bonuses))),
        coerce=int,
        initial=bonuses.index(was.bonus) if was.bonus in bonuses else None,
        widget=forms.RadioSelect,
    )
    return Revision({"bonus": field}, lambda values: [replace(was, bonus=bonuses[values["bonus"]])])


def _stats(was: e.Mustered | e.Recruited, settings: Settings) -> Revision | None:
    rolled = [unit for unit in was.units if not unit.is_grunt]
    fields = StatsForm(None, units={unit.name: unit.rank for unit in rolled}, settings=settings).fields
    faces = [face for unit in rolled for face in (unit.attack, unit.defense, unit.hit_points)]
    for field, face in zip(fields.values(), faces, strict=True):
        field.initial = face

    def entries(values: Mapping[str, Any]) -> list[e.ArmyEntry]:
        typed = (values[name] for name in fields)
        units = tuple(
            unit
            if unit.is_grunt
            else replace(unit, attack=next(typed), defense=next(typed), hit_points=next(typed))
            for unit in was.units
        )
        return [replace(was, units=units, by_app=False)]

    return Revision(fields, entries) if rolled else None
