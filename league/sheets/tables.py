"""Finding the headings in a tab, which kind of sheet they make it, and the rows under them."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches

from league.sheets.files.cells import plain, whole_number
from league.sheets.files.grid import MOST_ROWS, Grid
from league.sheets.names import quoted
from league.sheets.rows import BY_TAB, Fault, Row
from league.sheets.sheet import Column, ImportedSheet, Sheet, heading_key
from rules import words
from rules.refusal import Refusal

LEAVE_OUT = "none"
# How far down a tab its headings can be.
TOP = 30
TOTALS = re.compile(r"(grand |team |army |league |sub-? ?)?(totals?|sum)( \w+)?:?")
UNNAMED_TAB = re.compile(r"(sheet|tab|table|tabelle|feuille?|hoja|blad) ?\d*")


@dataclass(frozen=True)
class Choices:
    """What the organiser has said about a file. `columns` are by a heading's label."""

    columns: Mapping[str, str] = field(default_factory=dict)
    tabs_left_out: Collection[str] = ()
    dates: str = ""


@dataclass(frozen=True)
class Heading:
    """Its label is its text, unless that is empty or repeated. `said` is what the organiser made of it."""

    index: int
    text: str
    label: str
    column: Column | None
    said: str

    @property
    def place(self) -> str:
        return f"column {_letter(self.index)}" + (f" ({quoted(self.text)[1:-1]})" if self.text else "")


@dataclass
class Table:
    """With no sheet, it is passed over. `examples` are the first cell under each heading."""

    tab: str
    sheet: ImportedSheet | None = None
    headings: list[Heading] = field(default_factory=list)
    examples: dict[int, str] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    # What was left out or assumed, and then what was only layout.
    doubts: list[str] = field(default_factory=list)
    layout: list[str] = field(default_factory=list)

    def of_its_tab(self, notes: Sequence[str]) -> list[str]:
        return [f"Tab “{self.tab}”: {text}" if self.tab else text for text in notes]


def tables_of(
    grids: Sequence[Grid], sheets: Sequence[Sheet], choices: Choices, names: Collection[str]
) -> list[Table]:
    """`names` are those of the teams or armies, of which one might be called Total."""
    if not any(grid.rows for grid in grids):
        raise Refusal("That file is empty.")
    return [_table(grid, sheets, choices, names, is_alone=len(grids) == 1) for grid in grids if grid.rows]


def _table(
    grid: Grid, sheets: Sequence[Sheet], choices: Choices, names: Collection[str], *, is_alone: bool
) -> Table:
    table = Table(grid.name)
    if grid.name in choices.tabs_left_out:
        table.doubts.append("Left out, as you asked.")
        return table
    for note in grid.notes:
        table.doubts.append(note)
    at, sheet, table.headings = _best_reading(grid, sheets, choices)
    (number, top), body = grid.rows[at], grid.rows[at + 1 :]
    if len(body) > MOST_ROWS:
        raise Refusal(f"A sheet holds {MOST_ROWS:,} rows at most, and this has {len(body):,}.")
    for _, cells in reversed(body):
        table.examples |= {index: cell for index, cell in enumerate(cells) if cell}
    table.headings += [
        _heading(index, "", sheet, choices, is_repeated=False)
        for index in sorted(table.examples)
        if not _cell(top, index)
    ]
    found = {each.column.name for each in table.headings if each.column}
    for n, each in enumerate(table.headings):
        guess = sheet.by_doubtful_heading.get(heading_key(each.text[:80]))
        if guess and not each.said and guess.name not in found:
            table.headings[n] = replace(each, column=guess)
            table.doubts.append(
                words.sentence(f"{each.place} was read as the {guess.name}, not as league points")
            )
    if why := _why_not_read(sheet, found, sheets, is_alone=is_alone):
        if is_alone:
            table.faults.append(Fault(why, grid.name, number))
        else:
            table.doubts.append(f"Passed over. {why}")
    elif isinstance(sheet, ImportedSheet):
        table.sheet = sheet
        if at:
            title = " ".join(filter(None, grid.rows[0][1]))
            table.layout.append(
                f"What is above the headings in row {number} was taken as a title: {quoted(title)}."
            )
        from_tab = _check_headings(table, sheet, number)
        for title in (grid.name, *(cell for _, cells in grid.rows[:at] for cell in cells)):
            from_tab |= sheet.said_by_title(title)
        if not table.faults:
            _take_rows(table, top, body, from_tab, names)
    return table


def _why_not_read(sheet: Sheet, found: Collection[str], sheets: Sequence[Sheet], *, is_alone: bool) -> str:
    if not found or (not is_alone and len(found) < 2 and sheet.lacks(found, has_unknown=True)):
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


def _best_reading(grid: Grid, sheets: Sequence[Sheet], choices: Choices) -> tuple[int, Sheet, list[Heading]]:
    def merit(reading: tuple[int, Sheet, list[Heading]]) -> tuple[int, ...]:
        at, sheet, headings = reading
        found = {each.column.name for each in headings if each.column}
        lacking = len(sheet.lacks(found, has_unknown=True))
        # With nothing known, the first full row is the likeliest.
        return len(found), isinstance(sheet, ImportedSheet), -lacking, len(headings) * (not found), -at

    readings = []
    for at, (_, cells) in enumerate(grid.rows[:TOP]):
        times = Counter(map(plain, cells))
        for sheet in sheets:
            headings = [
                _heading(index, text, sheet, choices, is_repeated=times[plain(text)] > 1)
                for index, text in enumerate(cells)
                if text
            ]
            readings.append((at, sheet, headings))
    return max(readings, key=merit)


