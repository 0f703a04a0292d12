"""Queries that are compiled once, for the few that nearly every page asks.

Building a query and its rows takes Django several times as long as the database takes to answer it.
Only the SQL is kept: the database is asked every time.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import BooleanField, Model, QuerySet
from django.db.models.base import ModelState
from django.db.models.expressions import Col

M = TypeVar("M", bound=Model)

# Stands in for the first argument while the SQL is made. No row has it, in a key or a slug.
MARK = 2_147_480_000


@dataclass(frozen=True)
class Shape:
    """Where in a row of the answer one model's fields are, and those of the models joined to it."""

    model: type[Model]
    names: list[str]
    pick: Callable[[Sequence[Any]], Sequence[Any]]
    key: int
    joined: list[tuple[str, "Shape"]]

    def build(self, row: Sequence[Any]) -> Any:
        if row[self.key] is None:
            return None
        made, state = object.__new__(self.model), ModelState()
        made.__dict__ = dict(zip(self.names, self.pick(row), strict=True))
        state.adding, state.db, made._state = False, DEFAULT_DB_ALIAS, state
        state.fields_cache = {name: shape.build(row) for name, shape in self.joined} if self.joined else {}
        return made


def _shape(info: dict[str, Any], select: Sequence[Any], annotations: dict[str, int]) -> Shape:
    places = {select[at][0].target.attname: at for at in info["select_fields"]}
    joined = [
        (
            each["field"].remote_field.cache_name if each["reverse"] else each["field"].cache_name,
            _shape(each, select, {}),
        )
        for each in info.get("related_klass_infos", ())
    ]
    key, places = places[info["model"]._meta.pk.attname], places | annotations
    return Shape(info["model"], list(places), itemgetter(*places.values()), key, joined)


class Prepared(Generic[M]):
    """`query` passes each argument, a key or a slug, straight to a filter. It can join and annotate."""

    def __init__(self, query: Callable[..., QuerySet[M, Any]]) -> None:
        self.query = query

    @cached_property
    def _compiled(self) -> tuple[Any, str, list[Any], list[int | None]]:
        marks = [MARK + n for n in range(self.query.__code__.co_argcount)]
        compiler = self.query(*marks).query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        slots = [
            next((n for n, mark in enumerate(marks) if each in (mark, str(mark))), None) for each in params
        ]
        return compiler, sql, list(params), slots

    @cached_property
    def _converters(self) -> list[tuple[int, Any, Any]]:
        compiler = self._compiled[0]
        found = compiler.get_converters([each[0] for each in compiler.select])
        # A boolean column comes from the driver as one already.
        return [
            (at, convert, column)
            for at, (converters, column) in found.items()
            if not (isinstance(column, Col) and isinstance(column.target, BooleanField))
            for convert in converters
        ]

    @cached_property
    def _shape(self) -> Shape:
        compiler = self._compiled[0]
        return _shape(compiler.klass_info, compiler.select, compiler.annotation_col_map)

    def values(self, *arguments: int | str) -> Iterator[list[Any]]:
        """For a query that ends in values_list."""
        _, sql, params, slots = self._compiled
        with connection.cursor() as cursor:
            cursor.execute(
                sql, [each if n is None else arguments[n] for each, n in zip(params, slots, strict=True)]
            )
            rows = cursor.fetchall()
        converters, database = self._converters, connections[DEFAULT_DB_ALIAS]
        for row in map(list, rows):
            for at, convert, column in converters:
                if row[at] is not None:
                    row[at] = convert(row[at], column, database)
            yield row

    def __call__(self, *arguments: int | str) -> list[M]:
        return list(map(self._shape.build, self.values(*arguments)))

    def first(self, *arguments: int | str) -> M | None:
        return next(iter(self(*arguments)), None)


def link(row: Model, **related: Model | None) -> None:
    """Gives a row the ones that its keys name, which have been read already."""
    row._state.fields_cache.update(related)
