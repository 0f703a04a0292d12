from django import forms

from league.core.models import Topic


class TopicsForm(forms.Form):
    topics = forms.MultipleChoiceField(
        label="E-mail me when",
        choices=Topic.choices,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="They are gathered into one e-mail an hour, unless a deadline is nearer than that.",
    )
