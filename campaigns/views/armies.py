from typing import Any
from uuid import UUID

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import army_for_organisers, army_for_readers, may_take_steps
from campaigns.actions.armies import adjust_money
from campaigns.book import BOOKS
from campaigns.campaign import Campaign
from campaigns.models import Army
from campaigns.present import present, settings_of
from campaigns.tasks import tasks_of_army
from league.core.games import in_order
from league.core.responses import announce, page, posted, refusals
from league.core.text import NOTE_LIMIT
from league.core.write import Caller
from rules import words
from rules.grunt import aftermath, story
from rules.grunt import army as rules
from rules.grunt.settings import GRUNT, RANKS


def _grunts(now: rules.Army) -> list[tuple[rules.Unit, int]]:
    """One of each kind, and how many there are."""
    kinds: dict[tuple[int, ...], list[rules.Unit]] = {}
    for unit in now.living:
        if unit.is_grunt:
            kind = unit.is_archer, unit.attack, unit.defense, unit.hit_points, unit.movement
            kinds.setdefault(kind, []).append(unit)
    return [(alike[0], len(alike)) for _, alike in sorted(kinds.items())]


def worth_of(row: Army, now: rules.Army) -> list[tuple[str, int]]:
    """The parts of its worth."""
    counts_grunts, parts = settings_of(row).grunts_count, []
    for rank in RANKS:
        units = [unit for unit in now.living if unit.rank == rank]
        if rank == GRUNT and not counts_grunts:
            parts.append((f"{words.count(len(units), rank)}, not counted", 0))
        else:
            parts.append((words.count(len(units), rank), sum(unit.worth for unit in units)))
    return [*parts, (words.count(now.battles, "battle"), now.renown)]


def _roll_call(now: rules.Army) -> dict[str, Any]:
    """For its page and its printed sheet."""
    return {
        "ranked": [unit for unit in now.living if not unit.is_grunt],
        "grunts": [(grunt, count, count * grunt.worth) for grunt, count in _grunts(now)],
        "kit": story.tell_kit(now.kit),
    }


def sheet(army: Army) -> dict[str, Any]:
    return {"army": army, **_roll_call(present(army))}


@army_for_readers
def army(request: HttpRequest, caller: Caller, army: Army) -> HttpResponse:
    campaign, now, is_mine = Campaign(caller.competition), present(army), caller.may_act_for(army)
    is_running = campaign.winner is None
    return page(
        request,
        "campaigns/army.html",
        caller,
        army=army,
        now=now,
        parts=worth_of(army, now),
        **_roll_call(now),
        archers=sum(unit.is_archer for unit in now.living),
        line=next(line for each, line in campaign.table if each == army),
        army_count=len(campaign.armies),
        battles=[
            (each, each.opponent_of(army), each.verdict(each.side_of(army)), each.worths[each.side_of(army)])
            for each in campaign.battles_of(army)[::-1]
        ],
        chart=campaign.chart([army]),
        is_mine=is_mine,
        is_running=is_running,
        may_take_steps=is_running and not army.is_out and may_take_steps(caller, army),
        tasks=in_order(tasks_of_army(army, campaign, is_theirs=caller.coaches(army)))
        if is_mine and is_running
        else [],
    )


@army_for_readers
def career(request: HttpRequest, caller: Caller, army: Army, unit: UUID) -> HttpResponse:
    if (him := present(army).units.get(unit)) is None:
        raise Http404
    battles = {each.uuid: each for each in Campaign(caller.competition).battles}
    told = story.career(BOOKS.read(army), unit)
    return page(
        request,
        "campaigns/unit.html",
        caller,
        army=army,
        unit=him,
        next_level=aftermath.levels(settings_of(army)).points_for(him.level + 1),
        career=[(battles.get(battle) if battle else None, lines) for battle, lines in reversed(told.items())],
    )


class AdjustForm(forms.Form):
    change = forms.IntegerField(label="Change in money", help_text="Such as 5 or -5.")
    reason = forms.CharField(max_length=NOTE_LIMIT, help_text="Everyone sees it, in the history.")


@army_for_organisers
def adjust(request: HttpRequest, caller: Caller, army: Army) -> HttpResponse:
    form = AdjustForm(posted(request))
    if form.is_valid():
        with refusals(form):
            announce(request, adjust_money(caller, army=army, **form.cleaned_data))
            return redirect(army)
    return page(request, "campaigns/adjust.html", caller, army=army, form=form)
