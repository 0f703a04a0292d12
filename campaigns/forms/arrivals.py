from typing import Any, cast

from django import forms

from campaigns.models import Battle
from league.core.competitions.forms import either


class ArrivalForm(forms.Form):
    side = forms.ChoiceField(label="Which army", widget=forms.RadioSelect)
    is_bought = either("How it came", "Bought", "A Battle Card brought it")
    is_archer = forms.BooleanField(required=False, label="It is an Archer")

    def __init__(self, data: Any, *, battle: Battle, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        cast(forms.ChoiceField, self.fields["side"]).choices = [
            (side, army.name) for side, army in battle.armies.items()
        ]

    def chosen(self) -> dict[str, str]:
        """So far, for the page of another rank to open with."""
        return {name: self.data[name] for name in self.fields if name in self.data}
