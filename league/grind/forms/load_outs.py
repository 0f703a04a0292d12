from collections.abc import Sequence
from typing import Any

from django import forms

from league.core.web.fields import NameField
from league.grind.actions.teams import Fitting
from league.grind.models import Arm
from rules.grind.steamjacks import Steamjack


class LoadOutForm(forms.Form):
    def __init__(self, data: Any, *, steamjacks: Sequence[Steamjack], arms: Sequence[Arm]) -> None:
        super().__init__(data)
        self.steamjacks, known = steamjacks, {self.key_of(arm): arm for arm in arms}
        by_name = {arm.name: self.key_of(arm) for arm in arms}
        for each in steamjacks:
            self.fields[f"name{each.number}"] = NameField(label=f"Name of #{each.number}", initial=each.name)
            choices = [
                (self.key_of(arm), f"{arm} ({arm.type})") for arm in arms if arm.chassis == each.chassis.name
            ]
            for n, which in enumerate(("left", "right")):
                self.fields[f"{which}{each.number}"] = forms.TypedChoiceField(
                    label=f"{which.capitalize()} arm of #{each.number}",
                    choices=[("", f"{which.capitalize()} arm"), *choices],
                    coerce=known.__getitem__,
                    initial=by_name.get(each.arms[n].name) if each.arms else None,
                    error_messages={"invalid_choice": f"That is not an arm for a {each.chassis.name}."},
                )

    def key_of(self, arm: Arm) -> str:
        return str(arm.pk)

    @property
    def rows(self) -> list[tuple[Steamjack, list[forms.BoundField]]]:
        return [
            (each, [self[f"{part}{each.number}"] for part in ("name", "left", "right")])
            for each in self.steamjacks
        ]

    def fittings(self) -> list[Fitting]:
        cleaned = ([self.cleaned_data[field.name] for field in fields] for _, fields in self.rows)
        return [Fitting(name, arms) for name, *arms in cleaned]
