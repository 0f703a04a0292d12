"""Plain Python values as the JSON that is stored, and back."""

from functools import cache
from typing import Any, TypeVar

from django.db.models import TextField
from django.db.models.functions import Cast
from pydantic import TypeAdapter

T = TypeVar("T")


@cache
def adapter_for(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def to_json(value: object, shape: Any = None) -> Any:
    shape = shape or type(value)
    return adapter_for(shape).dump_python(value, mode="json")


def from_json(data: object, shape: type[T]) -> T:
    value: T = adapter_for(shape).validate_python(data)  # type: ignore[arg-type]
    return value


def from_text(text: str, shape: type[T]) -> T:
    value: T = adapter_for(shape).validate_json(text)  # type: ignore[arg-type]
    return value


def as_text(field: str) -> Cast:
    """A JSON field, left for pydantic to read."""
    return Cast(field, TextField())
