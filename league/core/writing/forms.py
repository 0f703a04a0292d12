from typing import Any

from django import forms

from league.core.models.writing import ABOUT_LIMIT, ANSWER_LIMIT, About, Article
from league.core.web.fields import NameField
from league.core.web.params import ParamsForm
from league.core.writing.fields import MarkdownField


def _answer(label: str, help_text: str) -> MarkdownField:
    field = MarkdownField(label=label, required=False, limit=ANSWER_LIMIT, rows=2)
    field.help_text = help_text
    return field


class AboutForm(forms.Form):
    where = _answer("Where", "The venue and its address. A link to a map helps.")
    when = _answer("When", "Such as “Tuesdays from 7 pm, until Easter”.")
    contact = _answer("Who to ask", "If you leave this empty, the page names the organisers.")
    joining = _answer("How to join", "Any fee, and what to bring.")
    text = MarkdownField(label="Rules pack, and anything else", required=False, limit=ABOUT_LIMIT, rows=14)

    def __init__(self, data: Any, *, about: About) -> None:
        super().__init__(data, initial=about.parts)
        if about.competition.is_event:
            self.fields["when"].label = "Timetable"
            self.fields["when"].help_text = "Such as doors and lunch. The event’s date is shown already."
        if about.competition.is_public:
            self.fields["contact"].help_text += " Anyone can read what you put."


class ArticleForm(forms.Form):
    title = NameField(label="Headline")
    text = MarkdownField(label="The news", required=False)
    is_pinned = forms.BooleanField(label="Pin it to Home", required=False)

    def __init__(self, data: Any, *, article: Article | None) -> None:
        super().__init__(data, initial=vars(article) if article else None)


class PinForm(ParamsForm):
    is_pinned = forms.BooleanField(required=False)
