from typing import Any, cast

from django import forms
from django.utils.html import format_html

from league.core.actions import time_zones
from league.core.forms import NameField
from league.core.models import COLOURS
from league.core.text import NOTE_LIMIT
from league.core.write import Caller
from league.season.game import LeagueGame
from league.season.models import Team


def explained(title: str, detail: str) -> str:
    """A label of two lines, for a radio button."""
    return format_html("<span><b>{}</b><small>{}</small></span>", title, detail)


class LeagueForm(forms.Form):
    name = NameField(label="League name")
    table_order = forms.ChoiceField(widget=forms.RadioSelect)
    is_public = forms.TypedChoiceField(
        label="Who can read it",
        widget=forms.RadioSelect,
        coerce=lambda text: text == "True",
        initial=True,
        choices=[
            (
                True,
                explained(
                    "Anyone", "Visitors can see the table and teams. Only members can change anything."
                ),
            ),
            (False, explained("Members only", "Nobody sees it without joining.")),
        ],
    )

    def __init__(self, data: Any, *, game: LeagueGame, initial: dict[str, Any] | None = None) -> None:
        super().__init__(
            data, initial={"table_order": game.settings["table_order"].default, **(initial or {})}
        )
        orders = {self.initial["table_order"]: "This league’s own order"} | game.table_orders
        choices = [(order, explained(title, game.tell_order(order))) for order, title in orders.items()]
        self.fields["table_order"].choices = choices  # type: ignore[attr-defined]


class NewLeagueForm(LeagueForm):
    # The browser fills it in.
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-time-zone": True}))

    def clean_time_zone(self) -> str:
        zone: str = self.cleaned_data["time_zone"]
        return zone if zone in time_zones() else "UTC"


class LeagueSettingsForm(LeagueForm):
    time_zone = forms.ChoiceField(
        choices=lambda: [(name, name) for name in time_zones()], help_text="For deadlines."
    )
    opponents_may_act = forms.BooleanField(
        required=False,
        label="Any coach may take the opponent’s post-match steps",
        help_text="So that one phone does for both teams. Otherwise each coach decides for their own team.",
    )


class TeamForm(forms.Form):
    name = NameField(label="Team name")
    colour = forms.ChoiceField(
        widget=forms.RadioSelect({"class": "swatches"}),
        choices=[
            (value, format_html('<span class="crest {}"></span><span class="unseen">{}</span>', value, value))
            for value in COLOURS
        ],
    )
    coach_label = NameField(
        required=False, label="Coach’s name", help_text="For a coach who has no account yet."
    )
    opponent_may_act = forms.BooleanField(
        required=False,
        label="An opponent may take this team’s post-match steps",
        help_text="So that one phone does for both teams. The history shows who did what.",
    )


class NewTeamForm(TeamForm):
    is_mine = forms.TypedChoiceField(
        label="Who coaches it",
        widget=forms.RadioSelect,
        coerce=lambda text: text == "True",
        initial=True,
        choices=[
            (True, "I do"),
            (
                False,
                explained("Someone else", "You act for them, and can hand the team over with a claim link."),
            ),
        ],
    )

    def __init__(self, data: Any, *, is_organiser: bool, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        if not is_organiser:
            del self.fields["is_mine"], self.fields["coach_label"]


class FriendlyForm(forms.Form):
    home = forms.ModelChoiceField(Team.objects.none(), label="Your team", empty_label=None)
    away = forms.ModelChoiceField(Team.objects.none(), label="Against", empty_label="Choose a team")

    def __init__(self, data: Any, *, caller: Caller) -> None:
        teams = Team.objects.filter(competition=caller.competition, is_disbanded=False)
        mine = teams.filter(coach=caller.user)
        super().__init__(data, initial={"home": mine.first()})
        home, away = (cast("forms.ModelChoiceField[Team]", self.fields[name]) for name in ("home", "away"))
        home.queryset, away.queryset = teams if caller.is_organiser else mine, teams
        if caller.is_organiser:
            home.label = "Team"


class SeenForm(forms.Form):
    """Names the report that was on the page, in case another has been saved since."""

    seen = forms.IntegerField(widget=forms.HiddenInput)


class DisputeForm(SeenForm):
    reason = forms.CharField(
        label="What is wrong?", max_length=NOTE_LIMIT, widget=forms.Textarea({"rows": 3})
    )
