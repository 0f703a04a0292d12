from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from league.core.text import NOTE_LIMIT, clean_note
from rules.refusal import Refusal

HOW_TO_MARK = "You can use **bold**, *italics*, # Heading, - a list and [a link](https://…)."


class MarkdownField(forms.CharField):
    """It has no `maxlength`, with which a browser would cut a pasted text short and say nothing."""

    def __init__(
        self, *, limit: int = NOTE_LIMIT, rows: int = 8, help_text: str = "", **options: Any
    ) -> None:
        told = f"{help_text} {HOW_TO_MARK}".strip()
        super().__init__(widget=forms.Textarea({"rows": rows}), help_text=told, **options)
        self.limit = limit

    def clean(self, value: Any) -> str:
        try:
            return clean_note(super().clean(value), "This", limit=self.limit, optional=True)
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from refusal
