"""xlsx and ods. Calamine makes room for whatever a file claims, so it loads only a surveyed copy."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time, timedelta

from league.sheets.files import ods, xlsx
from league.sheets.files.grid import SAVE_AS, Grid, trimmed
from league.sheets.files.package import Package, damaged, locked, packed
from league.sheets.files.survey import Survey
from rules.refusal import Refusal

OTHER_ZIPS = {
    "xl/workbook.bin": "a binary workbook (.xlsb)",
    "word/document.xml": "a Word document",
    "Index/Document.iwa": "from Apple's Numbers or Pages",
}


def read_workbook(data: bytes) -> list[Grid]:
    survey = Survey()
    copy = packed(_surveyed(Package(data), survey))
    if not survey.cells:
        return []

    from python_calamine import CalamineWorkbook

    grids = []
    with _failures_refused():
        book = CalamineWorkbook.from_filelike(io.BytesIO(copy))
    for place, tab in enumerate(survey.tabs):
        if not tab.height:
            continue
        with _failures_refused():
            values = book.get_sheet_by_name(str(place)).to_python(skip_empty_area=False)
        rows = []
        for number, row in enumerate(values, 1):
            if cells := trimmed([value.strip() if isinstance(value, str) else _text(value) for value in row]):
                rows.append((number, cells))
            row.clear()
        grids.append(Grid(tab.name, rows, tab.notes))
    return grids


def _surveyed(package: Package, survey: Survey) -> Iterator[tuple[str, bytes | bytearray]]:
    if xlsx.WORKBOOK in package:
        return xlsx.surveyed(package, survey)
    if "encrypted-package" in package:
        raise locked()
    if "mimetype" in package and package.take("mimetype").startswith(ods.MIMETYPE):
        return ods.surveyed(package, survey)
    kind = next((kind for part, kind in OTHER_ZIPS.items() if part in package), "a zip but not a workbook")
    raise Refusal(f"The file is {kind}, which cannot be imported. {SAVE_AS}")


@contextmanager
def _failures_refused() -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        # A panic in Rust arrives as a BaseException, of a class that cannot be imported.
        if isinstance(error, Exception) or type(error).__name__ == "PanicException":
            raise damaged("a value in it cannot be read") from error
        raise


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
