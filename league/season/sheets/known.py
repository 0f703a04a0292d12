"""Telling which lines of a results sheet are matches that the league has already."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from math import inf

from league.season.models import Match
from league.season.season import Season
from league.season.sheets.lines import FRIENDLY, LEAGUE, PLAY_OFF, Line
from league.season.sheets.numbering import TO_MOVE
from league.sheets.importing import Importing
from rules import words

Fits = Callable[[Line, Match], bool]
MOST_NAMED = 5


def known_matches(
    importing: Importing, season: Season, lines: Sequence[Line], agree: Fits
) -> dict[Line, Match]:
    """`agree` is whether a line and a match have the same result."""
    known = _by_round(season, lines)
    loose = [line for line in lines if line.number is None or not line.is_in_the_table]
    known |= _by_meeting(_others(season, known), loose, agree)
    return known | _mended(importing, _others(season, known), lines, known)


def _pair(match: Match) -> frozenset[int]:
    return frozenset(team.pk for team in match.teams.values())


def _others(season: Season, known: dict[Line, Match]) -> list[Match]:
    taken = set(known.values())
    return [match for match in season.all_matches if match not in taken]


def _by_round(season: Season, lines: Sequence[Line]) -> dict[Line, Match]:
    matches = {(each.round_number, _pair(each)): each for each in season.all_matches if each.is_in_the_table}
    return {
        line: match
        for line in lines
        if line.number and line.is_in_the_table and (match := matches.pop((line.number, line.pair), None))
    }


def _by_meeting(matches: Sequence[Match], lines: Sequence[Line], agree: Fits) -> dict[Line, Match]:
    """Each line is the first of its teams' meetings that fits it. The surest signs go first."""

    def says_the_same(line: Line, match: Match) -> bool:
        return agree(line, match) and (None in (line.day, match.day) or line.day == match.day)

    def brings_its_result(line: Line, match: Match) -> bool:
        is_same_day = line.day is not None and line.day == match.day
        return not match.has_result or line.kind == PLAY_OFF or is_same_day

    def says_nothing(line: Line, match: Match) -> bool:
        return line.result is None and line.day is None

    meetings = defaultdict(list)
    for match in matches:
        kind = PLAY_OFF if match.stage else FRIENDLY if match.is_friendly else LEAGUE
        meetings[kind, _pair(match)].append(match)
    known: dict[Line, Match] = {}
    for fits in (says_the_same, brings_its_result, says_nothing):
        for line in (each for each in lines if each not in known):
            theirs = meetings[LEAGUE if line.is_in_the_table else line.kind, line.pair]
            if found := next((each for each in theirs if fits(line, each)), None):
                known[line] = found
                theirs.remove(found)
    return known


def _mended(
    importing: Importing, others: Sequence[Match], lines: Sequence[Line], known: dict[Line, Match]
) -> dict[Line, Match]:
    """A new line between two teams who have a match that the sheet leaves out may be that match, mended.

    It is, if the sheet goes back as far as that match. Otherwise it is another meeting, and we say so.
    """
    first = min((match.round_number for match in known.values() if match.round_id), default=inf)
    last = max((line.number or 0 for line in lines), default=0)
    left_out = defaultdict(list)
    for match in others:
        if match.is_in_the_table and not match.is_bye and (match.is_imported or not match.has_result):
            left_out[_pair(match)].append(match)
    mended, again = {}, []
    for line in lines:
        if line in known or not line.is_in_the_table or not (theirs := left_out[line.pair]):
            continue
        within = (each for each in theirs if each.round_number >= first)
        found = next((each for each in within if each.has_result or not line.result or line.number), None)
        if found is None:
            again.append(theirs[-1].in_full)
        elif line.number is None:
            mended[line] = found
            theirs.remove(found)
        elif found.round_number <= last:
            cause = f"{found} is here in round {found.round_number}, where this sheet lacks it. {TO_MOVE}"
            line.row.fault("round", cause)
    if again:
        named = words.listed(again[:MOST_NAMED]) + (", and more" if len(again) > MOST_NAMED else "")
        importing.notes.append(
            f"This adds a second meeting, beside {named}. "
            "If it was meant to replace that, undo the earlier import first."
        )
    return mended
