from django.db.models import F, OuterRef, QuerySet, Subquery
from django.db.models.lookups import Contains

from league.core.models import Action, Entry

KICK_OFF = "kick_off"
# What core/history.html reads of an action.
SHOWN = (
    *("competition", "verb", "summary", "at", "is_live", "correction"),
    *("actor__name", "actor_label", "on_behalf_of__name"),
)
# The teams in whose books an action is, and that its summary does not name.
UNNAMED = (
    Entry.objects.filter(~Contains(OuterRef("summary"), F("entrant__name")), action=OuterRef("pk"))
    .order_by("entrant__name")
    .values("entrant__name")
)


def history_of(actions: QuerySet[Action]) -> QuerySet[Action]:
    """Newest first. Where a summary does not name the team whose book it is in, `whose` does."""
    return (
        actions.filter(is_minor=False)
        .select_related("actor", "on_behalf_of")
        .annotate(whose=Subquery(UNNAMED[:1]))
        .order_by("-id")
    )
