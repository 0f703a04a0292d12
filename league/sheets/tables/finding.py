"""Finding the table on each tab of a file, and which sheet it is."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from league.sheets.files.cells import plain
from league.sheets.files.grid import MOST_ROWS, Grid
from league.sheets.names import quoted
from league.sheets.rows import Fault
from league.sheets.sheet import ImportedSheet, Sheet
from league.sheets.tables import cross_tables, meanings, sides, statuses
from league.sheets.tables.body import heed_matches, is_results, said_by, take_rows
from league.sheets.tables.checking import check_headings, tell_left_out, tell_of_headings
from league.sheets.tables.headings import (
    Reading,
    cell_at,
    columns_of,
    heading,
    named_twice,
    readings_of,
)
from league.sheets.tables.table import Table
from rules import words
from rules.refusal import Refusal

UNNAMED_TAB = re.compile(r"(sheet|tab|table|tabelle|feuille?|hoja|blad) ?\d*")


@dataclass(frozen=True)
class Choices:
    """What the organiser has said about a file. `columns` are by a heading's label."""

    columns: Mapping[str, str] = field(default_factory=dict)
    tabs_left_out: Collection[str] = ()
    dates: str = ""
    encoding: str = ""
    # By the key or the kind of a question.
    answers: Mapping[str, str] = field(default_factory=dict)


def tables_of(
    grids: Sequence[Grid], sheets: Sequence[Sheet], choices: Choices, names: Collection[str]
) -> list[Table]:
    """`names` are those of the teams or armies, of which one might be called Total."""
    tables = [_table(grid, sheets, choices, names, is_alone=len(grids) == 1) for grid in grids]
    for table in tables:
        if table.holds_standings and any(
            each.sheet is table.sheet and not each.holds_standings for each in tables
        ):
            table.pass_over("This looks like the standings, and another tab has the teams.", is_fault=False)
    _sort_out_results([table for table in tables if table.sheet and is_results(table.sheet)])
    if sheets and not any(table.sheet is sheets[0] for table in tables):
        _blame_unread(tables, grids, sheets[0].columns[0].name, names, choices)
    return tables


def _sort_out_results(tables: Sequence[Table]) -> None:
    """Several tabs of results make one season, so the organiser must see which they are."""
    old = [table for table in tables if statuses.is_of_another_time(table.tab)]
    for table in old if len(old) < len(tables) else []:
        why = "Its name says that it is old or a copy, and another tab has results. To import it, rename it."
        table.pass_over(why, is_fault=False)
    if len(read := [table for table in tables if table.sheet]) > 1:
        others = words.listed(f"“{table.tab}”" for table in read[1:])
        read[0].doubts.append(f"This was read as results, together with {others}.")


def _blame_unread(
    tables: Sequence[Table], grids: Sequence[Grid], column: str, names: Collection[str], choices: Choices
) -> None:
    """Where the teams that other tabs need are on a tab that was not read, the fault is that tab's."""
    rows = [row for table in tables for row in table.rows]
    # Those that the results name can be created from them.
    playing = {plain(row.text(side)) for row in rows for side in ("home", "away")}
    missing = {plain(row.text(column)) for row in rows} - {"", *names, *playing}
    for table, grid in zip(tables, grids, strict=True):
        if table.sheet or table.tab in choices.tabs_left_out or not missing:
            continue
        if 2 * len(missing & {plain(cell) for _, cells in grid.rows for cell in cells}) >= len(missing):
            why = f"Other tabs need the {column}s that are on this one. {table.why_not_read}"
            table.pass_over(why, is_fault=True)


