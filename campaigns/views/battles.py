from collections.abc import Iterable

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.access import (
    battle_for_its_commanders,
    battle_for_readers,
    may_record,
    may_take_steps,
)
from campaigns.actions import battles
from campaigns.actions import handicap as handicaps
from campaigns.actions.log import field_of
from campaigns.book import BOOKS
from campaigns.campaign import Campaign
from campaigns.disputes import is_upheld, open_disputes
from campaigns.models import Army, Battle
from campaigns.overtaken import marches, overtaken
from campaigns.spoils import spoils_of
from league.core.competition_forms import explained
from league.core.history import history_of
from league.core.responses import announce, back, number_in, page, posted, refusals
from league.core.routes import for_members
from league.core.text import NOTE_LIMIT
from league.core.write import Caller
from rules import words
from rules.grunt.handicap import handicap as handicap_between
from rules.grunt.report import departures
from rules.grunt.settings import Settings
from rules.grunt.story import tell_kit
from rules.results import SIDES


@for_members
def challenge(request: HttpRequest, caller: Caller) -> HttpResponse:
    if caller.competition.has_ended:
        return redirect(caller.competition)
    campaign = Campaign(caller.competition)
    armies = {id: army for id, army in campaign.armies.items() if not army.is_out}
    mine = sorted(filter(caller.may_act_for, armies.values()), key=lambda army: not caller.coaches(army))
    asked = request.POST.get("home") or request.GET.get("home")
    home = next((army for army in mine if str(army.pk) == asked), mine[0] if mine else None)
    settings = Settings.of(caller.competition.settings)
    choices = [
        (
            rival.pk,
            explained(
                f"{rival}, worth {rival.worth}",
                _prospect(home, rival, settings)
                + " They have no Leader." * (rival.pk in campaign.leaderless),
            ),
        )
        for rival in armies.values()
        if home and rival != home
    ]
    form = forms.Form(posted(request))
    form.fields["away"] = forms.TypedChoiceField(
        label="Against", choices=choices, coerce=int, widget=forms.RadioSelect
    )
    if home and form.is_valid():
        with refusals(form):
            done = battles.challenge(
                caller, home=home, away=armies[form.cleaned_data["away"]], at_once="at_once" in request.POST
            )
            announce(request, done)
            return redirect(Battle.objects.filter(uuid=str(done[0].subject)).first() or caller.competition)
    return page(
        request,
        "campaigns/challenge.html",
        caller,
        form=form,
        home=home,
        mine=mine,
        has_rivals=bool(choices),
        leaderless=_leaderless(caller, campaign, [home] if home else []),
    )


def _leaderless(caller: Caller, campaign: Campaign, armies: Iterable[Army]) -> list[tuple[Army, bool]]:
    """Those of them with no Leader, and whether this person can see to that now."""
    return [
        (army, caller.may_act_for(army) and not army.in_battle)
        for army in armies
        if army.pk in campaign.leaderless
    ]


def _prospect(home: Army, rival: Army, settings: Settings) -> str:
    if reason := battles.why_not_fight(rival):
        return reason
    taken = handicap_between({"home": home.worth, "away": rival.worth}, settings=settings)
    if taken.side is None:
        return "No handicap."
    weaker = home if taken.side == "home" else rival
    return f"{weaker} would get {words.count(taken.grunts, 'Grunt')} for the gap of {taken.difference}."


