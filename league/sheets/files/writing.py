"""Rows to a file, in each format that can be exported."""

import io
import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from league.sheets.files.formulas import guarded

Cell = str | int | date | None
Rows = Sequence[Sequence[Cell]]
NARROWEST, WIDEST = 8, 50


@dataclass(frozen=True)
class Format:
    content_type: str
    write: Callable[[str, Sequence[str], Rows], bytes]


def _csv(name: str, headings: Sequence[str], rows: Rows) -> bytes:
    # Without the byte order mark, Excel takes UTF-8 for the local code page.
    return "".join(",".join(map(_field, row)) + "\r\n" for row in [headings, *rows]).encode("utf-8-sig")


def _field(cell: Cell) -> str:
    if not isinstance(cell, str):
        return "" if cell is None else str(cell)
    text = guarded(cell)
    # The csv module would leave semicolons and tabs unquoted, and a reader may take those for the delimiter.
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",;\t\r\n]', text) else text


def _json(name: str, headings: Sequence[str], rows: Rows) -> bytes:
    records = [dict(zip(headings, row, strict=True)) for row in rows]
    return (json.dumps(records, ensure_ascii=False, indent=2, default=date.isoformat) + "\n").encode()


def _xlsx(name: str, headings: Sequence[str], rows: Rows) -> bytes:
    from xlsxwriter import Workbook  # type: ignore[import-untyped]

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        tab = book.add_worksheet(_tab_name(name))
        # The text format keeps =1+1 as text even after someone edits the cell.
        text, day = book.add_format({"num_format": "@"}), book.add_format({"num_format": "yyyy-mm-dd"})
        bold = book.add_format({"bold": True, "num_format": "@"})
        widths: dict[int, int] = {}
        for number, row in enumerate([headings, *rows]):
            for column, cell in enumerate(row):
                if cell is None or cell == "":
                    continue
                if isinstance(cell, str):
                    _write_text(tab, number, column, cell, text if number else bold)
                elif isinstance(cell, date):
                    tab.write_datetime(number, column, cell, day)
                else:
                    tab.write_number(number, column, cell)
                widths[column] = max(widths.get(column, NARROWEST), len(str(cell)) + 2)
        for column, width in widths.items():
            tab.set_column(column, column, min(width, WIDEST))
        tab.freeze_panes(1, 0)
    return file.getvalue()


def _write_text(tab: Any, row: int, column: int, text: str, style: object) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter takes such text for its own markup and copies it unescaped, unless it comes in pieces.
        tab.write_rich_string(row, column, text[:1], text[1:2], text[2:], style)
    else:
        tab.write_string(row, column, text, style)


def _tab_name(name: str) -> str:
    """As near as Excel allows."""
    return re.sub(r"[\[\]:*?/\\\x00-\x1f]", " ", name)[:31].strip("' ") or "Sheet"


FORMATS = {
    "csv": Format("text/csv; charset=utf-8", _csv),
    "json": Format("application/json", _json),
    "xlsx": Format("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", _xlsx),
}
