from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.contrib.humanize.templatetags.humanize import ordinal
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.actions.armies import adjust_money, name_kingdom, why_not_fix
from campaigns.actions.permissions import may_take_steps
from campaigns.forms.adjust import AdjustForm
from campaigns.forms.kingdom import KingdomForm
from campaigns.journal.book import BOOKS
from campaigns.journal.musters import last_muster
from campaigns.models import Army
from campaigns.queries.army_state import read_army, settings_of
from campaigns.queries.campaign import Campaign
from campaigns.queries.paper import handicap_on_paper
from campaigns.queries.roll_call import roll_call
from campaigns.queries.tasks import tasks_of_army
from campaigns.queries.worth import worth_of
from campaigns.views.access import army_for_its_commander, army_for_organisers, army_for_readers
from league.core.game.agenda import Agenda
from league.core.game.tasks import Task, in_order
from league.core.journal.write import Caller
from league.core.models import Entrant
from league.core.web.menu import waiting_of
from league.core.web.responses import announce, page, posted, refusals
from league.core.web.stale import filled_from
from league.core.web.stale_parts import Part
from rules.grunt import aftermath, story


def printed(entrant: Entrant) -> dict[str, Any]:
    army = Army.objects.get(pk=entrant.pk)
    return {"army": army, "handicap": handicap_on_paper(army), **roll_call(read_army(army))}


@army_for_readers
def army(request: HttpRequest, caller: Caller, army: Army) -> HttpResponse:
    campaign, now, is_mine = Campaign(caller.competition), read_army(army), caller.may_act_for(army)
    is_running = campaign.winner is None
    return page(
        request,
        "campaigns/army.html",
        caller,
        army=army,
        now=now,
        parts=worth_of(army, now),
        **roll_call(now),
        archers=sum(unit.is_archer for unit in now.living),
        facts=_facts(army, campaign),
        battles=[
            (each, each.opponent_of(army), each.verdict(each.side_of(army)), each.worths[each.side_of(army)])
            for each in campaign.battles_of(army)[::-1]
        ],
        chart=campaign.chart([army]),
        campaign=campaign,
        conquest=campaign.conquests.get(army.pk),
        castles=[
            (each, each.opponent_of(army)) for each in campaign.battles_of(army)[::-1] if each.conquered
        ],
        is_mine=is_mine,
        is_running=is_running,
        may_fix=is_running
        and is_mine
        and not (army.battles or army.in_battle)
        and not why_not_fix(caller, army, last_muster(army)),
        may_take_steps=is_running and not army.is_out and may_take_steps(caller, army),
        tasks=_tasks(request, caller, army, campaign) if is_mine and is_running else [],
    )


def _tasks(request: HttpRequest, caller: Caller, army: Army, campaign: Campaign) -> Sequence[Task]:
    def work_out() -> Agenda:
        return Agenda(in_order(tasks_of_army(army, campaign, is_theirs=caller.coaches(army))))

    return waiting_of(request).agenda_in(caller.competition, work_out, of=army).tasks


def _facts(army: Army, campaign: Campaign) -> list[str]:
    """For its banner."""
    line = next(line for each, line in campaign.table if each == army)
    facts = [f"Of {army.kingdom}"] if army.kingdom else []
    facts.append(f"{ordinal(line.position)} of {len(campaign.armies)}")
    if conquest := campaign.conquests.get(army.pk):
        facts.append(f"conquered by {conquest.by}{', and out' * army.is_out}")
    return facts


@army_for_readers
def career(request: HttpRequest, caller: Caller, army: Army, unit: UUID) -> HttpResponse:
    if (found := read_army(army).units.get(unit)) is None:
        raise Http404
    battles = {each.uuid: each for each in Campaign(caller.competition).battles}
    told = story.career(BOOKS.read(army), unit)
    return page(
        request,
        "campaigns/unit.html",
        caller,
        army=army,
        unit=found,
        next_level=aftermath.levels(settings_of(army)).points_for(found.level + 1),
        career=[(battles.get(battle) if battle else None, lines) for battle, lines in reversed(told.items())],
    )


@army_for_its_commander
def kingdom(request: HttpRequest, caller: Caller, army: Army) -> HttpResponse:
    form = KingdomForm(posted(request), army=army)
    filled = filled_from(request, caller, form)
    if filled.is_fresh and form.is_valid():
        with refusals(form):
            announce(request, name_kingdom(caller, army=army, **form.cleaned_data))
            return redirect(army)
    return page(request, "campaigns/name_kingdom.html", caller, army=army, form=form, filled=filled)


@army_for_organisers
def adjust(request: HttpRequest, caller: Caller, army: Army) -> HttpResponse:
    form = AdjustForm(posted(request))
    filled = filled_from(request, caller, Part(f"The money of {army}", str(army.money)))
    if filled.is_fresh and form.is_valid():
        with refusals(form):
            announce(request, adjust_money(caller, army=army, **form.cleaned_data))
            return redirect(army)
    return page(request, "campaigns/adjust.html", caller, army=army, form=form, filled=filled)
