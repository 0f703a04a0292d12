"""Plain rows, outside the books: keeping their before and after, and copying them to a new season."""

import json
from collections.abc import Sequence
from typing import Any

from django.apps import apps
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, Model, QuerySet

from league.core.models import Competition
from rules.refusal import Refusal

# A model's label, and a primary key.
Address = tuple[str, int]


def address(model: type[Model], pk: int) -> Address:
    return model._meta.label, pk


def snapshot(where: Address) -> dict[str, Any] | None:
    values: dict[str, Any] | None = json.loads(
        json.dumps(_row(where).values().first(), cls=DjangoJSONEncoder)
    )
    return values


def may_change(model: type[Model]) -> set[str]:
    """The fields whose changing does not stand in the way of an undoing."""
    return {"version", *getattr(model, "lapsing", ()), *getattr(model, "incidental", ())}


def put_back(where: Address, *, before: dict[str, Any] | None, after: dict[str, Any] | None) -> None:
    """A model's `incidental` fields may have changed since. Its `lapsing` ones go back to their defaults."""
    row, now = _row(where), snapshot(where)
    lapsing = {name: getattr(row.model(), name) for name in getattr(row.model, "lapsing", ())}
    moved = {name for name, value in (after or {}).items() if now is None or now[name] != value}
    if moved - may_change(row.model):
        raise Refusal(
            f"The {row.model._meta.verbose_name} has changed since. Undo that first, or correct it again."
        )
    if before and after:
        wanted = {name: value for name, value in before.items() if value != after[name] and name not in moved}
        row.update(**wanted | lapsing | ({"version": F("version") + 1} if "version" in after else {}))


def _row(where: Address) -> QuerySet[Any]:
    rows: QuerySet[Any] = apps.get_model(where[0])._default_manager.filter(pk=where[1])
    return rows


def copy_content(models: Sequence[type[Model]], *, of: Competition, to: Competition) -> None:
    """`models` come after any that they refer to. The copies refer to each other as the originals did."""
    copies: dict[tuple[Any, Any], Any] = {(Competition, of.pk): to.pk}
    for model in models:
        originals = list(model._default_manager.filter(competition=of).order_by("pk"))
        fields = [field for field in model._meta.concrete_fields if not field.primary_key]
        own_kind = [field for field in fields if field.related_model is model]
        for original in originals:
            values = {field: getattr(original, field.attname) for field in fields if field not in own_kind}
            copy = model._default_manager.create(
                **{
                    field.attname: copies.get((field.related_model, value)) if field.is_relation else value
                    for field, value in values.items()
                }
            )
            copies[model, original.pk] = copy.pk
            for links in model._meta.many_to_many:
                linked = getattr(original, links.name).all()
                getattr(copy, links.name).set(copies[links.related_model, each.pk] for each in linked)
        for original in originals:
            for field in own_kind:
                if other := getattr(original, field.attname):
                    copied = model._default_manager.filter(pk=copies[model, original.pk])
                    copied.update(**{field.attname: copies[model, other]})
