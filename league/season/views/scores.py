"""One page for all the scores of a round."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.core.journal.write import Caller, OutOfDate
from league.core.web.access import for_organisers
from league.core.web.responses import page, refusals
from league.season.actions.scores import Refusals, report_matches
from league.season.forms.scores import MarginsForm, ScoreLine, count_lost_lines, score_lines
from league.season.queries.cards import by_table
from league.season.queries.lean_season import season_with_round
from league.season.views.pages import pages_of
from rules import words
from rules.refusal import Refusal


@for_organisers
def scores(request: HttpRequest, caller: Caller, number: int) -> HttpResponse:
    season, kind = season_with_round(caller.competition, number), pages_of(caller.competition).score_line
    round = next((each for each in season.rounds if each.number == number), None)
    if kind is None or round is None:
        raise Http404
    if not round.is_published:
        messages.error(request, f"{round} is being paired, so it takes no scores until it is published.")
        return redirect(round)
    matches = by_table(season, round)
    lines = {line.match: line for line in score_lines(kind, request.POST, round, matches)}
    if lost := count_lost_lines(request.POST, matches):
        messages.error(
            request,
            f"The pairings changed while you had the page open, so {words.count(lost, 'score')} that you "
            "typed had no match to go to. Check the matches below.",
        )
    sent = [line for line in lines.values() if line.is_bound and not line.is_empty]
    takes_margins = kind.takes_margins(round)
    are_margins = takes_margins and _types_margins(request, caller)
    if request.method == "POST" and _save(request, caller, sent, are_margins):
        return redirect(request.path)
    return page(
        request,
        "season/scores.html",
        caller,
        round=round,
        is_latest=round == season.round,
        rows=[(match, lines.get(match)) for match in matches],
        form=next((line for line in sent if line.errors), None),
        to_enter=sum(not match.has_result for match in matches),
        hint=kind.hint,
        margins=takes_margins and MarginsForm(initial={"are_margins": are_margins}),
        caution=kind.caution(round),
    )


def _types_margins(request: HttpRequest, caller: Caller) -> bool:
    """As they last said, so that they need not say it for every result."""
    key = f"types-margins-{caller.competition.pk}"
    if request.method == "POST" and (form := MarginsForm(request.POST)).is_valid():
        request.session[key] = form.cleaned_data["are_margins"]
    return bool(request.session.get(key))


def _save(request: HttpRequest, caller: Caller, lines: list[ScoreLine], are_margins: bool) -> bool:
    if not lines:
        messages.info(request, "No score was typed, so nothing was saved.")
        return True
    reports = {}
    for line in lines:
        if line.is_valid():
            with refusals(line):
                reports[line.match] = line.saving(are_margins=are_margins)
    try:
        with transaction.atomic():
            report_matches(caller, reports=reports)
            # Tried all the same, so that every line's fault is shown at once.
            if any(line.errors for line in lines):
                transaction.set_rollback(True)
                return False
    except Refusals as refused:
        for line in lines:
            if why := refused.wrong.get(line.match):
                line.add_error(None, str(why))
                if isinstance(why, OutOfDate):
                    line.catch_up(line.match)
        return False
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return False
    new = sum(not match.has_result for match in reports)
    same = f" {words.count(len(reports) - new, 'other was', 'others were')} in already, the same."
    messages.success(request, f"Saved {words.count(new, 'score')}.{same * (new < len(reports))}")
    return True
