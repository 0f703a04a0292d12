"""Pages that ask a number of each MVP: a sealed bid, or a place in the auction."""

from django.contrib import messages
from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.core.journal.write import Caller
from league.core.system import steady
from league.core.web.access import for_organisers
from league.core.web.params import NumberField, ParamsForm
from league.core.web.responses import announce, page, posted, refusals
from league.core.web.stale import filled_from
from league.core.web.stale_parts import Part
from league.dreadball.actions import bids, deadlines, offers
from league.dreadball.forms.auction import PerMvpForm
from league.dreadball.queries.market import MVP_DETAILS
from league.season.models import Team
from league.season.views.access import team_for_its_coach
from rules import words


@team_for_its_coach
def maximums(request: HttpRequest, caller: Caller, team: Team) -> HttpResponse:
    if request.method == "POST":
        deadlines.run_due(steady.now(), league=caller.competition)
    number, openings, market = bids.open_to_maximums(caller.competition, team)
    readable = team.secret_bids.filter(round_number=number, readable_by=caller.user)
    left = dict(readable.values_list("mvp", "maximum")) if caller.coaches(team) else {}
    # A lot that has closed since the page was loaded stays in the form, to be refused by name.
    sent = PerMvpForm.typed_for(request.POST, caller.competition.mvps.all())
    form = PerMvpForm(
        posted(request), numbers={mvp: left.get(mvp.pk) for mvp in [*openings, *sent]}, label="Sealed bid for"
    )
    filled = filled_from(request, caller, Part("The round", str(number)), form)
    if filled.is_fresh and form.is_valid():
        with refusals(form):
            typed = form.numbers(only_changed=True)
            shown = ParamsForm(request.POST, round=NumberField()).require("round")
            bids.leave_maximums(caller, team=team, round_number=shown, maximums=typed)
            told = words.listed(
                f"{mvp} {f'up to {mc}mc' if mc else 'withdrawn'}" for mvp, mc in typed.items()
            )
            messages.success(request, f"Saved in secret: {told or 'no change'}.")
            return redirect("auction-now", caller.competition.slug)
    prefetch_related_objects(form.mvps, *MVP_DETAILS)
    return page(
        request,
        "dreadball/auction/maximums.html",
        caller,
        team=team,
        form=form,
        filled=filled,
        number=number,
        rows=[
            (mvp, field, openings.get(mvp), mvp.plays_for(team.roster.team_type_id))
            for mvp, field in form.rows
        ],
        means=market.means(team.pk) if market else None,
        meddled=caller.coaches(team) and bids.changed_by_another(team.pk),
        is_coach=caller.coaches(team),
    )


@for_organisers
def on_offer(request: HttpRequest, caller: Caller) -> HttpResponse:
    mvps = caller.competition.mvps.filter(is_retired=False)
    offered = [mvp for mvp in mvps if mvp.is_on_offer]
    places = {mvp: offered.index(mvp) + 1 if mvp in offered else None for mvp in mvps}
    form = PerMvpForm(posted(request), numbers=places, label="Place of")
    boxes = [field for mvp, field in sorted(form.rows, key=lambda row: row[0].pk)]
    filled = filled_from(request, caller, Part("The order of sale", words.listed(offered), boxes))
    if filled.is_fresh and form.is_valid():
        with refusals(form):
            # Of two with one place, the one that was just moved there comes first.
            typed, moved = form.numbers(), form.numbers(only_changed=True)
            chosen = sorted(filter(typed.get, typed), key=lambda mvp: (typed[mvp], mvp not in moved))
            announce(request, offers.offer_mvps(caller, mvps=chosen))
            return redirect("auction-now", caller.competition.slug)
    return page(request, "dreadball/auction/on_offer.html", caller, form=form, filled=filled)
