"""Planning rounds ahead, their dates, a match's time, and pairing a published round again."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from league.core.previews import Unseen
from league.core.responses import announce, page, posted, refusals
from league.core.routes import for_organisers
from league.core.views.corrections import carried
from league.core.write import Caller
from league.season import match_times, re_pairing, schedule
from league.season.forms import DatesForm, PlanForm, RePairForm, TimeForm
from league.season.models import Match
from league.season.routes import match_for_its_coaches
from league.season.season import Season


@for_organisers
def plan(request: HttpRequest, caller: Caller) -> HttpResponse:
    league = caller.competition
    if "drop" in request.POST:
        with refusals(request):
            announce(request, schedule.drop_plan(caller))
        return redirect(request.path)
    last = league.rounds.filter(cycles__gt=0).last()
    form = PlanForm(posted(request), initial={"cycles": last.cycles if last else 1})
    if form.is_valid():
        with refusals(form):
            announce(request, schedule.plan_round_robin(caller, **form.cleaned_data))
            return redirect(f"{league.url('fixtures')}?coming")
    return page(request, "season/plan.html", caller, form=form, planned=league.rounds.planned().count())


@for_organisers
def dates(request: HttpRequest, caller: Caller, number: int) -> HttpResponse:
    round = get_object_or_404(caller.competition.rounds, number=number)
    form = DatesForm(posted(request), initial=vars(round))
    if form.is_valid():
        with refusals(form):
            announce(request, schedule.set_dates(caller, round=round, **form.cleaned_data))
            return redirect(round)
    return page(request, "season/dates.html", caller, form=form, round=round)


@match_for_its_coaches
@require_POST
def when(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    form = TimeForm(request.POST)
    with refusals(request):
        if "early" in request.POST:
            act = match_times.play_early if request.POST["early"] == "yes" else match_times.put_back
            announce(request, act(caller, match=match))
        elif form.is_valid():
            timing = match_times.agree_to_time if "agree" in request.POST else match_times.propose_time
            announce(request, timing(caller, match=match, **form.cleaned_data))
        else:
            messages.error(request, str(form.errors["starts_at"][0]))
    return redirect(match)


@for_organisers
def re_pair(request: HttpRequest, caller: Caller, number: int) -> HttpResponse:
    round, season = get_object_or_404(caller.competition.rounds, number=number), Season(caller.competition)
    now = {
        team: f"now v {match.opponent_of(team)}" if match.away else "has the bye"
        for match in season.matches_in(round)
        for team in match.teams.values()
    }
    teams = {team: now.get(team, "has no match") for team in re_pairing.free_teams(season, round)}
    form, previewed = RePairForm(posted(request), teams=teams), request.POST.get("previewed", "")
    if request.method == "POST" if round.stage else form.is_valid():
        with refusals(request if round.stage else form):
            try:
                if round.stage:
                    announce(request, re_pairing.redraw_stage(caller, round=round, previewed=previewed))
                else:
                    announce(
                        request,
                        re_pairing.re_pair(caller, round=round, previewed=previewed, **form.cleaned_data),
                    )
            except Unseen as unseen:
                shown = {"preview": unseen.preview, "is_stale": bool(previewed), "carried": carried(request)}
                return page(request, "season/check_pairings.html", caller, round=round, **shown)
            return redirect(round)
    if round.stage:
        return redirect(round)
    return page(request, "season/re_pair.html", caller, form=form, round=round)
