"""A battle at the table: tap the attacker, tap the target, give the dice."""

from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from campaigns.access import battle_for_its_commanders, battle_for_readers, may_record
from campaigns.actions import log
from campaigns.models import Battle
from campaigns.stat_forms import one_unit
from campaigns.tap_form import TapForm
from league.core.competition_forms import either
from league.core.routes import announce, page, posted, refusals
from league.core.write import Caller
from rules.grunt.field import Field, Fighter
from rules.grunt.settings import GENERAL, GRUNT, KIT, LEADER, SOLDIER, VICTIMS
from rules.grunt.taps import Attack
from rules.refusal import Refusal
from rules.results import SIDES, Side, other


def _tiles(field: Field, side: Side) -> list[tuple[Fighter, int]]:
    """Grunts to whom nothing has happened are alike, so one tile stands for all of a type."""
    tiles: dict[object, list[Fighter]] = {}
    for each in field.living(side):
        is_fresh = each.unit.is_grunt and not (each.wounds or each.attacks or each.attackers)
        tiles.setdefault(
            (each.unit.type, each.unit.worth, each.is_extra) if is_fresh else each.unit.id, []
        ).append(each)
    return [(alike[-1], len(alike)) for alike in tiles.values()]


@battle_for_readers
def field(request: HttpRequest, caller: Caller, battle: Battle) -> HttpResponse:
    if battle.status == Battle.Status.CHALLENGE:
        return redirect(battle)
    now, is_recording = log.field_of(battle), may_record(caller, battle) and not battle.is_over
    living = {str(id): each for id, each in now.fighters.items() if each.left and is_recording}
    attacker, target = living.get(request.GET.get("unit", "")), living.get(request.GET.get("target", ""))
    context: dict[str, Any] = {"battle": battle, "field": now, "attacker": attacker}
    if attacker and target and attacker.side != target.side:
        return page(
            request,
            "campaigns/attack.html",
            caller,
            **context,
            **_blows(caller, battle, now, attacker, target),
        )
    if attacker:
        context["enemy"] = battle.armies[other(attacker.side)]
        return page(
            request, "campaigns/target.html", caller, **context, tiles=_tiles(now, other(attacker.side))
        )
    sides = [
        {
            "side": side,
            "army": battle.armies[side],
            "camp": now.camps[side],
            "cards": now.cards_owed(side),
            "tiles": _tiles(now, side),
            "standing": len(now.living(side)),
            "points": sum(now.points(each) for each in now.fighters.values() if each.side == side),
            "wounded": [each for each in now.living(side) if each.wounds],
        }
        for side in SIDES
    ]
    kit = [(thing, name, now.settings.prices[thing]) for thing, name in KIT.items()]
    return page(
        request,
        "campaigns/field.html",
        caller,
        **context,
        sides=sides,
        kit=kit,
        is_recording=is_recording,
        story=now.story[::-1],
    )


def _blows(caller: Caller, battle: Battle, now: Field, attacker: Fighter, target: Fighter) -> dict[str, Any]:
    melee = Attack(attacker=attacker.unit.id, target=target.unit.id)
    return {
        "target": target,
        "names": [battle.armies[each.side] for each in (attacker, target)],
        "melee": now.blows(melee),
        "shot": now.blows(replace(melee, is_shot=True))[0] if attacker.unit.is_archer else None,
        "faces": range(1, 7),
        **log.attack_dice(battle, now, melee).standing(caller),
    }


@battle_for_its_commanders
@require_POST
def tap(request: HttpRequest, caller: Caller, battle: Battle) -> HttpResponse:
    form = TapForm(request.POST)
    with refusals(request):
        if not form.is_valid():
            raise Refusal("Dice, modifiers and money are whole numbers.")
        seen = form.cleaned_data["seen"]
        if form.cleaned_data["do"] == "undo":
            messages.info(request, log.undo_tap(caller, battle=battle, seen=seen)[-1].summary)
        else:
            log.record_tap(caller, battle=battle, tap=form.tap(), seen=seen)
        return redirect(battle.url("field"))
    # Back to the same attack, if it was one, with what was entered.
    entered = {name: request.POST[name][:40] for name in form.fields if name in request.POST}
    return redirect(f"{battle.url('field')}?{urlencode(entered)}")


class ArrivalForm(forms.Form):
    side = forms.ChoiceField(label="Which army", widget=forms.RadioSelect)
    is_bought = either("How he came", "Bought", "A Battle Card brought him")
    is_archer = forms.BooleanField(required=False, label="He is an Archer")


@battle_for_its_commanders
def reinforce(request: HttpRequest, caller: Caller, battle: Battle) -> HttpResponse:
    settings, rank = battle.settings, request.GET.get("rank", "")
    rank = rank if rank in (SOLDIER, GENERAL, LEADER) else GRUNT
    form = ArrivalForm(posted(request))
    form.fields["side"].choices = [(side, army.name) for side, army in battle.armies.items()]  # type: ignore[attr-defined]
    dice = None if rank == GRUNT else one_unit(request.POST, rank=rank, settings=settings)
    typed = dice if dice and dice.is_bound else None
    if form.is_valid() and (typed is None or typed.is_valid()):
        with refusals(form):
            announce(
                request,
                log.reinforce(
                    caller,
                    battle=battle,
                    rank=rank,
                    afterwards="to-report" in request.GET,
                    faces=typed.faces() if typed else None,
                    **form.cleaned_data,
                ),
            )
            return redirect(battle.url("report" if "to-report" in request.GET else "field"))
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
    )
