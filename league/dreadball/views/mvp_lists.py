"""Forms that ask a number of each MVP: a secret maximum, or his place in the auction."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from league.core import clock
from league.core.responses import announce, number_in, page, posted, refusals
from league.core.routes import for_organisers
from league.core.write import Caller
from league.dreadball.actions import bids, lots
from league.dreadball.market import MVP_DETAILS
from league.dreadball.models import Mvp
from league.season.models import Team
from league.season.routes import team_for_its_coach
from rules import words


class PerMvpForm(forms.Form):
    """One number for each MVP."""

    def __init__(self, data: Any, *, numbers: Mapping[Mvp, int | None], label: str) -> None:
        super().__init__(data)
        self.mvps = list(numbers)
        for mvp, number in numbers.items():
            self.fields[f"mvp{mvp.pk}"] = forms.IntegerField(
                label=f"{label} {mvp}", required=False, min_value=0, initial=number, show_hidden_initial=True
            )

    @property
    def rows(self) -> list[tuple[Mvp, forms.BoundField]]:
        return [(mvp, self[f"mvp{mvp.pk}"]) for mvp in self.mvps]

    def numbers(self, *, only_changed: bool = False) -> dict[Mvp, int]:
        return {
            mvp: self.cleaned_data[field.name] or 0
            for mvp, field in self.rows
            if not only_changed or field.name in self.changed_data
        }


@team_for_its_coach
def maximums(request: HttpRequest, caller: Caller, team: Team) -> HttpResponse:
    if request.method == "POST":
        clock.run_due(timezone.now())
    number, openings, market = bids.open_to_maximums(caller.competition, team)
    readable = team.secret_bids.filter(round_number=number, readable_by=caller.user)
    left = dict(readable.values_list("mvp", "maximum")) if caller.coaches(team) else {}
    # A lot that has closed since the page was loaded stays in the form, to be refused by name.
    sent = [mvp for mvp in caller.competition.mvps.all() if request.POST.get(f"mvp{mvp.pk}")]
    form = PerMvpForm(
        posted(request), numbers={mvp: left.get(mvp.pk) for mvp in [*openings, *sent]}, label="Maximum for"
    )
    if form.is_valid():
        with refusals(form):
            typed = form.numbers(only_changed=True)
            bids.leave_maximums(caller, team=team, round_number=number_in(request, "round"), maximums=typed)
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
        number=number,
        rows=[
            (mvp, field, openings.get(mvp), mvp.plays_for(team.roster.team_type_id))
            for mvp, field in form.rows
        ],
        means=market.means(team.pk) if market else None,
        meddled=caller.coaches(team) and bids.changed_by_another(team),
        is_coach=caller.coaches(team),
    )


@for_organisers
def on_offer(request: HttpRequest, caller: Caller) -> HttpResponse:
    mvps = caller.competition.mvps.filter(is_retired=False)
    offered = [mvp for mvp in mvps if mvp.is_on_offer]
    places = {mvp: offered.index(mvp) + 1 if mvp in offered else None for mvp in mvps}
    form = PerMvpForm(posted(request), numbers=places, label="Place of")
    if form.is_valid():
        with refusals(form):
            # Of two with one place, the one that was just moved there comes first.
            typed, moved = form.numbers(), form.numbers(only_changed=True)
            chosen = sorted(filter(typed.get, typed), key=lambda mvp: (typed[mvp], mvp not in moved))
            announce(request, lots.offer_mvps(caller, mvps=chosen))
            return redirect("auction-now", caller.competition.slug)
    return page(request, "dreadball/auction/on_offer.html", caller, form=form)
