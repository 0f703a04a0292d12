"""Planning rounds ahead, their dates, a match's time, and pairing a published round again."""

from functools import partial

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from league.core.journal.write import Caller
from league.core.web.access import for_organisers
from league.core.web.params import FlagField, ParamsForm
from league.core.web.previews import (
    with_preview,
)
from league.core.web.responses import announce, page, posted, refusals
from league.core.web.stale import filled_from
from league.season.actions import match_times, re_pairing, schedule
from league.season.forms.matches import TimeForm
from league.season.forms.rounds import RePairForm
from league.season.forms.schedule import DatesForm, PlanForm
from league.season.models import Match
from league.season.queries import plans
from league.season.queries.lean_season import season_with_round
from league.season.queries.season import Season
from league.season.views.access import match_for_its_coaches
from league.season.views.checking import CHECK_PAIRINGS, Question, checked

OF_THE_PLAN = Q(verb__in=["plan_round_robin", "drop_plan", "set_dates"])


@for_organisers
def plan(request: HttpRequest, caller: Caller) -> HttpResponse:
    league, season = caller.competition, Season(caller.competition)
    if "drop" in request.POST:
        with refusals(request):
            question = Question("Drop the planned rounds", request.path)
            return checked(request, caller, schedule.drop_plan, question, replaces=OF_THE_PLAN)
        return redirect(request.path)
    form = PlanForm(posted(request), initial={"cycles": plans.cycles_of(season) or 1})
    if form.is_valid():
        with refusals(form):
            return checked(
                request,
                caller,
                partial(schedule.plan_round_robin, **form.cleaned_data),
                Question("Plan the rounds", request.path),
                then=f"{league.url('fixtures')}?coming",
                replaces=OF_THE_PLAN,
            )
    shown = {"planned": len(season.planned), "is_out_of_date": plans.is_out_of_date(season)}
    return page(request, "season/plan.html", caller, form=form, has_divisions=bool(season.divisions), **shown)


@for_organisers
def dates(request: HttpRequest, caller: Caller, number: int) -> HttpResponse:
    round = get_object_or_404(caller.competition.rounds, number=number)
    form = DatesForm(posted(request), initial=vars(round))
    filled = filled_from(request, caller, form)
    if filled.is_fresh and form.is_valid():
        with refusals(form):
            announce(request, schedule.set_dates(caller, round=round, **form.cleaned_data))
            return redirect(round)
    dated = round.matches.filter(has_result=False).exclude(played_on=None).select_related("home", "away")
    return page(
        request, "season/dates.html", caller, form=form, filled=filled, round=round, with_own_days=list(dated)
    )


@match_for_its_coaches
@require_POST
def when(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    form = TimeForm(request.POST)
    pressed = ParamsForm(request.POST, early=forms.CharField(), agree=FlagField())
    early, agrees = pressed.get("early"), pressed.get("agree")
    with refusals(request):
        if early == "no" and match.is_early:
            return checked(
                request,
                caller,
                partial(match_times.put_back, match=match),
                Question("Put it back", match.get_absolute_url()),
                replaces=Q(verb="play_early", subject=match.uuid),
            )
        if early:
            act = match_times.play_early if early == "yes" else match_times.put_back
            announce(request, act(caller, match=match))
        elif form.is_valid():
            timing = match_times.agree_to_time if agrees else match_times.propose_time
            announce(request, timing(caller, match=match, **form.cleaned_data))
            return redirect(match)
        else:
            messages.error(request, str(form.errors["starts_at"][0]))
    if (typed := form["starts_at"].data) and not agrees:
        return redirect(f"{match.get_absolute_url()}?settle&{urlencode({'time': typed[:40]})}")
    return redirect(match)


@for_organisers
def re_pair(request: HttpRequest, caller: Caller, number: int) -> HttpResponse:
    round = get_object_or_404(caller.competition.rounds, number=number)
    season = season_with_round(caller.competition, number)
    now = {
        team: f"now v {match.opponent_of(team)}" if match.away else "has the bye"
        for match in season.matches_in(round)
        for team in match.teams.values()
    }
    teams = {team: now.get(team, "has no match") for team in re_pairing.free_teams(season, round)}
    teams = {team: f"{team.division}, {told}" if team.division else told for team, told in teams.items()}
    form, back = RePairForm(posted(request), teams=teams), round.get_absolute_url()
    if request.method == "POST" if round.stage else form.is_valid():
        if round.stage:
            act = partial(re_pairing.redraw_stage, caller, round=round)
        else:
            act = partial(re_pairing.re_pair, caller, round=round, **form.cleaned_data)
        with refusals(request if round.stage else form):
            question = Question("Change the pairings", back)
            return with_preview(request, caller, act, CHECK_PAIRINGS, then=back, question=question)
    if round.stage:
        return redirect(round)
    return page(request, "season/re_pair.html", caller, form=form, round=round)
