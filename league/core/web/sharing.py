"""Parts of pages that are the same for every reader, and so are worked out once after each change."""

from collections.abc import Callable
from datetime import datetime
from threading import RLock
from typing import TypeVar

from django.core.cache import cache
from django.http import HttpRequest

from league.core.competitions.waiting import KEPT_SECONDS
from league.core.models import Action, Competition
from league.core.web.menu import waiting_of

T = TypeVar("T")
MOMENTS = Action.objects.order_by("-id").values_list("at", flat=True)
# After a change, many phones ask at once. One works it out, and the rest wait for that.
_working = RLock()


def shared(
    request: HttpRequest,
    competition: Competition,
    name: str,
    work_out: Callable[[], T],
    *,
    keep_if: Callable[[T], bool] = lambda value: True,
) -> T:
    """What `work_out` gives must change only by an action, and hold nothing that some reader may not see.

    A name keeps only its latest value, so that a long evening takes no more memory than a short one.
    """
    key = f"{name}-{competition.pk}"
    # A restore can bring an id and a version round again, but not the moment of the last action.
    stamp = competition.slug, competition.version, _last_action_at(request, competition)
    kept: tuple[object, T] | None = cache.get(key)
    if kept and kept[0] == stamp:
        return kept[1]
    with _working:
        latest: tuple[object, T] | None = cache.get(key)
        if latest and latest[0] == stamp:
            return latest[1]
        if keep_if(value := work_out()):
            cache.set(key, (stamp, value), KEPT_SECONDS)
        return value


def _last_action_at(request: HttpRequest, competition: Competition) -> datetime | None:
    """A member's whole page reads it anyway, for the count of things to do."""
    if not request.GET.get("since") and (part := waiting_of(request).parts.get(competition.pk)):
        return part.last_action_at
    read: dict[tuple[int, int], datetime | None] = vars(request).setdefault("last_actions", {})
    if (key := (competition.pk, competition.version)) not in read:
        read[key] = next(iter(MOMENTS.filter(competition=competition.pk)[:1]), None)
    return read[key]
