"""What a file is read into, and the limits on it."""

from dataclasses import dataclass
from functools import lru_cache

from rules.refusal import Refusal

MEGABYTE = 1024 * 1024
MOST_BYTES = 5 * MEGABYTE
MOST_UNPACKED = 50 * MEGABYTE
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


@dataclass(frozen=True)
class Grid:
    """A text file or a tab. Empty rows are left out, so each has the number that a spreadsheet shows."""

    name: str
    rows: list[tuple[int, list[str]]]
    notes: tuple[str, ...] = ()


def trimmed(cells: list[str]) -> list[str]:
    """Without the empty cells at the end."""
    if not any(cells):
        return []
    while not cells[-1]:
        cells.pop()
    return cells


def letters(column: int) -> str:
    """A for column 0, and AA for 26."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


@lru_cache(maxsize=256)
def column_number(letters: str) -> int:
    """1 for column A, and 27 for AA."""
    return sum(26**place * (ord(letter) - ord("A") + 1) for place, letter in enumerate(letters.upper()[::-1]))


def too_many_rows(where: str) -> Refusal:
    return Refusal(
        f"{where} goes on past the limit of {MOST_ROWS:,} rows. "
        "Split it, or delete any stray cells far below the rest."
    )


def too_many_columns(where: str) -> Refusal:
    return Refusal(
        f"{where} goes on past the limit of {MOST_COLUMNS} columns. "
        f"Delete everything to the right of column {letters(MOST_COLUMNS - 1)}."
    )


def too_long(where: str) -> Refusal:
    return Refusal(f"{where} has a cell longer than the limit of {MOST_IN_A_CELL:,} characters. Shorten it.")
