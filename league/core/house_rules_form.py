from collections.abc import Mapping
from itertools import groupby
from typing import Any

from django import forms

from league.core.house_rules import Setting, Value
from rules.refusal import Refusal


def _text(value: Value) -> str:
    return " ".join(map(str, value)) if isinstance(value, list) else str(value)


class HouseRulesForm(forms.Form):
    """Only what this person changed is saved, so two organisers do not undo each other."""

    def __init__(self, data: Any, *, known: Mapping[str, Setting], values: Mapping[str, Value]) -> None:
        super().__init__(
            data,
            initial={key: _text(each) if isinstance(each, list) else each for key, each in values.items()},
        )
        self.known, self.values = {key: each for key, each in known.items() if not each.measures}, values
        for key, setting in self.known.items():
            self.fields[key] = _field(
                setting, label=setting.label, help_text=setting.help, show_hidden_initial=True
            )

    @property
    def groups(self) -> list[tuple[str, list[tuple[Setting, forms.BoundField, bool]], bool]]:
        """Each group's settings and whether they differ from the default, and whether it has an error."""
        groups = []
        for group, settings in groupby(self.known.values(), key=lambda setting: setting.group):
            rows = [(each, self[each.key], self.values[each.key] != each.default) for each in settings]
            groups.append((group, rows, any(field.errors for _, field, _ in rows)))
        return groups

    def clean(self) -> None:
        for key, value in list(self.cleaned_data.items()):
            try:
                self.known[key].parse(str(value))
            except Refusal as refusal:
                self.add_error(key, str(refusal))

    def changes(self) -> dict[str, str]:
        """A `reset` button names one setting to put back, or all."""
        changed = {key: self.cleaned_data[key] for key in self.changed_data}
        defaults = {
            key: each.default for key, each in self.known.items() if self.data.get("reset") in (key, "all")
        }
        return {key: _text(value) for key, value in (changed | defaults).items()}


def _field(setting: Setting, **options: Any) -> forms.Field:
    if isinstance(setting.default, bool):
        return forms.BooleanField(required=False, **options)
    if isinstance(setting.default, int):
        return forms.IntegerField(min_value=setting.least, max_value=setting.most, **options)
    if setting.choices:
        return forms.ChoiceField(choices=setting.choices, widget=forms.RadioSelect, **options)
    return forms.CharField(**options)
