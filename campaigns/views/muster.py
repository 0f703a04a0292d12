"""Founding an army, rolling it, and saying who its units are."""

from collections import Counter

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import army_for_its_commander, army_for_step_takers
from campaigns.actions import armies
from campaigns.describe_form import DescribeForm
from campaigns.models import Army
from campaigns.present import present, settings_of
from campaigns.stat_forms import StatsForm
from league.core.competition_forms import NewEntrantForm
from league.core.responses import announce, page, posted, refusals
from league.core.write import Caller
from rules import words
from rules.grunt import aftermath
from rules.grunt.muster import new_ranks
from rules.grunt.settings import GRUNT, LEADER


def found(request: HttpRequest, caller: Caller) -> HttpResponse:
    form = NewEntrantForm(posted(request), caller=caller, for_another="for-another" in request.GET)
    if form.is_valid():
        with refusals(form):
            done = armies.found_army(caller, **form.cleaned_data)
            announce(request, done)
            return redirect(Army.objects.get(actions=done[0]).url("muster"))
    return page(
        request,
        "core/found.html",
        caller,
        form=form,
        next_up="Next you roll its units, or type in the dice from the table.",
    )


@army_for_step_takers
def muster(request: HttpRequest, caller: Caller, army: Army) -> HttpResponse:
    if army.due != aftermath.MUSTER:
        return redirect(army)
    settings, by_app = settings_of(army), "by_app" in request.POST
    counts = Counter(new_ranks(settings))
    units = {
        LEADER if rank == LEADER else f"{rank} {n + 1}": rank
        for rank, count in counts.items()
        if rank != GRUNT
        for n in range(count)
    }
    form = StatsForm(None if by_app else posted(request), units=units, settings=settings)
    if by_app or form.is_valid():
        with refusals(request if by_app else form):
            announce(request, armies.muster_army(caller, army=army, faces=None if by_app else form.faces()))
            return redirect(army.url("describe") if caller.may_act_for(army) else army)
    return page(
        request,
        "campaigns/muster.html",
        caller,
        army=army,
        form=form,
        makeup=words.listed(words.count(count, rank) for rank, count in counts.items()),
        **armies.muster_dice(army).standing(caller),
    )


@army_for_its_commander
def describe(request: HttpRequest, caller: Caller, army: Army) -> HttpResponse:
    form = DescribeForm(posted(request), army=present(army), may_retrain=caller.is_organiser)
    if form.is_valid():
        with refusals(form):
            announce(request, armies.describe_units(caller, army=army, units=form.descriptions()))
            return redirect(request.path if "bulk" in request.POST else army)
    return page(request, "campaigns/describe.html", caller, army=army, form=form)
