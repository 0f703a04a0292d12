"""Storing a game's entries in the journal, and reading them back."""

from collections.abc import Iterable
from functools import cache
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet
from pydantic import TypeAdapter

from league.core.models import Action, Entrant, Entry
from rules import journal

E = TypeVar("E", bound=journal.Entry)
T = TypeVar("T")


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
    return Entry.objects.filter(entrant=entrant, action__is_live=True).order_by("action__place", "id")


class Books(Generic[E]):
    def __init__(self, kinds: Iterable[type[E]]) -> None:
        self.kinds = {(kind.kind, kind.version): kind for kind in kinds}

    def decode(self, row: Entry) -> E:
        return from_json(row.data, self.kinds[row.kind, row.version])

    def read(self, entrant: Entrant, *, before: Action | None = None) -> list[E]:
        rows = live_entries(entrant)
        if before:
            rows = rows.filter(action__place__lt=before.place)
        return [self.decode(row) for row in rows]

    def append(self, entrant: Entrant, action: Action, entries: Iterable[E]) -> None:
        Entry.objects.bulk_create(
            Entry(entrant=entrant, action=action, kind=entry.kind, version=entry.version, data=to_json(entry))
            for entry in entries
        )
