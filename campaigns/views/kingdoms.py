"""The map, on a page of its own and on the big screen."""

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.queries.campaign import Campaign
from campaigns.queries.kingdoms import Realm, realm_in, realm_now, table_with_conquests
from campaigns.queries.map_layout import for_a_screen, lay_out
from campaigns.queries.tasks import tasks
from league.core.game.interface import game_of
from league.core.journal.write import Caller
from league.core.web.access import for_readers
from league.core.web.responses import page, whole_page_load

# Up to so many kingdoms, one column does for a desktop too.
ONE_COLUMN = 6
# The width of the map's part of a projector's picture, over its height.
SCREEN_SHAPE = 1.4


@for_readers
def kingdoms(request: HttpRequest, caller: Caller, number: int | None = None) -> HttpResponse:
    campaign = Campaign(caller.competition)
    if number is None:
        realm = realm_now(campaign)
    elif turn := next((each for each in campaign.turns if each.number == number), None):
        realm = realm_in(campaign, turn)
    else:
        raise Http404
    mine = [army for army in campaign.armies.values() if caller.coaches(army)]
    is_past = realm.turn not in (None, campaign.turn)
    ahead = [] if is_past or campaign.winner else tasks(caller, campaign)
    drawn = [pair.battle for pair in realm.neighbours]
    battles = [*(realm.turn.battles if realm.turn else []), *([] if is_past else campaign.under_way)]
    return page(
        request,
        "campaigns/kingdoms.html",
        caller,
        campaign=campaign,
        realm=realm,
        layout=lay_out(realm, columns=1, mine=mine),
        wide=lay_out(realm, columns=2, mine=mine) if len(realm) > ONE_COLUMN else None,
        challenges=[each for each in battles if not (each.turn_id or each.is_withdrawn or each in drawn)],
        turns=_turn_links(campaign, realm),
        # A report that is to be checked waits on Home, and leaves this place to their neighbour.
        tasks=[each for each in ahead if not each.confirmation][:1],
    )


def _turn_links(campaign: Campaign, shown: Realm) -> list[tuple[object, str, bool]]:
    """The link to the present has no number, so that its page follows the next shift."""
    url, turns = campaign.competition.url, campaign.turns
    links: list[tuple[object, str, bool]] = [
        (turn.number, url("kingdoms-in", turn.number), turn == shown.turn) for turn in turns
    ]
    if campaign.goes_by_turns and turns:
        return [*links[:-1], (turns[-1].number, url("kingdoms"), turns[-1] == shown.turn)]
    return [*links, ("Now", url("kingdoms"), shown.turn is None)]


@for_readers
def screen(request: HttpRequest, caller: Caller) -> HttpResponse:
    if again := whole_page_load(request):
        return again
    competition, campaign = caller.competition, Campaign(caller.competition)
    realm = realm_now(campaign)
    return page(
        request,
        "campaigns/screen.html",
        caller,
        campaign=campaign,
        realm=realm,
        layouts=for_a_screen(realm, shape=SCREEN_SHAPE),
        slim=lay_out(realm, columns=1),
        table=table_with_conquests(campaign),
        order=game_of(competition).tell_order(competition.settings["table_order"]),
    )
