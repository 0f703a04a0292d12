from collections.abc import Iterable

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.actions import battle_reports, battles
from campaigns.actions import handicap as handicaps
from campaigns.actions.permissions import may_record, may_take_steps
from campaigns.corrections.changed_since import changed_since, marches
from campaigns.forms.challenge import ChallengeForm
from campaigns.forms.notes import NoteForm
from campaigns.journal.book import BOOKS
from campaigns.journal.spoils import Book, spoils_of
from campaigns.models import Army, Battle
from campaigns.queries.battle_stories import story_of
from campaigns.queries.campaign import Campaign
from campaigns.queries.disputes import REPORT, Disputes
from campaigns.queries.logs import departures_from, field_of
from campaigns.queries.readiness import why_not_fight
from campaigns.views.access import battle_for_its_commanders, battle_for_readers
from league.core.journal.history import history_of
from league.core.journal.write import Caller
from league.core.models import Action
from league.core.web.access import for_members
from league.core.web.params import (
    DoForm,
    NumberField,
    ParamsForm,
    PickField,
)
from league.core.web.responses import announce, back, page, posted, refusals
from league.core.web.stale import filled_from
from rules import words
from rules.grunt.battle_events import passages
from rules.grunt.entries import Described, Fought
from rules.grunt.settings import GRUNT
from rules.grunt.story import tell_kit
from rules.match_story import MatchStory
from rules.results import SIDES


@for_members
def challenge(request: HttpRequest, caller: Caller) -> HttpResponse:
    if caller.competition.has_ended:
        return redirect(caller.competition)
    campaign = Campaign(caller.competition)
    if not (campaign.takes_challenges or caller.already_done()):
        return page(request, "campaigns/challenge.html", caller, refusal=battles.BY_TURNS)
    form = ChallengeForm(posted(request), asked=request.GET, caller=caller, campaign=campaign)
    if form.is_valid():
        with refusals(form):
            done = battles.challenge(caller, **form.arguments())
            announce(request, done)
            return redirect(Battle.objects.filter(uuid=str(done[0].subject)).first() or caller.competition)
    return page(
        request,
        "campaigns/challenge.html",
        caller,
        form=form,
        home=form.home,
        mine=form.mine,
        has_rivals=bool(form.rivals),
        leaderless=_leaderless(caller, campaign, [form.home] if form.home else []),
    )


def _leaderless(caller: Caller, campaign: Campaign, armies: Iterable[Army]) -> list[tuple[Army, bool]]:
    """Those of them with no Leader, and whether this person can see to that now."""
    return [
        (army, caller.may_act_for(army) and not army.in_battle)
        for army in armies
        if army.pk in campaign.leaderless
    ]


