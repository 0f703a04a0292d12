"""Tells what a file is from its content, since its name may be wrong or missing."""

import re
from codecs import BOM_UTF8
from collections.abc import Callable
from dataclasses import replace

from league.core.sizes import MB
from league.sheets.files.decoding import decoded, how_read
from league.sheets.files.delimited import read_text
from league.sheets.files.grid import MOST_BYTES, SAVE_AS, Grid, locked
from league.sheets.files.workbooks import read_workbook
from rules.refusal import Refusal

OFFICE = b"\xd0\xcf\x11\xe0"
NOT_SHEETS = {
    OFFICE: "an old Office file, such as .xls",
    rb"%PDF-": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*|RIFF....WEBP|\x00...ftyp(hei|avif|mif1)": "a picture",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ": "a compressed archive",
}
NOT_CELLS = {
    r'\[\s*(\{|\[|"|\]\s*$)|\{\s*["}]': "JSON",
    r"<(\?xml|!doctype|html|table|meta)\b": "a web page or XML",
    r"\{\\rtf": "a word processor's document",
}


def read(data: bytes, *, encoding: str = "", knows: Callable[[str], bool] = lambda cell: False) -> list[Grid]:
    """One grid for a text file, or one for each tab that holds anything. There is always at least one.

    `encoding` is any text codec's name. `knows` says whether a text is one of our headings.
    """
    if len(data) > MOST_BYTES:
        raise Refusal(f"The file is larger than the limit of {MOST_BYTES // MB} MB. Split it.")
    is_zip = data.startswith((b"PK\x03\x04", b"PK\x05\x06"))
    grids = read_workbook(data) if is_zip else [_text(data, encoding, knows)]
    if not any(grid.rows for grid in grids):
        raise Refusal("The file is empty: none of its cells holds anything.")
    return [grid for grid in grids if grid.rows]


def _text(data: bytes, named: str, knows: Callable[[str], bool]) -> Grid:
    if data.startswith(OFFICE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise locked()
    for signature, kind in NOT_SHEETS.items():
        if re.match(signature, data, re.DOTALL):
            raise Refusal(f"The file is {kind}, which cannot be imported. {SAVE_AS}")
    text, encoding = decoded(data, named)
    # DOS programs end a file with Ctrl-Z.
    text = text.lstrip("\ufeff").rstrip("\x1a")
    # A byte order mark shows that the file is text, such as our own export of an odd name.
    if odd := re.search(r"\x00" if data.startswith(BOM_UTF8) else r"[\x00-\x08\x0e-\x1b\ud800-\udfff]", text):
        line = text.count("\n", 0, odd.start()) + 1
        raise Refusal(
            f"The file is neither text nor a workbook, or it is damaged: line {line} has a control "
            f"character. {SAVE_AS}"
        )
    for opening, kind in NOT_CELLS.items():
        if re.match(opening, text.lstrip(), re.IGNORECASE):
            raise Refusal(f"The file is {kind}, which cannot be imported as a sheet. {SAVE_AS}")
    grid = read_text(text, knows)
    notes = [how_read(encoding, is_named=bool(named))] if encoding else []
    return replace(grid, notes=(*notes, *grid.notes), encoding=encoding)
