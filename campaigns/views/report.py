from collections.abc import Iterable
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import battle_for_its_commanders, battle_for_organisers
from campaigns.actions.battles import correction_of, replace_report, report_battle, withdraw_report
from campaigns.actions.log import field_of
from campaigns.models import Battle
from campaigns.report_form import ReportForm
from league.core.books import to_json
from league.core.previews import digest_of
from league.core.responses import announce, number_in, page, posted, refusals
from league.core.views.corrections import correcting
from league.core.write import Caller
from rules.grunt.field import Field
from rules.grunt.taps import Arrival

# All that a log cannot tell.
NOT_LOGGED = ("ending", "home-unused_cards", "away-unused_cards")


@battle_for_its_commanders
def report(request: HttpRequest, caller: Caller, battle: Battle) -> HttpResponse:
    if battle.status in (Battle.Status.CHALLENGE, Battle.Status.WITHDRAWN) or (
        battle.is_over and request.method != "POST"
    ):
        return redirect(battle)
    field = field_of(battle)
    kept = battle.reopened_report
    draft = kept or field.report()
    initial: dict[str, Any] = {
        "turns": draft.turns if kept or field.was_played else None,
        "ending": f"{kept.ending}:{kept.winner or ''}" if kept else None,
    }
    initial |= _shelved(request, battle, field) | {"seen": battle.version}
    form = ReportForm(posted(request), forces=battle.forces, draft=draft, initial=initial)
    is_stale = field.was_played and not battle.is_over and request.POST.get("seen") != str(battle.version)
    if request.POST and is_stale:
        _shelve(request, battle, field, NOT_LOGGED)
        messages.error(request, "The log changed, so it has filled in the report again. Check it, and save.")
        return redirect(request.path)
    if "reinforce" in request.POST:
        _shelve(request, battle, field, form.fields)
        return redirect(battle.url("reinforce") + "?to-report")
    if form.is_valid():
        with refusals(form):
            announce(
                request,
                report_battle(caller, battle=battle, report=form.report(), seen=form.cleaned_data["seen"]),
            )
            request.session.pop(_shelf(battle), None)
            mine = [army for army in battle.armies.values() if caller.coaches(army)]
            return redirect(mine[0].url("spoils") if len(mine) == 1 else battle)
        # If the battle had changed, they have now been told, so saving again is done knowingly.
        form.data = request.POST.copy()
        form.data["seen"] = str(battle.version)
    return page(
        request,
        "campaigns/report.html",
        caller,
        battle=battle,
        form=form,
        is_from_log=field.was_played and not kept,
    )


def _shelf(battle: Battle) -> str:
    return f"typed-{battle.uuid}"


def _shelve(request: HttpRequest, battle: Battle, field: Field, names: Iterable[str]) -> None:
    """Keeps those boxes until a report is saved. One that is not ticked is not sent, but counts."""
    request.session[_shelf(battle)] = {
        "report": _last_report(battle),
        "play": _play(field),
        "typed": {name: request.POST.get(name, "") for name in names},
    }


def _shelved(request: HttpRequest, battle: Battle, field: Field) -> dict[str, str]:
    """If play has gone on meanwhile, the log knows better. So does a report that was saved and reopened."""
    shelf = request.session.get(_shelf(battle))
    if not shelf or shelf["report"] != _last_report(battle):
        return {}
    is_current = not field.was_played or shelf["play"] == _play(field)
    return {name: value for name, value in shelf["typed"].items() if is_current or name in NOT_LOGGED}


def _last_report(battle: Battle) -> str:
    return digest_of(battle.kept_report)


def _play(field: Field) -> str:
    """A unit that joins, or is taken back, changes nothing that was typed."""
    return digest_of([to_json(tap) for tap in field.log if not isinstance(tap, Arrival)])


@battle_for_organisers
def correct(request: HttpRequest, caller: Caller, battle: Battle) -> HttpResponse:
    if not (battle.is_over or battle.is_withdrawn) or (kept := battle.report) is None:
        return redirect(battle)
    preview = partial(correcting, request, caller, about=str(battle), then=battle.get_absolute_url())
    if "withdraw" in request.POST:
        with refusals(request):
            withdrawal = partial(withdraw_report, battle=battle, seen=number_in(request, "seen"))
            return preview(correction_of(battle, withdrawal, verb="Withdrew"))
        return redirect(battle)
    initial = {"turns": kept.turns, "ending": f"{kept.ending}:{kept.winner or ''}", "seen": battle.version}
    form = ReportForm(posted(request), forces=battle.forces, draft=kept, initial=initial)
    if form.is_valid() and "revise" not in request.POST:
        with refusals(form):
            replacement = partial(
                replace_report, battle=battle, report=form.report(), seen=form.cleaned_data["seen"]
            )
            return preview(correction_of(battle, replacement))
        form.data = request.POST.copy()
        form.data["seen"] = str(battle.version)
    return page(request, "campaigns/report.html", caller, battle=battle, form=form, is_a_correction=True)
