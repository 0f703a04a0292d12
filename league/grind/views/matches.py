from functools import partial
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from league.core.responses import announce, page, posted, refusals
from league.core.routes import for_organisers
from league.core.write import Caller
from league.grind.actions.matches import Refusals, report_match, report_matches
from league.grind.actions.teams import load_outs_are_closed
from league.grind.content import load_outs, report_of, settings_of
from league.grind.forms import CardForm, ReportForm, ScoreForm
from league.grind.scorer import GrindScorer
from league.season.models import Match
from league.season.results import OutOfDate
from league.season.season import Season
from league.season.views.matches import correct_result
from league.season.views.paper import next_card
from rules import words
from rules.grind import report as rules
from rules.grind.steamjacks import Steamjack
from rules.refusal import Refusal
from rules.results import Side


def report(request: HttpRequest, caller: Caller, match: Match, *, is_card: bool = False) -> HttpResponse:
    if match.is_walkover:
        return redirect(match)
    board = GrindScorer().board(match) if match.is_under_way else None
    draft = board.report() if board and board.story else report_of(match)
    form_class = CardForm if is_card else ReportForm
    steamjacks = board.load_outs if board else load_outs(match)
    form = form_class(posted(request), match=match, report=draft, load_outs=steamjacks)
    is_a_correction = caller.is_organiser and match.has_result and not is_card
    form.fields["home_score"].widget.attrs["autofocus"] = is_card and not form.is_bound
    if form.is_valid() and "revise" not in request.POST:
        try:
            save = partial(report_match, match=match, report=form.report(), seen=form.cleaned_data["seen"])
            if is_a_correction:
                return correct_result(request, caller, match, save)
            announce(request, save(caller))
            return redirect(next_card(caller, match.round, match) if is_card else match)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            if isinstance(refusal, OutOfDate):
                # They have now been told of the other report, so saving again replaces it knowingly.
                form.data = request.POST.copy()
                form.data["seen"] = str(Match.objects.get(pk=match.pk).version)
    return page(
        request,
        "grind/report.html",
        caller,
        match=match,
        form=form,
        is_a_correction=is_a_correction,
        is_card=is_card,
        taps=len(board.story) if board else 0,
    )


@for_organisers
def scores(request: HttpRequest, caller: Caller, number: int) -> HttpResponse:
    season = Season(caller.competition)
    round = get_object_or_404(season.league.rounds.exclude(published_place=None), number=number)
    matches = sorted(season.matches_in(round), key=lambda match: (match.is_bye, match.table_number or 0))
    # A line that was sent stays in the form even if a phone has reported its match since.
    forms = {
        match: ScoreForm(request.POST if sent else None, match=match, prefix=str(match.pk))
        for match in matches
        if (sent := f"{match.pk}-seen" in request.POST and not match.is_bye) or not match.has_result
    }
    if request.method == "POST" and _save_scores(
        request, caller, [each for each in forms.values() if each.is_bound]
    ):
        return redirect(request.path)
    return page(
        request,
        "grind/scores.html",
        caller,
        round=round,
        is_latest=round == season.round,
        rows=[(match, forms.get(match)) for match in matches],
        form=next((each for each in forms.values() if each.errors), None),
        to_enter=len(forms),
    )


def _save_scores(request: HttpRequest, caller: Caller, forms: list[ScoreForm]) -> bool:
    reports = {}
    for form in forms:
        if form.is_valid() and not form.is_empty:
            with refusals(form):
                reports[form.match] = form.report(), form.cleaned_data["seen"]
    try:
        with transaction.atomic():
            report_matches(caller, reports=reports)
            # Tried all the same, so that every line's fault is shown at once.
            if any(form.errors for form in forms):
                transaction.set_rollback(True)
                return False
    except Refusals as refused:
        for form in forms:
            if form.match in refused.wrong:
                form.add_error(None, refused.wrong[form.match])
        return False
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return False
    messages.success(request, f"Saved {words.count(len(reports), 'score')}.")
    return True


def details(match: Match) -> dict[str, Any]:
    if match.is_walkover:
        return {}
    report, result, steamjacks = report_of(match), match.result, load_outs(match)
    settings = settings_of(match.competition)
    return {
        "sides": [
            {
                "team": team,
                "steamjacks": steamjacks[side],
                "score": result and result.score(side),
                "points": result and rules.league_points(result, side, settings),
            }
            for side, team in match.teams.items()
        ],
        "periods": rules.by_period(report) if report and report.goals else {},
        "goals": _goals(match, report, steamjacks),
        "load_outs_are_closed": load_outs_are_closed(match),
    }


def _goals(
    match: Match, report: rules.Report | None, steamjacks: dict[Side, list[Steamjack]]
) -> list[dict[str, Any]]:
    return [
        {
            "goal": goal,
            "team": match.teams[goal.counts_for],
            "by": match.teams[goal.by],
            "steamjack": steamjacks[goal.by][goal.steamjack - 1] if goal.steamjack else None,
            "period": rules.PERIODS.get(goal.period or 0, ""),
        }
        for goal in (report.goals if report else ())
    ]


def figures(match: Match) -> dict[str, str]:
    if match.is_walkover:
        return {}
    told = (
        f"{each['by']} {each['steamjack'] or ''}".strip()
        + (", own goal" if each["goal"].is_own_goal else "")
        + (f" ({each['period'].lower()})" if each["period"] else "")
        for each in _goals(match, report_of(match), load_outs(match))
    )
    return {f"Goal {n}": each for n, each in enumerate(told, start=1)}
