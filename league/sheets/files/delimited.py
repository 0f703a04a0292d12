"""Text with commas, semicolons or tabs between its cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from league.sheets.files.formulas import unguarded
from league.sheets.files.grid import (
    LAST_ROW,
    MOST_COLUMNS,
    MOST_FULL_ROWS,
    MOST_IN_A_CELL,
    Grid,
    too_long,
    too_many_columns,
    too_many_rows,
    trimmed,
)
from rules.refusal import Refusal

# The least likely to be part of a cell comes first, and wins a tie.
DELIMITERS = "\t;,"
ONE_COLUMN = "\x00"
SAMPLE_ROWS, SAMPLE_CHARACTERS = 200, 100_000
# Empty rows cost time too, though a file may well have some between all the others.
LAST_LINE = 3 * LAST_ROW
LONGEST_ROW = 500_000


def read_text(text: str, notes: tuple[str, ...] = ()) -> Grid:
    # Excel obeys this line and does not show it, so it has no row number.
    if named := re.match(r'"?sep=([^\w"\r\n ])"?[,;\t ]*(\r\n?|\n|$)', text, re.IGNORECASE):
        delimiter, text = named[1], text[named.end() :]
    else:
        delimiter = _delimiter(text)
    text = text.rstrip(f"{delimiter} \r\n") if text.strip(f"{DELIMITERS} \r\n") else ""
    # The first pass keeps nothing, so that a file past a limit costs little memory.
    _check(_Records(text, delimiter))
    rows = []
    for number, record in _Records(text, delimiter):
        if cells := trimmed([unguarded(cell.strip()) for cell in record[:MOST_COLUMNS]]):
            rows.append((number, cells))
    return Grid("", rows, notes + _doubts(rows, delimiter))


class _Records:
    """Each row's number and cells."""

    def __init__(self, text: str, delimiter: str) -> None:
        self.file, self.delimiter = io.StringIO(text, newline=""), delimiter
        self.number = self.start = 0

    def __iter__(self) -> Iterator[tuple[int, list[str]]]:
        # Unless it is strict, the reader lets an unclosed quote swallow the rows below.
        reader = csv.reader(self._lines(), delimiter=self.delimiter, skipinitialspace=True, strict=True)
        while True:
            self.number, self.start = self.number + 1, self.file.tell()
            try:
                record = next(reader, None)
            except csv.Error:
                self.file.seek(self.start)
                record = _typed(self.file.readline(), self.delimiter, self.number)
            if record is None:
                return
            yield self.number, record

    def _lines(self) -> Iterator[str]:
        while line := self.file.readline(LONGEST_ROW + 1):
            # The reader would make a list of millions of cells before anything could count them.
            if self.file.tell() - self.start > LONGEST_ROW:
                self.file.seek(self.start)
                if self.file.read(LONGEST_ROW).count(self.delimiter) >= MOST_COLUMNS:
                    raise too_many_columns(f"Row {self.number}")
                raise Refusal(
                    f"Row {self.number} is too long. The limit is {MOST_IN_A_CELL:,} characters in a cell, "
                    f"and {LONGEST_ROW:,} in a row."
                )
            yield line


def _check(records: _Records) -> None:
    filled = full = 0
    for number, record in records:
        if "".join(record[MOST_COLUMNS:]).strip():
            raise too_many_columns(f"Row {number}")
        whole = "".join(record)
        if len(whole) > MOST_IN_A_CELL and max(map(len, record)) > MOST_IN_A_CELL:
            raise too_long(f"Row {number}")
        filled += bool(whole.strip())
        full += len(record) - record.count("") > 1
        if filled > LAST_ROW or full > MOST_FULL_ROWS or number > LAST_LINE:
            raise too_many_rows("The file")


def _typed(line: str, delimiter: str, number: int) -> list[str]:
    """A line that is not strict CSV, such as one with "Mad" Max, whose quotes are part of the name."""
    gap = re.escape(delimiter)
    cell = re.compile(rf' *"([^"]*(?:""[^"]*)*)" *(?:{gap}|$)|([^{gap}]*){gap}?')
    line = line.rstrip(f"{delimiter} \r\n")
    # Splitting is much quicker than matching, and is all that the cells after the last quote need.
    last, *rest = line[line.rfind('"') + 1 :].split(delimiter)
    cells = []
    for quoted, bare in cell.findall(line[: line.rfind('"') + 1] + last)[:-1]:
        if bare.lstrip().startswith('"') and bare.count('"') % 2:
            raise Refusal(
                f'Row {number} opens a quotation mark (") and does not close it at the end of the cell. '
                "Close it or take it out."
            )
        cells.append(bare or quoted.replace('""', '"'))
    return cells + rest


def _delimiter(text: str) -> str:
    # The sample starts at a line's start, since the empty cells before a heading are evidence too.
    start = len(text) - len(text.lstrip(f"{DELIMITERS} \r\n"))
    start = max(text.rfind("\n", 0, start) + 1, text.rfind("\r", 0, start) + 1, start - MOST_COLUMNS)
    sample = text[start : start + SAMPLE_CHARACTERS]
    fits = {delimiter: _fit(sample, delimiter) for delimiter in DELIMITERS}
    best = max(fits, key=fits.__getitem__)
    return best if any(fits[best]) else ONE_COLUMN


def _fit(sample: str, delimiter: str) -> tuple[int, int]:
    """How much like a table the text is when split there. A title or a list in a cell splits fewer rows."""
    # With each quoted cell out of the way, only the delimiters outside quotes are left.
    bare = re.sub(r'(?<![^,;\t\r\n ])"[^"]*(?:""[^"]*)*"(?= *(?:[,;\t\r\n]|$))', "x", sample)
    lines = [line for line in re.split(r"[\r\n]+", bare) if line.strip(f"{DELIMITERS} ")][:SAMPLE_ROWS]
    counts = [line.count(delimiter) for line in lines]
    split = [count for count in counts if count]
    if not split:
        return 0, 0
    unbroken = max(len(list(run)) for is_split, run in groupby(counts, bool) if is_split)
    alike = max(Counter(split).values())
    # A comma or semicolon with a space after it is more likely punctuation.
    tight = sum(line.count(delimiter) > line.count(f"{delimiter} ") for line in lines)
    if delimiter != "\t" and not counts[0] and not tight and (unbroken < 2 or not counts[-1]):
        return 0, 0
    return len(split) + unbroken + alike + tight, min(split)


def _doubts(rows: list[tuple[int, list[str]]], delimiter: str) -> tuple[str, ...]:
    """Two stray quotes make one legal cell of the rows between them, which only the writer can tell."""
    for number, cells in rows:
        for cell in cells:
            if ("\n" in cell or "\r" in cell) and cell.count(delimiter) >= max(len(cells) - 1, 1):
                return (
                    f"Row {number} has a cell in quotation marks that runs over several lines. "
                    "They were read as one cell, not as rows.",
                )
    return ()
