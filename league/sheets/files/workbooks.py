"""xlsx and ods."""

import io

from league.sheets.files.grid import Grid, trimmed
from rules.refusal import Refusal


def read_workbook(data: bytes) -> list[Grid]:
    from python_calamine import CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        tabs = {name: book.get_sheet_by_name(name).to_python(False) for name in book.sheet_names}
    except Exception:
        raise Refusal("The workbook is damaged.") from None
    return [
        Grid(
            name, [(n, cells) for n, row in enumerate(rows, 1) if (cells := trimmed([_text(v) for v in row]))]
        )
        for name, rows in tabs.items()
    ]


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    return f"{value:.15g}" if isinstance(value, float) else str(value).strip()
