"""Storing a game's entries in the journal, and reading them back."""

from collections.abc import Iterable
from functools import cache
from itertools import groupby
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet
from pydantic import TypeAdapter

from league.core.models import Action, Entrant, Entry
from rules import journal
from rules.audit import Auditor, Step

E = TypeVar("E", bound=journal.Entry)
S = TypeVar("S")
T = TypeVar("T")
# Dice that a correction left owing can share the place of their match, and follow it.
IN_ORDER = ("action__place", "action__is_step", "id")


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def to_json(value: object, shape: Any = None) -> Any:
    shape = shape or type(value)
    return _adapter(shape).dump_python(value, mode="json")


def from_json(data: object, shape: type[T]) -> T:
    value: T = _adapter(shape).validate_python(data)  # type: ignore[arg-type]
    return value


def live_entries(entrant: Entrant) -> QuerySet[Entry]:
    return Entry.objects.filter(entrant=entrant, action__is_live=True).order_by(*IN_ORDER)


class Books(Generic[E, S]):
    def __init__(self, kinds: Iterable[type[E]], auditor: Auditor[E, S]) -> None:
        self.kinds, self.auditor = {(kind.kind, kind.version): kind for kind in kinds}, auditor

    def decode(self, row: Entry) -> E:
        return from_json(row.data, self.kinds[row.kind, row.version])

    def read(self, entrant: Entrant, *, before: Action | None = None) -> list[E]:
        rows = live_entries(entrant)
        if before:
            rows = rows.filter(action__place__lt=before.place)
        return [self.decode(row) for row in rows]

    def steps(self, entrant: Entrant) -> list[Step[E]]:
        rows = live_entries(entrant).values_list("action", "action__place", "kind", "version", "data")
        return [
            Step(
                id,
                place,
                tuple(from_json(data, self.kinds[kind, version]) for *_, kind, version, data in its),
            )
            for (id, place), its in groupby(rows, key=lambda row: row[:2])
        ]

    def append(self, entrant: Entrant, action: Action, entries: Iterable[E]) -> None:
        Entry.objects.bulk_create(
            Entry(entrant=entrant, action=action, kind=entry.kind, version=entry.version, data=to_json(entry))
            for entry in entries
        )
