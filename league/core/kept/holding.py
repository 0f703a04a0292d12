"""Holds a visitor's team in a cookie, and keeps it when they sign in, by whichever way that is."""

from collections.abc import Callable
from urllib.parse import parse_qsl

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from league.core.kept.building import Building, builders
from league.core.kept.keeping import keep
from league.core.models import KeptTeam
from league.core.web.access import user_of
from league.core.web.responses import refusals

COOKIE, DAYS_HELD = "team_to_keep", 7
Respond = Callable[[HttpRequest], HttpResponse]


def hold(request: HttpRequest, response: HttpResponse, team: KeptTeam) -> None:
    response.set_cookie(
        COOKIE,
        _cookie_for(team),
        max_age=DAYS_HELD * 24 * 60 * 60,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )


def holds(request: HttpRequest, team: KeptTeam) -> bool:
    return request.COOKIES.get(COOKIE) == _cookie_for(team)


def _cookie_for(team: KeptTeam) -> str:
    return f"{team.game}?{team.query}"


def keep_what_is_held(get_response: Respond) -> Respond:
    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if COOKIE in request.COOKIES and (user := user_of(request)):
            response.delete_cookie(COOKIE, samesite="Lax")
            if team := _team_in(request.COOKIES[COOKIE]):
                with refusals(request):
                    messages.success(request, f"{keep(user, team)} are kept in My teams.")
        return response

    return respond


def _team_in(cookie: str) -> KeptTeam | None:
    """It is checked as an address is, since anyone can write one."""
    game, _, query = cookie.partition("?")
    if game not in builders():
        return None
    building = Building(game, dict(parse_qsl(query)))
    building.require_name()
    return None if building.mistakes else building.team
