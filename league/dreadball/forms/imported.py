from typing import Any

from django import forms

from league.dreadball.forms.report import endings_with_a_loser
from league.season.forms.matches import SeenForm
from league.season.models import Match
from league.season.spreadsheets.result_rows import MOST_SCORED, scored_by
from rules.dreadball.result import CONCEDED, FULL_TIME, NO_THROWER, SUDDEN_DEATH
from rules.results import Result, other


class ScoreForm(SeenForm):
    def __init__(self, data: Any, match: Match) -> None:
        super().__init__(data, initial={"seen": match.version})
        for side, team in match.teams.items():
            self.fields[side] = forms.IntegerField(
                label=team.name, min_value=0, max_value=MOST_SCORED, initial=getattr(match, f"{side}_score")
            )
        endings = {FULL_TIME: "As the scores say", SUDDEN_DEATH: "In sudden death"}
        endings |= endings_with_a_loser(match)
        initial = SUDDEN_DEATH if match.ending == NO_THROWER else match.ending
        if match.result and match.result.winner and match.ending in (CONCEDED, NO_THROWER):
            initial = f"{match.ending}:{other(match.result.winner)}"
        self.fields["ending"] = forms.ChoiceField(
            label="How it ended", choices=endings, required=False, initial=initial
        )

    def result(self) -> Result:
        home, away = self.cleaned_data["home"], self.cleaned_data["away"]
        ending, _, loser = self.cleaned_data["ending"].partition(":")
        return Result(home, away, other(loser) if loser else scored_by(home, away), ending)
