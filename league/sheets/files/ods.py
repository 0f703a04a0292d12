"""Surveys an ods workbook, and copies out only the cells in use for calamine to load."""

from collections.abc import Iterator
from html import escape

from league.sheets.files import glancing
from league.sheets.files.grid import MOST_IN_A_CELL, too_long
from league.sheets.files.package import Attributes, Package, Walk, damaged, locked, number
from league.sheets.files.survey import ERROR, UNSAVED, Survey, Tab

MIMETYPE = b"application/vnd.oasis.opendocument.spreadsheet"
MANIFEST = "META-INF/manifest.xml"
TABLE, ROW = "table:table", "table:table-row"
CELLS = ("table:table-cell", "table:covered-table-cell")
VALUES = ("office:value", "office:date-value", "office:time-value", "office:boolean-value")
BLANKS = {"text:tab": "\t", "text:line-break": "\n"}


def surveyed(package: Package, survey: Survey) -> Iterator[tuple[str, bytes | bytearray]]:
    """The parts of a workbook whose tabs are each named by their place in the survey."""
    if MANIFEST in package and b"encryption-data" in package.take(MANIFEST):
        raise locked()
    yield "mimetype", MIMETYPE
    yield MANIFEST, b"<manifest:manifest></manifest:manifest>"
    yield "content.xml", _Content(package.take("content.xml"), survey).copy()


def _times(attributes: Attributes, name: str) -> int:
    if name not in attributes:
        return 1
    if not (times := number(attributes[name])):
        raise damaged("a row or cell is repeated no times")
    return times


class _Content(Walk):
    """A formatted tab is padded with a million empty rows, or thousands of empty cells in each row."""

    def __init__(self, xml: bytes, survey: Survey) -> None:
        super().__init__(xml)
        self.survey = survey
        self.out = bytearray(b"<office:document-content>")
        self.style = ""
        self.hidden_styles: set[str] = set()
        self.tab: Tab | None = None
        self.cell: Attributes | None = None
        # The rows and columns passed so far, and how many of them are in the copy.
        self.row = self.column = self.rows_copied = self.columns_copied = 0
        self.row_times = self.row_depth = self.paragraphs = self.spaces = 0
        self.words: list[str] = []
        self.in_paragraph = False

    def copy(self) -> bytearray:
        glancing.at_ods(self.xml)
        self.run()
        self.out += b"</office:document-content>"
        return self.out

    def opened(self, name: str, attributes: Attributes) -> None:
        self.depth += 1
        if self.cell is not None:
            self._within_cell(name, attributes)
        elif name in CELLS:
            if not self.row_depth or self.depth != self.row_depth + 1:
                raise damaged("a cell is out of place")
            self.cell = attributes
            self.paragraphs = self.spaces = 0
            self.words.clear()
        elif name == ROW:
            if self.row_depth or not self.tab:
                raise damaged("a row is out of place")
            self.row_depth, self.row_times = self.depth, _times(attributes, "table:number-rows-repeated")
            self.column = self.columns_copied = 0
        elif name == TABLE:
            self._open_tab(attributes)
        elif name == "style:style":
            self.style = attributes.get("style:name", "")
        elif name == "style:table-properties" and attributes.get("table:display") == "false":
            self.hidden_styles.add(self.style)

    def _open_tab(self, attributes: Attributes) -> None:
        if self.tab:
            raise damaged("one tab is inside another")
        self.out += b'<table:table table:name="%d">' % len(self.survey.tabs)
        is_hidden = attributes.get("table:style-name") in self.hidden_styles
        self.tab = self.survey.new_tab(attributes.get("table:name", ""), is_hidden=is_hidden)
        self.where, self.row, self.rows_copied = self.tab.where, 0, 0

    def _within_cell(self, name: str, attributes: Attributes) -> None:
        # A comment or a drawing on the cell has paragraphs too, but deeper down.
        if name == "text:p" and self.depth == self.row_depth + 2:
            self.texts[:] = ["\n"] if self.paragraphs else []
            self.in_paragraph, self.paragraphs = True, self.paragraphs + 1
        elif self.in_paragraph and name == "text:s":
            self.spaces += (times := number(attributes.get("text:c", "1")))
            if self.spaces > MOST_IN_A_CELL:
                raise too_long(self.where)
            self.texts.append(" " * times)
        elif self.in_paragraph and name in BLANKS:
            self.texts.append(BLANKS[name])

    def closed(self, name: str) -> None:
        self.depth -= 1
        if self.in_paragraph:
            if self.depth > self.row_depth + 1:
                return
            self.in_paragraph = False
            self.words += self.texts
            if sum(map(len, self.words)) > MOST_IN_A_CELL:
                raise too_long(self.where)
            self.words[:] = ["".join(self.words)]
        elif self.cell is not None:
            if self.depth == self.row_depth and self.tab:
                self._copy_cell(self.tab, self.cell)
                self.cell = None
        elif name == ROW:
            self.row, self.row_depth = self.row + self.row_times, 0
            if self.columns_copied:
                self.out += b"</table:table-row>"
        elif name == TABLE:
            self.out += b"</table:table>"
            self.tab = None
        self.texts.clear()

    def _copy_cell(self, tab: Tab, cell: Attributes) -> None:
        times = _times(cell, "table:number-columns-repeated")
        before, self.column = self.column, self.column + times
        kind, value, fault = self._value(cell)
        if not value:
            return
        self.survey.count(tab, self.row + self.row_times, self.column, len(value), times * self.row_times)
        if fault:
            tab.fault(fault, self.row + 1, before + 1, times * self.row_times)
        xml = ""
        if not self.columns_copied:
            if gap := self.row - self.rows_copied:
                xml += f'<{ROW} table:number-rows-repeated="{gap}"><table:table-cell/></{ROW}>'
            xml += f'<{ROW} table:number-rows-repeated="{self.row_times}">'
            self.rows_copied = self.row + self.row_times
        if gap := before - self.columns_copied:
            xml += f'<table:table-cell table:number-columns-repeated="{gap}"/>'
        self.columns_copied = self.column
        xml += "<table:table-cell" + (f' table:number-columns-repeated="{times}"' if times > 1 else "")
        if kind:
            xml += f' {kind}="{escape(value)}"/>'
        else:
            xml += f' office:value-type="string">{escape(value, quote=False)}</table:table-cell>'
        self.out += xml.encode()

    def _value(self, cell: Attributes) -> tuple[str, str, str]:
        """The attribute that holds the value, if it is not text; the value; and any fault."""
        shown = "".join(self.words)
        if cell.get("calcext:value-type") == "error":
            return "", shown or "#ERROR!", ERROR
        for kind in VALUES:
            if kind in cell:
                return kind, cell[kind], ""
        text = cell.get("office:string-value") or shown
        if not text and "table:formula" in cell and not self.paragraphs and "office:string-value" not in cell:
            return "", "=" + cell["table:formula"].partition("=")[2], UNSAVED
        return "", text, ""
