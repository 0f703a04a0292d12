"""The weaker army settles its handicap here, and the stronger may allow it higher ranks."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import battle_for_its_commanders
from campaigns.actions import handicap as handicaps
from campaigns.models import Battle
from campaigns.stat_forms import StatsForm, one_unit
from league.core.models import Action
from league.core.responses import announce, number_in, page, refusals
from league.core.write import Caller
from rules.refusal import Refusal


@battle_for_its_commanders
def handicap(request: HttpRequest, caller: Caller, battle: Battle) -> HttpResponse:
    if battle.status != Battle.Status.SET_UP or (weaker := battle.weaker) is None:
        return redirect(battle)
    dice = {
        rank: one_unit(request.POST, rank=rank, settings=battle.settings) for rank in handicaps.HIGHER_RANKS
    }
    typed = next((each for each in dice.values() if each.is_bound), None)
    if request.method == "POST" and (typed is None or typed.is_valid()):
        with refusals(typed or request):
            announce(request, _take_handicap(request, caller, battle, typed))
            return redirect(battle if request.POST.get("do") == "choose" else request.path)
    is_fixed = handicaps.is_fixed(battle)
    may_take = not is_fixed and handicaps.may_take_handicap(caller, battle, weaker)
    return page(
        request,
        "campaigns/handicap.html",
        caller,
        battle=battle,
        form=typed,
        handicap=battle.handicap,
        weaker=weaker,
        stronger=battle.opponent_of(weaker),
        archers=request.POST.get("archers", handicaps.archers_in(battle)),
        is_fixed=is_fixed,
        may_take=may_take,
        may_agree=caller.may_act_for(battle.opponent_of(weaker)),
        ranks=[
            {"rank": rank, "dice": form, "rolled": handicaps.extra_dice(battle, weaker, rank).stored()}
            for rank, form in dice.items()
            if may_take and battle.ranks_agreed
        ],
    )


def _take_handicap(
    request: HttpRequest, caller: Caller, battle: Battle, typed: StatsForm | None
) -> list[Action]:
    match request.POST.get("do"):
        case "agree":
            return handicaps.agree_to_ranks(caller, battle=battle)
        case "recruit":
            return handicaps.add_higher_rank(
                caller,
                battle=battle,
                rank=request.POST.get("rank", ""),
                faces=typed.faces() if typed else None,
            )
        case "drop":
            return handicaps.drop_higher_rank(caller, battle=battle)
        case "choose":
            ticked: list[UUID] = [
                unit.id for unit in battle.handicap.ranks if str(unit.id) in request.POST.getlist("archer")
            ]
            archers = number_in(
                request, "archers", "Say how many of the Grunts are Archers, even if that is 0."
            )
            return handicaps.choose_handicap(
                caller,
                battle=battle,
                archers=archers,
                territory=request.POST.get("territory", ""),
                ranked_archers=ticked,
            )
    raise Refusal("There is no such step.")
