"""A small number that takes one tap: a row of tiles, and after them a box for anything larger."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.datastructures import MultiValueDict

from rules.grunt.report import MOST


class CountInput(forms.NumberInput):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> str | None:
        """The tiles and the box share a name. The box comes last, so what is typed in it counts."""
        sent = data.getlist(name) if isinstance(data, MultiValueDict) else [data.get(name)]
        return next(filter(None, reversed(sent)), None)


class CountField(forms.IntegerField):
    """`tiles` are the numbers on offer, and `possible` the most that a sound report could give."""

    widget = CountInput

    def __init__(
        self, *, tiles: range, most: int = MOST, possible: int = MOST, required: bool = False, **more: Any
    ) -> None:
        faults = ["required", "invalid", "min_value", "max_value"]
        wrong = dict.fromkeys(faults, f"Give {tiles.start} to {most:,}.")
        super().__init__(
            min_value=tiles.start, max_value=most, required=required, error_messages=wrong, **more
        )
        self.possible = min(most, possible)
        self.tiles = tiles[: self.possible - tiles.start + 1]


@dataclass(frozen=True)
class Count:
    """A `CountField` as its template needs it. The tile for 0 sends nothing, like an empty box."""

    label: str
    name: str
    tiles: list[tuple[str, str, bool]]
    more: str
    typed: str
    is_wrong: bool

    @classmethod
    def of(cls, box: forms.BoundField, label: str = "") -> "Count":
        field: Any = box.field
        value = str(box.value() or "")
        tiles = [(str(n), str(n or ""), str(n) == value) for n in field.tiles]
        typed = "" if any(is_chosen for *_, is_chosen in tiles) else value
        more = f"{field.tiles.stop}+" if typed or field.tiles.stop <= field.possible else ""
        return cls(label or str(box.label), box.name, tiles, more, typed, box.name in box.form.errors)
