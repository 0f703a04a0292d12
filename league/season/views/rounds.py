from collections.abc import Callable, Iterator

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from league.core.models import Action
from league.core.responses import announce, back, number_in, page, refusals, row_in
from league.core.routes import View, for_members, for_organisers, for_readers
from league.core.write import Caller
from league.season import pairings, rounds, steps
from league.season.draft import Draft, draft_of
from league.season.models import Round, Team, game_of
from league.season.re_pairing import free_teams
from league.season.season import Season
from rules import words


@for_organisers
def next_round(request: HttpRequest, caller: Caller) -> HttpResponse:
    if request.method == "POST":
        with refusals(request):
            number, anyway = number_in(request, "number"), "anyway" in request.POST
            announce(request, rounds.open_round(caller, number=number, despite_unfinished=anyway))
            return redirect("round", caller.competition.slug, number)
    season = Season(caller.competition)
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
        number=len(season.rounds) + 1,
        is_plan_done=season.is_plan_done,
        swiss_rounds=season.swiss_rounds,
        all_have_met=season.times_all_have_met,
        to_roll_for=sorted({*season.unfinished_teams, *byes}, key=str),
    )


@for_organisers
@require_POST
def roll_for_teams(request: HttpRequest, caller: Caller) -> HttpResponse:
    chosen = request.POST.getlist("team")
    teams = [team for id, team in Season(caller.competition).teams.items() if str(id) in chosen]
    with refusals(request):
        taken = sum(done.is_step for done in steps.roll_for_teams(caller, teams=teams))
        messages.success(request, f"The app took {words.count(taken, 'step')}. See the history.")
    return back(request, caller.competition.get_absolute_url())


@for_readers
def round(request: HttpRequest, caller: Caller, number: int) -> HttpResponse:
    season = Season(caller.competition)
    if not 1 <= number <= len(season.all_rounds):
        raise Http404
    round = season.all_rounds[number - 1]
    if not round.is_pairing:
        matches = season.noted(round)
        may_change = caller.is_organiser and round.status == Round.Status.PUBLISHED
        return page(
            request,
            "season/round.html",
            caller,
            round=round,
            matches=matches,
            resting=season.resting_in(round),
            links=game_of(season.league).round_links(round) if may_change else {},
            may_unpublish=may_change and not rounds.has_begun(matches),
            may_re_pair=may_change and not round.stage and len(free_teams(season, round)) > 1,
        )
    draft = draft_of(season, round)
    return page(
        request,
        "season/pairing.html",
        caller,
        round=round,
        draft=draft,
        may_pick=draft.picker and caller.may_act_for(draft.picker),
        choices=[
            (team, season.record.met(team.pk, draft.picker.pk)) for team in draft.choices if draft.picker
        ],
        early=[match for match in season.matches_in(round) if match.is_early],
        clashes=list(_clashes(season, draft)),
        active=[team for team in season.teams.values() if not team.withdrawal],
        absent=[team for id, team in season.teams.items() if id in round.absent],
        methods=Round.Method.choices,
        to_roll_for=[team for team in season.unfinished_teams if team != draft.bye and team in draft.order],
        lacking_details=[match for match in season.matches if match.awaits_details],
    )


@for_members
@require_POST
def pick(request: HttpRequest, caller: Caller, number: int) -> HttpResponse:
    round, teams = _round(caller, number), Team.objects.filter(competition=caller.competition)
    with refusals(request):
        team, opponent = row_in(request, "team", teams), row_in(request, "opponent", teams)
        announce(request, pairings.pick_opponent(caller, round=round, team=team, opponent=opponent))
    return redirect(round)


@for_organisers
@require_POST
def take_back_pick(request: HttpRequest, caller: Caller, number: int) -> HttpResponse:
    round = _round(caller, number)
    with refusals(request):
        announce(
            request, pairings.take_back_pick(caller, match=row_in(request, "match", round.matches.all()))
        )
    return redirect(round)


@for_organisers
@require_POST
def pair_by_hand(request: HttpRequest, caller: Caller, number: int) -> HttpResponse:
    round, teams = _round(caller, number), Team.objects.filter(competition=caller.competition)
    with refusals(request):
        home, away = row_in(request, "home", teams), row_in(request, "away", teams)
        announce(request, pairings.pair_by_hand(caller, round=round, home=home, away=away))
    return redirect(round)


@for_organisers
@require_POST
def choose_method(request: HttpRequest, caller: Caller, number: int) -> HttpResponse:
    # A team that was founded after the page was loaded was not unticked.
    unticked = set(request.POST.getlist("listed")) - set(request.POST.getlist("came"))
    absent = [team for id, team in Season(caller.competition).teams.items() if str(id) in unticked]
    round = _round(caller, number)
    with refusals(request):
        announce(
            request,
            pairings.choose_method(caller, round=round, method=request.POST.get("method", ""), absent=absent),
        )
    return redirect(round)


def _clashes(season: Season, draft: Draft) -> Iterator[str]:
    if draft.bye and draft.bye.pk not in season.record.may_rest([team.pk for team in draft.order]):
        yield f"{draft.bye} have had more byes than some of the others."
    for home, away in [*((match.home, match.away) for match in draft.picks), *draft.forced]:
        if away and (met := season.record.met(home.pk, away.pk)):
            yield f"{home} and {away} have met {words.times(met)} before."
        if away and season.record.share_a_coach(home.pk, away.pk):
            yield f"{home} and {away} have the same coach."


def _button(act: Callable[..., list[Action]], *, stay: bool) -> View:
    @for_organisers
    @require_POST
    def pressed(request: HttpRequest, caller: Caller, number: int) -> HttpResponse:
        if round := caller.competition.rounds.filter(number=number).first():
            with refusals(request):
                announce(request, act(caller, round=round))
        return redirect(round if round and stay and not round.stage else caller.competition)

    return pressed


pair_the_rest = _button(pairings.pair_the_rest, stay=True)
publish = _button(rounds.publish_round, stay=False)
unpublish = _button(rounds.unpublish_round, stay=True)
cancel = _button(rounds.cancel_round, stay=False)


def _round(caller: Caller, number: int) -> Round:
    return get_object_or_404(caller.competition.rounds, number=number)
