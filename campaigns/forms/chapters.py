from typing import Any

from django import forms

from campaigns.models import Chapter
from campaigns.models.chapters import Spot
from campaigns.queries.chronicle import Chronicle
from league.core.text import NAME_LIMIT
from league.core.writing.fields import MarkdownField


class ChapterForm(forms.Form):
    title = forms.CharField(max_length=NAME_LIMIT)
    text = MarkdownField(label="The chapter", rows=12)
    spot = forms.ChoiceField(
        label="Where it stands",
        error_messages={"invalid_choice": "That place is no longer in the chronicle. Choose another."},
    )

    def __init__(self, data: Any, *, chronicle: Chronicle, chapter: Chapter | None) -> None:
        initial = {"title": chapter.title, "text": chapter.text} if chapter else {}
        self.shown_at = chronicle.spot_of(chapter) if chapter else chronicle.present
        super().__init__(data, initial=initial | {"spot": _key(self.shown_at)})
        self.chapter, self.spots = chapter, {_key(spot): spot for spot in chronicle.spots}
        self.fields["spot"].choices = [(_key(spot), label) for spot, label in chronicle.spots.items()]  # type: ignore[attr-defined]

    def clean_spot(self) -> Spot:
        spot = self.spots[self.cleaned_data["spot"]]
        # One that stands in for a turn or a battle that is gone goes back if that returns.
        return self.chapter.spot if self.chapter and spot == self.shown_at else spot


def _key(spot: Spot) -> str:
    if spot.after:
        return f"after-{spot.after.timestamp()}"
    return f"{'end' if spot.closes else 'start'}-{spot.turn}"
