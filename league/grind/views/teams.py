from collections import Counter
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.core.competition_forms import NewEntrantForm
from league.core.routes import announce, page, posted, refusals
from league.core.write import Caller
from league.grind.actions.teams import found_team, set_load_out
from league.grind.content import load_outs, usual_load_out
from league.grind.forms import LoadOutForm
from league.grind.models import MatchReport
from league.season.models import FORFEIT, Team
from league.season.routes import team_for_its_coach


def found(request: HttpRequest, caller: Caller) -> HttpResponse:
    form = NewEntrantForm(posted(request), caller=caller, for_another="for-another" in request.GET)
    if form.is_valid():
        with refusals(form):
            done = found_team(caller, **form.cleaned_data)
            announce(request, done)
            return redirect(Team.objects.get(actions=done[0]))
    next_up = "A team is three Runners and two Crushers. You can name them and choose their arms next."
    return page(request, "core/found.html", caller, form=form, next_up=next_up)


@team_for_its_coach
def load_out(request: HttpRequest, caller: Caller, team: Team, match: int | None = None) -> HttpResponse:
    played = team.matches.exclude(away=None).filter(pk=match).first() if match is not None else None
    if match is not None and played is None:
        raise Http404
    steamjacks = load_outs(played)[played.side_of(team)] if played else usual_load_out(team)
    arms = list(caller.competition.arms.filter(is_retired=False))
    form = LoadOutForm(posted(request), steamjacks=steamjacks, arms=arms)
    if form.is_valid():
        with refusals(form):
            as_usual = played is None or "as_usual" in request.POST
            done = set_load_out(caller, team=team, fittings=form.fittings(), match=played, as_usual=as_usual)
            announce(request, done[:1])
            return redirect(played or team)
    return page(request, "grind/load_out.html", caller, team=team, match=played, form=form, arms=arms)


def details(team: Team) -> dict[str, Any]:
    played = team.matches.filter(has_result=True).exclude(ending=FORFEIT)
    goals: Counter[tuple[int | None, bool]] = Counter()
    for row in MatchReport.objects.filter(match__in=played).select_related("match"):
        side = row.match.side_of(team)
        goals.update((goal.steamjack, goal.is_own_goal) for goal in row.report.goals if goal.by == side)
    steamjacks = usual_load_out(team)
    carried = {arm.name for each in steamjacks for arm in each.arms}
    return {
        "steamjacks": [(each, goals[each.number, False], goals[each.number, True]) for each in steamjacks],
        "arms": team.competition.arms.filter(name__in=carried),
    }
