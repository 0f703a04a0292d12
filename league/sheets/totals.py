"""Telling a row of totals from the rows that it adds up."""

import re
from collections.abc import Collection, Sequence

from league.sheets.files.cells import plain, whole_number
from rules.refusal import Refusal

LABEL = re.compile(r"(grand |team |army |league |sub-? ?)?(totals?|sum)( \w+)?:?")
LETTER = re.compile(r"[^\W\d_]")


def is_labelled(cells: Sequence[str], names: Collection[str]) -> bool:
    """One word for it, which is nobody's name, and otherwise only figures."""
    # This is asked of every row, so most are turned away cheaply.
    if not any("tot" in cell.lower() or "sum" in cell.lower() for cell in cells):
        return False
    said = [plain(cell) for cell in cells if LETTER.search(cell) and _number(cell) is None and cell[0] != "="]
    return len(said) == 1 and bool(LABEL.fullmatch(said[0])) and said[0] not in names


def adds_up(cells: Sequence[str], above: Sequence[Sequence[str]]) -> bool:
    """For totals with no label. They leave a gap under the names, unlike a team called 3 under 1 and 2."""
    has_a_gap = len(above) > 1 and sum(map(bool, cells)) < max(sum(map(bool, row)) for row in above)
    return has_a_gap and all(
        _number(cell) == sum(_number(row[index]) or 0 for row in above if index < len(row))
        for index, cell in enumerate(cells)
        if cell
    )


def _number(cell: str) -> int | None:
    try:
        return whole_number(cell)
    except Refusal:
        return None
