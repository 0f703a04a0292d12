from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial

from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from league.core.journal.write import Caller
from league.core.models import Action
from league.core.web.access import View, for_members, for_organisers, for_readers
from league.core.web.params import FlagField, ListField, NumberField, ParamsForm, RowField
from league.core.web.responses import announce, back, page, refusals
from league.core.web.stale import Filled, filled_from
from league.core.web.stale_parts import Part
from league.season.actions import pairings, rounds, steps
from league.season.actions.dropped_work import FIXTURES_CHANGED
from league.season.actions.re_pairing import free_teams
from league.season.forms.rounds import MethodForm
from league.season.game import game_of
from league.season.models import Round, Team
from league.season.queries import plans
from league.season.queries.draft import Draft, Group, draft_of
from league.season.queries.lean_season import LeanSeason, season_with_round
from league.season.queries.recap import recap_of
from league.season.queries.season import Season
from league.season.queries.sections import in_sections
from league.season.views.checking import Question, checked
from league.season.views.closing import told_of_closing
from league.season.views.pages import pages_of
from league.season.views.publishing import draft_shown, require_as_shown
from rules import words
from rules.refusal import Refusal

# A draw does not record which teams it paired.
OF_A_DRAW = Q(verb__in=["choose_method", "pair_the_rest", "open_round"])
OF_THE_PAIRINGS = OF_A_DRAW | Q(verb__in=["pick_opponent", "pair_by_hand", "re_pair", FIXTURES_CHANGED])


@for_organisers
def next_round(request: HttpRequest, caller: Caller) -> HttpResponse:
    season = LeanSeason(caller.competition)
    if season.league.is_event and (season.round is None or request.method != "POST"):
        return redirect(season.league.url("event-round"))
    if plans.is_out_of_date(season):
        return redirect(caller.competition.url("plan"))
    filled = told_of_closing(request, caller, season)
    if request.method == "POST" and filled.is_fresh:
        form = ParamsForm(request.POST, number=NumberField(), anyway=FlagField())
        with refusals(request):
            number, anyway = form.require("number"), form.get("anyway")
            announce(request, rounds.open_round(caller, number=number, despite_unfinished=anyway))
            return redirect("round", caller.competition.slug, number)
    if season.round and season.round.is_pairing:
        return redirect(season.round)
    if season.play_offs or season.league.has_ended:
        return redirect(season.league)
    byes = [match.engaged[0] for match in season.unfinished_matches if match.is_walkover]
    return page(
        request,
        "season/next_round.html",
        caller,
        season=season,
        filled=filled,
        number=len(season.rounds) + 1,
        is_plan_done=season.is_plan_done,
        swiss_rounds=season.swiss_rounds,
        all_have_met=season.times_all_have_met,
        to_roll_for=sorted({*season.unfinished_teams, *byes}, key=str),
    )


@for_organisers
@require_POST
def roll_for_teams(request: HttpRequest, caller: Caller) -> HttpResponse:
    chosen = ParamsForm(request.POST, team=ListField()).get("team")
    teams = [team for id, team in Season(caller.competition).teams.items() if str(id) in chosen]
    with refusals(request):
        taken = sum(done.is_step for done in steps.roll_for_teams(caller, teams=teams))
        messages.success(request, f"The app took {words.count(taken, 'step')}. See the history.")
    return back(request, caller.competition.get_absolute_url())


@for_readers
def round(request: HttpRequest, caller: Caller, number: int) -> HttpResponse:
    season = season_with_round(caller.competition, number)
    if not 1 <= number <= len(season.all_rounds):
        raise Http404
    round = season.all_rounds[number - 1]
    if not round.is_pairing:
        matches = in_sections(season, round, season.noted(round))
        may_change = caller.is_organiser and round.status == Round.Status.PUBLISHED
        return page(
            request,
            "season/round.html",
            caller,
            round=round,
            matches=matches,
            recap=recap_of(season, round),
            resting=season.resting_in(round),
            has_cards=pages_of(season.league).cards is not None,
            links=game_of(season.league).rounds.links(round) if may_change else {},
            may_unpublish=may_change and not rounds.has_begun(matches),
            may_re_pair=may_change and not round.stage and len(free_teams(season, round)) > 1,
        )
    form = MethodForm(None, round=round, season=season)
    return _pairing_page(request, caller, season, form, _filled(request, caller, season, form))


def _filled(request: HttpRequest, caller: Caller, season: Season, form: MethodForm) -> Filled | None:
    if not caller.is_organiser:
        return None
    so_far = Part("The pairings so far", words.listed(season.matches_in(form.round)))
    return filled_from(request, caller, form, so_far)


def _pairing_page(
    request: HttpRequest, caller: Caller, season: Season, form: MethodForm, filled: Filled | None
) -> HttpResponse:
    round = form.round
    draft = draft_of(season, round)
    unplaced = [team for team in draft.loose if team not in draft.order]
    playing = set(draft.order) - set(draft.byes)
    return page(
        request,
        "season/pairing.html",
        caller,
        round=round,
        draft=draft,
        shown=draft_shown(request, caller, draft),
        turns=list(_turns(caller, season, round, draft)),
        to_choose_from=[*draft.order, *unplaced],
        unplaced=unplaced,
        early=[match for match in season.matches_in(round) if match.is_early],
        clashes=list(_clashes(season, round, draft)),
        form=form,
        filled=filled,
        absent=[team for id, team in season.teams.items() if id in round.absent],
        methods=Round.Method.choices,
        to_roll_for=[team for team in season.unfinished_teams if team in playing],
        lacking_details=[match for match in season.at_hand if match.awaits_details],
    )


