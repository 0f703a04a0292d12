from django.db.models import Min, Q, QuerySet

from league.core.models import Action


def history_of(actions: QuerySet[Action]) -> QuerySet[Action]:
    """Newest first, ready to show. A step's summary does not name its team, so `whose` does."""
    whose = Min("entries__entrant__name", filter=Q(is_step=True))
    return actions.select_related("actor", "on_behalf_of").annotate(whose=whose).order_by("-id")
