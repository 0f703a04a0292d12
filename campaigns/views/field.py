"""A battle at the table: tap the attacker, tap the target, give the dice."""

from collections.abc import Callable
from functools import partial
from urllib.parse import urlencode

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.actions import log
from campaigns.actions.permissions import may_record
from campaigns.forms.arrivals import ArrivalForm
from campaigns.forms.stats import one_unit
from campaigns.forms.taps import TapForm
from campaigns.journal.checkpoints import position_of
from campaigns.models import Battle
from campaigns.queries.deck import deck_of
from campaigns.queries.logs import departures_from, field_of
from campaigns.queries.sides import side_shown
from campaigns.views.access import battle_for_its_commanders, battle_for_readers
from league.core.journal.scoresheets import holding
from league.core.journal.write import Caller
from league.core.web.params import (
    DoForm,
    ParamsForm,
    PickField,
)
from league.core.web.responses import announce, page, posted, refusals
from league.core.web.taps import answer_tap
from rules.grunt.ground import sizes
from rules.grunt.hands import left_to_draw
from rules.grunt.settings import GENERAL, GRUNT, KIT, LEADER, SOLDIER, VICTIMS
from rules.results import SIDES


@battle_for_readers
def field(request: HttpRequest, caller: Caller, battle: Battle) -> HttpResponse:
    if battle.is_waiting:
        return redirect(battle)
    if battle.is_over:
        return _whole_log(request, caller, battle)
    now, deck = position_of(battle), deck_of(caller.competition)
    is_open = battle.is_set_up and not caller.competition.has_ended
    return page(
        request,
        "campaigns/field.html",
        caller,
        battle=battle,
        field=now,
        sides=[side_shown(battle, now, side) for side in SIDES],
        kit=[(thing, name, now.settings.prices[thing]) for thing, name in KIT.items()],
        faces=range(1, 7),
        sizes=sizes(now.settings),
        deck=deck,
        to_draw=left_to_draw(now, deck),
        log=now.latest[::-1],
        story=[told.outcome for _, told in now.latest[-1:]],
        odds_url=max(battle.armies.values(), key=caller.coaches).url("odds-of"),
        tap_url=battle.url("tap"),
        **holding(caller, battle.uuid, may_record=is_open and may_record(caller, battle)),
    )


@battle_for_readers
def whole_log(request: HttpRequest, caller: Caller, battle: Battle) -> HttpResponse:
    if battle.is_waiting:
        return redirect(battle)
    return _whole_log(request, caller, battle)


def _whole_log(request: HttpRequest, caller: Caller, battle: Battle) -> HttpResponse:
    played = field_of(battle)
    return page(
        request,
        "campaigns/whole_log.html",
        caller,
        battle=battle,
        log=played.told[::-1],
        departures=departures_from(battle, played),
    )


@battle_for_its_commanders
@require_POST
def tap(request: HttpRequest, caller: Caller, battle: Battle) -> HttpResponse:
    buttons: dict[str, Callable[..., object]] = {
        "undo": log.undo_tap,
        "take-over": partial(log.pass_scoresheet, take=True),
        "hand-over": partial(log.pass_scoresheet, take=False),
    }
    form = TapForm(request.POST, competition=caller.competition)
    do = buttons.get(DoForm(request.POST).get("do"), partial(log.record_tap, tap=form.tap))
    return answer_tap(request, caller, partial(do, caller, battle=battle), battle.url("field"))


@battle_for_its_commanders
def reinforce(request: HttpRequest, caller: Caller, battle: Battle) -> HttpResponse:
    if not battle.is_set_up and request.method != "POST":
        return redirect(battle)
    asked = ParamsForm(request.GET, rank=PickField({each: each for each in (SOLDIER, GENERAL, LEADER)}))
    settings, rank, is_for_report = battle.settings, asked.get("rank", GRUNT), "to-report" in request.GET
    form = ArrivalForm(posted(request), battle=battle, initial=request.GET.dict())
    if other_rank := ParamsForm(request.POST, other_rank=forms.CharField()).get("other_rank"):
        query = {"rank": other_rank} | form.chosen() | ({"to-report": ""} if is_for_report else {})
        return redirect(f"{request.path}?{urlencode(query)}")
    dice = None if rank == GRUNT else one_unit(request.POST, rank=rank, settings=settings)
    typed = dice if dice and dice.is_bound else None
    if form.is_valid() and (typed is None or typed.is_valid()):
        with refusals(form):
            done = log.reinforce(
                caller,
                battle=battle,
                rank=rank,
                afterwards=is_for_report,
                faces=typed.faces() if typed else None,
                **form.cleaned_data,
            )
            # The field tells its last tap itself, and a banner there would outlast an undo.
            if is_for_report:
                announce(request, done)
            return redirect(battle.url("report" if is_for_report else "field"))
    prices = {each: settings.prices[each] for each in VICTIMS}
    return page(
        request,
        "campaigns/reinforce.html",
        caller,
        battle=battle,
        form=form,
        dice=dice,
        rank=rank,
        prices=prices,
        is_for_report=is_for_report,
    )
