"""Names to suggest for players, steamjacks and units. Each game lists its own in its seeds' names.toml."""

import tomllib
from collections.abc import Iterable, Sequence
from functools import cache
from random import Random

from django.http import QueryDict

from league.core.system.folders import SEEDS


def suggest_names(
    game: str, count: int, *, taken: Iterable[str] = (), rng: Random | None = None
) -> list[str]:
    """All different, and none that is `taken`. Once the single names run out, each has a second word."""
    (firsts, seconds), rng = _lists_of(game), rng or Random()
    used = {" ".join(name.split()).casefold() for name in taken}
    names: list[str] = []
    for choices in (firsts, (f"{first} {second}" for first in firsts for second in seconds)):
        if len(names) < count:
            free = [name for name in choices if name.casefold() not in used]
            names += rng.sample(free, min(len(free), count - len(names)))
    return names


def with_names_suggested(
    game: str, sent: QueryDict, boxes: Sequence[str], *, taken: Iterable[str] = ()
) -> QueryDict:
    """What a form sent, with a name in each of those boxes that was empty."""
    data, typed = sent.copy(), {box: sent.get(box, "").strip() for box in boxes}
    empty = [box for box in boxes if not typed[box]]
    for box, name in zip(
        empty, suggest_names(game, len(empty), taken=[*typed.values(), *taken]), strict=False
    ):
        data[box] = name
    return data


@cache
def _lists_of(game: str) -> tuple[list[str], list[str]]:
    lists = tomllib.loads((SEEDS / game / "names.toml").read_text(encoding="utf-8"))
    return lists["names"].split(), lists["second_names"].split()
