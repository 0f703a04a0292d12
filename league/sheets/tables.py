"""A tab as a table: its headings checked, and the rows under them by our names for the columns."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches

from league.sheets import totals
from league.sheets.files.cells import plain
from league.sheets.files.grid import MOST_ROWS, Grid
from league.sheets.headings import Heading, best_reading, columns_of, heading
from league.sheets.names import quoted
from league.sheets.rows import BY_TAB, Fault, Row
from league.sheets.sheet import ImportedSheet, Sheet
from rules import words
from rules.refusal import Refusal

# No sheet has a column of this name.
LEAVE_OUT = "none"
UNNAMED_TAB = re.compile(r"(sheet|tab|table|tabelle|feuille?|hoja|blad) ?\d*")


@dataclass(frozen=True)
class Choices:
    """What the organiser has said about a file. `columns` are by a heading's label."""

    columns: Mapping[str, str] = field(default_factory=dict)
    tabs_left_out: Collection[str] = ()
    dates: str = ""


@dataclass
class Table:
    """With no sheet, it is passed over. `examples` are the first cell under each heading."""

    tab: str
    sheet: ImportedSheet | None = None
    heading_row: int = 0
    headings: list[Heading] = field(default_factory=list)
    examples: dict[int, str] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    # What was left out or assumed, and then what was only layout.
    doubts: list[str] = field(default_factory=list)
    layout: list[str] = field(default_factory=list)

    @property
    def unknown(self) -> list[Heading]:
        """The headings that mean nothing to us, and have something under them."""
        return [each for each in self.headings if not each.column and each.index in self.examples]

    @property
    def last_headed(self) -> int:
        return max(each.index for each in self.headings if each.text)

    def fault(self, cause: str, place: str = "") -> None:
        self.faults.append(Fault(cause, self.tab, self.heading_row, place))

    def of_its_tab(self, notes: Sequence[str]) -> list[str]:
        return [f"Tab “{self.tab}”: {text}" if self.tab else text for text in notes]


def tables_of(
    grids: Sequence[Grid], sheets: Sequence[Sheet], choices: Choices, names: Collection[str]
) -> list[Table]:
    """`names` are those of the teams or armies, of which one might be called Total."""
    return [_table(grid, sheets, choices, names, is_alone=len(grids) == 1) for grid in grids]


def _table(
    grid: Grid, sheets: Sequence[Sheet], choices: Choices, names: Collection[str], *, is_alone: bool
) -> Table:
    if grid.name in choices.tabs_left_out:
        return Table(grid.name, doubts=["Left out, as you asked."])
    at, sheet, headings = best_reading(grid, sheets, choices.columns)
    titles, (number, top), body = grid.rows[:at], grid.rows[at], grid.rows[at + 1 :]
    if len(body) > MOST_ROWS:
        raise Refusal(f"A sheet holds {MOST_ROWS:,} rows at most, and this has {len(body):,}.")
    examples = {index: cell for _, cells in reversed(body) for index, cell in enumerate(cells) if cell}
    headings += [heading(n, "", sheet, choices.columns) for n in sorted(examples) if not _cell(top, n)]
    table = Table(grid.name, None, number, headings, examples, doubts=list(grid.notes))
    found = columns_of(headings)
    _guess_at_doubtful(table, sheet, found)
    if why := _why_not_read(sheet, found, sheets, is_alone=is_alone):
        if is_alone:
            table.fault(why)
        else:
            table.doubts.append(f"Passed over. {why}")
    elif isinstance(sheet, ImportedSheet):
        table.sheet = sheet
        given = _named_by_tab(table, sheet)
        _check_headings(table, sheet, given)
        if titles:
            title = quoted(" ".join(filter(None, titles[0][1])))
            table.layout.append(f"What is above the headings in row {number} was taken as a title: {title}.")
        for title in (grid.name, *(cell for _, cells in titles for cell in cells)):
            given |= sheet.said_by_title(title)
        if not table.faults:
            _take_rows(table, sheet, body, given, names)
    return table


