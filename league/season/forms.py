from typing import Any, cast

from django import forms

from league.core.text import NOTE_LIMIT
from league.core.write import Caller
from league.season.models import Team


class FriendlyForm(forms.Form):
    home = forms.ModelChoiceField(
        Team.objects.none(), label="Your team", empty_label=None, to_field_name="slug"
    )
    away = forms.ModelChoiceField(
        Team.objects.none(), label="Against", empty_label="Choose a team", to_field_name="slug"
    )

    def __init__(self, data: Any, *, caller: Caller) -> None:
        teams = Team.objects.filter(competition=caller.competition, is_disbanded=False, withdrawal="")
        mine = teams.filter(coach=caller.user)
        super().__init__(data, initial={"home": mine.values_list("slug", flat=True).first()})
        home, away = (cast("forms.ModelChoiceField[Team]", self.fields[name]) for name in ("home", "away"))
        home.queryset, away.queryset = teams if caller.is_organiser else mine, teams
        if caller.is_organiser:
            home.label = "Team"
        elif len(mine) == 1:
            away.queryset = teams.exclude(coach=caller.user)


class SeenForm(forms.Form):
    """Names the report that was on the page, in case another has been saved since."""

    seen = forms.IntegerField(widget=forms.HiddenInput)


class DisputeForm(SeenForm):
    reason = forms.CharField(
        label="What is wrong?", max_length=NOTE_LIMIT, widget=forms.Textarea({"rows": 3})
    )
