"""An upload is re-encoded as its form is checked, which is before any action takes the lock."""

from collections.abc import Callable, Mapping
from typing import IO, Any

from django import forms
from django.core.exceptions import ValidationError

from league.core.competitions.entrants import MOST_INITIALS
from league.core.models.pictures import CAPTION_LIMIT
from league.core.pictures.encoding import KINDS, MOST_MB, as_crest, as_photograph
from league.core.web.fields import NameField
from league.core.writing.fields import MarkdownField
from rules.refusal import Refusal


class PictureField(forms.FileField):
    """It cleans to the bytes that `encode` makes of the file."""

    def __init__(self, encode: Callable[[IO[bytes]], bytes], **options: Any) -> None:
        super().__init__(
            widget=forms.FileInput({"accept": "image/*,.heic,.heif"}),
            help_text=f"A {KINDS} of up to {MOST_MB} MB.",
            error_messages={"required": "Choose a picture.", "empty": "That file is empty."},
            **options,
        )
        self.encode = encode

    def clean(self, data: Any, initial: Any = None) -> bytes:
        file = super().clean(data, initial)
        try:
            return self.encode(file) if file else b""
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from refusal


class CrestForm(forms.Form):
    crest = PictureField(as_crest, label="New crest")


class PhotographForm(forms.Form):
    photograph = PictureField(as_photograph)
    player = forms.ChoiceField(label="Who is in it", required=False)
    caption = forms.CharField(
        max_length=CAPTION_LIMIT,
        help_text="Say what it shows. This is also read out to anyone who cannot see it.",
        error_messages={"required": "Write a caption."},
    )

    def __init__(self, data: Any, files: Any, *, choices: Mapping[str, str], player: str = "") -> None:
        super().__init__(data, files, initial={"player": player})
        self.fields["player"].choices = list(choices.items())  # type: ignore[attr-defined]
        if len(choices) < 2:
            del self.fields["player"]


class StoryForm(forms.Form):
    motto = NameField(required=False)
    own_initials = forms.CharField(
        label="Initials",
        required=False,
        max_length=MOST_INITIALS,
        help_text="Up to three letters, for the hexagon and the charts. Left empty, they follow the name.",
    )
    story = MarkdownField(required=False, help_text="Where they come from, and what they are known for.")
