"""How a row of a results sheet is like a match, and looking up the matches that are like a row."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from itertools import islice

from league.season.models import Match
from league.season.queries.briefs import ids_in
from league.season.spreadsheets.matches import day_set_for, stage_of
from league.season.spreadsheets.result_rows import ResultRow

Fits = Callable[[ResultRow, Match], bool]
Known = dict[ResultRow, Match]
# As a fixture has it.
NO_SCORE = (0, 0)
# Dates a week or more apart may well be two club nights.
A_WEEK = 7
# This bounds the work, however often two teams meet.
MOST_COMPARED = 20


def same_sides(row: ResultRow, match: Match) -> bool:
    return row.sides == ids_in(match)


def has_round(row: ResultRow) -> bool:
    return row.is_in_the_table and row.number is not None


def was_paired_here(match: Match) -> bool:
    return not (match.round.is_imported if match.round else match.is_imported)


def is_same_day(row: ResultRow, match: Match) -> bool:
    return _days_apart(row, match) == 0


def are_far_apart(row: ResultRow, match: Match) -> bool:
    return (_days_apart(row, match) or 0) >= A_WEEK


def _days_apart(row: ResultRow, match: Match) -> int | None:
    set_for, agreed = day_set_for(match), match.starts_at and match.day
    if row.day and agreed:
        return min(abs(row.day - day).days for day in (agreed, set_for or agreed))
    return abs(row.day - set_for).days if row.day and set_for else None


def score_sign(row: ResultRow) -> Hashable:
    return (row.result.home_score, row.result.away_score) if row.result else NO_SCORE


class Unclaimed:
    """Matches that no row has been found for yet, by their two teams and then by a sign, such as a date."""

    def __init__(self, matches: Iterable[Match]) -> None:
        self.by_sign = defaultdict[Hashable, dict[Match, None]](dict)
        for match in matches:
            for key in self._keys(match):
                self.by_sign[key][match] = None

    def _keys(self, match: Match) -> list[Hashable]:
        signs = {
            None,
            match.round_number,
            day_set_for(match),
            match.day,
            (match.home_score, match.away_score),
        }
        meeting = stage_of(match), frozenset(ids_in(match))
        return [(*meeting, sign) for sign in signs]

    def like(self, row: ResultRow, sign: Hashable = None) -> list[Match]:
        """The nearest in date first, and then the earliest."""
        found = islice(self.by_sign.get((row.stage, row.pair, sign), ()), MOST_COMPARED)
        return sorted(found, key=lambda match: _days_apart(row, match) or 0)

    def claim(self, match: Match) -> None:
        for key in self._keys(match):
            del self.by_sign[key][match]

    def pair_off(
        self,
        rows: Iterable[ResultRow],
        *tests: Fits,
        sign: Callable[[ResultRow], Hashable] = lambda row: None,
    ) -> Known:
        """Each test is tried on every row before the next is tried on any."""
        found, rows = Known(), list(rows)
        for fits in tests:
            for row in rows:
                if row in found:
                    continue
                if match := next((each for each in self.like(row, sign(row)) if fits(row, each)), None):
                    found[row] = match
                    self.claim(match)
        return found
