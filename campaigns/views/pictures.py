"""A battle's photographs, and the pictures that a chat shows beside a campaign's links."""

from django.contrib.humanize.templatetags.humanize import ordinal
from django.http import HttpRequest, HttpResponse

from campaigns.models import Army, Battle
from campaigns.queries.campaign import Campaign
from campaigns.views.access import army_for_readers, battle_for_its_commanders, battle_for_readers
from league.core.journal.write import Caller
from league.core.pictures import posters
from league.core.views.pictures import of_played, poster
from league.core.web.access import for_readers


@battle_for_its_commanders
def photographs(request: HttpRequest, caller: Caller, battle: Battle) -> HttpResponse:
    return of_played(request, caller, battle)


@for_readers
def campaign_poster(request: HttpRequest, caller: Caller) -> HttpResponse:
    return poster(caller, lambda: _of_campaign(Campaign(caller.competition)))


@army_for_readers
def army_poster(request: HttpRequest, caller: Caller, army: Army) -> HttpResponse:
    return poster(caller, lambda: _of_army(Campaign(caller.competition), army))


@battle_for_readers
def battle_poster(request: HttpRequest, caller: Caller, battle: Battle) -> HttpResponse:
    sides, occasion = (battle.home, battle.away), str(battle.turn or "Battle")
    return poster(
        caller, lambda: posters.of_result(caller.competition, *sides, battle.headline, occasion=occasion)
    )


def _of_campaign(campaign: Campaign) -> bytes:
    if campaign.winner:
        return _of_army(campaign, campaign.winner)
    rows = [
        posters.Row(line.position, army, (line.worth, line.castles, line.wins))
        for army, line in campaign.table
    ]
    return posters.of_table(campaign.competition, rows, title="Table", headings=("Worth", "Castles", "Won"))


def _of_army(campaign: Campaign, army: Army) -> bytes:
    line = dict(campaign.table)[army]
    place = (
        "Won the campaign"
        if army == campaign.winner
        else f"{ordinal(line.position)} of {len(campaign.table)}"
    )
    figures = {"Won": line.wins, "Lost": line.lost, "Castles taken": line.castles, "Worth": line.worth}
    standing = f"Of {army.kingdom} · {place}" if army.kingdom else place
    return posters.of_entrant(army, standing=standing, figures=figures)
