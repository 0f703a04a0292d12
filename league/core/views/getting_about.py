"""The pages behind the bar that every competition has."""

from django.http import HttpRequest, HttpResponse

from league.core.competitions.own_games import OwnGames
from league.core.journal.write import Caller
from league.core.web.access import for_readers
from league.core.web.menu import waiting_of
from league.core.web.responses import page

MOST_OTHERS = 5


@for_readers
def more(request: HttpRequest, caller: Caller) -> HttpResponse:
    others = [
        each
        for each in OwnGames(waiting_of(request)).competitions.values()
        if each.is_listed and not each.has_ended and each != caller.competition
    ]
    return page(request, "core/more.html", caller, others=others[:MOST_OTHERS])


@for_readers
def entrants(request: HttpRequest, caller: Caller) -> HttpResponse:
    # Read through the competition, each row has it already.
    rows = caller.competition.entrants.filter(is_disbanded=False).select_related("coach")
    return page(
        request,
        "core/entrants.html",
        caller,
        mine=[each for each in rows if caller.coaches(each)],
        others=[each for each in rows if not caller.coaches(each)],
    )
