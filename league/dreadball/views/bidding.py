"""The auction's buttons, and its deadline."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from league.core.journal.write import Caller
from league.core.system import steady
from league.core.web.access import for_members, for_organisers
from league.core.web.params import NumberField, ParamsForm, RowField
from league.core.web.responses import announce, back, page, posted, refusals
from league.core.web.stale import filled_from
from league.dreadball.actions import bids, deadlines, lots
from league.dreadball.forms.auction import BidForm, DeadlineForm
from league.dreadball.models import Auction, Lot
from league.dreadball.views.auction_room import published_round
from league.season.models import Team


def _auction_url(caller: Caller) -> str:
    return reverse("auction-now", args=[caller.competition.slug])


@for_members
@require_POST
def bid(request: HttpRequest, caller: Caller) -> HttpResponse:
    deadlines.run_due(steady.now(), league=caller.competition)
    form = BidForm(request.POST, league=caller.competition)
    with refusals(request):
        # The lot says who leads. A message would still say so after they were outbid.
        bids.place_bid(caller, **form.bid())
        return back(request, _auction_url(caller))
    return redirect(f"{_auction_url(caller)}?{form.as_query()}")


@for_organisers
@require_POST
def call_lot(request: HttpRequest, caller: Caller) -> HttpResponse:
    deadlines.run_due(steady.now(), league=caller.competition)
    form = BidForm(request.POST, league=caller.competition)
    with refusals(request):
        match form.get("do"):
            case "close":
                announce(request, lots.close_lot(caller, lot=form.require("lot")))
            case "sell":
                _sell(request, caller, **form.bid())
            case _:
                announce(request, bids.place_bid(caller, **form.bid()))
                return back(request, _auction_url(caller))
        return redirect(_auction_url(caller))
    return redirect(f"{_auction_url(caller)}?{form.as_query()}")


def _sell(request: HttpRequest, caller: Caller, *, lot: Lot, team: Team, amount: int) -> None:
    done = lots.close_lot(caller, lot=lot, buyer=team, price=amount)
    lot.refresh_from_db()
    if (lot.buyer, lot.price) != (team, amount):
        messages.warning(request, " ".join(["Sealed bids changed that sale.", *lot.account]))
    announce(request, done)


@for_organisers
@require_POST
def strike_out(request: HttpRequest, caller: Caller) -> HttpResponse:
    form = ParamsForm(request.POST, lot=RowField(caller.competition.lots.all()), amount=NumberField())
    with refusals(request):
        announce(request, bids.strike_out_bid(caller, **form.require_all()))
    return back(request, _auction_url(caller))


@for_organisers
@require_POST
def reopen(request: HttpRequest, caller: Caller) -> HttpResponse:
    form = ParamsForm(request.POST, lot=RowField(caller.competition.lots.all()))
    with refusals(request):
        announce(request, lots.reopen_lot(caller, **form.require_all()))
    return back(request, _auction_url(caller))


@for_organisers
@require_POST
def settle(request: HttpRequest, caller: Caller, number: int) -> HttpResponse:
    with refusals(request):
        announce(request, lots.settle_auction(caller, round=published_round(caller.competition, number)))
    return back(request, caller.competition.url("auction", number))


@for_organisers
def deadline(request: HttpRequest, caller: Caller, number: int) -> HttpResponse:
    round = published_round(caller.competition, number)
    auction = get_object_or_404(Auction, round=round)
    form = DeadlineForm(posted(request), auction=auction, time_zone=caller.competition.time_zone)
    filled = filled_from(request, caller, form)
    if filled.is_fresh and form.is_valid():
        with refusals(form):
            announce(request, deadlines.set_deadline(caller, round=round, **form.cleaned_data))
            return redirect("auction", caller.competition.slug, number)
    return page(request, "dreadball/auction/deadline.html", caller, form=form, filled=filled, round=round)
