from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from league.core.corrections import Change
from league.core.history import KICK_OFF, history_of
from league.core.responses import announce, back, number_in, page, posted, refusals
from league.core.routes import for_members
from league.core.views.corrections import correcting
from league.core.write import Caller, Write
from league.season import friendlies, results, steps
from league.season.forms import DisputeForm, FriendlyForm, TimeForm
from league.season.models import Match, Team, game_of
from league.season.routes import match_for_its_coaches, match_for_organisers, match_for_readers
from rules.refusal import Refusal


@match_for_readers
def match(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    game, league = game_of(caller.competition), caller.competition
    is_open = match.is_published and not league.has_ended
    mine = (
        [team for team in match.teams.values() if results.speaks_for(caller, team)]
        if is_open and not match.is_walkover
        else []
    )
    return page(
        request,
        f"{game.templates}/match.html",
        caller,
        match=match,
        may_report=is_open and results.may_report(caller, match),
        may_correct=is_open and caller.is_organiser,
        may_withdraw=is_open and caller.is_organiser and results.has_a_report(match),
        may_collect=is_open and any(map(caller.may_act_for, match.engaged)),
        own_teams=[
            (side, team) for side, team in match.teams.items() if is_open and caller.may_act_for(team)
        ],
        has_scoresheet=match.is_finished and league.scoresheets.filter(subject=match.uuid).exists(),
        **_timing(request, caller, match),
        may_dispute=mine and match.has_result and not match.dispute,
        is_my_dispute=match.disputed_by_id in [team.pk for team in mine],
        to_confirm=match.has_result and any(not match.agrees(match.side_of(team)) for team in mine),
        steps_due=[
            (team, team.steps_url)
            for team in sorted(match.teams.values(), key=lambda team: not caller.coaches(team))
            if is_open
            and team.due
            and steps.may_take_steps(caller, team)
            and steps.latest_match(team) == match
        ],
        done=history_of(league.actions.filter(subject=match.uuid).exclude(verb=KICK_OFF)),
        **game.match_details(match),
    )


def _timing(request: HttpRequest, caller: Caller, match: Match) -> dict[str, Any]:
    if (
        match.has_result
        or match.has_kicked_off
        or caller.competition.has_ended
        or not results.may_report(caller, match)
    ):
        return {}
    mine = [team.pk for team in match.teams.values() if caller.coaches(team)]
    return {
        "time_form": TimeForm(initial={"starts_at": match.starts_at}),
        "may_accept_time": match.time_proposed_by_id not in (None, *mine),
        "has_asked": match.early_asked_by_id in mine,
        "is_settling": "settle" in request.GET,
    }


@match_for_its_coaches
def report(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    if request.method != "POST" and (caller.competition.has_ended or not match.is_published):
        return redirect(match)
    # A result that was ruled on can still be given its details, if it has none.
    if request.method != "POST" and match.is_ruled and match.is_finished and not caller.is_organiser:
        messages.info(request, results.RULED)
        return redirect(match)
    return game_of(caller.competition).report_page(request, caller, match)


@match_for_its_coaches
@require_POST
def confirm(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    with refusals(request):
        team, seen = _own_team(caller, match), number_in(request, "seen")
        announce(request, results.confirm_result(caller, match=match, team=team, seen=seen))
    return redirect(match)


@match_for_its_coaches
def dispute(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    if not match.has_result or match.is_walkover:
        return redirect(match)
    form = DisputeForm(posted(request), initial={"seen": match.version})
    if form.is_valid():
        with refusals(form):
            team = _own_team(caller, match)
            announce(request, results.dispute_result(caller, match=match, team=team, **form.cleaned_data))
            return redirect(match)
    return page(request, "season/dispute.html", caller, match=match, form=form)


@match_for_organisers
@require_POST
def uphold(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    with refusals(request):
        announce(request, results.uphold_result(caller, match=match, seen=number_in(request, "seen")))
    return back(request, match.get_absolute_url())


@match_for_organisers
@require_POST
def withdraw(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    with refusals(request):
        return _previewed(
            request, caller, match, results.withdrawal_of(match, seen=number_in(request, "seen"))
        )
    return redirect(match)


def correct_result(
    request: HttpRequest, caller: Caller, match: Match, save: Callable[[Write], object]
) -> HttpResponse:
    """For a game's report page, where `save` is its action with the form's contents."""
    return _previewed(request, caller, match, results.correction_of(match, save))


def _previewed(request: HttpRequest, caller: Caller, match: Match, change: Change) -> HttpResponse:
    return correcting(
        request, caller, change, about=f"{match.occasion} · {match}", then=match.get_absolute_url()
    )


@for_members
def start_friendly(request: HttpRequest, caller: Caller) -> HttpResponse:
    form = FriendlyForm(posted(request), caller=caller)
    if form.is_valid():
        with refusals(form):
            done = friendlies.start_friendly(caller, **form.cleaned_data)
            announce(request, done)
            return redirect(Match.objects.filter(uuid=str(done[0].subject)).first() or caller.competition)
    return page(request, "season/friendly.html", caller, form=form)


@match_for_its_coaches
@require_POST
def call_off(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    with refusals(request):
        announce(request, friendlies.call_off_friendly(caller, match=match))
    return redirect(caller.competition)


def _own_team(caller: Caller, match: Match) -> Team:
    mine = [team for team in match.teams.values() if results.speaks_for(caller, team)]
    if not mine:
        raise Refusal(
            "That is for the two coaches. As an organiser, you can change the report or let it stand."
        )
    return min(mine, key=lambda team: match.agrees(match.side_of(team)))
