"""Cuts a long list down for a competition's Home."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")
MOST_LINES = 12


def first_and_own(items: Sequence[T], is_own: Callable[[T], bool], most: int = MOST_LINES) -> list[T]:
    return [item for place, item in enumerate(items) if place < most or is_own(item)]
