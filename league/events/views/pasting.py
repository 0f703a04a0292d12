"""Pasting names, with a preview in which each can be put right."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.core.journal.write import Caller
from league.core.web.params import DoForm
from league.core.web.responses import announce, page, posted, refusals
from league.core.web.stale import filled_from
from league.core.web.stale_parts import Part
from league.events.actions.door import draw_from_names
from league.events.actions.pasted_names import read_names
from league.events.actions.signing_up import Name, add_names, places_for_newcomers
from league.events.forms.names import PasteForm, PreviewRows
from league.events.game import game_of
from league.events.queries.sign_ups import sign_ups_of
from league.events.views.access import event_for_organisers
from rules.refusal import Refusal


@event_for_organisers
def paste(request: HttpRequest, caller: Caller) -> HttpResponse:
    types = game_of(caller.competition).event_teams.types(caller.competition)
    if DoForm(request.POST).get("do") in ("add", "draw"):
        return _preview(request, caller, PreviewRows(request.POST, form_kwargs={"types": types}))
    form = PasteForm(posted(request), types=types)
    if form.is_valid():
        with refusals(form):
            return preview_of(request, caller, read_names(form.cleaned_data["names"], types))
    return page(request, "events/paste.html", caller, form=form)


def preview_of(request: HttpRequest, caller: Caller, names: list[Name]) -> HttpResponse:
    """Those on the list already are passed over, so that a list that has grown can be pasted whole."""
    types = game_of(caller.competition).event_teams.types(caller.competition)
    known = sign_ups_of(caller).names
    new = [each for each in names if each.team.casefold() not in known]
    return _preview(
        request,
        caller,
        PreviewRows(initial=[each._asdict() for each in new], form_kwargs={"types": types}),
        passed_over=[each.team for each in names if each not in new],
        unknown=[each for each in new if each.type_name not in ("", *types)],
    )


def _preview(request: HttpRequest, caller: Caller, rows: Any, **context: Any) -> HttpResponse:
    listed, refusal = sign_ups_of(caller), ""
    room = min(places_for_newcomers(listed), rows.total_form_count())
    filled = filled_from(request, caller, Part("How many of them get a place", str(room)))
    may_draw = game_of(caller.competition).event_teams.needs_only_a_name and not listed.all
    if filled.is_fresh and rows.is_valid():
        try:
            names = [each.as_name() for each in rows if each.cleaned_data.get("team")]
            if DoForm(request.POST).get("do") == "draw":
                announce(request, draw_from_names(caller, names=names))
                return redirect(caller.competition.url("round", 1))
            announce(request, add_names(caller, names=names))
            return redirect(caller.competition.url("door"))
        except Refusal as why:
            refusal = str(why)
    context |= {"rows": rows, "room": room, "listed": listed, "refusal": refusal, "filled": filled}
    response = page(request, "events/check_names.html", caller, may_draw=may_draw, **context)
    if rows.is_bound and filled.is_fresh:
        response.status_code = 422
    return response
