from collections.abc import Sequence
from functools import partial
from typing import cast

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.functional import SimpleLazyObject
from django.views.decorators.http import require_POST

from league.core.game.tasks import Task
from league.core.journal.write import Caller
from league.core.web.access import for_readers
from league.core.web.menu import waiting_of
from league.core.web.pages import own_or
from league.core.web.params import ParamsForm, RowField
from league.core.web.responses import announce, page, refusals
from league.season.actions import steps
from league.season.format import League
from league.season.game import game_of
from league.season.models import Team
from league.season.queries.lean_season import season_for
from league.season.queries.season import Season
from league.season.views.access import team_for_step_takers
from league.season.views.pages import pages_of
from league.season.views.sharing import share_sums


@for_readers
def team(request: HttpRequest, caller: Caller, **address: str) -> HttpResponse:
    season = season_for(caller)
    team = next((each for each in season.teams.values() if each.slug == address["team"]), None)
    if team is None:
        raise Http404
    season.include(teams=[team])
    share_sums(request, season)
    format = cast(League, game_of(season.league).format)
    # For the count of things to do, which would otherwise read the season again after a change.
    if caller.is_member and not season.league.has_ended:
        waiting_of(request).agenda_in(season.league, partial(format.agenda_in, caller, season))
    is_running = not season.league.has_ended
    is_mine = is_running and caller.may_act_for(team)
    return page(
        request,
        own_or("season/team.html", caller.competition),
        caller,
        team=team,
        line=season.line_of(team),
        facts=_facts(team, season),
        rulings=[each for each in season.rulings if each.team == team],
        matches=SimpleLazyObject(
            lambda: [
                (match, opponent, outcome, match.headline.by[match.home != team])
                for match, opponent, outcome in reversed(season.record_of(team))
            ]
        ),
        coming=season.coming_for(team),
        is_mine=is_mine,
        may_edit_crest=caller.may_act_for(team),
        is_coach=is_running and caller.coaches(team),
        tasks=_tasks(request, caller, format, season, team) if is_mine else [],
        may_organise=is_running and caller.is_organiser,
        may_take_steps=is_running and steps.may_take_steps(caller, team),
        **pages_of(caller.competition).team(team),
    )


def _tasks(
    request: HttpRequest, caller: Caller, format: League, season: Season, team: Team
) -> Sequence[Task]:
    work_out = partial(format.agenda_of_team, caller, season, team)
    return waiting_of(request).agenda_in(season.league, work_out, of=team).tasks


def _facts(team: Team, season: Season) -> list[str]:
    """For its banner."""
    league = season.league
    facts = [
        team.type_name or league.plays.name,
        "champions" * (team.pk == league.champion_id),
        season.place_of(team),
        "house team" * team.is_house,
        "withdrawn" * bool(team.withdrawal),
    ]
    return list(filter(None, facts))


@team_for_step_takers
@require_POST
def undo(request: HttpRequest, caller: Caller, team: Team) -> HttpResponse:
    form = ParamsForm(request.POST, step=RowField(team.actions.all()))
    with refusals(request):
        announce(request, steps.undo_step(caller, team=team, step=form.require("step")))
    return redirect(team.steps_url)
