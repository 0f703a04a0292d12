"""A commander disputes a report by asking for its correction."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import QuerySet

from campaigns.actions.battles import REPORT
from league.core.models import Action, Appeal, Competition
from league.core.past_steps import UPHELD, open_appeals
from league.core.prepared import Prepared


def open_disputes(competition: Competition | int) -> QuerySet[Appeal]:
    return open_appeals(competition).filter(action__verb=REPORT)


def is_upheld(done: Iterable[Action]) -> bool:
    """Whether an organiser has let the present report stand. `done` is a battle's history, newest first."""
    return next((each.verb for each in done if each.is_live and each.verb in (REPORT, UPHELD)), "") == UPHELD


_REPORTS_AND_RULINGS = Prepared(
    lambda id: Action.objects.filter(competition=id, verb__in=(REPORT, UPHELD), is_live=True).values_list(
        "subject", "verb"
    )
)


def upheld_in(competition: Competition) -> set[UUID | None]:
    """The battles of which that is so."""
    latest = {row[0]: row[1] for row in _REPORTS_AND_RULINGS.values(competition.pk)}
    return {battle for battle, verb in latest.items() if verb == UPHELD}
