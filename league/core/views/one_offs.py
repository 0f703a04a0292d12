"""The pages of a one-off. Its scoresheet, report and match have the ordinary ones."""

from typing import cast

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.core.accounts import links
from league.core.game.interface import GAMES, game_of
from league.core.journal.write import Caller
from league.core.models import Competition, Site, User
from league.core.one_offs import leaving, starting
from league.core.one_offs.forms import OneOffForm
from league.core.one_offs.part import Contest
from league.core.one_offs.reading import contest_of, one_offs_of, part_of, with_contests
from league.core.system import address
from league.core.web.access import (
    for_anyone,
    for_members,
    for_readers,
    for_signed_in,
    phone_of,
    request_key,
    user_of,
)
from league.core.web.pages import own_or
from league.core.web.responses import page, posted, refusals


@for_anyone
def new(request: HttpRequest, game: str) -> HttpResponse:
    if game not in GAMES or GAMES[game].one_offs is None:
        raise Http404
    if (user := user_of(request)) is None:
        return page(request, "core/one_offs/visitor.html", game=GAMES[game], site=Site.current())
    form = OneOffForm(posted(request), game=GAMES[game], user=user)
    if form.is_valid():
        with refusals(form):
            return to_the_table(
                starting.start(
                    user,
                    game=game,
                    sides=form.sides(),
                    request_key=request_key(request),
                    phone=phone_of(request),
                )
            )
    templates = [f"{GAMES[game].templates}/new_one_off.html", "core/one_offs/new.html"]
    return page(request, templates, game=GAMES[game], form=form)


def to_the_table(competition: Competition) -> HttpResponse:
    contest = contest_of(competition)
    return redirect(contest.scoresheet_url if contest.has_begun else competition)


@for_signed_in
def mine(request: HttpRequest) -> HttpResponse:
    return page(
        request,
        "core/one_offs/mine.html",
        one_offs=with_contests(list(one_offs_of(cast(User, request.user)))),
        games=GAMES.values(),
        most=starting.MOST_ONE_OFFS,
    )


def _contest(caller: Caller) -> Contest:
    if caller.competition.is_listed:
        raise Http404
    return contest_of(caller.competition)


@for_readers
def overview(request: HttpRequest, caller: Caller) -> HttpResponse:
    competition, contest, site = caller.competition, _contest(caller), address.site_url(request)
    claims = links.unexpired().filter(competition=competition).select_related("entrant")
    claim = claims.first() if caller.is_organiser else None
    return page(
        request,
        own_or("core/one_off.html", competition),
        caller,
        contest=contest,
        url=site + competition.get_absolute_url(),
        claim=claim,
        makes_accounts=claim and links.makes_accounts(competition),
        claim_url=claim and site + links.path_of(claim),
        **part_of(game_of(competition)).details(caller, contest),
    )


@for_members
def rematch(request: HttpRequest, caller: Caller) -> HttpResponse:
    _contest(caller)
    if request.method == "POST":
        with refusals(request):
            return to_the_table(starting.rematch(caller))
    return redirect(caller.competition)


@for_members
def delete(request: HttpRequest, caller: Caller) -> HttpResponse:
    contest = _contest(caller)
    if request.method == "POST":
        with refusals(request):
            leaving.delete_one_off(caller)
            messages.success(request, f"Deleted {contest} from your one-offs.")
            return redirect("one-offs")
    friend = caller.competition.memberships.exclude(user=cast(User, caller.user)).first()
    return page(request, "core/one_offs/delete.html", caller, contest=contest, friend=friend and friend.user)