def _table(
    grid: Grid, sheets: Sequence[Sheet], choices: Choices, names: Collection[str], *, is_alone: bool
) -> Table:
    table = Table(grid.name, doubts=list(grid.notes))
    if grid.name in choices.tabs_left_out:
        return Table(grid.name, doubts=["Left out, as you asked."], why_not_read="You left it out.")
    readings = readings_of(grid, sheets, choices.columns)
    at, sheet, headings = _with_standings(readings, grid.name) or readings[0]
    results = next((each for each in sheets if is_results(each)), None)
    # Away is there more than once where it was merged along the top of a cross-table.
    named = sorted(
        each.column.name for each in headings if each.column and each.column.name in ("home", "away")
    )
    is_a_list = set(named) == {"home", "away"} and named.count("away") <= named.count("home") + 1
    listed_at = at if is_a_list or named_twice(headings, sheet) else None
    if isinstance(results, ImportedSheet) and (crossed := cross_tables.find(grid, names, above=listed_at)):
        above = [cell for number, cells in grid.rows if number <= crossed.heading_row for cell in cells[:1]]
        return _take_crossed(table, results, crossed, [grid.name, *above])
    titles, (table.heading_row, top), body = grid.rows[:at], grid.rows[at], grid.rows[at + 1 :]
    if len(body) > MOST_ROWS:
        raise Refusal(f"A sheet holds {MOST_ROWS:,} rows at most, and this has {len(body):,}.")
    under = [cells for _, cells in body if cells != top]
    table.examples = {index: cell for cells in reversed(under) for index, cell in enumerate(cells) if cell}
    headings += [
        heading(n, "", sheet, choices.columns) for n in sorted(table.examples) if not cell_at(top, n)
    ]
    table.headings = meanings.settle(sorted(headings, key=lambda each: each.index), sheet, under, names)
    if why := _why_not_read(sheet, columns_of(table.headings), sheets, is_alone=is_alone):
        table.pass_over(why, is_fault=is_alone)
    elif isinstance(sheet, ImportedSheet):
        table.sheet, table.holds_standings = sheet, sheet is not readings[0].sheet
        given = _named_by_tab(table, sheet)
        check_headings(table, sheet, given)
        if titles:
            title = quoted(" ".join(filter(None, titles[0][1])))
            table.layout.append(
                f"What is above the headings in row {table.heading_row} was taken as a title: {title}."
            )
        for title in (grid.name, *(cell for _, cells in titles for cell in cells)):
            given |= said_by(title, sheet)
        if not table.faults:
            take_rows(table, sheet, body, given, names)
        tell_of_headings(table, sheet, heed_matches(table, dict(body)) if is_results(sheet) else ())
    return table


def _with_standings(readings: Sequence[Reading], tab: str) -> Reading | None:
    """Teams with their table, say: mostly a sheet that cannot be imported, but with more besides."""
    if isinstance(readings[0].sheet, ImportedSheet):
        return None
    explained = {each.index for each in readings[0].headings if each.column and not each.said}
    for reading in readings:
        _, sheet, headings = reading
        read = {each.index for each in headings if each.column and not each.column.is_worked_out}
        is_whole = isinstance(sheet, ImportedSheet) and not sheet.lacks(
            columns_of(headings), has_unknown=True
        )
        if is_whole and (read - explained or plain(tab) == sheet.name):
            return reading
    return None


def _why_not_read(sheet: Sheet, found: Collection[str], sheets: Sequence[Sheet], *, is_alone: bool) -> str:
    # A workbook's tab of notes may well have one of our words in it, or a date and a time.
    is_slight = len(found) < 2 or set(found) == {"date", "time"}
    if not found or (not is_alone and is_slight and sheet.lacks(found, has_unknown=True)):
        needs = (
            f"{each.name} needs {words.listed(each.lacks((), has_unknown=True))}"
            for each in sheets
            if isinstance(each, ImportedSheet)
        )
        return f"It has no row of headings that we know. A sheet of {'; one of '.join(needs)}."
    if not isinstance(sheet, ImportedSheet):
        return (
            f"This looks like the {sheet.name}, which cannot be imported: it is worked out. "
            "To start from a table, put its figures in the teams’ “carried” columns."
        )
    return ""


def _take_crossed(
    table: Table, sheet: ImportedSheet, crossed: cross_tables.CrossTable, titles: Sequence[str]
) -> Table:
    table.sheet, table.heading_row, table.rows = sheet, crossed.heading_row, crossed.matches(table.tab)
    table.is_away_first, side = crossed.is_turned, "away" if crossed.is_turned else "home"
    table.doubts.append(
        f"This was read as a cross-table: the row is the {side} side, and an empty cell is no match."
    )
    if any(map(statuses.says_friendlies, titles)):
        table.doubts.append("A title or the tab’s name marks these matches as friendly.")
        for row in table.rows:
            row.cells = {**row.cells, "kind": statuses.FRIENDLY}
    table.doubts += tell_left_out(crossed.left_out, "as no part of the cross-table")
    table.layout += [f"Row {number} has no results, and was passed over." for number in crossed.passed_over]
    for each in crossed.unclear:
        cause = "We cannot tell which team this is. Head the column with the name that its row has."
        table.faults.append(Fault(cause, table.tab, table.heading_row, each.place))
    if sides.mostly_mirror(pairs := sides.opposites(table.rows)):
        table.mirrored = pairs
    return table


def _named_by_tab(table: Table, sheet: ImportedSheet) -> dict[str, str]:
    """The cell that the tab's name stands in for, if it does."""
    column, tab = sheet.named_by_tab, plain(table.tab)
    is_a_name = tab and tab != sheet.name and not UNNAMED_TAB.fullmatch(tab)
    return {column: table.tab} if column and is_a_name and column not in columns_of(table.headings) else {}
