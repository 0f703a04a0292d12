from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from league.core.routes import announce, for_members, page, posted, refusals, row_in
from league.core.write import Caller
from league.season import steps, teams
from league.season.forms import TeamForm
from league.season.models import Team, game_of
from league.season.routes import team_for_its_coach, team_for_readers, team_for_step_takers
from league.season.season import Season
from league.season.tasks import tasks_of_team


@for_members
def found(request: HttpRequest, caller: Caller) -> HttpResponse:
    return game_of(caller.competition).found_page(request, caller)


@team_for_readers
def team(request: HttpRequest, caller: Caller, team: Team) -> HttpResponse:
    game, season = game_of(caller.competition), Season(caller.competition)
    is_mine = caller.may_act_for(team)
    return page(
        request,
        f"{game.key}/team.html",
        caller,
        team=team,
        line=next(line for each, line in season.table if each == team),
        team_count=len(season.teams),
        matches=season.record_of(team)[::-1],
        is_mine=is_mine,
        is_coach=caller.coaches(team),
        tasks=tasks_of_team(team, season) if is_mine else [],
        may_take_steps=steps.may_take_steps(caller, team),
        **game.team_details(team),
    )


@team_for_its_coach
def edit(request: HttpRequest, caller: Caller, team: Team) -> HttpResponse:
    form = TeamForm(posted(request), initial=vars(team))
    if team.coach:
        del form.fields["coach_label"]
    if form.is_valid():
        with refusals(form):
            announce(request, teams.edit_team(caller, team=team, **form.cleaned_data))
            return redirect(team)
    return page(
        request, "season/edit_team.html", caller, team=team, form=form, may_disband=not team.matches.exists()
    )


@team_for_its_coach
@require_POST
def disband(request: HttpRequest, caller: Caller, team: Team) -> HttpResponse:
    with refusals(request):
        announce(request, teams.disband_team(caller, team=team))
    return redirect(caller.competition)


@team_for_step_takers
@require_POST
def undo(request: HttpRequest, caller: Caller, team: Team) -> HttpResponse:
    with refusals(request):
        announce(
            request, steps.undo_step(caller, team=team, step=row_in(request, "step", team.actions.all()))
        )
    return redirect(team.steps_url)
