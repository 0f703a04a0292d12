from collections.abc import Mapping
from itertools import groupby
from typing import Any

from django import forms

from league.core.house_rules import Setting, Value


class HouseRulesForm(forms.Form):
    """Only what this person changed is saved, so two organisers do not undo each other."""

    def __init__(self, data: Any, *, known: Mapping[str, Setting], values: Mapping[str, Value]) -> None:
        super().__init__(data, initial=dict(values))
        self.known = {key: setting for key, setting in known.items() if not isinstance(setting.default, str)}
        for key, setting in self.known.items():
            common: dict[str, Any] = {
                "label": setting.label,
                "help_text": setting.help,
                "show_hidden_initial": True,
            }
            if isinstance(setting.default, bool):
                self.fields[key] = forms.BooleanField(required=False, **common)
            else:
                self.fields[key] = forms.IntegerField(
                    min_value=setting.least, max_value=setting.most, **common
                )

    @property
    def groups(self) -> list[tuple[str, list[tuple[Setting, forms.BoundField, bool]], bool]]:
        """Each group's settings and whether they differ from the default, and whether it has an error."""
        groups = []
        for group, settings in groupby(self.known.values(), key=lambda setting: setting.group):
            rows = [(each, self[each.key], self.initial[each.key] != each.default) for each in settings]
            groups.append((group, rows, any(field.errors for _, field, _ in rows)))
        return groups

    def changes(self) -> dict[str, str]:
        """A `reset` button names one setting to put back, or all."""
        changed = {key: self.cleaned_data[key] for key in self.changed_data}
        defaults = {
            key: each.default for key, each in self.known.items() if self.data.get("reset") in (key, "all")
        }
        return {key: str(value) for key, value in (changed | defaults).items()}
