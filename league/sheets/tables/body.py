"""The rows under a table's headings, by our names for the columns."""

from collections.abc import Collection, Mapping, Sequence

from league.sheets.files.cells import plain
from league.sheets.names import quoted
from league.sheets.rows import BY_TAB, Fault, Row
from league.sheets.sheet import ImportedSheet, Sheet, is_words
from league.sheets.tables import sides, statuses
from league.sheets.tables.headings import (
    OPPONENT,
    Heading,
    cell_at,
)
from league.sheets.tables.table import Table
from league.sheets.tables.totals import Totals
from rules import words


def take_rows(
    table: Table,
    sheet: ImportedSheet,
    body: Sequence[tuple[int, list[str]]],
    given: Mapping[str, str],
    names: Collection[str],
) -> None:
    """`given` stands in for cells that are empty or missing."""
    read = {each.column.name: each for each in table.headings if each.column}
    places = dict.fromkeys(given, BY_TAB) | {name: each.place for name, each in read.items()}
    top = [each.text for each in table.headings if each.text]
    needed = [each.index for each in read.values() if each.column and each.column.is_needed]
    totals = Totals(names, top, needed)
    last = next(each for each in reversed(table.headings) if each.text or each.column)
    # Only in a text file can a comma have pushed cells along.
    beyond = [each for each in table.unknown if each.index > last.index and not (each.said or table.tab)]
    for number, cells in body:
        filled = [cell for cell in cells if cell]
        if filled == top:
            table.layout.append(f"Row {number} repeats the headings, and was passed over.")
        elif len(filled) == 1 and (said := said_by(filled[0], sheet)):
            # Friendlies have no round, and rounds that start after some friendlies are the league's.
            if "kind" in said or (table.rows and "round" not in given):
                given = {"kind": statuses.FRIENDLY} if statuses.says_friendlies(table.tab) else {}
            given = {**given, **said}
        elif totals.is_total(cells, is_last=number == body[-1][0]):
            table.layout.append(f"Row {number} was taken as a row of totals, and passed over.")
        else:
            own = {name: text for name, each in read.items() if (text := cell_at(cells, each.index))}
            row = Row(table.tab, number, {**dict.fromkeys(read, ""), **given, **own}, places)
            table.rows.append(row)
            for each in beyond:
                if (text := cell_at(cells, each.index)) and not _is_remark(text, last, cells):
                    cause = f"{quoted(text)} is under no heading. A cell that holds a comma needs quotes."
                    row.faults.append(Fault(cause, table.tab, number, each.place))


def _is_remark(text: str, last: Heading, cells: Sequence[str]) -> bool:
    """Words after a figure that is in its right column, so that no stray comma has pushed them there."""
    before = plain(cell_at(cells, last.index))
    is_in_place = last.column and last.column.like is not bool and before and last.column.like(before)
    return bool(is_in_place and is_words(text) and not is_words(before))


def is_results(sheet: Sheet) -> bool:
    return "away" in sheet.by_heading


def said_by(title: str, sheet: ImportedSheet) -> dict[str, str]:
    is_friendly = is_results(sheet) and statuses.says_friendlies(title)
    return {"kind": statuses.FRIENDLY} if is_friendly else sheet.said_by_title(title)


def heed_matches(table: Table, cells: Mapping[int, Sequence[str]]) -> Collection[Heading]:
    """What a list of matches says beyond our columns. Gives the other headings that had a say."""
    read = {each.column.name: each for each in table.headings if each.column}
    if friendlies := [row for row in table.rows if row.text("kind") and "kind" not in read]:
        table.doubts.append(f"A title or the tab’s name marks {statuses.numbers_of(friendlies)} as friendly.")
    table.rows, notes = statuses.heed(table.rows, [each for each in table.unknown if not each.said], cells)
    table.doubts += [note for its in notes.values() for note in its]
    if table.rows:
        home, away = read["home"], read["away"]
        table.is_away_first = away.index < home.index and not any(
            row.text("home score") for row in table.rows
        )
        if away.key in OPPONENT:
            table.mirrored = sides.opposites(table.rows)
            table.doubts.append(words.sentence(f"{home.place} was read as the home side"))
    return notes
