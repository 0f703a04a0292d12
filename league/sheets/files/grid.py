"""What a file is read into, and the limits on it."""

from collections.abc import Iterable
from dataclasses import dataclass

from league.core.sizes import MB
from rules.refusal import Refusal

MOST_BYTES = 5 * MB
MOST_UNPACKED = 50 * MB
MOST_ROWS = 20_000
MOST_COLUMNS = 100
MOST_IN_A_CELL = 32_767  # Excel's own limit
# A small workbook can repeat a cell or a text any number of times, so its size alone bounds nothing.
MOST_TABS = 200
MOST_CELLS = 1_000_000
MOST_CHARACTERS = 10_000_000
# Only the caller knows which row holds the headings, so the reader leaves room for them and a title.
LAST_ROW = MOST_ROWS + 100
# A full row has more than one cell, unlike a title. So these can be counted before the headings are known.
MOST_FULL_ROWS = MOST_ROWS + 1

SAVE_AS = "Open the sheet in your spreadsheet program and save it as xlsx, ods or CSV."

Rows = list[tuple[int, list[str]]]


@dataclass(frozen=True)
class Grid:
    """A text file or a tab. Empty rows are left out, so each has the number that a spreadsheet shows."""

    name: str
    rows: Rows
    notes: tuple[str, ...] = ()
    # The codec that a text file was read with, if it is not Unicode or the organiser named it.
    encoding: str = ""


def within_limits(records: Iterable[tuple[int, list[str]]], where: str) -> Rows:
    """The rows that hold anything, without stray spaces or the empty cells at their ends."""
    rows: Rows = []
    full = 0
    for number, record in records:
        if "".join(record[MOST_COLUMNS:]).strip():
            raise Refusal(
                f"{where} goes on past the limit of {MOST_COLUMNS} columns in row {number}. "
                f"Delete everything to the right of column {letters(MOST_COLUMNS - 1)}."
            )
        if not (whole := "".join(record).strip()):
            continue
        if len(whole) > MOST_IN_A_CELL and max(map(len, record)) > MOST_IN_A_CELL:
            raise Refusal(
                f"{where} has a cell longer than the limit of {MOST_IN_A_CELL:,} characters in row {number}. "
                "Shorten it."
            )
        cells = list(map(str.strip, record[:MOST_COLUMNS]))
        while not cells[-1]:
            cells.pop()
        rows.append((number, cells))
        full += len(cells) - cells.count("") > 1
        if len(rows) > LAST_ROW or full > MOST_FULL_ROWS:
            raise too_many_rows(where)
    return rows


def letters(column: int) -> str:
    """A for column 0, and AA for 26."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def too_many_rows(where: str) -> Refusal:
    return Refusal(
        f"{where} goes on past the limit of {MOST_ROWS:,} rows. "
        "Split it, or delete any stray cells far below the rest."
    )


def locked() -> Refusal:
    return Refusal("The workbook is protected by a password. Save a copy without one.")
