"""Deleting a one-off. It belongs to both friends, so it lasts until the last of them has left it."""

from collections import defaultdict
from typing import Any

from django.db import transaction
from django.db.models import Model, ProtectedError, QuerySet

from league.core.competitions.entrants import set_coach
from league.core.journal.action import action
from league.core.journal.write import Caller, Write
from league.core.models import Competition


@transaction.atomic
def delete_one_off(caller: Caller) -> None:
    leave_one_off(caller)
    clear_up(caller.competition)


@action("leave_one_off")
def leave_one_off(write: Write) -> None:
    competition, member = write.competition, write.membership
    write.require(
        bool(member and not competition.is_listed), "Only the two who play a one-off can delete it."
    )
    for entrant in competition.entrants.filter(coach=write.user):
        write.record(f"The {competition.words.coach} of {entrant} left.", entrant)
        set_coach(write, entrant, None)
    competition.memberships.filter(user=write.user).delete()


def clear_up(one_off: Competition) -> None:
    """After someone has left, under the lock. Whoever remains can act for both sides."""
    if one_off.is_listed or one_off.memberships.update(is_organiser=True):
        return
    Competition.objects.filter(previous=one_off).update(previous=None)
    _delete(Competition.objects.filter(pk=one_off.pk))


def _delete(rows: QuerySet[Any]) -> None:
    """With all that rests on them. A league is never deleted, so its rows protect each other."""
    try:
        rows.delete()
    except ProtectedError as error:
        resting: dict[type[Model], list[Any]] = defaultdict(list)
        for row in error.protected_objects:
            resting[type(row)].append(row.pk)
        for model, ids in resting.items():
            _delete(model._base_manager.filter(pk__in=ids))
        rows.delete()
