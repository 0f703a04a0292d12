"""Surveys an xlsx workbook, and copies out only what was surveyed for calamine to load."""

import posixpath
import re
from collections.abc import Iterator
from html import escape

from league.sheets.files import glancing
from league.sheets.files.grid import MOST_CELLS, MOST_CHARACTERS, MOST_IN_A_CELL, column_number, too_long
from league.sheets.files.package import MOST_PARTS, Attributes, Package, Walk, damaged, number, too_many_cells
from league.sheets.files.survey import ERROR, UNSAVED, Survey, Tab, too_much_text

WORKBOOK = "xl/workbook.xml"
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
ADDRESS = re.compile(r"([A-Za-z]{1,6})([1-9][0-9]{0,17})")


def surveyed(package: Package, survey: Survey) -> Iterator[tuple[str, bytes | bytearray]]:
    """The parts of a workbook that has just the tabs in use, each named by its place in the survey."""
    book = _Listing(package.take(WORKBOOK), "sheet", "workbookPr").found
    links = _Listing(package.take("xl/_rels/workbook.xml.rels"), "Relationship").found["Relationship"]
    paths = {
        link.get("Id"): posixpath.normpath(posixpath.join("/xl", link.get("Target", ""))).lstrip("/")
        for link in links
    }
    tabs = [
        survey.new_tab(sheet.get("name", ""), is_hidden=sheet.get("state", "visible") != "visible")
        for sheet in book["sheet"]
    ]
    parts = [package.take(paths.get(sheet.get("id"), "")) for sheet in book["sheet"]]
    if sum(map(glancing.xlsx_cells, parts)) > MOST_CELLS:
        raise too_many_cells()
    for tab, xml in zip(tabs, parts, strict=True):
        glancing.at_xlsx_tab(xml, tab.where)
    lengths: list[int] = []
    if "xl/sharedStrings.xml" in package:
        yield "xl/sharedStrings.xml", _Strings(package.take("xl/sharedStrings.xml"), lengths).copy()
    if "xl/styles.xml" in package:
        # Only a cell's style tells a date from a number.
        yield "xl/styles.xml", _Listing(package.take("xl/styles.xml")).xml
    sheets = targets = ""
    for place, tab in enumerate(tabs):
        cells = _Cells(parts.pop(0), survey, tab, lengths).copy()
        if tab.height:
            yield f"xl/worksheets/{place}.xml", cells
            sheets += f'<sheet name="{place}" sheetId="{place + 1}" r:id="r{place}"/>'
            targets += _link(f"r{place}", "worksheet", f"worksheets/{place}.xml")
    from_1904 = any(options.get("date1904") in ("1", "true") for options in book["workbookPr"])
    listing = f'<workbookPr date1904="{from_1904:d}"/><sheets>{sheets}</sheets>'
    yield WORKBOOK, f'<workbook xmlns:r="{OFFICE}">{listing}</workbook>'.encode()
    yield "xl/_rels/workbook.xml.rels", f"<Relationships>{targets}</Relationships>".encode()
    yield "_rels/.rels", f"<Relationships>{_link('r', 'officeDocument', WORKBOOK)}</Relationships>".encode()


def _link(key: str, kind: str, target: str) -> str:
    return f'<Relationship Id="{key}" Type="{OFFICE}/{kind}" Target="{target}"/>'


def _local(name: str) -> str:
    return name.rpartition(":")[2]


class _Listing(Walk):
    """The attributes of the elements with the given names."""

    def __init__(self, xml: bytes, *names: str) -> None:
        super().__init__(xml)
        self.found: dict[str, list[Attributes]] = {name: [] for name in names}
        self.run()

    def opened(self, name: str, attributes: Attributes) -> None:
        self.depth += 1
        found = self.found.get(_local(name))
        if found is not None and len(found) < MOST_PARTS:
            found.append({_local(key): value for key, value in attributes.items()})


class _Strings(Walk):
    """Measures the texts that cells share."""

    def __init__(self, xml: bytes, lengths: list[int]) -> None:
        super().__init__(xml)
        self.lengths = lengths
        self.start = self.total = 0

    def copy(self) -> bytes:
        if self.xml.count(b"<si>") + self.xml.count(b"<si/>") > MOST_CELLS:
            raise too_many_cells()
        glancing.at_texts(self.xml, self.where)
        self.run()
        # Without the opening tag, whose count of the texts calamine would make room for.
        return b"<sst>" + memoryview(self.xml)[self.start :] if self.lengths else b"<sst></sst>"

    def opened(self, name: str, attributes: Attributes) -> None:
        self.depth += 1
        name = _local(name)
        if (name == "si" and self.depth != 2) or (name == "sst") != (self.depth == 1):
            raise damaged("its list of texts is out of order")
        if name == "si":
            self.start = self.start or self.parser.CurrentByteIndex
            self.texts.clear()

    def closed(self, name: str) -> None:
        self.depth -= 1
        if self.depth == 1 and _local(name) == "si":
            length = sum(map(len, self.texts))
            self.lengths.append(length)
            self.total += length
            if length > MOST_IN_A_CELL:
                raise too_long(self.where)
            if self.total > MOST_CHARACTERS:
                raise too_much_text()
            if len(self.lengths) > MOST_CELLS:
                raise too_many_cells()


