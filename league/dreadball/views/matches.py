from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.core.models import Action
from league.core.responses import announce, page, posted, refusals
from league.core.write import Caller
from league.dreadball.actions.hires import waive_hires
from league.dreadball.actions.matches import StepsInTheWay, collect_bye, report_match
from league.dreadball.content import settings_of
from league.dreadball.hold_ups import hold_ups
from league.dreadball.match_sheets import Sheet, sheet_of
from league.dreadball.report_form import ReportForm
from league.dreadball.scorer import DreadBallScorer
from league.dreadball.views import imported
from league.season.models import Match
from league.season.results import OutOfDate
from league.season.steps import roll_for_teams
from league.season.views.matches import correct_result
from rules.dreadball import result as scoring
from rules.dreadball.report import Report
from rules.refusal import Refusal
from rules.results import SIDES, other


def report(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    if match.is_imported:
        return imported.correct(request, caller, match)
    sheet = sheet_of(match)
    board = DreadBallScorer().board(match) if match.is_under_way else None
    if board and board.story:
        sheet = replace(sheet, report=board.report())
    names = {side: team.name for side, team in match.teams.items()}
    form = ReportForm(posted(request), sheet=sheet, names=names, version=match.version)
    refused: Refusal | None = None
    if "settle" in request.POST or "waive" in request.POST:
        # Here, and not at the addresses that other pages use, so that the half-filled form is kept.
        with refusals(request):
            if "waive" in request.POST:
                waive_hires(caller, match=match)
            else:
                roll_for_teams(caller, teams=hold_ups(caller, match).get("to_roll_for", []))
        if "to_scoresheet" in request.POST:
            return redirect(match.url("scoresheet"))
        match = Match.objects.get(pk=match.pk)
        form = ReportForm(request.POST, sheet=sheet_of(match), names=names, version=match.version)
    elif form.is_valid() and "more" not in request.POST and "revise" not in request.POST:
        try:
            save = _saving(request, match, form)
            if _is_a_correction(request, caller, match):
                return correct_result(request, caller, match, save)
            announce(request, save(caller))
        except Refusal as refusal:
            refused = refusal
            form.add_error(None, str(refusal))
        else:
            mine = [team for team in match.teams.values() if caller.coaches(team)]
            if len(mine) == 1 and "result_only" not in request.POST:
                return redirect(mine[0].url("post-match"))
            return redirect(match)
    if isinstance(refused, OutOfDate):
        # They are shown the other report, so saving again replaces it knowingly.
        match = Match.objects.get(pk=match.pk)
        form.data = request.POST.copy()
        form.data["seen"] = str(match.version)
    return page(
        request,
        "dreadball/report.html",
        caller,
        match=match,
        form=form,
        taps=len(board.story) if board else 0,
        theirs=details(match) if isinstance(refused, OutOfDate) and match.has_result else None,
        is_a_correction=caller.is_organiser and match.has_details,
        steps_in_the_way=isinstance(refused, StepsInTheWay),
        **hold_ups(caller, match),
    )


def _is_a_correction(request: HttpRequest, caller: Caller, match: Match) -> bool:
    """Adding details to a bare result is no change to the past."""
    return caller.is_organiser and (match.has_details or (match.has_result and "result_only" in request.POST))


def _saving(request: HttpRequest, match: Match, form: ReportForm) -> Callable[[Caller], list[Action]]:
    return partial(
        report_match,
        match=match,
        report=form.report(),
        seen=form.cleaned_data["seen"],
        with_details="result_only" not in request.POST,
        without_fans=form.cleaned_data["fans_not_counted"],
        take_back="take_back" in request.POST,
    )


def bye(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    if request.method == "POST":
        with refusals(request):
            announce(request, collect_bye(caller, match=match))
            return redirect(match.engaged[0].url("post-match"))
    if match.is_finished:
        return redirect(match)
    settings = settings_of(caller.competition)
    return page(
        request, "dreadball/bye.html", caller, match=match, settings=settings, **hold_ups(caller, match)
    )


def details(match: Match) -> dict[str, Any]:
    settings = settings_of(match.competition)
    if match.is_walkover:
        return {"settings": settings}
    sheet, result = sheet_of(match), match.result
    report = sheet.report or Report()
    bonuses = dict(match.purses.values_list("team", "bonus"))
    sides = [
        {
            "team": team,
            "line_up": sheet.line_ups[side],
            "score": result and result.score(side),
            "bonus": bonuses.get(team.pk),
            "hires": [member for member in sheet.line_ups[side].members if member.hired],
            "sat_out": [member for member in sheet.line_ups[side].members if member.id in report.sat_out],
            "fans": report.fans[SIDES.index(side)] if report.fans else None,
            "points": result and scoring.league_points(result, side, settings),
            "difference": result and scoring.strike_difference(result, side, settings),
        }
        for side, team in match.teams.items()
    ]
    members = {member.id: member for line_up in sheet.line_ups.values() for member in line_up.members}
    injuries = [
        {
            "victim": injury.victim and members.get(injury.victim),
            "team": match.teams[injury.side],
            "by": injury.by and members.get(injury.by),
            "by_team": match.teams[other(injury.side)],
            "killed": injury.killed,
        }
        for injury in report.injuries
    ]
    return {
        "report": sheet.report,
        "sides": sides,
        "strikes": list(_strikes(match, sheet)),
        "injuries": injuries,
    }


def _strikes(match: Match, sheet: Sheet) -> Iterator[dict[str, Any]]:
    score = dict.fromkeys(SIDES, 0)
    for strike in sheet.report.strikes if sheet.report else ():
        score[strike.side] += strike.points
        yield {
            "team": match.teams[strike.side],
            "scorer": next((m for m in sheet.line_ups[strike.side].members if m.id == strike.player), None),
            "points": strike.points,
            "score": f"{score['home']}–{score['away']}",
        }
