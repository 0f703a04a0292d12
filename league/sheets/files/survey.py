"""Adds up what a workbook would take to load, and refuses it as soon as that passes a limit."""

from dataclasses import dataclass, field

from league.sheets.files.grid import (
    LAST_ROW,
    MOST_CELLS,
    MOST_CHARACTERS,
    MOST_COLUMNS,
    MOST_IN_A_CELL,
    MOST_ROWS,
    MOST_TABS,
    letters,
    too_long,
    too_many_columns,
    too_many_rows,
)
from league.sheets.files.package import too_many_cells
from rules.refusal import Refusal

LONGEST_NAME = 100
ERROR = "has an error in place of a value in {}. Put it right in your spreadsheet program."
UNSAVED = (
    "has a formula with no saved value in {}, so the formula was read as text. "
    "Open the workbook in your spreadsheet program and save it again."
)


@dataclass
class Tab:
    name: str
    is_hidden: bool
    height: int = 0
    width: int = 0
    # For each kind of fault, the first cell that has it and how many do.
    faults: dict[str, tuple[str, int]] = field(default_factory=dict)

    @property
    def where(self) -> str:
        return f"The tab “{self.name}”"

    def fault(self, kind: str, row: int, column: int, count: int = 1) -> None:
        first, so_far = self.faults.get(kind) or (f"{letters(column - 1)}{row}", 0)
        self.faults[kind] = first, so_far + count

    @property
    def notes(self) -> tuple[str, ...]:
        notes = ["is hidden in the workbook."] if self.is_hidden else []
        for kind, (first, count) in self.faults.items():
            notes.append(kind.format(f"cell {first}" + (f" and {count - 1:,} more" if count > 1 else "")))
        return tuple(f"{self.where} {note}" for note in notes)


@dataclass
class Survey:
    tabs: list[Tab] = field(default_factory=list)
    cells: int = 0
    characters: int = 0
    area: int = 0

    def new_tab(self, name: str, *, is_hidden: bool) -> Tab:
        if len(self.tabs) == MOST_TABS:
            raise Refusal(f"The workbook has more than the limit of {MOST_TABS} tabs. Split it.")
        self.tabs.append(Tab(name.strip()[:LONGEST_NAME], is_hidden))
        return self.tabs[-1]

    def count(self, tab: Tab, row: int, column: int, length: int, times: int = 1) -> None:
        """A cell in use, or a block of the same that ends there. Rows and columns start at 1."""
        if row > tab.height or column > tab.width:
            self._stretch(tab, max(row, tab.height), max(column, tab.width))
        if length > MOST_IN_A_CELL:
            raise too_long(tab.where)
        self.cells += times
        self.characters += length * times
        if self.cells > MOST_CELLS:
            raise too_many_cells()
        if self.characters > MOST_CHARACTERS:
            raise too_much_text()

    def _stretch(self, tab: Tab, height: int, width: int) -> None:
        if height > LAST_ROW:
            raise too_many_rows(tab.where)
        if width > MOST_COLUMNS:
            raise too_many_columns(tab.where)
        # Calamine holds each tab as a full rectangle, however little is in it.
        self.area += height * width - tab.height * tab.width
        tab.height, tab.width = height, width
        if self.area > LAST_ROW * MOST_COLUMNS:
            raise Refusal(
                f"Together, the workbook's tabs cover more than the limit of {MOST_ROWS:,} rows by "
                f"{MOST_COLUMNS} columns. Split it, or delete any stray cells far from the rest."
            )


def too_much_text() -> Refusal:
    return Refusal(f"The workbook holds more than the limit of {MOST_CHARACTERS:,} characters. Split it.")
