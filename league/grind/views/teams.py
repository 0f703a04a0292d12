from collections import Counter
from functools import partial
from typing import Any

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.core.competitions.forms import NewEntrantForm
from league.core.journal.stored_json import from_json
from league.core.journal.write import Caller
from league.core.kept.offers import Offer
from league.core.web.responses import announce, page, posted, refusals
from league.core.web.stale import filled_from
from league.core.web.suggesting import has_suggested
from league.grind.actions.teams import found_team, set_load_out
from league.grind.forms.load_outs import LoadOutForm
from league.grind.queries import STANDING_REPORTS, as_usual, load_outs, steamjack_rows, usual_load_out
from league.season.models import Match, Team
from league.season.views.access import team_for_its_coach
from league.season.views.checking import founding
from rules.grind.report import Report


def found(request: HttpRequest, caller: Caller) -> HttpResponse:
    form = NewEntrantForm(posted(request), caller=caller, for_another="for-another" in request.GET)
    offer = Offer(request, caller)
    form.initial = {**form.initial, **offer.initial}
    if form.is_valid():
        with refusals(form):
            return founding(request, caller, offer.around(partial(found_team, **form.cleaned_data)))
    next_up = "A team is three Runners and two Crushers. You can name them and choose their arms next."
    return page(request, "core/found.html", caller, form=form, next_up=next_up, offer=offer)


@team_for_its_coach
def load_out(request: HttpRequest, caller: Caller, team: Team, match: int | None = None) -> HttpResponse:
    played = Match.objects.of(team).exclude(away=None).filter(pk=match).first() if match is not None else None
    if match is not None and played is None:
        raise Http404
    steamjacks = load_outs(played)[played.side_of(team)] if played else usual_load_out(team)
    arms = list(caller.competition.arms.filter(is_retired=False))
    form = LoadOutForm(posted(request), steamjacks=steamjacks, arms=arms)
    filled = filled_from(request, caller, form)
    unnamed = {f"name{each.number}": [each.chassis.name] for each in steamjacks}
    if not has_suggested(form, "grind", unnamed) and filled.is_fresh and form.is_valid():
        with refusals(form):
            is_usual = played is None or "as_usual" in request.POST
            done = set_load_out(caller, team=team, fittings=form.fittings(), match=played, as_usual=is_usual)
            announce(request, done[:1])
            return redirect(played or team)
    return page(
        request, "grind/load_out.html", caller, team=team, match=played, form=form, filled=filled, arms=arms
    )


def details(team: Team) -> dict[str, Any]:
    goals: Counter[tuple[int | None, bool]] = Counter()
    reports = STANDING_REPORTS.filter(Q(match__home=team) | Q(match__away=team))
    for home, kept in reports.values_list("match__home", "kept"):
        side, report = "home" if home == team.pk else "away", from_json(kept, Report)
        goals.update((goal.steamjack, goal.is_own_goal) for goal in report.goals if goal.by == side)
    rows = steamjack_rows(team)
    steamjacks = as_usual(rows)
    carried = {arm.name for each in steamjacks for arm in each.arms}
    arms = {arm for row in rows for arm in (row.left, row.right) if arm and arm.name in carried}
    return {
        "steamjacks": [(each, goals[each.number, False], goals[each.number, True]) for each in steamjacks],
        "arms": sorted(arms, key=lambda arm: arm.pk),
    }
