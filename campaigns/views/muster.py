"""Founding an army, rolling it, and saying who its units are."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.actions import armies
from campaigns.forms.kingdom import NewArmyForm
from campaigns.forms.stats import StatsForm
from campaigns.forms.units import DescribeForm
from campaigns.journal.musters import PastMuster, dice_of_its_day, last_muster
from campaigns.models import Army
from campaigns.queries.army_state import read_army, settings_of
from campaigns.views.access import army_for_its_commander, army_for_step_takers
from league.core.journal.write import Caller
from league.core.kept.offers import Offer
from league.core.web.responses import announce, page, posted, refusals
from league.core.web.stale import filled_from
from league.core.web.stale_parts import Part
from league.core.web.suggesting import has_suggested
from rules import words
from rules.grunt import aftermath
from rules.grunt.muster import new_ranks
from rules.grunt.settings import GRUNT, LEADER
from rules.grunt.units import is_unnamed


def found(request: HttpRequest, caller: Caller) -> HttpResponse:
    form = NewArmyForm(posted(request), caller=caller, for_another="for-another" in request.GET)
    offer = Offer(request, caller)
    form.initial = {**form.initial, **offer.initial}
    if form.is_valid():
        with refusals(form):
            done = offer.around(partial(armies.found_army, **form.cleaned_data))(caller)
            announce(request, done)
            return redirect(Army.objects.get(actions=done[0]).url("muster"))
    return page(
        request,
        "core/found.html",
        caller,
        form=form,
        offer=offer,
        next_up="Next you roll its units, or type in the dice from the table.",
    )


@army_for_step_takers
def muster(request: HttpRequest, caller: Caller, army: Army) -> HttpResponse:
    past = last_muster(army)
    if army.due != aftermath.MUSTER:
        return _fix(request, caller, army, past)
    settings, by_app = settings_of(army), "by_app" in request.POST
    ranks = new_ranks(settings)
    units = [
        (LEADER if rank == LEADER else f"{rank} {n + 1}", rank)
        for rank, count in Counter(ranks).items()
        if rank != GRUNT
        for n in range(count)
    ]
    form = StatsForm(None if by_app else posted(request), units=units, dice=settings.dice)
    if past and past.ranks == ranks and not past.entry.by_app:
        form.fill(past.entry.units)
    filled = filled_from(request, caller, _makeup(ranks, settings.dice), *form.parts)
    if filled.is_fresh and (by_app or form.is_valid()):
        with refusals(request if by_app else form):
            announce(request, armies.muster_army(caller, army=army, faces=None if by_app else form.faces()))
            return redirect(army.url("describe") if caller.may_act_for(army) else army)
    return page(
        request,
        "campaigns/muster.html",
        caller,
        army=army,
        form=form,
        filled=filled,
        makeup=words.listed(words.count(count, rank) for rank, count in Counter(ranks).items()),
        **armies.muster_dice(army).standing(caller),
    )


def _fix(request: HttpRequest, caller: Caller, army: Army, past: PastMuster | None) -> HttpResponse:
    """The same grid, once the army is mustered. Someone who was still typing it comes here too."""
    if caller.already_done():
        return redirect(army)
    reason = (
        "This army is mustered already."
        if "by_app" in request.POST
        else armies.why_not_fix(caller, army, past)
    )
    if reason or past is None:
        if request.method == "POST":
            messages.error(request, f"Nothing was saved. {reason}")
        return redirect(army)
    now, dice = read_army(army), dice_of_its_day(army, past.entry)
    units = [(now.units[unit.id].name, unit.rank) for unit in past.entry.units if not unit.is_grunt]
    form = StatsForm(posted(request), units=units, dice=dice)
    form.fill(past.entry.units)
    filled = filled_from(request, caller, _makeup(past.ranks, dice), *form.parts)
    if filled.is_fresh and form.is_valid():
        with refusals(form):
            announce(request, armies.fix_muster(caller, army=army, faces=form.faces()))
            return redirect(army)
    return page(
        request,
        "campaigns/muster.html",
        caller,
        army=army,
        form=form,
        filled=filled,
        is_a_fix=True,
        may_type=True,
    )


def _makeup(ranks: Sequence[str], dice: Mapping[str, Sequence[int]]) -> Part:
    told = (
        words.count(count, rank) + (f" (d{', d'.join(map(str, dice[rank]))})" if rank in dice else "")
        for rank, count in Counter(ranks).items()
    )
    return Part("A new army", words.listed(told))


@army_for_its_commander
def describe(request: HttpRequest, caller: Caller, army: Army) -> HttpResponse:
    form = DescribeForm(posted(request), army=read_army(army), may_retrain=caller.is_organiser)
    filled = filled_from(request, caller, form)
    unnamed = {f"name-{each.id}": [each.name] if is_unnamed(each) else [] for each in form.ranked}
    if not has_suggested(form, "grunt", unnamed) and filled.is_fresh and form.is_valid():
        with refusals(form):
            announce(request, armies.describe_units(caller, army=army, units=form.descriptions()))
            # `saved` tells the device to forget its draft, though the page is the same.
            return redirect(f"{request.path}?saved" if "bulk" in request.POST else army)
    return page(request, "campaigns/describe.html", caller, army=army, form=form, filled=filled)
