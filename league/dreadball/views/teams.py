from dataclasses import dataclass
from typing import Any, cast

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.core.competition_forms import NewEntrantForm, explained
from league.core.models import Competition
from league.core.prepared import Prepared
from league.core.responses import announce, page, posted, refusals
from league.core.write import Caller
from league.dreadball.actions.adjust import adjustments_of
from league.dreadball.actions.roster import found_team
from league.dreadball.content import abilities_of, settings_of
from league.dreadball.models import Ability, TeamType
from league.dreadball.present import present
from league.season.models import Team
from rules import words
from rules.dreadball.sequence import rank_cost
from rules.dreadball.team import ON_ROSTER, Player


class TeamTypeField(forms.ModelChoiceField[TeamType]):
    def label_from_instance(self, obj: TeamType) -> str:
        has = [words.count(each.starts_with, each.name) for each in obj.starters]
        has += [words.count(obj.cards, "card"), words.count(obj.dice, "coaching die", "coaching dice")]
        worth = "" if obj.worth == 100 else f". Worth {obj.worth}mc"
        return explained(obj.name, ", ".join(has) + worth)


class FoundForm(NewEntrantForm):
    team_type = TeamTypeField(None, widget=forms.RadioSelect)
    field_order = ["name", "team_type", "colour", "is_mine", "coach_label"]


def found(request: HttpRequest, caller: Caller) -> HttpResponse:
    league = caller.competition
    form = FoundForm(posted(request), caller=caller, for_another="for-another" in request.GET)
    types = league.team_types.filter(
        is_retired=False, positions__starts_with__gt=0, positions__is_retired=False
    ).distinct()
    cast(TeamTypeField, form.fields["team_type"]).queryset = types.prefetch_related("positions")
    next_up = "A team begins with its type’s starter roster. You can name and number the players next."
    if form.is_valid():
        with refusals(form):
            done = found_team(caller, **form.cleaned_data)
            announce(request, done)
            return redirect(Team.objects.get(actions=done[0]))
    return page(request, "core/found.html", caller, form=form, next_up=next_up)


@dataclass(frozen=True)
class Card:
    """A player as pages show him."""

    player: Player
    abilities: list[Ability]
    next_rank_xp: int


def cards(league: Competition, players: list[Player]) -> list[Card]:
    abilities, settings = {each.key: each for each in abilities_of(league)}, settings_of(league)
    made = []
    for player in players:
        cost = rank_cost(player.rank + 1, xp_per_rank=settings.xp_per_rank)
        made.append(Card(player, [abilities[key] for key in player.abilities], cost))
    return made


_ADJUSTMENTS = Prepared(lambda id: adjustments_of(id).select_related("actor", "on_behalf_of").reverse()[:10])


def details(team: Team) -> dict[str, Any]:
    now = present(team)
    shown = cards(team.competition, now.roster)
    return {
        "now": now,
        "cards": shown,
        "adjustments": _ADJUSTMENTS(team.pk),
        "abilities": sorted({ability for card in shown for ability in card.abilities}, key=str),
        "former_players": [player for player in now.players.values() if player.status not in ON_ROSTER],
    }
