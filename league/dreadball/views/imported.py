"""Correcting a result that came from a sheet."""

from functools import partial
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.core.responses import page, posted, refusals
from league.core.write import Caller
from league.dreadball.actions.matches import change_imported_result
from league.dreadball.content import settings_of
from league.season.forms import SeenForm
from league.season.models import Match
from league.season.sheets.lines import MOST_SCORED, scored_by
from league.season.views.matches import correct_result
from rules.dreadball.report import result_from_scores
from rules.dreadball.result import NO_THROWER, SUDDEN_DEATH
from rules.results import Result


class ScoreForm(SeenForm):
    def __init__(self, data: Any, match: Match) -> None:
        super().__init__(data, initial={"seen": match.version})
        for side, team in match.teams.items():
            self.fields[side] = forms.IntegerField(
                label=team.name, min_value=0, max_value=MOST_SCORED, initial=getattr(match, f"{side}_score")
            )
        self.fields["sudden_death"] = forms.BooleanField(
            label="It went to sudden death",
            required=False,
            initial=match.ending in (SUDDEN_DEATH, NO_THROWER),
        )

    def result(self) -> Result:
        home, away, sudden_death = (self.cleaned_data[name] for name in ("home", "away", "sudden_death"))
        return Result(home, away, scored_by(home, away), SUDDEN_DEATH if sudden_death else "")


def correct(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    if not caller.is_organiser:
        return redirect(match)
    form = ScoreForm(posted(request), match)
    if form.is_valid() and "revise" not in request.POST:
        with refusals(form):
            result = result_from_scores(form.result(), settings_of(caller.competition))
            save = partial(change_imported_result, match=match, result=result, seen=form.cleaned_data["seen"])
            return correct_result(request, caller, match, save)
    return page(request, "dreadball/imported_result.html", caller, match=match, form=form)
