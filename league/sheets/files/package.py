"""A workbook is a zip of XML parts. This opens and walks them without trusting anything that they claim."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable
from xml.parsers import expat

from league.sheets.files.grid import MEGABYTE, MOST_CELLS, MOST_UNPACKED, too_long
from rules.refusal import Refusal

MOST_PARTS = 5_000
MOST_ELEMENTS = 4 * MOST_CELLS
DEEPEST, MOST_NAMES, CHUNK = 100, 5_000, MEGABYTE // 4
ONE_TAG = re.compile(rb"""<(?:[^<>"']++|"[^"]*+"|'[^']*+')*(?<=/)>""")
Attributes = dict[str, str]


def damaged(cause: str) -> Refusal:
    return Refusal(
        f"The workbook is damaged: {cause}. Open it in your spreadsheet program and save it again."
    )


def locked() -> Refusal:
    return Refusal("The workbook is protected by a password. Save a copy without one.")


def too_many_cells() -> Refusal:
    return Refusal(f"The workbook has more than the limit of {MOST_CELLS:,} cells in use. Split it.")


class Package:
    def __init__(self, data: bytes) -> None:
        if data.count(b"PK\x01\x02") > MOST_PARTS:
            raise Refusal(f"The file is a zip of more than the limit of {MOST_PARTS:,} parts.")
        try:
            self.zip = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError):
            raise damaged("it is cut short, or its list of parts cannot be read") from None
        if sum(part.file_size for part in self.zip.infolist()) > MOST_UNPACKED:
            raise Refusal(
                f"The workbook unpacks to more than the limit of {MOST_UNPACKED // MEGABYTE} MB. "
                "Delete the tabs and pictures that are not needed, or save one tab as CSV."
            )
        self.parts = {part.filename.replace("\\", "/").lower(): part for part in self.zip.infolist()}
        self.elements = 0

    def __contains__(self, name: str) -> bool:
        return name.lower() in self.parts

    def take(self, name: str) -> bytes:
        """Each part is given once, so that many tabs cannot share one and multiply it."""
        part = self.parts.pop(name.lower(), None)
        if part is None:
            raise damaged("a part of it is missing")
        if part.flag_bits & 1:
            raise locked()
        # With any other method, zipfile unpacks everything before it looks at the size.
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise damaged("it is packed in a way that workbooks are not")
        try:
            with self.zip.open(part) as file:
                # Asking for the stated size stops a part that lies about it, which then fails its checksum.
                content = file.read(part.file_size)
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError):
            raise damaged("a part does not unpack to the size and content that it states") from None
        self.elements += content.count(b"<") - content.count(b"</")
        if self.elements > MOST_ELEMENTS:
            raise too_many_cells()
        return content


class Walk:
    """Streams through XML. A subclass keeps `depth` as elements open and close, and clears `texts`."""

    where = "The workbook"

    def __init__(self, xml: bytes) -> None:
        self.xml = xml
        self.depth = 0
        self.texts: list[str] = []

    def opened(self, name: str, attributes: Attributes) -> None:
        self.depth += 1

    def closed(self, name: str) -> None:
        self.depth -= 1
        self.texts.clear()

    def run(self) -> None:
        # Calamine reads bytes as UTF-8, and has to see what we see.
        if b"\x00" in self.xml:
            raise damaged("its XML is not UTF-8")
        names: dict[str, str] = {}
        self.parser = parser = expat.ParserCreate("utf-8", intern=names)
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._doctype
        parser.StartElementHandler = self.opened
        parser.EndElementHandler = self.closed
        parser.CharacterDataHandler = self.texts.append
        try:
            for start in range(0, len(self.xml), CHUNK):
                parser.Parse(self.xml[start : start + CHUNK], False)
                # Expat rereads an unfinished tag with each chunk, and keeps every name and open element.
                if start - parser.CurrentByteIndex > MEGABYTE or sum(map(len, self.texts)) > MEGABYTE:
                    raise too_long(self.where)
                if self.depth > DEEPEST or len(names) > MOST_NAMES:
                    raise damaged("its XML is not a spreadsheet's")
            parser.Parse(b"", True)
        except expat.ExpatError:
            raise damaged("its XML cannot be read") from None
        finally:
            # The parser and its handlers refer to each other, which would keep the XML in memory.
            del self.parser

    def end_of(self, start: int) -> int:
        """Where the element that began at `start`, and is now closing, ends."""
        here = self.parser.CurrentByteIndex
        return here if ONE_TAG.fullmatch(self.xml, start, here) else self.xml.index(b">", here) + 1

    def _doctype(self, *declaration: object) -> None:
        raise damaged("its XML has a document type or entities of its own, which no spreadsheet needs")


def number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 18):
        raise damaged("a cell's position or count is not a number")
    return int(text)


def packed(parts: Iterable[tuple[str, bytes | bytearray]]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts:
            archive.writestr(name, content)
    return file.getvalue()
