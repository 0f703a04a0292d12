from dataclasses import replace
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.actions.battle_reports import correction_of, replace_report, report_battle, withdraw_report
from campaigns.forms.joined import JoinedForm
from campaigns.forms.report import ReportForm
from campaigns.models import Battle
from campaigns.queries.battle_names import BattleNames
from campaigns.queries.logs import field_of
from campaigns.views.access import battle_for_its_commanders, battle_for_organisers
from league.core.corrections.previews import digest_of
from league.core.journal.stored_json import to_json
from league.core.journal.write import Caller
from league.core.web.params import FlagField, NumberField
from league.core.web.previews import (
    PreviewForm,
    correction_page,
)
from league.core.web.responses import announce, page, posted, refusals
from league.core.web.stale import Filled, filled_from
from league.core.web.stale_parts import Part
from rules import words
from rules.grunt.facts import tell_joined
from rules.grunt.field import Field
from rules.grunt.report import Report
from rules.grunt.story import tell_units
from rules.grunt.taps import Arrival
from rules.results import SIDES

# All that a log cannot tell.
NOT_LOGGED = ("ending", "home-unused_cards", "away-unused_cards")


@battle_for_its_commanders
def report(request: HttpRequest, caller: Caller, battle: Battle) -> HttpResponse:
    if battle.is_waiting or battle.is_withdrawn or (battle.is_over and request.method != "POST"):
        return redirect(battle)
    field = field_of(battle)
    kept = battle.report if battle.is_over else battle.reopened_report
    draft = kept or field.report()
    initial = _outcome(kept) if kept else {"turns": draft.turns if field.was_played else None}
    form = _form(posted(request), battle, draft, initial)
    # A saved report is not replaced here. The action holds this one against it.
    filled = (
        None if battle.is_over else filled_from(request, caller, *_behind(battle, field, draft), *form.parts)
    )
    if not form.is_bound and (shelved := _shelved(request, battle, field)):
        form = _form(None, battle, draft, initial | shelved)
    is_fresh = filled is None or filled.is_fresh
    if is_fresh and "reinforce" in request.POST and not battle.is_over:
        _shelve(request, battle, field, form)
        return redirect(f"{battle.url('reinforce')}?to-report{_awaited(request, field)}")
    if is_fresh and form.is_valid():
        with refusals(form):
            announce(
                request,
                report_battle(caller, battle=battle, report=form.report(), seen=_seen(battle, form, filled)),
            )
            request.session.pop(_shelf(battle), None)
            mine = [army for army in battle.armies.values() if caller.coaches(army)]
            return redirect(
                mine[0].url("spoils") if len(mine) == 1 and caller.competition.is_listed else battle
            )
    elif battle.is_over:
        form.add_error(None, f"This battle is reported already: {battle.told}.")
    return page(
        request,
        "campaigns/report.html",
        caller,
        battle=battle,
        form=form,
        filled=filled,
        sides=_sides(battle, form),
        is_from_log=field.was_played and not kept,
        awaiting={side: camp for side, camp in field.camps.items() if camp.awaited and not battle.is_over},
    )


def _awaited(request: HttpRequest, field: Field) -> str:
    """The rest of the query, if the button was for a unit that a card brought."""
    for side, camp in field.camps.items():
        if camp.awaited and request.POST["reinforce"] == side:
            return f"&side={side}&rank={camp.awaited[0]}&is_bought=False"
    return ""


def _form(data: Any, battle: Battle, draft: Report, initial: dict[str, Any]) -> ReportForm:
    initial = initial | {"seen": battle.version}
    return ReportForm(data, forces=battle.forces, settings=battle.settings, draft=draft, initial=initial)


def _sides(battle: Battle, form: ReportForm) -> list[dict[str, Any]]:
    return [side | {"army": battle.armies[side["side"]]} for side in form.sides]


def _outcome(report: Report) -> dict[str, Any]:
    return {"turns": report.turns, "ending": f"{report.ending}:{report.winner or ''}"}


def _seen(battle: Battle, form: ReportForm, filled: Filled | None) -> int:
    """A form that says what it was filled from has been compared already, and more closely."""
    seen: int = battle.version if filled and filled.was_compared else form.cleaned_data["seen"]
    return seen


def _behind(battle: Battle, field: Field, draft: Report) -> list[Part]:
    """What the report rests on that has no box."""
    taps = f"{words.count(len(field.log), 'tap')}, and the last is “{field.told[-1][1]}”" if field.log else ""
    parts = [Part("The log", taps)]
    for side, force in battle.forces.items():
        parts.append(Part(f"The handicap of {force.name}", tell_units(force.extras, by_type=True)))
        parts.append(Part(f"Joined {force.name}", tell_joined(draft.accounts[side])))
    return parts


def _shelf(battle: Battle) -> str:
    return f"typed-{battle.uuid}"


def _shelve(request: HttpRequest, battle: Battle, field: Field, form: ReportForm) -> None:
    """Keeps its boxes until a report is saved. One that is not ticked is not sent, but counts."""
    request.session[_shelf(battle)] = {
        "report": _last_report(battle),
        "play": _play(field),
        "typed": {name: form[name].data or "" for name in form.fields},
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
    name = BattleNames(caller.competition)[battle.uuid]
    preview = partial(correction_page, request, caller, about=name, then=battle.get_absolute_url())
    pressed = PreviewForm(request.POST, withdraw=FlagField(), seen=NumberField())
    if pressed.get("withdraw"):
        with refusals(request):
            withdrawal = partial(withdraw_report, battle=battle, seen=pressed.require("seen"))
            return preview(correction_of(battle, withdrawal, verb="Withdrew"))
        return redirect(battle)
    bought = [tap.unit.id for tap in field_of(battle).log if isinstance(tap, Arrival) and tap.is_bought]
    joined = {
        side: JoinedForm(
            posted(request), battle=battle, side=side, account=kept.accounts[side], bought=bought
        )
        for side in SIDES
    }
    form = _form(posted(request), battle, kept, _outcome(kept))
    state = Part("The report", "withdrawn" if battle.is_withdrawn else "standing")
    filled = filled_from(
        request, caller, state, *form.parts, *(part for each in joined.values() for part in each.parts)
    )
    if form.is_bound:
        # A unit that is added has boxes of its own from now on, and one that is dropped has none.
        draft = replace(kept, accounts={side: each.account() for side, each in joined.items()})
        form = _form(form.data, battle, draft, _outcome(kept))
        if any(each.errors for each in joined.values()):
            form.add_error(None, "Check the units that joined, below.")
    if filled.is_fresh and form.is_valid() and not pressed.get("revise"):
        with refusals(form):
            seen = _seen(battle, form, filled)
            return preview(
                correction_of(battle, partial(replace_report, battle=battle, report=form.report(), seen=seen))
            )
    return page(
        request,
        "campaigns/report.html",
        caller,
        battle=battle,
        form=form,
        filled=filled,
        sides=[side | {"joined": joined[side["side"]]} for side in _sides(battle, form)],
        is_a_correction=True,
    )
