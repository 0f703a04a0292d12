"""The weaker army settles its handicap here, and the stronger may allow it higher ranks."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.actions import handicap as handicaps
from campaigns.forms.handicap import HandicapButtons, HandicapForm
from campaigns.forms.stats import one_unit
from campaigns.models import Battle
from campaigns.views.access import battle_for_its_commanders
from league.core.journal.write import Caller
from league.core.web.responses import announce, page, posted, refusals
from league.core.web.stale import filled_from


@battle_for_its_commanders
def handicap(request: HttpRequest, caller: Caller, battle: Battle) -> HttpResponse:
    if not battle.is_set_up or (weaker := battle.weaker) is None:
        return redirect(battle)
    is_fixed = handicaps.is_fixed(battle)
    may_take = not is_fixed and handicaps.may_take_handicap(caller, battle, weaker)
    pressed = HandicapButtons(request.POST)
    is_final = pressed.get("do") == "choose"
    form = HandicapForm(posted(request), battle=battle, is_final=is_final)
    dice = {
        rank: one_unit(request.POST, rank=rank, settings=battle.settings) for rank in handicaps.HIGHER_RANKS
    }
    typed = next((each for each in dice.values() if each.is_bound), None)
    filled = filled_from(request, caller, *form.parts) if may_take else None
    if (filled is None or filled.is_fresh) and form.is_valid():
        with refusals(form):
            # Whatever has been chosen so far is kept, whichever button was pressed.
            keeps = is_final or (may_take and pressed.get("archers") and form.has_changed())
            steps: list[Callable[..., object]] = [form.choice] if keeps else []
            if not is_final:
                steps.append(pressed.step(typed))
            announce(request, handicaps.take_handicap_steps(caller, battle=battle, steps=steps))
            return redirect(battle if is_final else request.path)
    return page(
        request,
        "campaigns/handicap.html",
        caller,
        battle=battle,
        form=form,
        filled=filled,
        handicap=battle.handicap,
        weaker=weaker,
        stronger=battle.opponent_of(weaker),
        is_fixed=is_fixed,
        may_take=may_take,
        may_agree=caller.may_act_for(battle.opponent_of(weaker)),
        ranks=[
            {"rank": rank, "dice": boxes, "rolled": handicaps.extra_dice(battle, weaker, rank).stored()}
            for rank, boxes in dice.items()
            if may_take and battle.ranks_agreed
        ],
    )