def _heading(index: int, text: str, sheet: Sheet, choices: Choices, *, is_repeated: bool) -> Heading:
    label = plain(text)[:80] if text and not is_repeated else f"column {_letter(index)}".lower()
    said = choices.columns.get(label, "")
    column = sheet.by_heading.get(heading_key(said or text[:80])) if said != LEAVE_OUT else None
    return Heading(index, text, label, column, said)


def _check_headings(table: Table, sheet: ImportedSheet, number: int) -> dict[str, str]:
    """Gives the cell that the tab's name stands in for, if it does."""
    seen: dict[str, Heading] = {}
    for each in table.headings:
        if each.column and not each.column.is_worked_out and seen.setdefault(each.column.name, each) != each:
            cause = f"This and {seen[each.column.name].place} both mean “{each.column.name}”. "
            cause += "Say which is which, or leave one out."
            table.faults.append(Fault(cause, table.tab, number, each.place))
    unused = {
        key: each
        for key, each in sheet.by_heading.items()
        if each.name not in seen and not each.is_worked_out
    }
    unknown = [each for each in table.headings if not each.column and each.index in table.examples]
    last = max(each.index for each in table.headings if each.text)
    for each in unknown:
        near = get_close_matches(heading_key(each.text[:80]), unused, 1, 0.75)
        if not each.said and near:
            cause = f"We do not know this heading. Did you mean “{unused[near[0]].name}”?"
            table.faults.append(Fault(cause, table.tab, number, each.place))
        elif each.said or each.index <= last:
            why = (
                "as you asked"
                if each.said == LEAVE_OUT
                else f"since a sheet of {sheet.name} has no such column"
            )
            table.doubts.append(words.sentence(f"{each.place} was left out, {why}"))
    from_tab = {}
    if table.tab and sheet.named_by_tab and sheet.named_by_tab not in seen:
        tab = plain(table.tab)
        if not UNNAMED_TAB.fullmatch(tab) and tab != sheet.name:
            from_tab = {sheet.named_by_tab: table.tab}
    if lacking := sheet.lacks([*seen, *from_tab], has_unknown=any(not each.said for each in unknown)):
        named = words.listed(f"“{name}”" for name in lacking)
        cause = f"This reads as a sheet of {sheet.name}, but it has no column for {named}."
        table.faults.append(Fault(cause, table.tab, number))
    return from_tab


def _take_rows(
    table: Table,
    top: list[str],
    body: Sequence[tuple[int, list[str]]],
    given: Mapping[str, str],
    names: Collection[str],
) -> None:
    """`given` stands in for cells that are empty or missing."""
    read = {each.column.name: each for each in table.headings if each.column}
    places = dict.fromkeys(given, BY_TAB) | {name: each.place for name, each in read.items()}
    last = max(each.index for each in table.headings if each.text)
    beyond = [each for each in table.headings if each.index > last and not each.said]
    for number, cells in body:
        filled = [cell for cell in cells if cell]
        if filled == [cell for cell in top if cell]:
            table.layout.append(f"Row {number} repeats the headings, and was passed over.")
        elif len(filled) == 1 and table.sheet and (said := table.sheet.said_by_title(filled[0])):
            given = {**given, **said}
        elif _is_totals(cells, names) or (number == body[-1][0] and _adds_up(cells, body[:-1])):
            table.layout.append(f"Row {number} was taken as a row of totals, and passed over.")
        else:
            own = {name: _cell(cells, each.index) for name, each in read.items()}
            row = Row(
                table.tab, number, own | {name: own.get(name) or text for name, text in given.items()}, places
            )
            table.rows.append(row)
            for each in beyond:
                if text := _cell(cells, each.index):
                    cause = f"{quoted(text)} is under no heading. A cell that holds a comma needs quotes."
                    row.faults.append(Fault(cause, table.tab, number, each.place))


def _number(cell: str) -> int | None:
    try:
        return whole_number(cell)
    except Refusal:
        return None


def _is_totals(cells: Sequence[str], names: Collection[str]) -> bool:
    """One word for it, and otherwise only figures."""
    if not any("tot" in cell.lower() or "sum" in cell.lower() for cell in cells):
        return False
    said = [
        plain(cell)
        for cell in cells
        if re.search(r"[^\W\d_]", cell) and _number(cell) is None and cell[0] != "="
    ]
    return len(said) == 1 and bool(TOTALS.fullmatch(said[0])) and said[0] not in names


def _adds_up(cells: Sequence[str], above: Sequence[tuple[int, list[str]]]) -> bool:
    """For totals with no label."""
    return len(above) > 1 and all(
        _number(cell) == sum(_number(_cell(each, index)) or 0 for _, each in above)
        for index, cell in enumerate(cells)
        if cell
    )


def _cell(cells: Sequence[str], index: int) -> str:
    return cells[index] if index < len(cells) else ""


def _letter(index: int) -> str:
    return (_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
