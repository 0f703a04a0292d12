from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.functional import SimpleLazyObject
from django.utils.http import urlencode

from league.core.journal.history import SHOWN
from league.core.journal.write import Caller
from league.core.kept.offers import Offer
from league.core.web.params import ParamsForm, RowField
from league.core.web.responses import page, posted, refusals
from league.dreadball.actions.adjust import adjustments_of
from league.dreadball.actions.roster import found_team
from league.dreadball.forms.teams import FoundForm, FoundingSoFar, ToBeTyped
from league.dreadball.queries.player_cards import abilities_on, abilities_on_all, cards
from league.dreadball.queries.proposals import tasks_of_coach
from league.dreadball.queries.team_state import read_team
from league.season.models import Team
from league.season.views.checking import founding
from rules.dreadball.grants import BoughtRoll
from rules.dreadball.team import ON_ROSTER


def found(request: HttpRequest, caller: Caller) -> HttpResponse:
    form = FoundForm(posted(request), caller=caller, for_another="for-another" in request.GET)
    next_up = "A team begins with its type’s starter roster. You can name and number the players next."
    offer = Offer(request, caller)
    form.initial = {**form.initial, **offer.initial, **_so_far(request, caller)}
    if form.is_valid():
        if isinstance(wanted := form.cleaned_data["team_type"], ToBeTyped):
            query = FoundingSoFar(request.POST).typed() | {"like": wanted.name}
            return redirect(f"{caller.competition.url('new-team-type')}?{urlencode(query)}")
        with refusals(form):
            return founding(request, caller, offer.around(partial(found_team, **form.cleaned_data)))
    tasks = [each for each in tasks_of_coach(caller) if each.url != request.get_full_path()]
    return page(
        request, "dreadball/content/found.html", caller, form=form, next_up=next_up, tasks=tasks, offer=offer
    )


def _so_far(request: HttpRequest, caller: Caller) -> dict[str, Any]:
    """What they had typed before they turned aside to type in a team type."""
    theirs = RowField(caller.competition.proposals.filter(coach=caller.user), required=False)
    if proposal := ParamsForm(request.GET, proposal=theirs).get("proposal"):
        told = {"name": proposal.team_name, "colour": proposal.colour, "team_type": proposal.team_type_id}
        return {name: value for name, value in told.items() if value}
    return FoundingSoFar(request.GET).typed()


def details(team: Team) -> dict[str, Any]:
    now = read_team(team)
    # The team's page has no use for the cards or their abilities while its roster is in the cache.
    shown: Any = SimpleLazyObject(lambda: cards(team.competition, now.roster))
    adjustments = adjustments_of(team.pk).select_related("actor", "on_behalf_of")
    return {
        "now": now,
        "rolls_waiting": len(now.all_granted(BoughtRoll)),
        "cards": shown,
        "adjustments": adjustments.only(*SHOWN).reverse()[:10],
        "abilities": SimpleLazyObject(lambda: abilities_on(shown)),
        "shared_abilities": SimpleLazyObject(lambda: abilities_on_all(shown)),
        "former_players": [player for player in now.players.values() if player.status not in ON_ROSTER],
    }
