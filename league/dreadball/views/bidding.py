"""The auction's buttons, and its deadline."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from league.core import clock
from league.core.forms import MomentField
from league.core.responses import announce, back, number_in, page, posted, refusals, row_in
from league.core.routes import for_members, for_organisers
from league.core.write import Caller
from league.dreadball.actions import bids, deadlines, lots
from league.dreadball.models import Auction, Lot
from league.season.models import Round, Team
from rules.refusal import Refusal

WHOLE = "A bid is a whole number of mc."


def _chosen(request: HttpRequest, caller: Caller) -> tuple[Lot, Team]:
    teams = Team.objects.filter(competition=caller.competition)
    if not request.POST.get("team"):
        raise Refusal("Choose a team.")
    return row_in(request, "lot", caller.competition.lots.all()), row_in(request, "team", teams)


def _auction_url(caller: Caller) -> str:
    return reverse("auction-now", args=[caller.competition.slug])


def _try_again(request: HttpRequest, caller: Caller) -> HttpResponse:
    """Back with what was typed, and still following the current lot unless they had chosen one."""
    lot = request.POST.get("lot", "")[:20]
    typed = {"for": lot, "typed": request.POST.get("typed", "")[:20]}
    if "lot=" in request.POST.get("next", ""):
        typed["lot"] = lot
    slugs = {str(id): slug for id, slug in caller.competition.entrants.values_list("id", "slug")}
    typed["team"] = slugs.get(request.POST.get("team", ""), "")
    return redirect(f"{_auction_url(caller)}?{urlencode(typed)}")


@for_members
@require_POST
def bid(request: HttpRequest, caller: Caller) -> HttpResponse:
    clock.run_due(timezone.now())
    with refusals(request):
        lot, team = _chosen(request, caller)
        amount = number_in(request, "amount" if "amount" in request.POST else "typed", WHOLE)
        # The lot says who leads. A message would still say so after they were outbid.
        bids.place_bid(caller, lot=lot, team=team, amount=amount)
        return back(request, _auction_url(caller))
    return _try_again(request, caller)


@for_organisers
@require_POST
def call_lot(request: HttpRequest, caller: Caller) -> HttpResponse:
    clock.run_due(timezone.now())
    with refusals(request):
        if request.POST.get("do") == "close":
            done = lots.close_lot(caller, lot=row_in(request, "lot", caller.competition.lots.all()))
        else:
            (lot, team), amount = _chosen(request, caller), number_in(request, "typed", WHOLE)
            if request.POST.get("do") != "sell":
                announce(request, bids.place_bid(caller, lot=lot, team=team, amount=amount))
                return back(request, _auction_url(caller))
            done = lots.close_lot(caller, lot=lot, buyer=team, price=amount)
            lot.refresh_from_db()
            if (lot.buyer, lot.price) != (team, amount):
                messages.warning(request, " ".join(["Secret maximums changed that sale.", *lot.account]))
        announce(request, done)
        return redirect(_auction_url(caller))
    return _try_again(request, caller)


@for_organisers
@require_POST
def strike_out(request: HttpRequest, caller: Caller) -> HttpResponse:
    with refusals(request):
        lot = row_in(request, "lot", caller.competition.lots.all())
        announce(request, bids.strike_out_bid(caller, lot=lot, amount=number_in(request, "amount")))
    return back(request, _auction_url(caller))


@for_organisers
@require_POST
def reopen(request: HttpRequest, caller: Caller) -> HttpResponse:
    with refusals(request):
        announce(request, lots.reopen_lot(caller, lot=row_in(request, "lot", caller.competition.lots.all())))
    return back(request, _auction_url(caller))


@for_organisers
@require_POST
def settle(request: HttpRequest, caller: Caller, number: int) -> HttpResponse:
    with refusals(request):
        announce(request, lots.settle_auction(caller, round=_round(caller, number)))
    return back(request, caller.competition.url("auction", number))


class DeadlineForm(forms.Form):
    deadline = MomentField()


@for_organisers
def deadline(request: HttpRequest, caller: Caller, number: int) -> HttpResponse:
    round = _round(caller, number)
    form = DeadlineForm(posted(request), initial=vars(get_object_or_404(Auction, round=round)))
    form.fields[
        "deadline"
    ].help_text = f"In the league’s time zone, {caller.competition.time_zone}. Empty for none."
    if form.is_valid():
        with refusals(form):
            announce(request, deadlines.set_deadline(caller, round=round, **form.cleaned_data))
            return redirect("auction", caller.competition.slug, number)
    return page(request, "dreadball/auction/deadline.html", caller, form=form, round=round)


def _round(caller: Caller, number: int) -> Round:
    return get_object_or_404(caller.competition.rounds.exclude(published_place=None), number=number)
