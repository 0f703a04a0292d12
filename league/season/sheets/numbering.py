"""Giving each new line of a results sheet a round that has room for it."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from league.season.models import Match
from league.season.season import Season
from league.season.sheets.lines import Line
from league.sheets.importing import Importing
from rules.results import SIDES

# More than this many rounds with nothing in them is a slip, such as a year in the round's column.
MOST_EMPTY = 100
TO_MOVE = "To move matches, first undo the import that brought them, or drop the planned rounds."


def number_rounds(importing: Importing, season: Season, lines: Sequence[Line]) -> None:
    if loose := [line for line in lines if line.number is None]:
        _number(loose, after=len(season.all_rounds))
        importing.notes.append(
            "With no round given, each match goes in the first after both its teams’ last."
        )
    _check_rounds(season, lines)
    _check_teams(season, lines)


def _number(lines: Sequence[Line], *, after: int) -> None:
    if all(line.day for line in lines):
        lines = sorted(lines, key=lambda line: line.day or date.max)
    latest: dict[int, int] = defaultdict(lambda: after)
    for line in lines:
        line.number = 1 + max(latest[id] for id in line.pair)
        latest.update(dict.fromkeys(line.pair, line.number))


def _check_rounds(season: Season, lines: Sequence[Line]) -> None:
    last = len(season.all_rounds)
    new = sorted({line.number for line in lines if line.number and line.number > last})
    too_far = {number for count, number in enumerate(new, start=1) if number - last - count > MOST_EMPTY}
    pairing = {round.number for round in season.rounds if round.is_pairing}
    closed = {round.number for round in season.rounds[:-1] if not round.is_imported}
    for line in lines:
        row, number = line.row, line.number
        if number in too_far:
            row.fault("round", f"Round {number} would leave over {MOST_EMPTY} rounds with no match in them.")
        elif number in pairing:
            row.fault("round", f"Round {number} is being paired. Publish it or cancel it first.")
        elif number in closed and line.result is None:
            row.fault("round", f"Round {number} is closed, so it can take a result but no new fixture.")


def _check_teams(season: Season, lines: Sequence[Line]) -> None:
    busy: dict[tuple[int | None, int], Match | Line] = {
        (match.round_number, team.pk): match
        for match in season.all_matches
        if match.round_id
        for team in match.teams.values()
    }
    for line in lines:
        for side, team in zip(SIDES, line.teams, strict=False):
            first = busy.setdefault((line.number, team.pk), line)
            if first is line or not line.row.is_sound:
                continue
            where = f"in {first.row}" if isinstance(first, Line) else f"here: {first}"
            cause = f"{team} have a match in round {line.number} already, {where}. A team plays once a round."
            line.row.fault(side, cause if isinstance(first, Line) else f"{cause} {TO_MOVE}")
