"""The tabs of an xlsx or ods workbook, by calamine. Only the child process may run this."""

import io
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from functools import lru_cache
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from league.core.sizes import MB
from league.sheets.files import marks
from league.sheets.files.grid import (
    LAST_ROW,
    MOST_CELLS,
    MOST_CHARACTERS,
    MOST_COLUMNS,
    MOST_ROWS,
    MOST_TABS,
    MOST_UNPACKED,
    SAVE_AS,
    Grid,
    Rows,
    locked,
    too_many_rows,
    within_limits,
)
from rules.refusal import Refusal

LONGEST_NAME = 100
MANIFEST = "META-INF/manifest.xml"
OTHER_ZIPS = {
    "xl/workbook.bin": "a binary workbook (.xlsb)",
    "word/document.xml": "a Word document",
    "Index/Document.iwa": "from Apple's Numbers or Pages",
}


def read_tabs(data: bytes) -> Iterator[Grid]:
    marked = _marked(ZipFile(io.BytesIO(data)))
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    if len(book.sheet_names) > MOST_TABS:
        raise _past(f"{MOST_TABS} tabs")
    area = in_use = characters = 0
    for tab in book.sheets_metadata:
        name, its = tab.name.strip()[:LONGEST_NAME], marked.get(tab.name) or marks.Marks()
        where = f"The tab “{name}”"
        rows = _rows(book.get_sheet_by_name(tab.name), its, where)
        for _, cells in rows:
            area += len(cells)
            in_use += len(cells) - cells.count("")
            characters += len("".join(cells))
        if in_use > MOST_CELLS:
            raise _past(f"{MOST_CELLS:,} cells in use")
        if characters > MOST_CHARACTERS:
            raise _past(f"{MOST_CHARACTERS:,} characters")
        if area > LAST_ROW * MOST_COLUMNS:
            raise _past(f"{MOST_ROWS:,} rows by {MOST_COLUMNS} columns in all its tabs")
        hidden = [] if tab.visible == SheetVisibleEnum.Visible else ["is hidden in the workbook."]
        yield Grid(name, rows, tuple(f"{where} {note}" for note in [*hidden, *its.notes()]))


def _past(limit: str) -> Refusal:
    return Refusal(f"The workbook has more than the limit of {limit}. Split it.")


def _marked(archive: ZipFile) -> dict[str, marks.Marks]:
    """Refuses a zip that is not a workbook which we can read."""
    parts = {part.filename.replace("\\", "/").lower(): part for part in archive.infolist()}
    if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
        raise Refusal(
            f"The workbook unpacks to more than the limit of {MOST_UNPACKED // MB} MB. "
            "Delete the tabs and pictures that are not needed, or save one tab as CSV."
        )

    def content(name: str) -> bytes:
        return archive.read(parts[name.lower()]) if name.lower() in parts else b""

    has_password = "encrypted-package" in parts or any(part.flag_bits & 1 for part in parts.values())
    if has_password or b"encryption-data" in content(MANIFEST):
        raise locked()
    if marks.WORKBOOK in parts:
        return dict(marks.of_xlsx(content))
    if content("mimetype").startswith(b"application/vnd.oasis.opendocument.spreadsheet"):
        return dict(marks.of_ods(content("content.xml")))
    kind = next(
        (kind for part, kind in OTHER_ZIPS.items() if part.lower() in parts), "a zip but not a workbook"
    )
    raise Refusal(f"The file is {kind}, which cannot be imported. {SAVE_AS}")


def _rows(sheet: CalamineSheet, its: marks.Marks, where: str) -> Rows:
    # The rows come from the top of the tab, but the cells only from the first column in use.
    _, left = sheet.start or (0, 0)
    texts = {
        row: [""] * left + [value if isinstance(value, str) else _text(value) for value in values]
        for row, values in enumerate(sheet.iter_rows())
        if values.count("") < len(values)
    }

    def put(row: int, column: int, text: str) -> None:
        cells = texts.setdefault(row, [])
        cells += [""] * (column + 1 - len(cells))
        cells[column] = text

    for row, column, text, _ in its.faults:
        put(row, column, text)
    for (first, column), (last, _) in sheet.merged_cell_ranges or its.merged:
        if text := "".join(texts.get(first, [])[column : column + 1]):
            # A row that holds nothing else only makes a title or a match taller.
            for row in filter(texts.__contains__, range(first + 1, min(last, LAST_ROW) + 1)):
                put(row, column, text)
    rows = within_limits(((row + 1, texts.pop(row)) for row in sorted(texts)), where)
    if rows and rows[-1][0] > LAST_ROW:
        raise too_many_rows(where)
    return rows


@lru_cache(maxsize=10_000, typed=True)
def _text(value: object) -> str:
    if isinstance(value, float):
        # A spreadsheet shows 15 digits, which hides the error in a sum such as 0.1 + 0.2.
        return f"{value or 0:.15g}"
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, datetime):
        return value.isoformat(" ", "minutes").removesuffix(" 00:00")
    if isinstance(value, time):
        return value.isoformat("minutes")
    if isinstance(value, timedelta):
        hours, minutes = divmod(round(abs(value.total_seconds()) / 60), 60)
        return f"{'-' if value.days < 0 else ''}{hours:02}:{minutes:02}"
    return str(value)
