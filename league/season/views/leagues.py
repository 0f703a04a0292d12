from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from league.core import actions
from league.core.games import GAMES
from league.core.history import history_of
from league.core.models import Link
from league.core.routes import (
    announce,
    for_organisers,
    for_readers,
    for_signed_in,
    page,
    posted,
    refusals,
    request_key,
    user_of,
)
from league.core.write import Caller
from league.season.forms import LeagueSettingsForm, NewLeagueForm
from league.season.game import LeagueGame
from league.season.models import Match, Round, game_of
from league.season.results import KICK_OFF
from league.season.season import Season
from league.season.tasks import tasks


@for_signed_in
def new_league(request: HttpRequest, game: str) -> HttpResponse:
    plays, user = GAMES.get(game), user_of(request)
    if not isinstance(plays, LeagueGame):
        raise Http404
    if not user or not user.can_create_leagues:
        raise PermissionDenied("The site admin decides who may create leagues. Ask them.")
    form = NewLeagueForm(posted(request), game=plays)
    if form.is_valid():
        with refusals(form):
            league = actions.create_competition(
                user,
                game=game,
                name=form.cleaned_data["name"],
                is_public=form.cleaned_data["is_public"],
                time_zone=form.cleaned_data["time_zone"],
                settings={"table_order": form.cleaned_data["table_order"]},
                request_key=request_key(request),
            )
            if not league.links.exists():
                actions.issue_link(Caller(user, league), purpose=Link.Purpose.INVITATION)
            return redirect("organise", league.slug)
    return page(request, "season/new_league.html", form=form, game=plays)


@for_readers
def league(request: HttpRequest, caller: Caller) -> HttpResponse:
    league = caller.competition
    season = Season(league)
    round, order = season.round, league.settings["table_order"]
    return page(
        request,
        "season/league.html",
        caller,
        tasks=tasks(caller, season),
        table=season.table,
        order=game_of(league).tell_order(order),
        leading_measure=order.split(",")[0],
        round=round,
        matches=season.noted(round) if round else [],
        friendlies=[match for match in season.matches if match.is_friendly and not match.has_kicked_off],
        draft=season.draft(round) if round and round.is_pairing else None,
        latest=history_of(league.actions.filter(is_live=True).exclude(verb=KICK_OFF))[:5],
    )


@for_readers
def fixtures(request: HttpRequest, caller: Caller) -> HttpResponse:
    season = Season(caller.competition)
    friendlies = [match for match in season.matches if match.is_friendly]
    rounds: list[tuple[Round | None, list[Match], list[Match]]] = [
        (
            round,
            season.matches_in(round),
            [match for match in friendlies if max(1, match.round_number) == round.number],
        )
        for round in reversed(season.rounds)
    ] or [(None, [], friendlies)]
    # About sixty matches to a page, however big the league.
    pages = Paginator(rounds, max(1, 120 // max(2, len(season.teams))))
    return page(request, "season/fixtures.html", caller, rounds=pages.get_page(request.GET.get("page")))


@for_readers
def history(request: HttpRequest, caller: Caller) -> HttpResponse:
    league, slug = caller.competition, request.GET.get("team", "")
    team = get_object_or_404(league.entrants, slug=slug.replace("\0", "")) if slug else None
    done = Paginator(history_of((team or league).actions.all()), 50).get_page(request.GET.get("page"))
    teams = league.entrants.filter(is_disbanded=False)
    return page(request, "season/history.html", caller, done=done, team=team, teams=teams)


@for_organisers
def settings(request: HttpRequest, caller: Caller) -> HttpResponse:
    league = caller.competition
    form = LeagueSettingsForm(posted(request), game=game_of(league), initial=vars(league) | league.settings)
    if form.is_valid():
        with refusals(form):
            chosen = dict(form.cleaned_data)
            order = {"table_order": chosen.pop("table_order")}
            announce(request, actions.edit_competition(caller, **chosen))
            announce(request, actions.change_rules(Caller(caller.user, league), settings=order))
            return redirect(league)
    return page(request, "season/settings.html", caller, form=form)
