from django.http import HttpRequest, HttpResponse

from campaigns.models import Battle
from campaigns.views.access import battle_for_its_commanders
from league.core.journal.write import Caller
from league.core.views import pictures


@battle_for_its_commanders
def photographs(request: HttpRequest, caller: Caller, battle: Battle) -> HttpResponse:
    return pictures.of_played(request, caller, battle)