def _turns(
    caller: Caller, season: Season, round: Round, draft: Draft
) -> Iterator[tuple[Group, list[tuple[Team, int]], datetime | None]]:
    """Each division that is picking, the choices if they are this person's to make, and the deadline."""
    for group in sorted(draft.groups, key=lambda group: not caller.coaches(group.picker)):
        if picker := group.picker:
            choices = group.choices if caller.may_act_for(picker) else []
            met = [(team, season.record.met(team.pk, picker.pk)) for team in choices]
            yield group, met, round.pick_deadline(picker)


@for_members
@require_POST
def pick(request: HttpRequest, caller: Caller, number: int) -> HttpResponse:
    round, teams = _round(caller, number), Team.objects.filter(competition=caller.competition)
    form = ParamsForm(request.POST, team=RowField(teams), opponent=RowField(teams))
    with refusals(request):
        announce(request, pairings.pick_opponent(caller, round=round, **form.require_all()))
    return redirect(round)


@for_organisers
@require_POST
def take_back_pick(request: HttpRequest, caller: Caller, number: int) -> HttpResponse:
    round = _round(caller, number)
    form = ParamsForm(request.POST, match=RowField(round.matches.all()))
    with refusals(request):
        change = partial(pairings.take_back_pick, match=form.require("match"))
        return checked(request, caller, change, Question("Take back the pairing", round.get_absolute_url()))
    return redirect(round)


@for_organisers
@require_POST
def pair_by_hand(request: HttpRequest, caller: Caller, number: int) -> HttpResponse:
    round, teams = _round(caller, number), Team.objects.filter(competition=caller.competition)
    form = ParamsForm(request.POST, home=RowField(teams), away=RowField(teams))
    with refusals(request):
        home, away = form.require("home"), form.require("away")
        change = partial(pairings.pair_by_hand, round=round, home=home, away=away)
        question = Question(f"Pair {home} with {away}", round.get_absolute_url())
        replaces = OF_A_DRAW | (OF_THE_PAIRINGS & Q(entrants__in=[home, away]))
        return checked(request, caller, change, question, replaces=replaces)
    return redirect(round)


@for_organisers
def choose_method(request: HttpRequest, caller: Caller, number: int) -> HttpResponse:
    round, season = _round(caller, number), Season(caller.competition)
    # A refused form is shown at this address, so a reload or a button on that page can come back to it.
    if request.method != "POST":
        return redirect(round)
    form = MethodForm(request.POST, round=round, season=season)
    # A round that is no longer a draft has no form to show, and the action says why.
    filled = _filled(request, caller, season, form) if round.is_pairing else None
    if (filled is None or filled.is_fresh) and form.is_valid():
        with refusals(form if round.is_pairing else request):
            method, is_across = form.cleaned_data["method"], form.cleaned_data.get("is_across", False)
            change = partial(
                pairings.choose_method, round=round, method=method, absent=form.absent(), is_across=is_across
            )
            return checked(
                request, caller, change, Question("Pair the round afresh", round.get_absolute_url())
            )
    return _pairing_page(request, caller, season, form, filled) if round.is_pairing else redirect(round)


def _clashes(season: Season, round: Round, draft: Draft) -> Iterator[str]:
    for group in draft.groups:
        if (
            group.odd
            and group.odd in draft.byes
            and group.odd.pk not in season.record.may_rest([team.pk for team in group.order])
        ):
            yield f"{group.odd} have had more byes than some of the others."
    for home, away in [*((match.home, match.away) for match in draft.picks), *draft.forced, *draft.crossed]:
        if away and round.is_across and home.division and home.division == away.division:
            yield f"{home} and {away} are both in {home.division}."
        if away and (met := season.record.met(home.pk, away.pk)):
            yield f"{home} and {away} have met {words.times(met)} before."
        if away and season.record.share_a_coach(home.pk, away.pk):
            yield f"{home} and {away} have the same coach."


def _button(act: Callable[..., list[Action]], *, stay: bool, removes: str = "") -> View:
    """`removes` is the button's label, if it takes pairings away."""

    @for_organisers
    @require_POST
    def pressed(request: HttpRequest, caller: Caller, number: int) -> HttpResponse:
        round = caller.competition.rounds.filter(number=number).first()
        then = (round if round and stay and not round.stage else caller.competition).get_absolute_url()
        with refusals(request):
            if round and removes:
                change, question = partial(act, round=round), Question(removes, round.get_absolute_url())
                replaces = OF_THE_PAIRINGS | Q(verb="set_dates")
                return checked(request, caller, change, question, then=then, replaces=replaces)
            if round:
                announce(request, act(caller, round=round))
            elif not caller.already_done():
                raise _cancelled(number)
        return redirect(then)

    return pressed


pair_the_rest = _button(pairings.pair_the_rest, stay=True)
unpublish = _button(rounds.unpublish_round, stay=True, removes="Take back the pairings")
cancel = _button(rounds.cancel_round, stay=False, removes="Cancel this round")


@for_organisers
@require_POST
def publish(request: HttpRequest, caller: Caller, number: int) -> HttpResponse:
    season = Season(caller.competition)
    round = next((each for each in season.all_rounds if each.number == number), None)
    with refusals(request):
        if round is None:
            raise _cancelled(number)
        if round.is_pairing:
            require_as_shown(draft_shown(request, caller, draft_of(season, round)))
        announce(request, rounds.publish_round(caller, round=round))
        return redirect(caller.competition)
    return redirect(round or caller.competition)


def _cancelled(number: int) -> Refusal:
    return Refusal(f"Round {number} is no longer there: it has been cancelled or taken back.")


def _round(caller: Caller, number: int) -> Round:
    return get_object_or_404(caller.competition.rounds, number=number)
