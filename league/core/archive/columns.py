"""How each kind of field goes into an archive, and comes out of one that cannot be trusted."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import MAXYEAR, MINYEAR, date, datetime
from typing import Any, TypeVar
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import models

from league.core.dates import YEARS
from league.core.game.interface import game_of
from league.core.journal.stored_json import adapter_for
from league.core.models import Competition
from league.core.text import NAME_LIMIT, NOTE_LIMIT, clean_name

D = TypeVar("D", bound=date)
Row = Mapping[str, Any]
Keys = defaultdict[type[models.Model], dict[int, int]]
# What every database holds.
LARGEST = 2**31 - 1
_KINDS = ((models.BooleanField, "bool"), (models.IntegerField, "int"))


@dataclass
class Move:
    """One season on its way into a file or out of one, with what each of its keys becomes."""

    competition: Competition
    earlier: "Move | None" = None
    # On the way out, what each account is called: by its key, and by its username.
    names: Mapping[int, str] = field(default_factory=dict)
    usernames: Mapping[str, str] = field(default_factory=dict)
    # On the way in, the bits that are flipped in every UUID.
    mask: int = 0
    # On the way in, what each picture's UUID becomes, for the writing that shows it.
    pictures: dict[str, str] = field(default_factory=dict)
    keys: Keys = field(default_factory=lambda: defaultdict(dict))

    def key(self, model: type[models.Model], old: object) -> int:
        """Only a row of this season has one, so nothing can point outside it."""
        if type(old) is not int or old not in self.keys[model]:
            raise ValueError(f"it names a {model._meta.verbose_name} that is not in the archive")
        return self.keys[model][old]

    def uuid(self, old: UUID) -> UUID:
        return UUID(int=old.int ^ self.mask)


class Column:
    """`unpack` raises ValueError or a Refusal for a value that it cannot take. Neither is ever given None."""

    # The tables that must be loaded first.
    refers_to: tuple[type[models.Model], ...] = ()
    # Whether it waits for every table. Until then the field has its default.
    is_late = False

    def pack(self, value: Any, row: Row, move: Move) -> Any:
        return value

    def unpack(self, value: Any, row: Row, move: Move) -> Any:
        raise NotImplementedError


@dataclass
class Plain(Column):
    """Checked as its field says."""

    field: "models.Field[Any, Any]"

    def pack(self, value: Any, row: Row, move: Move) -> Any:
        return (
            value.isoformat() if isinstance(value, date) else str(value) if isinstance(value, UUID) else value
        )

    def unpack(self, value: Any, row: Row, move: Move) -> Any:
        field = self.field
        if type(value).__name__ != next((kind for its, kind in _KINDS if isinstance(field, its)), "str"):
            raise ValueError("it is the wrong kind of value")
        if isinstance(field, models.UUIDField):
            return move.uuid(UUID(value))
        if isinstance(field, models.DateTimeField):
            return _moment(value)
        if isinstance(field, models.DateField):
            return _nearer(date.fromisoformat(value))
        if isinstance(value, int):
            _number(value)
        if field.max_length == NAME_LIMIT:
            clean_name(value, "it", optional=True)
        try:
            if field.choices or isinstance(field, models.SlugField):
                field.validate(value, None)
            field.run_validators(value)
        except ValidationError as error:
            raise ValueError(error.messages[0]) from error
        return value


@dataclass
class Text(Column):
    """`allows` is whatever the action that wrote it would have asked."""

    allows: Callable[[str], object]

    def unpack(self, value: Any, row: Row, move: Move) -> str:
        if not isinstance(value, str) or not self.allows(value):
            raise ValueError("it is not one that this site knows")
        return value


NAME = Text(lambda name: clean_name(name, "it"))
NOTE = Text(lambda text: len(text) <= NOTE_LIMIT)


@dataclass
class NameOf(Column):
    """A label, which takes the name of the account in that field if there is one."""

    account: str

    def pack(self, value: Any, row: Row, move: Move) -> Any:
        return move.names.get(row[f"{self.account}_id"], value)

    def unpack(self, value: Any, row: Row, move: Move) -> Any:
        return value if value == "" else NAME.unpack(value, row, move)


class Key(Column):
    def __init__(self, model: type[models.Model], *, is_late: bool = False) -> None:
        self.model, self.refers_to, self.is_late = model, () if is_late else (model,), is_late

    def pack(self, value: Any, row: Row, move: Move) -> Any:
        return move.key(self.model, value)

    def unpack(self, value: Any, row: Row, move: Move) -> Any:
        return move.key(self.model, value)


class KeyList(Key):
    """JSON that lists keys. Nothing holds their rows in place, so any that have gone are dropped."""

    def pack(self, value: Any, row: Row, move: Move) -> Any:
        return [move.key(self.model, each) for each in value if each in move.keys[self.model]]

    def unpack(self, value: Any, row: Row, move: Move) -> Any:
        keys = [move.key(self.model, each) for each in checked(value, list[int], move)]
        if len(set(keys)) < len(keys):
            raise ValueError("it names something twice")
        return keys


@dataclass
class LastSeason(Column):
    """A key in the season before, if that is in the archive."""

    model: type[models.Model]

    def pack(self, value: Any, row: Row, move: Move) -> Any:
        return move.earlier and move.earlier.key(self.model, value)

    def unpack(self, value: Any, row: Row, move: Move) -> Any:
        if move.earlier is None:
            raise ValueError("it names a season that is not in the archive")
        return move.earlier.key(self.model, value)


@dataclass
class Typed(Column):
    """JSON of that shape, with no database key in it. Its UUIDs are found by their type."""

    shape: Any

    def unpack(self, value: Any, row: Row, move: Move) -> Any:
        return checked(value, self.shape, move)


@dataclass
class HouseRules(Column):
    """All of them, or `only` those. A setting that is newer than the archive takes its default."""

    only: Sequence[str] = ()

    def unpack(self, value: Any, row: Row, move: Move) -> Any:
        known, given = game_of(move.competition).settings, checked(value, dict[str, Any], move)
        for key, each in given.items():
            if key not in known:
                raise ValueError(f"there is no setting “{key[:40]}”")
            text = ",".join(map(str, each)) if isinstance(each, list) else str(each)
            if repr(known[key].parse(text)) != repr(each):
                raise ValueError(f"{key} is the wrong kind of value")
        return {key: known[key].default for key in self.only or known} | given


def checked(value: object, shape: Any, move: Move) -> Any:
    """As this release would store it, with its new UUIDs."""
    adapter = adapter_for(shape)
    return _as_json(adapter.dump_python(adapter.validate_python(value, extra="forbid")), move)


def _as_json(value: Any, move: Move) -> Any:
    if isinstance(value, dict):
        return {_as_json(key, move): _as_json(each, move) for key, each in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [_as_json(each, move) for each in value]
    if isinstance(value, UUID):
        return str(move.uuid(value))
    return _number(value) if isinstance(value, int) else value


def _number(value: int) -> int:
    if abs(value) > LARGEST:
        raise ValueError("a number in it is too big")
    return value


def _moment(text: str) -> datetime:
    moment = datetime.fromisoformat(text)
    if moment.tzinfo is None:
        raise ValueError("it is not a time")
    return _nearer(moment)


def _nearer(when: D) -> D:
    """In the first or last year there is, it could not be shown in every time zone, or given an end."""
    return when.replace(year={MINYEAR: YEARS[0], MAXYEAR: YEARS[-1]}.get(when.year, when.year))
