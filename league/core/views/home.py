from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse

from league.core.games import GAMES
from league.core.models import Competition, Site, User
from league.core.routes import for_anyone, page, user_of
from league.core.write import Caller


@for_anyone
def home(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    mine = list(Competition.objects.filter(memberships__user=user)) if user else []
    others = Competition.objects.filter(is_listed=True).exclude(pk__in=[each.pk for each in mine])
    return page(
        request,
        "core/home.html",
        mine=[(each, each.plays.tasks(Caller(user, each))) for each in mine if each.is_listed],
        one_offs=[each for each in mine if not each.is_listed],
        others=others if user and user.is_superuser else others.filter(is_public=True),
        starts=[start for game in GAMES.values() for start in game.starts(user).items()] if user else [],
        games=GAMES.values(),
        site=Site.current(),
        is_unclaimed=not user and not User.objects.filter(is_superuser=True).exists(),
    )


@for_anyone
def health(request: HttpRequest) -> HttpResponse:
    try:
        Site.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")
