"""The auction's pages: for phones, for the organiser who calls it, and for a big screen."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse

from league.core.journal.write import Caller
from league.core.system import address
from league.core.web.access import for_readers
from league.core.web.params import NumberField, ParamsForm
from league.core.web.responses import page
from league.core.web.sharing import shared
from league.dreadball.actions.bids import changed_by_another
from league.dreadball.actions.reopenings import most_to_offer, why_no_raise
from league.dreadball.queries.market import Market
from league.dreadball.views.auction_room import (
    Focus,
    Room,
    Seat,
    draw_room,
    lots_shown,
    published_round,
    seats_in,
    still_in,
)
from league.season.models import Team


@for_readers
def auction(request: HttpRequest, caller: Caller, number: int | None = None) -> HttpResponse:
    league, me = caller.competition, caller.user.pk if caller.user else 0
    chosen = ParamsForm(request.GET, lot=NumberField()).get("lot") if "lot" in request.GET else None

    def draws_a_crowd(room: Room) -> bool:
        """Old auctions and made-up addresses would only fill the cache."""
        return (room.is_running or number is None) and (room.is_chosen or chosen is None)

    draw = partial(draw_room, league, number, chosen)
    room = shared(request, league, f"auction-{number}-{chosen}", draw, keep_if=draws_a_crowd)
    coached = [seat for seat in room.seats if seat.coach_id == me]
    team = next((each for each in coached if each.slug == request.GET.get("team")), None)
    if team and team != coached[0]:
        room = draw(bid_as=team.slug)
    context: dict[str, Any] = {
        "room": room,
        "lot": room.lot,
        "mine": room.teams.get(me, []),
        "coached": coached,
    }
    if meddled := [each.pk for each in coached if each.pk in room.meddled_with]:
        context["meddled"] = changed_by_another(meddled[0])
    if coached and room.lot and room.lot.is_open:
        context |= _for_a_bidder(caller, room, room.lot, team or coached[0])
    # A poll uses nothing of the page around the live part.
    template = "bidding" if request.GET.get("since") else "auction"
    return page(request, f"dreadball/auction/{template}.html", caller, **context)


def _for_a_bidder(caller: Caller, room: Room, lot: Focus, seat: Seat) -> dict[str, Any]:
    """The limit after a reopening can be a sealed bid, so it is never in what is shared."""
    if not lot.was_revealed:
        return {"team": seat}
    team, mvp = Team.objects.get(pk=seat.pk), caller.competition.lots.select_related("mvp").get(pk=lot.pk).mvp
    if (most := most_to_offer(caller, team, mvp, room.number)) is None:
        return {"team": seat}
    return {"team": seat, "why_no_raise": why_no_raise(team, mvp), "is_barred": seat.least > most}


@for_readers
def screen(request: HttpRequest, caller: Caller, number: int) -> HttpResponse:
    market = Market(caller.competition, published_round(caller.competition, number))
    lots = lots_shown(market)
    return page(
        request,
        "dreadball/auction/screen.html",
        caller,
        market=market,
        lots=lots,
        focus=next((each for each in lots if each.lot.is_open), None),
        last_sale=max(
            (each for each in lots if each.buyer), key=lambda each: each.lot.closed_by_id or 0, default=None
        ),
        purses=still_in(seats_in(market, None)),
        url=address.site_url(request) + request.path.removesuffix("screen/"),
    )
