from typing import Any

from django import forms

from campaigns.models import Army, Battle
from league.core.writing.fields import MarkdownField


class NoteForm(forms.Form):
    note = MarkdownField(required=False, rows=10, help_text="To take it out, save it empty.")

    def __init__(self, data: Any, *, battle: Battle, army: Army) -> None:
        super().__init__(data, initial={"note": getattr(battle, f"{battle.side_of(army)}_note")})
        self.fields["note"].label = f"As {army} tell it"
