"""A load-out that is built with no league, from the arms in the seeds."""

from collections import Counter
from dataclasses import replace
from functools import cache
from typing import Any

from django import forms
from django.utils.text import slugify

from league.core.kept.builder import Details, DetailsForm, Total
from league.grind.forms.load_outs import LoadOutForm
from league.grind.models import Arm
from league.grind.queries import bare_load_out, read_seeds
from rules import words
from rules.grind.steamjacks import TEAM, TYPES, Steamjack


@cache
def seeded_arms() -> list[Arm]:
    """They are never saved."""
    return [Arm(**seed) for seed in read_seeds("arms")["arms"]]


class FreeLoadOutForm(LoadOutForm, DetailsForm):
    def __init__(self, data: Details) -> None:
        super().__init__(data, steamjacks=bare_load_out(), arms=seeded_arms())
        self.on_offer = seeded_arms()
        for field in self.fields.values():
            field.required = False
        for each, (name, *_) in self.rows:
            name.field.widget.attrs["placeholder"] = f"{each.chassis.name} {each.number}"

    def key_of(self, arm: Arm) -> str:
        return slugify(arm.name)

    def details(self) -> dict[str, str]:
        return {
            name: str(self.data[name]) if isinstance(value, Arm) else value
            for name, value in self.cleaned_data.items()
            if value
        }

    @property
    def fitted(self) -> list[tuple[Steamjack, list[Arm], list[forms.BoundField]]]:
        """Each steamjack as far as it has been filled in, the arms that it has, and its boxes."""
        self.is_valid()
        made = []
        for each, boxes in self.rows:
            name, *chosen = (self.cleaned_data.get(box.name) for box in boxes)
            arms = list(filter(None, chosen))
            named = replace(each, name=name or each.name, arms=tuple(arm.in_play for arm in arms))
            made.append((named, arms, boxes))
        return made

    @property
    def name_boxes(self) -> list[str]:
        return [name.name for _, (name, *_) in self.rows]

    @property
    def lacks(self) -> str:
        halves = [each for each, arms, _ in self.fitted if len(arms) == 1]
        return f"Choose a second arm for {words.listed(halves)}." if halves else ""

    def total(self) -> Total:
        types = Counter(arm.type for each, _, _ in self.fitted for arm in each.arms)
        return Total(
            words.count(len(TEAM), "steamjack"),
            f"{types.total()} of {2 * len(TEAM)} arms",
            [(f"{each.capitalize()} arms", str(types[each])) for each in TYPES],
            ", ".join(f"{types[each]} {each}" for each in TYPES if types[each]),
            "Arms cost nothing. Each control arm gives its steamjack 1 Control.",
        )

    def line_up(self) -> list[tuple[str, str]]:
        return [
            (each.name, words.listed(arm.name for arm in arms) if arms else "No arms yet")
            for each, arms, _ in self.fitted
        ]

    def printed(self) -> dict[str, Any]:
        carried = {arm.name for each, _, _ in self.fitted for arm in each.arms}
        return {
            "steamjacks": [(each, 0, 0) for each, _, _ in self.fitted],
            "arms": [arm for arm in seeded_arms() if arm.name in carried],
        }
