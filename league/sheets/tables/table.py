"""One tab as it was read: its rows, and what is wrong or doubtful about it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from league.sheets.importing import Importing
from league.sheets.rows import Fault, Row
from league.sheets.sheet import ImportedSheet
from league.sheets.tables import sides
from league.sheets.tables.headings import (
    Heading,
)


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
    at_fault: list[Heading] = field(default_factory=list)
    # What was left out or assumed, and then what was only layout.
    doubts: list[str] = field(default_factory=list)
    layout: list[str] = field(default_factory=list)
    # Why it has no sheet. This is among its faults or its doubts too.
    why_not_read: str = ""
    # Each two of its rows that may be one match, told from both sides.
    mirrored: list[tuple[Row, Row]] = field(default_factory=list)
    # It names the away side first, so its scores may have that side first too.
    is_away_first: bool = False
    # It is read as a sheet, but has more of the headings of the standings.
    holds_standings: bool = False
    # The code page that its file was read with, unless that was Unicode.
    encoding: str = ""

    @property
    def unknown(self) -> list[Heading]:
        """The headings that mean nothing to us, and have something under them."""
        return [each for each in self.headings if not each.column and each.index in self.examples]

    def fault(self, cause: str, *about: Heading) -> None:
        """It is placed at the first of the headings that it is about."""
        self.faults.append(Fault(cause, self.tab, self.heading_row, about[0].place if about else ""))
        self.at_fault += about

    def rows_to_take(self, importing: Importing) -> list[Row]:
        rows = sides.each_once(importing, self.rows, self.mirrored) if self.mirrored else self.rows
        return sides.home_first(importing, rows, self.tab) if self.is_away_first else rows

    def pass_over(self, why: str, *, is_fault: bool) -> None:
        self.sheet, self.rows, self.faults, self.why_not_read = None, [], [], why
        self.doubts, self.layout = [] if is_fault else [f"Passed over. {why}"], []
        if is_fault:
            self.fault(why)

    def of_its_tab(self, notes: Sequence[str]) -> list[str]:
        return [f"Tab “{self.tab}”: {text}" if self.tab else text for text in notes]
