from django.http import HttpRequest, HttpResponse

from league.core.competitions.own_games import OwnGames
from league.core.competitions.readable import readable_by
from league.core.game.interface import GAMES
from league.core.models import Site, User
from league.core.system import outages
from league.core.web.access import for_anyone, for_signed_in, user_of
from league.core.web.menu import waiting_of
from league.core.web.responses import page


@for_anyone
def home(request: HttpRequest) -> HttpResponse:
    user, own = user_of(request), OwnGames(waiting_of(request))
    others = list(readable_by(user).exclude(pk__in=own.competitions).defer("settings"))
    return page(
        request,
        "core/home.html",
        own=own,
        one_offs=own.one_offs,
        others=[each for each in others if not each.has_ended],
        finished_others=[each for each in others if each.has_ended],
        starts=[start for game in GAMES.values() for start in game.starts(user).items()] if user else [],
        games=GAMES.values(),
        site=None if user else Site.current(),
        is_unclaimed=not user and not User.objects.filter(is_superuser=True).exists(),
    )


@for_signed_in
def to_do(request: HttpRequest) -> HttpResponse:
    return page(request, "core/to_do.html", own=OwnGames(waiting_of(request)))


@for_anyone
def health(request: HttpRequest) -> HttpResponse:
    trouble = outages.trouble()
    return HttpResponse(f"{trouble or 'ok'}\n", status=503 if trouble else 200, content_type="text/plain")
