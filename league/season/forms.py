from collections.abc import Mapping
from typing import Any, cast

from django import forms

from league.core.forms import DayField, MomentField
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


class TimeForm(forms.Form):
    starts_at = MomentField(label="Day and time")


class DatesForm(forms.Form):
    plays_on = DayField(label="Day of play")
    deadline = MomentField(label="Results are due by")


class PlanForm(forms.Form):
    cycles = forms.TypedChoiceField(
        label="Everyone meets everyone",
        choices=[(1, "Once: a single round robin"), (2, "Twice, home and away: a double")],
        coerce=int,
        initial=1,
        widget=forms.RadioSelect,
    )
    first_day = DayField(
        label="Day of the first of these rounds", help_text="Leave it empty to keep any dates that are set."
    )
    days_apart = forms.IntegerField(
        label="Days between rounds",
        initial=7,
        help_text="Each round’s results are due on the night before the next.",
    )


class RePairForm(forms.Form):
    def __init__(self, data: Any, *, teams: Mapping[Team, str]) -> None:
        """`teams` says what each is down for now."""
        super().__init__(data)
        known = {str(team.pk): team for team in teams}
        choices = [("", "Choose a team"), *((team.pk, f"{team} ({now})") for team, now in teams.items())]
        for name, label in (("home", "At home"), ("away", "Away")):
            self.fields[name] = forms.TypedChoiceField(label=label, choices=choices, coerce=known.__getitem__)
