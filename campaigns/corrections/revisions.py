"""What an organiser can change about a past step: a bonus, some dice, or who was promoted."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

from django import forms

from campaigns.forms.stats import StatsForm
from campaigns.journal.musters import dice_of_its_day
from league.core.game.parts import Revision
from league.core.models import Entrant
from rules.grunt import aftermath
from rules.grunt import army as rules
from rules.grunt import entries as e
from rules.grunt.muster import with_faces
from rules.grunt.settings import GENERAL, Settings


def revision(row: Entrant, army: rules.Army, entries: Sequence[e.ArmyEntry]) -> Revision | None:
    """`army` is as it stood before the step."""
    match was := entries[-1]:
        case e.LevelTaken():
            battle = row.competition.battles.filter(uuid=was.battle).first()
            return _bonus(army, was, battle.settings) if battle else None
        case e.Mustered() | e.Recruited():
            return _stats(was, dice_of_its_day(row, was))
        case e.Promoted():
            generals = [(unit.id, unit.name) for unit in army.living if unit.rank == GENERAL]
            field = forms.TypedChoiceField(
                label="Who was promoted", choices=generals, coerce=UUID, initial=was.unit
            )
            return Revision({"unit": field}, lambda values: [e.Promoted(unit=values["unit"])])
    return None


def _bonus(army: rules.Army, was: e.LevelTaken, settings: Settings) -> Revision:
    bonuses = aftermath.levels(settings).bonuses
    field = forms.TypedChoiceField(
        label=f"What {army.units[was.unit]} took",
        choices=list(enumerate(map(str, bonuses))),
        coerce=int,
        initial=bonuses.index(was.bonus) if was.bonus in bonuses else None,
        widget=forms.RadioSelect,
    )
    return Revision({"bonus": field}, lambda values: [replace(was, bonus=bonuses[values["bonus"]])])


def _stats(was: e.Mustered | e.Recruited, dice: e.Dice) -> Revision | None:
    form = StatsForm(
        None, units=[(unit.name, unit.rank) for unit in was.units if not unit.is_grunt], dice=dice
    )
    form.fill(was.units)

    def entries(values: Mapping[str, Any]) -> list[e.ArmyEntry]:
        units = with_faces(was.units, [values[name] for name in form.fields], dice)
        return [replace(was, units=units, by_app=False)]

    return Revision(form.fields, entries) if form.fields else None