class _Cells(Walk):
    """Counts a tab's cells where they really are, whatever its <dimension> says."""

    def __init__(self, xml: bytes, survey: Survey, tab: Tab, lengths: list[int]) -> None:
        super().__init__(xml)
        self.survey, self.tab, self.lengths, self.where = survey, tab, lengths, tab.where
        self.out = bytearray(b"<worksheet>")
        self.is_inside = False
        self.copied = self.cell_start = self.column = 0
        self.row = 1
        self.cell: Attributes | None = None
        self.value: str | None = None
        self.formula: str | None = None

    def copy(self) -> bytearray:
        self.run()
        self.out += b"</sheetData></worksheet>"
        return self.out

    def opened(self, name: str, attributes: Attributes) -> None:
        self.depth += 1
        if ":" in name:
            name = _local(name)
        if not self.is_inside:
            if name == "sheetData" and self.depth == 2 and not self.copied:
                self.is_inside, self.copied = True, self.parser.CurrentByteIndex
        elif name == "c" and self.depth == 4:
            self.cell, self.cell_start = attributes, self.parser.CurrentByteIndex
            self.value = self.formula = None
        elif name == "row" and self.depth == 3:
            self.row = number(attributes["r"]) if "r" in attributes else self.row
        elif name in ("c", "row", "sheetData"):
            raise damaged("a cell is out of place")
        elif self.depth == 5:
            self.texts.clear()

    def closed(self, name: str) -> None:
        self.depth -= 1
        if self.cell is not None:
            if self.depth == 3:
                self._count(self.cell)
                self.cell = None
            elif self.depth == 4:
                self._keep(_local(name) if ":" in name else name, "".join(self.texts))
            return
        self.texts.clear()
        if self.is_inside and self.depth == 2 and _local(name) == "row":
            self.row, self.column = self.row + 1, 0
        elif self.is_inside and self.depth == 1:
            self.is_inside = False
            self.out += memoryview(self.xml)[self.copied : self.parser.CurrentByteIndex]

    def _keep(self, name: str, text: str) -> None:
        if name == "f":
            self.formula = text
        elif name == "v" or name == "is":
            if self.value and text and text != self.value:
                raise damaged("a cell has two values")
            self.value = self.value or text

    def _count(self, cell: Attributes) -> None:
        row, self.column = self.row, self.column + 1
        if "r" in cell:
            if not (address := ADDRESS.fullmatch(cell["r"])):
                raise damaged("a cell's position cannot be read")
            row, self.column = int(address[2]), column_number(address[1])
        kind, value = cell.get("t"), self.value
        if value is None and self.formula is None and kind != "e":
            return
        if not row:
            raise damaged("a cell's position cannot be read")
        # Calamine gives an empty cell for either fault, and fails on errors that are new to it.
        if kind == "e":
            self._fault(row, value or "#ERROR!", ERROR)
        elif self.formula is not None and (value is None or (not value and kind != "str")):
            self._fault(row, f"={self.formula}", UNSAVED)
        elif not value:
            # Such as a formula that shows nothing, filled a long way down.
            self._replace("n", "")
        elif kind == "s":
            if (index := number(value)) >= len(self.lengths):
                raise damaged("a cell's text is missing")
            self.survey.count(self.tab, row, self.column, self.lengths[index])
            # Calamine reads the index only as far as any comment or entity, and would fetch another text.
            written = self.xml[self.cell_start : self.parser.CurrentByteIndex]
            if written.count(b"<") != 3 or b"&" in written:
                self._replace("s", value)
        else:
            self.survey.count(self.tab, row, self.column, len(value))

    def _fault(self, row: int, text: str, fault: str) -> None:
        self.survey.count(self.tab, row, self.column, len(text))
        self.tab.fault(fault, row, self.column)
        self._replace("str", text)

    def _replace(self, kind: str, text: str) -> None:
        address = f' r="{self.cell["r"]}"' if self.cell and "r" in self.cell else ""
        value = f"<v>{escape(text, quote=False)}</v>" if text else ""
        self.out += self.xml[self.copied : self.cell_start] + f'<c{address} t="{kind}">{value}</c>'.encode()
        self.copied = self.end_of(self.cell_start)
