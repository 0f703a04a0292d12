from dataclasses import replace
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.core.journal.write import Caller, OutOfDate
from league.core.web.responses import announce, page, posted, refusals
from league.core.web.stale import filled_from
from league.core.web.stale_parts import Part
from league.dreadball.actions.hires import say_played
from league.dreadball.actions.matches import collect_bye
from league.dreadball.actions.reports import add_details, correct_report, replace_report, save_result
from league.dreadball.actions.steps_in_the_way import StepsInTheWay
from league.dreadball.actions.waiting import waiting_for
from league.dreadball.forms.report import ReportForm
from league.dreadball.queries.content import settings_of
from league.dreadball.queries.match_story import men_of_the_match, story_of
from league.dreadball.queries.matches import MatchFacts, facts_of, is_only_imported, market_of
from league.dreadball.queries.report_draft import draft_of
from league.dreadball.views import imported
from league.dreadball.views.post_match import roll_after_report
from league.season.actions.results import is_another_result
from league.season.actions.steps import roll_for_teams
from league.season.models import Match, Team
from league.season.views.reporting import announce_report, correct_result
from rules.dreadball.report import Report, result_of
from rules.refusal import Refusal
from rules.results import SIDES


def report(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    if is_only_imported(match):
        return imported.correct(request, caller, match)
    # A form that has been sent may change the market, which is then read again.
    market = None if request.method == "POST" else market_of(match)
    facts = facts_of(match, market)
    draft = draft_of(match, facts)
    form = ReportForm(posted(request), match=match, facts=replace(facts, report=draft.report))
    # Read before a stale form's other boxes are filled in again.
    typed, refused = _typed(form), None
    filled = filled_from(request, caller, *form.parts(), Part("Not in the form", draft.lacks))
    if form.pressed.get("settle") or form.pressed.get("waive"):
        # Here, and not at the addresses that other pages use, so that the half-filled form is kept.
        with refusals(request):
            if form.pressed.get("waive"):
                say_played(caller, match=match)
            else:
                roll_for_teams(caller, teams=waiting_for(caller, match).get("to_roll_for", []))
        if form.pressed.get("to_scoresheet"):
            return redirect(match.url("scoresheet"))
        match = Match.objects.get(pk=match.pk)
        form = ReportForm(form.data, match=match, facts=facts_of(match))
    elif typed:
        try:
            if saved := _save(request, caller, form, typed, facts=facts, is_fresh=filled.is_fresh):
                return saved
        except Refusal as refusal:
            refused = refusal
            form.add_error(None, str(refusal))
    if isinstance(refused, OutOfDate):
        form.catch_up(match)
    return page(
        request,
        "dreadball/report.html",
        caller,
        match=match,
        form=form,
        filled=filled,
        is_from_scoresheet=draft.is_from_scoresheet,
        lacks=draft.lacks,
        own_team=_own_team(caller, match),
        is_a_correction=_corrects(caller) and match.has_details,
        steps_in_the_way=isinstance(refused, StepsInTheWay),
        **waiting_for(caller, match, market),
    )


def _typed(form: ReportForm) -> Report | None:
    """None unless a sound form was sent to be saved."""
    if form.pressed.saves and form.is_valid():
        with refusals(form):
            return form.report()
    return None


def _save(
    request: HttpRequest,
    caller: Caller,
    form: ReportForm,
    typed: Report,
    *,
    facts: MatchFacts,
    is_fresh: bool,
) -> HttpResponse | None:
    """None for a stale form, unless it agrees with the saved report and takes nothing from it."""
    match, seen, with_details = form.match, form.cleaned_data["seen"], not form.pressed.get("result_only")
    has_steps = caller.competition.plays.has_steps
    with_details &= has_steps or match.has_details or typed.has_details
    is_current = seen == match.version
    if is_current and not is_fresh:
        return None
    is_a_correction = (
        _corrects(caller) and is_current and _changes_the_past(match, facts, typed, with_details)
    )
    without_fans = form.cleaned_data["fans_not_counted"]
    if not with_details:
        save = partial(save_result, saw_scoresheet=True)
    elif not match.has_details:
        save = partial(add_details, without_fans=without_fans, saw_scoresheet=True)
    elif is_a_correction:
        save = partial(correct_report, without_fans=without_fans)
    else:
        save = partial(replace_report, without_fans=without_fans, take_back=form.pressed.get("take_back"))
    save = partial(save, match=match, report=typed, seen=seen)
    if is_a_correction:
        return correct_result(request, caller, match, save)
    try:
        announce_report(request, match, save(caller))
    except OutOfDate:
        if is_fresh:
            raise
        return None
    if not (with_details and has_steps and (team := _own_team(caller, match))):
        return redirect(match)
    if form.pressed.get("roll_everything"):
        with refusals(request):
            return roll_after_report(caller, team)
    return redirect(team.steps_url)


def _corrects(caller: Caller) -> bool:
    """In a one-off match, either friend just changes the report."""
    return caller.is_organiser and caller.competition.is_listed


def _own_team(caller: Caller, match: Match) -> Team | None:
    """None for someone who coaches neither, or both."""
    mine = [team for team in match.teams.values() if caller.coaches(team)]
    return mine[0] if len(mine) == 1 else None


def _changes_the_past(match: Match, facts: MatchFacts, typed: Report, with_details: bool) -> bool:
    """Adding details to a bare result does not, unless they give another result."""
    if match.has_details or not match.has_result:
        return match.has_details
    result = result_of(typed, facts.settings)
    return not with_details or is_another_result(match, result, was_a_margin=facts.has_only_a_margin)


def bye(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    if request.method == "POST":
        with refusals(request):
            announce(request, collect_bye(caller, match=match))
            return redirect(match.engaged[0].url("post-match"))
    if match.is_finished:
        return redirect(match)
    settings = settings_of(caller.competition)
    return page(
        request, "dreadball/bye.html", caller, match=match, settings=settings, **waiting_for(caller, match)
    )


def report_or_bye(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    return (bye if match.is_walkover else report)(request, caller, match)


def details(match: Match) -> dict[str, Any]:
    if match.is_walkover:
        return {}
    facts = facts_of(match)
    report = facts.report or Report()
    bonuses = dict(match.purses.values_list("team", "bonus")) if match.competition.plays.has_steps else {}
    sides = {
        side: {
            "line_up": facts.line_ups[side],
            "bonus": bonuses.get(team.pk),
            "hires": [member for member in facts.line_ups[side].members if member.hired],
            "sat_out": [member for member in facts.line_ups[side].members if member.id in report.sat_out],
            "fans": report.fans[SIDES.index(side)] if report.fans else None,
        }
        for side, team in match.teams.items()
    }
    return {"story": story_of(match, facts), "stars": men_of_the_match(match, facts), "sides": sides}