@battle_for_readers
def battle(request: HttpRequest, caller: Caller, battle: Battle) -> HttpResponse:
    weaker, forces = battle.weaker, battle.forces
    has_log = bool(battle.log)
    done = list(history_of(caller.competition.actions.filter(subject=battle.uuid)))
    field, report = field_of(battle) if has_log and battle.is_over else None, battle.report
    hold_ups = [battles.why_not_set_up(caller, battle), *map(battles.why_not_fight, battle.armies.values())]
    disputes = (
        list(open_disputes(caller.competition).filter(action__subject=battle.uuid)) if battle.is_over else []
    )
    has_marched = battle.is_over or battle.status == Battle.Status.SET_UP
    books = {side: BOOKS.steps(army) for side, army in battle.armies.items() if has_marched}
    is_ruled = battle.is_over and is_upheld(done)
    may_change = battle.status == Battle.Status.SET_UP and not (has_log or report)
    return page(
        request,
        "campaigns/battle.html",
        caller,
        battle=battle,
        sides=[
            (army, battle.worths[side], tell_kit(forces[side].kit if forces else army.kit))
            for side, army in battle.armies.items()
        ],
        handicap=battle.handicap,
        weaker=weaker,
        archers=handicaps.archers_in(battle),
        has_log=has_log,
        **(_handicap_choices(caller, battle, weaker) if weaker and may_change else {}),
        departures=departures(report, field.report(), forces)
        if report and field and field.was_played
        else [],
        may_record=may_record(caller, battle),
        is_theirs_to_fight=battle.status == Battle.Status.SET_UP and may_record(caller, battle),
        may_accept=caller.may_act_for(battle.away),
        leaderless=_leaderless(caller, Campaign(caller.competition), battle.armies.values())
        if battle.status == Battle.Status.CHALLENGE
        else [],
        hold_ups=list(filter(None, hold_ups)),
        overtaken=overtaken(battle, books),
        spoils=[spoils_of(battle, side, books[side]) for side in SIDES] if battle.is_over else [],
        to_settle=[
            army
            for army in battle.armies.values()
            if battle.is_over and army.due and may_take_steps(caller, army)
        ],
        may_write=[army for army in battle.armies.values() if caller.may_act_for(army)],
        done=done,
        disputes=[(each, caller.coaches(each.entrant)) for each in disputes],
        is_ruled=is_ruled,
        to_confirm=battle.is_over
        and not (is_ruled or any(caller.coaches(each.entrant) for each in disputes))
        and any(caller.coaches(army) and not battle.agrees(army) for army in battle.armies.values()),
        reported=next((each for each in done if each.verb == battles.REPORT and each.is_live), None),
        may_reopen=battle.is_over
        and all(list(marches(book))[-1:] == [battle.uuid] for book in books.values()),
    )


def _handicap_choices(caller: Caller, battle: Battle, weaker: Army) -> dict[str, bool]:
    """While it can still change."""
    is_theirs = caller.coaches(weaker) or (caller.is_organiser and weaker.coach_id is None)
    return {
        "is_unsettled": not battle.territory,
        "must_settle": is_theirs and not battle.territory,
        "may_settle": handicaps.may_take_handicap(caller, battle, weaker),
        "may_allow_ranks": not battle.ranks_agreed and caller.may_act_for(battle.opponent_of(weaker)),
    }


@battle_for_its_commanders
@require_POST
def answer(request: HttpRequest, caller: Caller, battle: Battle) -> HttpResponse:
    with refusals(request):
        match request.POST.get("do"):
            case "accept":
                announce(request, battles.accept_challenge(caller, battle=battle))
            case "call-off":
                announce(request, battles.call_off(caller, battle=battle))
                return back(request, caller.competition.get_absolute_url())
            case "confirm":
                announce(
                    request, battles.confirm_report(caller, battle=battle, seen=number_in(request, "seen"))
                )
            case "reopen":
                announce(request, battles.reopen_report(caller, battle=battle))
                return redirect(battle.url("report"))
    return back(request, battle.get_absolute_url())


@battle_for_its_commanders
def note(request: HttpRequest, caller: Caller, battle: Battle) -> HttpResponse:
    mine = sorted(
        filter(caller.may_act_for, battle.armies.values()),
        key=lambda army: army.slug != request.GET.get("of"),
    )
    army = mine[0]
    form = forms.Form(posted(request), initial={"note": getattr(battle, f"{battle.side_of(army)}_note")})
    form.fields["note"] = forms.CharField(
        label=f"As {army} tell it", required=False, max_length=NOTE_LIMIT, widget=forms.Textarea
    )
    if form.is_valid():
        with refusals(form):
            announce(
                request, battles.write_note(caller, battle=battle, army=army, note=form.cleaned_data["note"])
            )
            return redirect(battle)
    return page(request, "campaigns/note.html", caller, battle=battle, form=form)
