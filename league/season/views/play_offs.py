"""Seeding the play-offs, their bracket, and opening each stage."""

import re
from collections import Counter
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from league.core.responses import announce, number_in, page, posted, refusals
from league.core.routes import for_organisers, for_readers
from league.core.write import Caller
from league.season import ending, play_offs
from league.season.models import Team
from league.season.season import Season
from rules import words
from rules.bracket import FINAL, Tie, bracket, stage_name
from rules.refusal import Refusal


def drawn(season: Season, stages: list[list[Tie]], seeds: list[int]) -> list[dict[str, Any]]:
    """For season/bracket.html."""

    def shown(tie: Tie) -> dict[str, Any]:
        match = season.match_of(tie)
        scores = (
            (match.home_score, match.away_score)
            if match and match.has_result and not match.is_walkover
            else ()
        )
        lines = [
            {
                "team": season.teams[id],
                "seed": seeds.index(id) + 1,
                "has_won": id == tie.winner,
                "score": score,
            }
            for id, score in zip(tie.teams, (*scores, None, None), strict=False)
        ]
        return {"tie": tie, "match": match, "lines": [*lines, None, None][:2]}

    return [
        {
            "name": stage_name(ties[0].stage),
            "ties": [shown(tie) for tie in (ties[:1] if ties[0].stage == FINAL else ties)],
            "third_place": shown(ties[1]) if ties[0].stage == FINAL and ties[1:] else None,
        }
        for ties in stages
    ]


def bracket_of(season: Season) -> list[dict[str, Any]]:
    return drawn(season, season.bracket, season.play_offs.seeds) if season.play_offs else []


@for_readers
def the_play_offs(request: HttpRequest, caller: Caller) -> HttpResponse:
    season = Season(caller.competition)
    if not season.play_offs and caller.is_organiser and not season.league.has_ended:
        return redirect(season.league.url("seed-play-offs"))
    ties = play_offs.next_stage(season)
    is_ready = bool(ties) and all(tie.is_set for tie in ties)
    return page(
        request,
        "season/play_offs.html",
        caller,
        season=season,
        stages=bracket_of(season),
        next_stage=stage_name(ties[0].stage).lower() if is_ready else "",
        number=len(season.rounds) + 1,
        to_roll_for=[
            team for team in season.unfinished_teams if is_ready and any(team.pk in tie.due for tie in ties)
        ],
        may_end=not ending.why_not_end(season),
        must_redraw=bool(play_offs.ties_to_redraw(season)),
    )


class SeedsForm(forms.Form):
    number = forms.IntegerField(widget=forms.HiddenInput)
    third_place = forms.BooleanField(required=False, label="The beaten semi-finalists play for third place")

    def __init__(self, data: Any, *, teams: list[Team], size: int, number: int) -> None:
        super().__init__(data, initial={"number": number})
        self.teams = teams
        for place, team in enumerate(teams, start=1):
            self.fields[f"seed{team.pk}"] = forms.IntegerField(
                label=f"Seed of {team}", required=False, min_value=1, initial=place if place <= size else None
            )

    def seeds(self) -> list[Team]:
        given = {team: seed for team in self.teams if (seed := self.cleaned_data[f"seed{team.pk}"])}
        for seed, count in Counter(given.values()).items():
            if count > 1:
                raise Refusal(
                    f"{words.listed(team for team in given if given[team] == seed)} cannot share seed {seed}."
                )
        return sorted(given, key=given.__getitem__)


@for_organisers
def seed(request: HttpRequest, caller: Caller) -> HttpResponse:
    season = Season(caller.competition)
    if season.play_offs or season.league.has_ended:
        return redirect(season.league.url("play-offs"))
    teams, asked = play_offs.qualifiers(season), request.GET.get("size", "")
    size = min(len(teams), max(2, int(asked)) if re.fullmatch("[0-9]{1,3}", asked) else 4)
    form = SeedsForm(posted(request), teams=teams, size=size, number=len(season.rounds) + 1)
    seeds, third_place = teams[:size], False
    if form.is_valid():
        with refusals(form):
            seeds, third_place = form.seeds(), form.cleaned_data["third_place"]
            if "redraw" not in request.POST:
                done = play_offs.start_play_offs(
                    caller,
                    seeds=seeds,
                    third_place=third_place,
                    number=form.cleaned_data["number"],
                    despite_unfinished="anyway" in request.POST,
                )
                announce(request, done)
                return redirect(season.league.url("play-offs"))
    ids, lines = [team.pk for team in seeds], dict(season.table)
    shared = Counter(lines[team].position for team in teams)
    return page(
        request,
        "season/seed.html",
        caller,
        season=season,
        form=form,
        size=len(seeds),
        rows=[
            (team, lines[team], shared[lines[team].position] > 1, form[f"seed{team.pk}"]) for team in teams
        ],
        stages=drawn(season, bracket(ids, {}, third_place=third_place), ids) if len(ids) > 1 else [],
        to_roll_for=season.unfinished_teams,
    )


@for_organisers
@require_POST
def next_stage(request: HttpRequest, caller: Caller) -> HttpResponse:
    with refusals(request):
        announce(request, play_offs.open_next_stage(caller, number=number_in(request, "number")))
    return redirect(caller.competition.url("play-offs"))
