from django.http import HttpRequest, HttpResponse

from league.core.journal.write import Caller
from league.core.views import pictures
from league.season.models import Match
from league.season.views.access import match_for_its_coaches


@match_for_its_coaches
def photographs(request: HttpRequest, caller: Caller, match: Match) -> HttpResponse:
    return pictures.of_played(request, caller, match)
