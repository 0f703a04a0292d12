"""Storing a game's entries in the journal, and reading them back."""

from collections.abc import Iterable
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from pydantic import TypeAdapter

from league.core.models import Action, Entrant, Entry
from league.core.prepared import Prepared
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


def from_text(text: str, shape: type[T]) -> T:
    value: T = _adapter(shape).validate_json(text)  # type: ignore[arg-type]
    return value


def as_text(field: str) -> Cast:
    """A JSON field, left for pydantic to read."""
    return Cast(field, TextField())


def live_entries(entrant: Entrant | int) -> QuerySet[Entry]:
    return Entry.objects.filter(entrant=entrant, action__is_live=True).order_by(*IN_ORDER)


_BOOK = Prepared(
    lambda id: live_entries(id).values_list("action", "action__place", "kind", "version", as_text("data"))
)


class Books(Generic[E, S]):
    def __init__(self, kinds: Iterable[type[E]], auditor: Auditor[E, S]) -> None:
        self.kinds, self.auditor = {(kind.kind, kind.version): kind for kind in kinds}, auditor

    def decode(self, row: Entry) -> E:
        return from_json(row.data, self.kinds[row.kind, row.version])

    def read(self, entrant: Entrant, *, before: Action | None = None) -> list[E]:
        steps = (each for each in self.steps(entrant) if before is None or each.place < before.place)
        return [entry for step in steps for entry in step.entries]

    def steps(self, entrant: Entrant) -> list[Step[E]]:
        return [
            Step(
                id,
                place,
                tuple([from_text(text, self.kinds[kind, version]) for _, _, kind, version, text in its]),
            )
            for (id, place), its in groupby(_BOOK.values(entrant.pk), key=itemgetter(0, 1))
        ]

    def rows(self, entrant: Entrant, action: Action, entries: Iterable[E]) -> list[Entry]:
        return [
            Entry(entrant=entrant, action=action, kind=entry.kind, version=entry.version, data=to_json(entry))
            for entry in entries
        ]

    def append(self, entrant: Entrant, action: Action, entries: Iterable[E]) -> None:
        Entry.objects.bulk_create(self.rows(entrant, action, entries))
