from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.functional import SimpleLazyObject

from campaigns.actions import ending
from campaigns.forms.ending import EndForm
from campaigns.queries.campaign import Campaign
from campaigns.queries.kingdoms import realm_now, table_with_conquests
from campaigns.queries.latest import latest_in
from campaigns.queries.map_layout import lay_out
from campaigns.queries.next_battles import agenda
from league.core.competitions.glance import first_and_own
from league.core.game import agenda as agendas
from league.core.game.interface import game_of
from league.core.journal.write import Caller
from league.core.models import Competition
from league.core.web.access import for_organisers, for_readers
from league.core.web.menu import waiting_of
from league.core.web.responses import announce, page, posted, refusals
from league.core.web.sharing import shared
from rules.grunt.settings import Settings

MOST_CHARTED = 8
LATEST_BATTLES = 3
# With more kingdoms than this, Home has only a commander's own corner of the map.
WHOLE_MAP = 6


@for_readers
def campaign(request: HttpRequest, caller: Caller) -> HttpResponse:
    competition, now = caller.competition, Campaign(caller.competition)
    ahead = waiting_of(request).agenda_in(competition, lambda: agenda(caller, now))
    mine = [army for army in now.armies.values() if caller.coaches(army)]
    # These read every battle, and are not needed while the parts that show them are in the cache.
    realm: Any = SimpleLazyObject(lambda: realm_now(now))
    lazy: dict[str, Callable[[], object]] = {
        "layout": lambda: lay_out(
            realm if len(realm) <= WHOLE_MAP else realm.around(mine), columns=1, mine=mine
        ),
        "table": lambda: first_and_own(table_with_conquests(now), lambda line: caller.coaches(line[0])),
        "battles": lambda: [battle for battle in now.under_way if not (battle.turn_id and now.goes_by_turns)],
        "fought": lambda: now.fought[: -LATEST_BATTLES - 1 : -1],
    }
    return page(
        request,
        "campaigns/campaign.html",
        caller,
        campaign=now,
        realm=realm,
        **{name: SimpleLazyObject(work_out) for name, work_out in lazy.items()},
        agenda=agendas.lay_out(ahead, competition, now.armies),
        order=game_of(competition).tell_order(competition.settings["table_order"]),
        latest=shared(request, competition, "latest", lambda: latest_in(now)),
    )


@for_readers
def table(request: HttpRequest, caller: Caller) -> HttpResponse:
    competition, now = caller.competition, Campaign(caller.competition)
    return page(
        request,
        "campaigns/table.html",
        caller,
        table=table_with_conquests(now),
        order=game_of(competition).tell_order(competition.settings["table_order"]),
        chart=now.chart(first_and_own([army for army, _ in now.table], caller.coaches, MOST_CHARTED)),
    )


@for_organisers
def end(request: HttpRequest, caller: Caller) -> HttpResponse:
    now = Campaign(caller.competition)
    form = EndForm(posted(request), campaign=now)
    if form.is_valid():
        with refusals(form):
            announce(request, ending.end_campaign(caller, **form.cleaned_data))
            return redirect(caller.competition)
    being_fought = [battle for battle in now.under_way if battle.is_set_up]
    return page(
        request, "campaigns/end.html", caller, form=form, winner=now.winner, being_fought=being_fought
    )


def rules_details(competition: Competition) -> dict[str, Any]:
    return {"chart": Settings.of(competition.settings).chart}
