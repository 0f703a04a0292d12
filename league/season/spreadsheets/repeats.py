"""A match that one file lists twice, as on a tab of fixtures and again on a tab of results."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence

from django.utils.text import slugify

from league.season.spreadsheets.known import ANOTHER, SAME
from league.season.spreadsheets.likeness import MOST_COMPARED
from league.season.spreadsheets.result_rows import ResultRow
from league.sheets.importing import Importing
from rules import words

Twins = tuple[ResultRow, ResultRow]


def without_repeats(importing: Importing, rows: Sequence[ResultRow]) -> list[ResultRow]:
    """Rows can be one match if they have the same sides, and no round, date, time or result that differs.

    They are if they share a round, or share a date across two tabs. If they share only a date or are only
    on different tabs, we ask. On one tab, with no round or date, each row is a meeting of its own.
    """
    # Results come first, so that it is the fixture that is dropped.
    left = dict.fromkeys(sorted(rows, key=lambda row: (not row.result, row.source.tab, row.slug)))

    def merge(kept: ResultRow, repeat: ResultRow) -> None:
        kept.number, kept.day = kept.number or repeat.number, kept.day or repeat.day
        kept.starts_at = kept.starts_at or repeat.starts_at
        del left[repeat]

    for twins in _twins(list(left), lambda row: row.is_in_the_table and row.number):
        merge(*twins)
    for twins in _twins(list(left), lambda row: row.day, across_tabs=True):
        merge(*twins)
    for kept, repeat in _twins(list(left), lambda row: row.is_in_the_table and row.day):
        text = f"{kept.source} and {repeat.source} both have {kept}. Is that one match?"
        answers = {SAME: "Yes, it is listed twice", ANOTHER: "No, they played twice that day"}
        if importing.ask("repeat", kept.slug, text[0].upper() + text[1:], answers) != ANOTHER:
            merge(kept, repeat)
    by_tabs = defaultdict(list)
    for twins in _twins(list(left), lambda row: True, across_tabs=True):
        by_tabs[tuple(sorted(row.source.tab for row in twins))].append(twins)
    for (one, other), shared in sorted(by_tabs.items()):
        text = (
            f"The tabs “{one}” and “{other}” seem to share {words.count(len(shared), 'match', 'matches')}, "
            f"such as {shared[0][0]}. Do they list the same matches?"
        )
        answers = {SAME: "Yes, count each once", ANOTHER: "No, those are other meetings"}
        if importing.ask("repeat", slugify(f"{one} {other}", allow_unicode=True), text, answers) != ANOTHER:
            for twins in shared:
                merge(*twins)
    if dropped := len(rows) - len(left):
        importing.notes.append(f"{words.count(dropped, 'row')} repeated a match, which counts only once.")
    return [row for row in rows if row in left]


def _twins(
    rows: Sequence[ResultRow], sign: Callable[[ResultRow], Hashable], *, across_tabs: bool = False
) -> Iterator[Twins]:
    """Each row that may repeat an earlier one with the same sign, after that one."""
    if across_tabs and len({row.source.tab for row in rows}) == 1:
        return
    earlier = defaultdict[Hashable, list[ResultRow]](list)
    # The tabs on which each has been found, since a tab that lists it twice may mean two meetings.
    tabs = {row: {row.source.tab} for row in rows}
    for row in filter(sign, rows):
        theirs = earlier[row.stage, row.sides, sign(row)]
        for first in theirs[-MOST_COMPARED:]:
            if _may_be_one(first, row) and not (across_tabs and row.source.tab in tabs[first]):
                tabs[first].add(row.source.tab)
                yield first, row
                break
        else:
            theirs.append(row)


def _may_be_one(one: ResultRow, other: ResultRow) -> bool:
    said = ((row.number, row.day, row.starts_at, row.result) for row in (one, other))
    return all(ours is None or theirs is None or ours == theirs for ours, theirs in zip(*said, strict=True))
