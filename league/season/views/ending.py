"""The end of a season, and the start of the next."""

import re
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.core.forms import NameField
from league.core.models import Competition
from league.core.responses import announce, page, refusals, row_in
from league.core.routes import for_organisers
from league.core.text import NAME_LIMIT
from league.core.write import Caller
from league.season import ending
from league.season.models import Team
from league.season.season import Season


@for_organisers
def end_season(request: HttpRequest, caller: Caller) -> HttpResponse:
    season = Season(caller.competition)
    if season.league.has_ended:
        return _next_season(request, caller, season)
    if request.method == "POST":
        with refusals(request):
            champion = row_in(request, "champion", Team.objects.filter(competition=season.league))
            announce(
                request,
                ending.end_season(caller, champion=champion, despite_unfinished="anyway" in request.POST),
            )
            return redirect(season.league)
    why_not = ending.why_not_end(season)
    return page(
        request,
        "season/end.html",
        caller,
        season=season,
        why_not=why_not,
        contenders=[] if why_not else ending.contenders(season),
        to_roll_for=season.unfinished_teams,
    )


class NextSeasonForm(forms.Form):
    name = NameField(label="Name of the new season")

    def __init__(self, data: Any, *, season: Season) -> None:
        league, self.teams = season.league, season.teams.values()
        stem = re.sub(r",? season \d+$", "", league.name, flags=re.IGNORECASE)[: NAME_LIMIT - 12]
        super().__init__(data, initial={"name": f"{stem}, season {league.season + 1}"})
        choices = {"carry": "Carry over", "fresh": "Start fresh", "leave": "Leave out"}
        for team in self.teams:
            self.fields[f"team{team.pk}"] = forms.ChoiceField(
                label=team.name, choices=choices, initial="leave" if team.withdrawal else "carry"
            )

    def carried(self) -> dict[Team, bool]:
        chosen = {team: self.cleaned_data[f"team{team.pk}"] for team in self.teams}
        return {team: how == "carry" for team, how in chosen.items() if how != "leave"}


def _next_season(request: HttpRequest, caller: Caller, season: Season) -> HttpResponse:
    form = NextSeasonForm(request.POST if "name" in request.POST else None, season=season)
    following = Competition.objects.filter(previous=season.league)
    if form.is_valid():
        with refusals(form):
            announce(
                request,
                ending.start_next_season(caller, name=form.cleaned_data["name"], carried=form.carried()),
            )
            return redirect(following.get())
    return page(
        request, "season/next_season.html", caller, form=form, season=season, following=following.first()
    )
