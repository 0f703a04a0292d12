"""A quick look at a whole workbook for the usual excesses, since the survey takes seconds to reach its end.

It knows only the XML that spreadsheet programs write. Whatever it misses, the survey finds.
"""

import re
from collections.abc import Iterator
from html import unescape
from itertools import islice, zip_longest

from league.sheets.files.grid import (
    LAST_ROW,
    MOST_COLUMNS,
    MOST_FULL_ROWS,
    MOST_IN_A_CELL,
    column_number,
    too_long,
    too_many_columns,
    too_many_rows,
)
from league.sheets.files.survey import Survey

LONG_TEXT = re.compile(rb"<(?:v|t|text:p)(?: [^<>]*+)?>([^<]{%d,})" % (MOST_IN_A_CELL + 1))

XLSX_VALUE = re.compile(rb"<v>[^<]|<is><t>[^<]")
XLSX_FAR_ROW = re.compile(rb'<row r="([0-9]{5,9})"')
XLSX_FAR_CELL = re.compile(
    rb'<c r="([C-Z][A-Z]|[A-Z]{3})[0-9]+"[^<>/]*+>(?:<f[^<]*+(?:</f>)?)?<(?:v|is><t)>[^<]'
)

ODS_TAB = re.compile(rb'<table:table table:name="([^"<]*+)"')
ODS_ROW = re.compile(rb'<table:table-row(?=[ />])(?:[^<>]*?rows-repeated="([0-9]{1,18})")?')
ODS_REPEAT = re.compile(rb'columns-repeated="([0-9]{1,18})"')
ODS_VALUE = b"</text:p></table:table-cell>"


def at_texts(xml: bytes, where: str, start: int = 0, end: int | None = None) -> None:
    for text in LONG_TEXT.finditer(xml, start, end or len(xml)):
        # No character takes more than ten bytes to write, so this much is enough to tell.
        written = xml[text.start(1) : min(text.end(1), text.start(1) + 10 * (MOST_IN_A_CELL + 1))]
        if len(unescape(written.decode(errors="ignore"))) > MOST_IN_A_CELL:
            raise too_long(where)


def xlsx_cells(xml: bytes) -> int:
    """How many of a tab's cells hold a value."""
    return xml.count(b"</v>") - xml.count(b"<v></v>") + xml.count(b"</is>")


def at_xlsx_tab(xml: bytes, where: str) -> None:
    far_row = next((row for row in XLSX_FAR_ROW.finditer(xml) if int(row[1]) > LAST_ROW), None)
    if far_row and XLSX_VALUE.search(xml, far_row.end()):
        raise too_many_rows(where)
    if xml.count(b"</row>") > MOST_FULL_ROWS:
        are_full = list(islice(_xlsx_rows_in_use(xml), LAST_ROW + 1))
        if len(are_full) > LAST_ROW or sum(are_full) > MOST_FULL_ROWS:
            raise too_many_rows(where)
    if any(column_number(cell[1].decode()) > MOST_COLUMNS for cell in XLSX_FAR_CELL.finditer(xml)):
        raise too_many_columns(where)
    at_texts(xml, where)


def _xlsx_rows_in_use(xml: bytes) -> Iterator[bool]:
    """For each, whether it has more than one value."""
    end = 0
    while (first := XLSX_VALUE.search(xml, end)) and (end := xml.find(b"</row>", first.end())) >= 0:
        yield bool(XLSX_VALUE.search(xml, first.end(), end))


def at_ods(xml: bytes) -> None:
    survey, end = Survey(), 0
    while (tab := ODS_TAB.search(xml, end)) and (end := xml.find(b"</table:table>", tab.end())) >= 0:
        if xml.find(b"<table:table ", tab.end(), end) >= 0:
            # A table inside another, whose rows would be taken for the tab's.
            return
        where = survey.new_tab(unescape(tab[1][:1000].decode(errors="ignore")), is_hidden=False).where
        _at_ods_rows(xml, tab.end(), end, where)
        at_texts(xml, where, tab.end(), end)


def _at_ods_rows(xml: bytes, start: int, end: int, where: str) -> None:
    rows = full_rows = 0
    found = list(islice(ODS_ROW.finditer(xml, start, end), LAST_ROW + 1))
    for row, following in zip_longest(found, found[1:]):
        rows += (times := int(row[1] or 1) or 1)
        if rows > LAST_ROW:
            if xml.find(ODS_VALUE, row.end(), end) >= 0:
                raise too_many_rows(where)
            return
        last_value = xml.rfind(ODS_VALUE, row.end(), following.start() if following else end)
        cells = xml[row.end() : max(last_value, 0)]
        repeats = sum(int(each[1]) - 1 for each in islice(ODS_REPEAT.finditer(cells), MOST_COLUMNS))
        if cells.count(b"<table:table-cell") + repeats > MOST_COLUMNS:
            raise too_many_columns(where)
        full_rows += times if ODS_VALUE in cells else 0
        if full_rows > MOST_FULL_ROWS:
            raise too_many_rows(where)
