"""One row of a sheet. Reading a cell never raises: it notes what is wrong, so that all is told at once."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import TypeVar

from league.core.text import clean_name
from league.sheets.files import cells
from league.sheets.names import Names
from rules import words
from rules.refusal import Refusal

T = TypeVar("T")

# How people write that a cell is empty.
NOTHING = {"", "-", "--", "n/a", "tbd", "tbc"}
BY_TAB = "its name"


@dataclass(frozen=True)
class Fault:
    cause: str
    tab: str = ""
    row: int = 0
    column: str = ""

    @property
    def place(self) -> str:
        parts = {f"tab “{self.tab}”": self.tab, f"row {self.row}": self.row, self.column: self.column}
        return words.sentence(", ".join(told for told, has in parts.items() if has))[:-1]

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause


class Faults(Refusal):
    def __init__(self, faults: Sequence[Fault]) -> None:
        tabs = list(dict.fromkeys(each.tab for each in faults))
        self.faults = sorted(dict.fromkeys(faults), key=lambda each: (tabs.index(each.tab), each.row))
        head = f"Nothing was imported. There {'is' if len(self.faults) == 1 else 'are'}"
        super().__init__("\n".join([f"{head} {words.count(len(self.faults), 'thing')} to fix:", *self.lines]))

    @property
    def lines(self) -> list[str]:
        return list(map(str, self.faults))


@dataclass(eq=False)
class Row:
    """`cells` and `places` are by our names for the columns. A place is how the sheet shows one."""

    tab: str
    number: int
    cells: Mapping[str, str]
    places: Mapping[str, str]
    faults: list[Fault] = field(default_factory=list)
    # It rests on another row, whose fault is told already.
    is_lost: bool = False

    def __str__(self) -> str:
        return f"row {self.number}" + (f" of tab “{self.tab}”" if self.tab else "")

    @property
    def is_sound(self) -> bool:
        return not (self.faults or self.is_lost)

    def fault(self, column: str, cause: object) -> None:
        place = self.places.get(column, f"column “{column}”" if column else "")
        self.faults.append(Fault(str(cause), self.tab, 0 if place == BY_TAB else self.number, place))

    @contextmanager
    def checking(self, column: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.fault(column, refusal)

    def text(self, column: str) -> str:
        text = self.cells.get(column, "")
        return "" if len(text) < 4 and cells.plain(text) in NOTHING else text

    def read(self, column: str, parse: Callable[[str], T], *, needed: bool = False) -> T | None:
        """None if it is empty or wrong."""
        if text := self.cells.get(column, "") if needed else self.text(column):
            with self.checking(column):
                return parse(text)
        elif needed:
            self.fault(column, "This cannot be empty.")
        return None

    def name(self, column: str, *, needed: bool = False) -> str:
        if not (needed or self.cells.get(column)):
            return ""
        return self.read(column, lambda text: clean_name(text, "A name"), needed=True) or ""

    def whole(self, column: str, least: int, most: int, *, needed: bool = False) -> int | None:
        return self.read(column, lambda text: within(text, least, most), needed=needed)

    def differs(self, column: str, ours: int) -> bool:
        """For a column that is worked out."""
        with suppress(Refusal):
            return cells.whole_number(self.text(column)) != ours
        return False

    def flag(self, column: str) -> bool:
        return bool(self.read(column, cells.yes_or_no))

    def one_of(self, column: str, names: Names[T], *, needed: bool = False) -> T | None:
        return self.read(column, names.find, needed=needed)

    def several(self, column: str, whole_names: Names[T]) -> list[str]:
        """Separated by semicolons or commas, unless the comma is part of a name."""
        parts = [each.strip() for each in re.split(r"[;\n]", self.text(column))]
        split = ([part] if cells.plain(part) in whole_names.known else part.split(",") for part in parts)
        return [text for part in split for each in part if (text := each.strip()) and text.lower() != "none"]


def within(text: str, least: int, most: int) -> int:
    if not least <= (number := cells.whole_number(text)) <= most:
        raise Refusal(f"This runs from {least:,} to {most:,}, so {number:,} will not do.")
    return number
