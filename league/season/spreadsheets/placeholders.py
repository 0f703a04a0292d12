"""Telling a 0-0 that was played from one that was typed to hold a fixture's place."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime
from zoneinfo import ZoneInfo

from league.core.models import Competition
from league.season.spreadsheets.result_rows import ResultRow
from league.sheets.importing import Importing
from rules import words
from rules.results import Result

FIXTURES, DRAWS = "fixtures", "draws"


def clear_placeholders(importing: Importing, rows: Sequence[ResultRow]) -> None:
    """A 0-0 that has not kicked off is a fixture. Where the sheet ends in nothing but 0-0s, we ask."""
    scored = [row for row in rows if row.result and row.away]
    to_come = [row for row in scored if is_ahead(importing.write.competition, row.day, row.starts_at)]
    if blank := list(filter(_is_blank, to_come)):
        importing.notes.append(
            f"A 0–0 against a date still to come was read as a fixture, in {words.count(len(blank), 'row')}."
        )
        _clear(blank)
    if early := [row for row in to_come if row.result]:
        importing.notes.append(
            "A result with a date still to come was read as played early, "
            f"in {words.count(len(early), 'row')}, such as {early[0].source}. Check that the date is right."
        )
    for when, its in _doubtful([row for row in scored if row.result]).items():
        text = f"The sheet has 0–0 for {words.count(len(its), 'match', 'matches')} {when}. Is that a result?"
        answers = {FIXTURES: "No, still to be played", DRAWS: "Yes, played and drawn"}
        if importing.ask("nil-nil", when.split()[-1], text, answers) != DRAWS:
            _clear(its)


def is_ahead(league: Competition, day: date | None, starts_at: datetime | None) -> bool:
    now = datetime.now(ZoneInfo(league.time_zone))
    return (starts_at or now) > now or (day or now.date()) > now.date()


def _is_blank(row: ResultRow) -> bool:
    return row.result == Result(0, 0, None) and not (row.source.text("winner") or row.source.text("margin"))


def _clear(rows: Sequence[ResultRow]) -> None:
    for row in rows:
        row.result = None


def _doubtful(rows: Sequence[ResultRow]) -> dict[str, list[ResultRow]]:
    by_round, by_day, loose, above = defaultdict(list), defaultdict(list), [], dict[str, int]()
    for row in rows:
        if number := row.number or above.get(row.source.tab):
            above[row.source.tab] = number
            by_round[number].append(row)
        elif row.day:
            by_day[row.day].append(row)
        else:
            loose.append(row)
    doubtful = _at_the_end({f"in round {number}": by_round[number] for number in sorted(by_round)})
    doubtful |= _at_the_end({f"on {day}": by_day[day] for day in sorted(by_day)})
    # With nothing to put them in order, only their number can give them away.
    blank = list(filter(_is_blank, loose))
    if len(blank) > 1 and 4 * len(blank) > len(loose):
        doubtful["that are undated"] = blank
    return doubtful


def _at_the_end(rounds: dict[str, list[ResultRow]]) -> dict[str, list[ResultRow]]:
    """The 0-0s from the last round with any other score, if there are several after that round."""
    doubtful, after = {}, 0
    for when, rows in reversed(rounds.items()):
        if blank := list(filter(_is_blank, rows)):
            doubtful[when] = blank
        if blank != rows:
            break
        after += len(blank)
    return dict(reversed(doubtful.items())) if after > 1 else {}