@battle_for_readers
def battle(request: HttpRequest, caller: Caller, battle: Battle) -> HttpResponse:
    weaker, forces = battle.weaker, battle.forces
    has_log = bool(battle.log)
    about = Q(subject=battle.uuid)
    if battle.turn:
        about |= Q(subject=battle.turn.uuid, pk__in=battle.home.actions.all())
    done = list(history_of(caller.competition.actions.filter(about)))
    waiting_for = [
        battles.why_not_set_up(caller, battle),
        *map(why_not_fight, battle.armies.values()),
    ]
    standing = Disputes(caller.competition.pk) if battle.is_over else None
    disputes = standing.open(battle.uuid) if standing else []
    has_marched = battle.is_over or battle.is_set_up
    books = {side: BOOKS.steps(army) for side, army in battle.armies.items() if has_marched}
    is_ruled = bool(standing and standing.is_upheld(battle.uuid))
    may_reopen = battle.is_over and all(list(marches(book))[-1:] == [battle.uuid] for book in books.values())
    may_change = battle.is_set_up and not (has_log or battle.kept_report)
    field = field_of(battle) if has_log and battle.is_over else None
    return page(
        request,
        "campaigns/battle.html",
        caller,
        battle=battle,
        standing=_standing(battle, is_disputed=bool(disputes), is_ruled=is_ruled),
        sides=[
            (army, battle.worths[side], tell_kit(forces[side].kit if forces else army.kit))
            for side, army in battle.armies.items()
        ],
        handicap=battle.handicap,
        weaker=weaker,
        archers=handicaps.archers_in(battle),
        has_log=has_log,
        **(_handicap_choices(caller, battle, weaker) if weaker and may_change else {}),
        departures=departures_from(battle, field) if field else [],
        may_record=may_record(caller, battle),
        is_theirs_to_fight=battle.is_set_up and may_record(caller, battle),
        may_accept=caller.may_act_for(battle.away),
        to_ready=[army for army in battle.armies.values() if army.due and caller.may_act_for(army)],
        spenders=[
            army for army in battle.armies.values() if army.money >= max(1, battle.settings.prices[GRUNT])
        ],
        leaderless=_leaderless(caller, Campaign(caller.competition), battle.armies.values())
        if battle.is_waiting
        else [],
        waiting_for=list(filter(None, waiting_for)),
        story=MatchStory(battle.headline, story_of(battle), passages(field, battle.report) if field else ()),
        changed_since=changed_since(battle, books),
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
        reported=next((each for each in done if each.verb == REPORT and each.is_live), None),
        has_changed=standing
        and any(
            caller.coaches(army) and standing.has_changed_for(army, battle.uuid)
            for army in battle.armies.values()
        ),
        may_reopen=may_reopen,
        aftermath=_aftermath(battle, books.values()) if may_reopen and may_record(caller, battle) else [],
    )


def _standing(battle: Battle, *, is_disputed: bool, is_ruled: bool) -> list[str]:
    """For over its result: when it is, how far it has got, and any doubt about its report."""
    if battle.is_over and (report := battle.report):
        is_settled = is_ruled or (battle.home_agrees and battle.away_agrees)
        doubt = "Disputed" if is_disputed else "" if is_settled else "Not yet confirmed"
        state = [f"Over in {words.count(report.turns, 'turn')}", doubt]
    elif battle.is_waiting:
        state = ["Not fought yet" if battle.turn else "A challenge"]
    else:
        state = ["Report withdrawn" if battle.is_withdrawn else "Under way"]
    return list(filter(None, [f"Campaign turn {battle.turn.number}" if battle.turn else "", *state]))


def _aftermath(battle: Battle, books: Iterable[Book]) -> Iterable[Action]:
    """The steps that reopening would take back."""
    later: list[int] = []
    for book in books:
        marched = marches(book)[battle.uuid]
        later += [
            step.id
            for step in book
            if step.place > marched and not isinstance(step.entries[-1], Fought | Described)
        ]
    return history_of(Action.objects.filter(pk__in=later, is_step=True)).order_by("place")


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
    form = DoForm(request.POST, seen=NumberField())
    with refusals(request):
        match form.get("do"):
            case "accept":
                announce(request, battles.accept_challenge(caller, battle=battle))
            case "call-off":
                announce(request, battles.call_off(caller, battle=battle))
                return back(request, caller.competition.get_absolute_url())
            case "confirm":
                announce(
                    request, battle_reports.confirm_report(caller, battle=battle, seen=form.require("seen"))
                )
            case "reopen":
                announce(request, battle_reports.reopen_report(caller, battle=battle))
                return redirect(battle.url("report"))
    return back(request, battle.get_absolute_url())


@battle_for_its_commanders
def note(request: HttpRequest, caller: Caller, battle: Battle) -> HttpResponse:
    mine = [army for army in battle.armies.values() if caller.may_act_for(army)]
    army = ParamsForm(request.GET, of=PickField({each.slug: each for each in mine})).get("of", mine[0])
    form = NoteForm(posted(request), battle=battle, army=army)
    filled = filled_from(request, caller, form)
    if filled.is_fresh and form.is_valid():
        with refusals(form):
            announce(
                request,
                battle_reports.write_note(caller, battle=battle, army=army, note=form.cleaned_data["note"]),
            )
            return redirect(battle)
    return page(request, "campaigns/note.html", caller, battle=battle, form=form, filled=filled)
