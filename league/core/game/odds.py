"""What every game's odds pages have in common."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from rules.odds import Spread

# A field for the other side is named as ours is, after this.
THEIR = "their_"


@dataclass(frozen=True)
class Answer:
    """`working` says how the dice add up, and `outcome` what the faces that were typed in give."""

    working: list[str]
    chances: dict[str, float]
    charts: dict[str, dict[str, float]]
    outcome: str = ""


@dataclass(frozen=True)
class Figure:
    """A player, steamjack or unit, and the fields that choosing them fills in."""

    id: str
    label: str
    values: Mapping[str, Any] = field(default_factory=dict)


class OddsForm(forms.Form):
    """One kind of roll. `settings` are a competition's, or the game's defaults."""

    title: str
    about = ""
    use_required_attribute = False

    def __init__(
        self, sent: Mapping[str, str], *, known: Mapping[str, Any], settings: Mapping[str, Any]
    ) -> None:
        """What is `known` from a roster cannot be changed. What is not sent has its default."""
        defaults = {name: each.initial for name, each in self.base_fields.items() if each.initial is not None}
        super().__init__(defaults | {name: text for name, text in sent.items() if text}, initial=dict(known))
        self.settings = settings
        for name in known.keys() & self.fields.keys():
            self.fields[name].disabled = True

    def answer(self) -> Answer:
        raise NotImplementedError


def number(label: str, initial: int | None, most: int, least: int = 0, help: str = "") -> forms.IntegerField:
    return forms.IntegerField(
        label=label, initial=initial, min_value=least, max_value=most, required=False, help_text=help
    )


def tick(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


class FacesField(forms.CharField):
    def __init__(self, label: str, help: str = "") -> None:
        super().__init__(
            label=label, required=False, help_text=help, widget=forms.TextInput({"inputmode": "numeric"})
        )

    def clean(self, value: Any) -> list[int]:
        return read_faces(super().clean(value))


def read_faces(text: str) -> list[int]:
    """A digit a die, with or without anything between them."""
    if not re.fullmatch(r"[1-6\s,;+.]*", text):
        raise ValidationError("Give the faces, each from 1 to 6, such as 6 4 2.")
    return list(map(int, re.findall("[1-6]", text)))


def bars(spread: Spread, *, most: int = 12) -> dict[str, float]:
    """The long, unlikely end is one bar."""
    last = max((n for n in range(len(spread)) if sum(spread[n:]) >= 0.005), default=0)
    first = next((n for n in range(last) if sum(spread[: n + 1]) >= 0.005 or last - n < most), 0)
    shown = {str(n): spread[n] for n in range(first, last + 1)}
    if any(spread[last + 1 :]):
        shown[f"{last} or more"] = shown.pop(str(last)) + sum(spread[last + 1 :])
    if first:
        shown = {f"{first} or fewer": shown.pop(str(first)) + sum(spread[:first])} | shown
    return shown
