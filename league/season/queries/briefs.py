"""Matches in brief. A long season has thousands, and a whole row of each takes ten times as long to read."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from django.db.models import Case, IntegerField, TextField, When
from django.db.models.functions import Cast

from league.core.models import Competition
from league.season.models import Match


class Brief(NamedTuple):
    """What tables and pairing need of a match. Each name means what it does on `Match`."""

    round_number: int
    pk: int
    round_id: int | None
    early_in: int | None
    home_id: int
    away_id: int | None
    replaces_byes: bool
    has_result: bool
    home_score: int
    away_score: int
    winner: str
    ending: str
    result_place: int
    rules_as_text: str
    is_in_the_table: bool

    @property
    def is_bye(self) -> bool:
        return self.away_id is None

    @property
    def rules(self) -> Mapping[str, Any]:
        return _parsed(self.rules_as_text)


M = TypeVar("M", bound=Brief | Match)


@lru_cache
def _parsed(rules: str) -> Mapping[str, Any]:
    """Nearly all of a league's matches have the same rules."""
    return dict(json.loads(rules))


def briefs_of(league: Competition) -> list[Brief]:
    """In order of round."""
    in_the_table = Case(When(round__isnull=False, stage=0, then=int(league.is_listed)), default=0)
    # As numbers and text, since converting anything makes Django copy every row.
    cast = {
        "replaces_byes": Cast("replaces_byes", IntegerField()),
        "has_result": Cast("has_result", IntegerField()),
        "rules_as_text": Cast("rules", TextField()),
        "is_in_the_table": in_the_table,
    }
    rows = league.matches.order_by().values_list(*(cast.get(name, name) for name in Brief._fields))
    return sorted(map(Brief._make, rows))


def ids_in(match: Brief | Match) -> tuple[int, ...]:
    """Its teams', with the home side first."""
    return (match.home_id, match.away_id) if match.away_id else (match.home_id,)


def picked(briefs: Iterable[Brief | Match], matches: Iterable[Match]) -> list[Match]:
    """Less any that has been deleted since."""
    found = {match.pk: match for match in matches}
    return [found[each.pk] for each in briefs if each.pk in found]


def by_round(matches: Iterable[M]) -> dict[int | None, list[M]]:
    theirs = defaultdict(list)
    for match in matches:
        theirs[match.round_id].append(match)
    return theirs


def by_team(matches: Iterable[Match]) -> dict[int | None, list[Match]]:
    theirs: dict[int | None, list[Match]] = defaultdict(list)
    for match in matches:
        theirs[match.home_id].append(match)
        theirs[match.away_id].append(match)
    return theirs
