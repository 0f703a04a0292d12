from django.db.models import F, OuterRef, QuerySet, Subquery
from django.db.models.lookups import Contains

from league.core.models import Action, Competition, Entry
from league.core.prepared import Prepared

KICK_OFF = "kick_off"


def history_of(actions: QuerySet[Action]) -> QuerySet[Action]:
    """Newest first. Where a summary does not name the team whose book it is in, `whose` does."""
    unnamed = Entry.objects.filter(action=OuterRef("pk")).filter(
        ~Contains(OuterRef("summary"), F("entrant__name"))
    )
    return (
        actions.filter(is_minor=False)
        .select_related("actor", "on_behalf_of")
        .annotate(whose=Subquery(unnamed.order_by("entrant__name").values("entrant__name")[:1]))
        .order_by("-id")
    )


_LATEST = Prepared(
    lambda id: history_of(Action.objects.filter(competition=id, is_live=True).exclude(verb=KICK_OFF))[:5]
)


def latest_in(competition: Competition) -> list[Action]:
    return _LATEST(competition.pk)
