from dataclasses import replace
from typing import Any

from django import forms

from league.core.web.fields import NameField
from rules.grunt import muster
from rules.grunt.army import Army, Unit
from rules.grunt.entries import Description
from rules.grunt.settings import RANKS


class DescribeForm(forms.Form):
    """A row for each unit above Grunt, and one for the Grunts. A `bulk` button sets a rank's type."""

    def __init__(self, data: Any, *, army: Army, may_retrain: bool) -> None:
        super().__init__(data)
        # A unit that was recruited after the page was loaded is left as it is.
        self.ranked = [
            unit for unit in army.living if not unit.is_grunt and (data is None or f"name-{unit.id}" in data)
        ]
        self.grunts = [unit for unit in army.living if unit.is_grunt]
        self.is_free = {
            unit.id: not army.in_battle and (may_retrain or not unit.battles) for unit in army.living
        }
        for unit in self.ranked:
            self.fields[f"name-{unit.id}"] = name_box(f"Name of {unit}", "Name", unit.name, required=True)
            self.fields[f"figure-{unit.id}"] = name_box(f"Figure of {unit}", "Figure", unit.figure)
            self.fields[f"archer-{unit.id}"] = forms.BooleanField(
                required=False,
                initial=unit.is_archer,
                disabled=not self.is_free[unit.id],
                widget=forms.CheckboxInput({"aria-label": f"Archer: {unit}"}),
            )
        if self.grunts:
            archers = sum(unit.is_archer for unit in self.grunts)
            self.fields["archers"] = forms.IntegerField(
                label=f"How many of the {len(self.grunts)} are Archers",
                initial=archers,
                disabled=not any(self.is_free[unit.id] for unit in self.grunts),
            )
            for type in ("Infantry", "Archer"):
                figure = next((unit.figure for unit in self.grunts if unit.type == type), "")
                self.fields[type] = NameField(
                    label=f"Figure for {type} Grunts", initial=figure, required=False
                )

    @property
    def ranks(self) -> list[tuple[str, bool, list[tuple[Unit, list[forms.BoundField]]]]]:
        """Each rank, whether any of it can change type, and its rows."""
        rows = [
            (unit, [self[f"{part}-{unit.id}"] for part in ("name", "figure", "archer")])
            for unit in self.ranked
        ]
        by_rank = {rank: [row for row in rows if row[0].rank == rank] for rank in RANKS}
        return [
            (rank, sum(self.is_free[unit.id] for unit, _ in its) > 1, its)
            for rank, its in by_rank.items()
            if its
        ]

    def descriptions(self) -> list[Description]:
        data, (rank, _, type) = self.cleaned_data, self.data.get("bulk", "").partition(":")
        wanted = [
            Description(
                unit=unit.id,
                name=data[f"name-{unit.id}"],
                figure=data[f"figure-{unit.id}"],
                is_archer=type == "Archer"
                if unit.rank == rank and self.is_free[unit.id]
                else data[f"archer-{unit.id}"],
            )
            for unit in self.ranked
        ]
        archers = muster.with_archers(self.grunts, data["archers"]) if self.grunts else {}
        return wanted + [
            replace(
                muster.description_of(unit),
                is_archer=archers[unit.id],
                figure=data["Archer" if archers[unit.id] else "Infantry"],
            )
            for unit in self.grunts
        ]


def name_box(label: str, placeholder: str, initial: str = "", *, required: bool = False) -> NameField:
    widget = forms.TextInput({"aria-label": label, "placeholder": placeholder})
    return NameField(label=label, initial=initial, required=required, widget=widget)
