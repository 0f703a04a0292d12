"""Holds each of a visitor's teams in a cookie, and keeps them when they sign in, by whichever way that is."""

import re
from hashlib import sha256
from urllib.parse import parse_qsl

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from league.core.kept.building import Building, builders
from league.core.kept.keeping import keep
from league.core.models import KeptTeam
from league.core.web.access import user_of
from league.core.web.middleware import Respond
from league.core.web.responses import refusals
from rules import words
from rules.refusal import Refusal

NAME, DAYS_HELD = re.compile(r"team_to_keep_[0-9a-f]{8}"), 7
# nginx refuses every request whose cookies come to 8 KB.
MOST_BYTES = 6000


def hold(request: HttpRequest, response: HttpResponse, team: KeptTeam) -> None:
    """It takes the place of an earlier version of itself, and of no other team."""
    others = {name: value for name, value in _held(request).items() if name != _name_for(team)}
    if sum(map(len, [*others, *others.values(), _cookie_for(team)])) > MOST_BYTES:
        names = words.listed(filter(None, map(_team_in, others.values())))
        raise Refusal(
            f"This browser holds {names} already, and has no room for {team}. "
            "Sign in to keep those, or bookmark this team’s link for later."
        )
    response.set_cookie(
        _name_for(team),
        _cookie_for(team),
        max_age=DAYS_HELD * 24 * 60 * 60,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )


def holds(request: HttpRequest, team: KeptTeam) -> bool:
    return request.COOKIES.get(_name_for(team)) == _cookie_for(team)


def _held(request: HttpRequest) -> dict[str, str]:
    return {name: value for name, value in request.COOKIES.items() if NAME.fullmatch(name)}


def _name_for(team: KeptTeam) -> str:
    return f"team_to_keep_{sha256(f'{team.game} {team.name}'.encode()).hexdigest()[:8]}"


def _cookie_for(team: KeptTeam) -> str:
    return f"{team.game}?{team.query}"


def keep_what_is_held(get_response: Respond) -> Respond:
    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if (held := _held(request)) and (user := user_of(request)):
            for name, cookie in held.items():
                response.delete_cookie(name, samesite="Lax")
                if team := _team_in(cookie):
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
