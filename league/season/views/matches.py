from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from league.core.journal.history import KICK_OFF, history_of
from league.core.journal.write import Caller
from league.core.web.access import for_members
from league.core.web.pages import own_or
from league.core.web.params import FlagField, NumberField, ParamsForm
from league.core.web.responses import announce, back, page, posted, refusals
from league.core.web.stale import filled_from
from league.season.actions import disputes, friendlies, result_corrections, results, steps
from league.season.forms.matches import DisputeForm, FriendlyForm, TimeForm
from league.season.game import scorer_of
from league.season.models import Match, Team
from league.season.queries.match_story import standing_of
from league.season.queries.outcomes import outcomes_of
from league.season.views.access import match_for_its_coaches, match_for_organisers, match_for_readers
from league.season.views.pages import pages_of
from league.season.views.reporting import preview_correction
from rules.refusal import Refusal


@match_for_readers
def match(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    league = caller.competition
    is_open = match.is_published and not league.has_ended
    mine = (
        [team for team in match.teams.values() if results.speaks_for(caller, team)]
        if is_open and league.is_listed and not match.is_walkover
        else []
    )
    has_scoresheet = match.is_finished and league.scoresheets.filter(subject=match.uuid).exists()
    # Only while someone has still to check it, since it means playing the taps again.
    board = (
        scorer_of(league).board(match)
        if has_scoresheet and not (match.home_agrees and match.away_agrees)
        else None
    )
    is_my_dispute = match.disputed_by_id in [team.pk for team in mine]
    is_asked_again = is_my_dispute and match.changed_since_dispute
    shown = {"story": match.bare_story, **pages_of(league).match(match)}
    outcomes = outcomes_of(league, [match] if match.has_result else [])
    return page(
        request,
        own_or("season/match.html", league),
        caller,
        match=match,
        standing=standing_of(match, shown["story"]),
        outcomes=[(side, team, next(outcomes, None)) for side, team in match.teams.items()],
        with_points=match.has_result and match.is_in_the_table and not match.is_struck_out,
        may_report=is_open and results.may_report(caller, match),
        may_correct=is_open and caller.is_organiser,
        may_withdraw=is_open
        and league.is_listed
        and caller.is_organiser
        and result_corrections.has_a_report(match),
        may_collect=is_open and any(map(caller.may_act_for, match.engaged)),
        own_teams=[
            (side, team) for side, team in match.teams.items() if is_open and caller.may_act_for(team)
        ],
        has_scoresheet=has_scoresheet,
        differs_from_scoresheet=board and board.story and scorer_of(league).differs(match, board),
        **_timing(request, caller, match),
        may_dispute=mine and match.has_result and (not match.dispute or is_asked_again),
        is_my_dispute=is_my_dispute,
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
        **shown,
    )


def _timing(request: HttpRequest, caller: Caller, match: Match) -> dict[str, Any]:
    if (
        match.has_result
        or match.has_kicked_off
        or caller.competition.has_ended
        or not caller.competition.is_listed
        or not results.may_report(caller, match)
    ):
        return {}
    mine = [team.pk for team in match.teams.values() if caller.coaches(team)]
    # A time that was refused comes back in the address.
    asked = ParamsForm(request.GET, time=forms.Field(required=False), settle=FlagField())
    return {
        "time_form": TimeForm(initial={"starts_at": asked.get("time", match.starts_at)}),
        "may_accept_time": match.time_proposed_by_id not in (None, *mine),
        "has_asked": match.early_asked_by_id in mine,
        "is_settling": asked.get("settle"),
    }


@match_for_its_coaches
def report(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    if request.method != "POST" and (caller.competition.has_ended or not match.is_published):
        return redirect(match)
    # A result that was ruled on can still be given its details, if it has none.
    if request.method != "POST" and match.is_ruled and match.is_fully_reported and not caller.is_organiser:
        messages.info(request, results.RULED)
        return redirect(match)
    return pages_of(caller.competition).report(request, caller, match)


@match_for_its_coaches
@require_POST
def confirm(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    form = ParamsForm(request.POST, seen=NumberField())
    with refusals(request):
        team = _own_team(caller, match)
        announce(request, disputes.confirm_result(caller, match=match, team=team, seen=form.require("seen")))
    return back(request, match.get_absolute_url())


@match_for_its_coaches
def dispute(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    if not match.has_result or match.is_walkover:
        return redirect(match)
    form = DisputeForm(posted(request), initial={"seen": match.version})
    filled = filled_from(request, caller, form.saved_report(match))
    if filled.is_fresh and form.is_valid():
        with refusals(form):
            team = _own_team(caller, match)
            announce(request, disputes.dispute_result(caller, match=match, team=team, **form.cleaned_data))
            return redirect(match)
        form.catch_up(match)
    return page(request, "season/dispute.html", caller, match=match, form=form, filled=filled)


@match_for_organisers
@require_POST
def uphold(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    form = ParamsForm(request.POST, seen=NumberField())
    with refusals(request):
        announce(request, disputes.uphold_result(caller, match=match, seen=form.require("seen")))
    return back(request, match.get_absolute_url())


@match_for_organisers
@require_POST
def withdraw(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    form = ParamsForm(request.POST, seen=NumberField())
    with refusals(request):
        return preview_correction(
            request, caller, match, result_corrections.withdrawal_of(match, seen=form.require("seen"))
        )
    return redirect(match)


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
