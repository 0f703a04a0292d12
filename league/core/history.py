from django.db.models import F, Min, Q, QuerySet

from league.core.models import Action


def history_of(actions: QuerySet[Action]) -> QuerySet[Action]:
    """Newest first. Where a summary does not name the team whose book it is in, `whose` does."""
    whose = Min("entries__entrant__name", filter=~Q(summary__contains=F("entries__entrant__name")))
    return (
        actions.filter(is_minor=False)
        .select_related("actor", "on_behalf_of")
        .annotate(whose=whose)
        .order_by("-id")
    )
