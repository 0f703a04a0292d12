from collections.abc import Callable
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.core.forms import NameField
from league.core.models import Action
from league.core.responses import announce, page, refusals
from league.core.text import NOTE_LIMIT
from league.core.write import Caller
from league.dreadball.actions import adjust
from league.dreadball.present import present
from league.season.models import Team
from league.season.routes import team_for_organisers
from rules.dreadball.team import ON_ROSTER, Player

# A title, an action, and the fields that give the action's arguments.
Kind = tuple[str, Callable[..., list[Action]], dict[str, Any]]


def _change(label: str) -> forms.IntegerField:
    return forms.IntegerField(label=label, initial=0)


def _player(players: list[Player]) -> forms.Field:
    choices = [("", "Choose a player"), *((str(each.id), f"{each}, {each.xp} XP") for each in players)]
    return forms.TypedChoiceField(choices=choices, coerce=UUID)


def _kinds(team: Team) -> dict[str, Kind]:
    now = present(team)
    former = [player for player in now.players.values() if player.status not in ON_ROSTER]
    positions = forms.ChoiceField(choices=team.roster.team_type.positions.values_list("key", "name"))
    holdings = {
        "cash": _change(f"Change in cash, from {now.cash}mc"),
        "cards": _change(f"Change in cards, from {now.cards}"),
        "dice": _change(f"Change in coaching dice, from {now.dice}"),
    }
    kinds: dict[str, Kind] = {
        "holdings": ("Cash, cards and dice", adjust.adjust_holdings, holdings),
        "xp": (
            "A player’s XP",
            adjust.adjust_xp,
            {"player": _player(now.roster), "change": _change("Change in XP")},
        ),
        "add": (
            "Add a player, for nothing",
            adjust.add_player,
            {"position": positions, "name": NameField(required=False)},
        ),
        "remove": ("Take a player off the roster", adjust.remove_player, {"player": _player(now.roster)}),
    }
    if former:
        kinds["restore"] = ("Bring back a former player", adjust.restore_player, {"player": _player(former)})
    return kinds


@team_for_organisers
def adjust_team(request: HttpRequest, caller: Caller, team: Team) -> HttpResponse:
    shown, refused = [], None
    for kind, (title, act, fields) in _kinds(team).items():
        form = forms.Form(request.POST if request.POST.get("do") == kind else None, prefix=kind)
        reason = forms.CharField(max_length=NOTE_LIMIT, help_text="Everyone sees it.")
        form.fields = fields | {"reason": reason}
        if form.is_valid():
            with refusals(form):
                announce(request, act(caller, team=team, **form.cleaned_data))
                return redirect(team)
        refused = form if form.is_bound else refused
        shown.append((kind, title, form))
    return page(
        request,
        "dreadball/adjust.html",
        caller,
        team=team,
        kinds=shown,
        form=refused,
        made=adjust.adjustments_of(team).reverse(),
    )
