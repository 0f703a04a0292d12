from collections.abc import Sequence
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.core.journal.write import Caller, OutOfDate
from league.core.models import Competition
from league.core.web.previews import (
    is_back_from_preview,
)
from league.core.web.responses import page, posted
from league.core.web.stale import filled_from
from league.grind.actions.matches import report_match
from league.grind.actions.teams import load_outs_are_closed
from league.grind.forms.matches import CardForm, ReportForm
from league.grind.queries import bare_load_out, board_of, load_outs, load_outs_of, report_of, story_of
from league.season.models import Match
from league.season.queries.cards import next_card
from league.season.views.reporting import announce_report, correct_result
from rules.grind import report as rules
from rules.refusal import Refusal


def report(request: HttpRequest, caller: Caller, match: Match, *, is_card: bool = False) -> HttpResponse:
    if match.is_walkover:
        return redirect(match)
    board = board_of(match) if match.is_under_way else None
    draft = board.report() if board and board.story else report_of(match)
    form_class = CardForm if is_card else ReportForm
    steamjacks = board.load_outs if board else load_outs(match)
    form = form_class(posted(request), match=match, report=draft, load_outs=steamjacks)
    is_a_correction = caller.is_organiser and match.has_result and (match.is_in_a_closed_round or not is_card)
    # In a one-off there is no table to preview, and either friend just changes the report.
    is_a_correction &= caller.competition.is_listed
    form.fields["home_score"].widget.attrs["autofocus"] = is_card and not form.is_bound
    # Read before a stale form's other boxes are filled in again.
    typed = form.report() if form.is_valid() and not is_back_from_preview(request) else None
    filled = filled_from(request, caller, *form.parts())
    if typed:
        seen = form.cleaned_data["seen"]
        save = partial(report_match, match=match, report=typed, seen=seen, saw_scoresheet=True)
        # The action confirms a report that agrees with the saved one, and refuses any other that is late.
        may_confirm = seen != match.version or (is_card and typed == report_of(match))
        try:
            if filled.is_fresh and is_a_correction and not may_confirm:
                return correct_result(request, caller, match, save)
            if filled.is_fresh or may_confirm:
                announce_report(request, match, save(caller))
                return redirect(next_card(caller.competition, match.round, match) if is_card else match)
        except OutOfDate as refusal:
            if filled.is_fresh:
                form.add_error(None, str(refusal))
                form.catch_up(match)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return page(
        request,
        "grind/report.html",
        caller,
        match=match,
        form=form,
        filled=filled,
        is_a_correction=is_a_correction,
        is_card=is_card,
        is_from_scoresheet=board and board.story,
    )


def details(match: Match) -> dict[str, Any]:
    if match.is_walkover:
        return {}
    report, steamjacks = report_of(match), load_outs(match)
    return {
        "story": story_of(match, report, steamjacks),
        "load_outs": [(team, steamjacks[side]) for side, team in match.teams.items()],
        "periods": rules.by_period(report) if report and report.goals else {},
        "load_outs_are_closed": load_outs_are_closed(match),
    }


def type_in_card(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    return report(request, caller, match, is_card=True)


def cards(league: Competition, matches: Sequence[Match]) -> list[Any]:
    blank = bare_load_out()
    return [
        [(f"{side[0].upper()}: {each.teams[side]}", its) for side, its in load_outs.items()]
        for each, load_outs in zip(matches, load_outs_of(matches), strict=True)
    ] or [[("Home", blank), ("Away", blank)]] * 2