def _guess_at_doubtful(table: Table, sheet: Sheet, found: Collection[str]) -> None:
    for n, each in enumerate(table.headings):
        guess = sheet.by_doubtful_heading.get(each.key)
        if guess and not each.said and guess.name not in found:
            table.headings[n] = replace(each, column=guess)
            table.doubts.append(
                words.sentence(f"{each.place} was read as the {guess.name}, not as league points")
            )


def _why_not_read(sheet: Sheet, found: Collection[str], sheets: Sequence[Sheet], *, is_alone: bool) -> str:
    # A workbook's tab of notes may well have one of our words in it.
    is_by_chance = not is_alone and len(found) < 2 and sheet.lacks(found, has_unknown=True)
    if not found or is_by_chance:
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


def _named_by_tab(table: Table, sheet: ImportedSheet) -> dict[str, str]:
    """The cell that the tab's name stands in for, if it does."""
    column, tab = sheet.named_by_tab, plain(table.tab)
    is_a_name = tab and tab != sheet.name and not UNNAMED_TAB.fullmatch(tab)
    return {column: table.tab} if column and is_a_name and column not in columns_of(table.headings) else {}


def _check_headings(table: Table, sheet: ImportedSheet, given: Collection[str]) -> None:
    seen: dict[str, Heading] = {}
    for each in table.headings:
        if each.column and not each.column.is_worked_out and seen.setdefault(each.column.name, each) != each:
            table.fault(
                f"This and {seen[each.column.name].place} both mean “{each.column.name}”. "
                "Say which is which, or leave one out.",
                each.place,
            )
    _check_unknown(table, sheet, seen)
    if lacking := sheet.lacks([*seen, *given], has_unknown=any(not each.said for each in table.unknown)):
        named = words.listed(f"“{name}”" for name in lacking)
        table.fault(f"This reads as a sheet of {sheet.name}, but it has no column for {named}.")


def _check_unknown(table: Table, sheet: ImportedSheet, seen: Collection[str]) -> None:
    """Each is left out, unless it looks like a slip for a column that the sheet lacks."""
    unused = {
        key: column.name
        for key, column in sheet.by_heading.items()
        if column.name not in seen and not column.is_worked_out
    }
    for each in table.unknown:
        if not each.said and (near := get_close_matches(each.key, unused, 1, 0.75)):
            table.fault(f"We do not know this heading. Did you mean “{unused[near[0]]}”?", each.place)
        elif each.said == LEAVE_OUT:
            table.doubts.append(words.sentence(f"{each.place} was left out, as you asked"))
        elif each.said or each.index <= table.last_headed:
            why = f"since a sheet of {sheet.name} has no such column"
            table.doubts.append(words.sentence(f"{each.place} was left out, {why}"))


def _take_rows(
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
    beyond = [each for each in table.headings if each.index > table.last_headed and not each.said]
    for number, cells in body:
        filled = [cell for cell in cells if cell]
        if filled == top:
            table.layout.append(f"Row {number} repeats the headings, and was passed over.")
        elif len(filled) == 1 and (said := sheet.said_by_title(filled[0])):
            given = {**given, **said}
        elif totals.is_labelled(cells, names) or (
            number == body[-1][0] and totals.adds_up(cells, [above for _, above in body[:-1]])
        ):
            table.layout.append(f"Row {number} was taken as a row of totals, and passed over.")
        else:
            own = {name: text for name, each in read.items() if (text := _cell(cells, each.index))}
            row = Row(table.tab, number, {**dict.fromkeys(read, ""), **given, **own}, places)
            table.rows.append(row)
            for each in beyond:
                if text := _cell(cells, each.index):
                    cause = f"{quoted(text)} is under no heading. A cell that holds a comma needs quotes."
                    row.faults.append(Fault(cause, table.tab, number, each.place))


def _cell(cells: Sequence[str], index: int) -> str:
    return cells[index] if index < len(cells) else ""
