"""The part of a correction that says which units joined one army during the battle."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any
from uuid import UUID, uuid5

from django import forms

from campaigns.models import Battle
from campaigns.queries.army_state import read_army
from league.core.web.stale_parts import Part, parts_of
from rules.grunt.army import Unit
from rules.grunt.report import Account
from rules.grunt.settings import GRUNT, VICTIMS
from rules.grunt.units import STATS, raise_units
from rules.results import Side

BOUGHT, BY_CARD, DID_NOT = "bought", "card", "no"
CAME = [(BOUGHT, "It was bought"), (BY_CARD, "A Battle Card brought it")]
BOXES = ("rank", "came", "archer", "0", "1", "2")
MOST_ADDED = 50


class JoinedForm(forms.Form):
    """A choice for each unit in `account`, a row for each that is being added, and an empty row.

    `bought` are those that the log says were paid for.
    """

    use_required_attribute = False

    def __init__(
        self, data: Any, *, battle: Battle, side: Side, account: Account, bought: Collection[UUID]
    ) -> None:
        super().__init__(data)
        self.battle, self.side, self.was, self.settings = battle, side, account, battle.settings
        self.bought = bought if account.bought is None else account.bought
        for unit in account.joined:
            self.fields[_came(unit)] = forms.ChoiceField(
                label=f"{unit} ({unit.stat_line}, {unit.type})",
                choices=[*CAME, (DID_NOT, "It did not join")],
                initial=BOUGHT if unit.id in self.bought else BY_CARD,
                required=False,
            )
        begun = [n for n in range(MOST_ADDED) if self.data.get(self._name(n, "rank"))]
        self.rows = range(min(MOST_ADDED, max(begun, default=-1) + 2))
        for n in self.rows:
            self._add_row(n)

    def _name(self, row: int, box: object) -> str:
        return f"{self.side}-added{row}-{box}"

    def _add_row(self, n: int) -> None:
        ranks = [("", "Nobody"), *((rank, f"{rank}: {self.settings.prices[rank]}") for rank in VICTIMS)]
        fields = [
            forms.ChoiceField(label="Its rank", choices=ranks, required=False),
            forms.ChoiceField(label="How it came", choices=CAME, required=False),
            forms.BooleanField(label="It is an Archer", required=False),
            *(forms.IntegerField(label=stat, required=False) for stat in STATS),
        ]
        self.fields |= {self._name(n, box): field for box, field in zip(BOXES, fields, strict=True)}

    @property
    def standing(self) -> list[forms.BoundField]:
        return [self[_came(unit)] for unit in self.was.joined]

    @property
    def added(self) -> list[list[forms.BoundField]]:
        return [[self[self._name(n, box)] for box in BOXES] for n in self.rows]

    @property
    def parts(self) -> list[Part]:
        return parts_of(self)[: len(self.was.joined)]

    def clean(self) -> None:
        data = self.cleaned_data
        for n in self.rows:
            rank, dice = data.get(self._name(n, "rank")), [self._name(n, box) for box in range(len(STATS))]
            if not rank and any(map(data.get, dice)):
                self.add_error(self._name(n, "rank"), "Choose its rank, or empty its dice.")
            if rank and rank != GRUNT:
                for name, stat, sides in zip(dice, STATS, self.settings.dice[rank], strict=True):
                    if name in data and not 1 <= (data[name] or 0) <= sides:
                        self.add_error(name, f"{stat} is a d{sides}: give 1 to {sides}.")

    def account(self) -> Account:
        """With each change that is sound."""
        if not self.is_bound:
            return self.was
        self.is_valid()
        came = {
            unit.id: self.cleaned_data.get(_came(unit)) or self[_came(unit)].initial
            for unit in self.was.joined
        }
        joined = [unit for unit in self.was.joined if came[unit.id] != DID_NOT]
        for n in self.rows:
            if unit := self._recruit(n, joined):
                joined.append(unit)
                came[unit.id] = self.cleaned_data[self._name(n, "came")]
        bought = [unit for unit in joined if came[unit.id] == BOUGHT]
        more = sum(self.settings.prices[unit.rank] for unit in bought)
        more -= sum(self.settings.prices[unit.rank] for unit in self.was.joined if unit.id in self.bought)
        return replace(
            self.was,
            joined=tuple(joined),
            on_units=self.was.on_units + more,
            bought=tuple(unit.id for unit in bought),
        )

    def _recruit(self, n: int, joined: list[Unit]) -> Unit | None:
        if any(self._name(n, box) in self.errors for box in BOXES):
            return None
        rank, _, is_archer, *faces = (self.cleaned_data[self._name(n, box)] for box in BOXES)
        if not rank:
            return None
        listed = {unit.id for unit in self.was.joined}
        others = [
            unit for unit in read_army(self.battle.armies[self.side]).units.values() if unit.id not in listed
        ]
        # The same each time that the form is sent, since its tallies and the preview go by it.
        id = uuid5(self.battle.uuid, f"joined {self.side} {self.battle.version} {n}")
        (unit,) = raise_units(
            [rank],
            [] if rank == GRUNT else faces,
            beside=[*others, *joined],
            new_id=lambda: id,
            settings=self.settings,
        )
        return replace(unit, is_archer=is_archer)


def _came(unit: Unit) -> str:
    return f"{unit.id.hex[:10]}-came"
