from datetime import date, datetime

import pytest
import python_calamine

from league.sheets.files import survey
from league.sheets.files.grid import Grid
from league.sheets.files.reading import read
from rules.refusal import Refusal
from tests.sheets.oversized import CELL, CELLS, COLUMNS, ROWS, WORD, across, changed, ods, ones, row, xlsx
from tests.sheets.saving import unzipped, workbook, zipped

EMPTY = "<table:table-cell/>"
KINDS = pytest.mark.parametrize("kind", ["xlsx", "ods"])


@KINDS
def test_each_tab_in_use_is_a_grid_with_its_true_rows_and_columns(kind):
    tabs = {"Dogs & Co": [[], ["", "", "a"], [], [], ["", "b", "", "c"]], "Empty": [[" "]], "Kings": [["d"]]}
    assert read(workbook(tabs, kind)) == [
        Grid("Dogs & Co", [(2, ["", "", "a"]), (5, ["", "b", "", "c"])]),
        Grid("Kings", [(1, ["d"])]),
    ]
    with pytest.raises(Refusal, match="empty"):
        read(workbook({"Empty": []}, kind))


@KINDS
def test_values_become_the_text_that_a_person_would_type(kind):
    evening = datetime.fromisoformat("2026-01-15 19:30")
    values = [3.0, -7, 0, 2.5, 0.1 + 0.2, 10**12, True, False, date(2026, 1, 15), evening]
    texts = ["3", "-7", "0", "2.5", "0.3", "1000000000000", "TRUE", "FALSE", "2026-01-15", "2026-01-15 19:30"]
    assert read(workbook({"A": [[*values, "'=1", "a\tb"]]}, kind))[0].rows == [(1, [*texts, "'=1", "a\tb"])]


def test_an_old_macs_dates_count_from_1904():
    book = workbook({"A": [[date(2026, 1, 15)]]})
    book = changed(
        book, "xl/workbook.xml", lambda xml: xml.replace(b"<workbookPr ", b'<workbookPr date1904="1"')
    )
    assert read(book)[0].rows == [(1, ["2030-01-16"])]


def test_xlsx_errors_and_unsaved_formulas_show_and_get_a_note():
    cells = (
        '<c t="e"><f>X</f><v>#REF!</v></c><c t="e"><v>#SPILL!</v></c><c r="D1"><f>A1&lt;2</f><v/></c>'
        '<c><f>1+1</f><v>2</v></c><c t="str"><f>""</f><v></v></c><c t="e"/><c><v>5</v></c>'
    )
    (grid,) = read(xlsx(f"<row>{cells}</row>"))
    assert grid.rows == [(1, ["#REF!", "#SPILL!", "", "=A1<2", "2", "", "#ERROR!", "5"])]
    assert "error in place of a value in cell A1 and 2 more" in grid.notes[0]
    assert "formula with no saved value in cell D1," in grid.notes[1]


def test_ods_errors_and_unsaved_formulas_show_and_get_a_note():
    cells = (
        '<table:table-cell table:formula="of:=X" office:value-type="string" office:string-value="" '
        'calcext:value-type="error"><text:p>#REF!</text:p></table:table-cell>'
        '<table:table-cell table:formula="of:=1+1"/>'
        '<table:table-cell table:formula="of:=T(1)"><text:p/></table:table-cell>'
    )
    (grid,) = read(ods(row(cells + WORD)))
    assert grid.rows == [(1, ["#REF!", "=1+1", "", "Dogs"])]
    assert "error in place of a value in cell A1" in grid.notes[0]
    assert "formula with no saved value in cell B1" in grid.notes[1]


def test_a_hidden_tab_gets_a_note():
    style = '<style:style style:name="ta2"><style:table-properties table:display="false"/></style:style>'
    hidden = changed(
        xlsx(ones("A1"), tabs=2),
        "xl/workbook.xml",
        lambda xml: xml.replace(b'sheetId="2" state="visible"', b'sheetId="2" state="hidden"'),
    )
    for book in (hidden, ods(row(WORD), before=style, tabs=2)):
        assert [grid.notes for grid in read(book)] == [(), ("The tab “Tab 2” is hidden in the workbook.",)]


def test_ods_repeats_merges_and_comments():
    comment = "<office:annotation><text:p>Not this</text:p></office:annotation>"
    styled = f"<table:table-cell>{comment}<text:p>a<text:span>b</text:span><text:line-break/>c</text:p>"
    cells = f"\n {across(WORD, 2)}\n <table:covered-table-cell/>{styled}</table:table-cell>"
    padding = across(EMPTY, 10**9) + EMPTY
    (grid,) = read(ods(row(padding, 3) + row(cells + padding, 2) + row(padding, 10**9)))
    assert grid.rows == [(number, ["Dogs", "Dogs", "", "ab\nc"]) for number in (4, 5)]


def test_a_cell_may_be_on_the_last_row_or_column():
    for book in (xlsx(ones("A20100")), ods(row(EMPTY, 20_099) + row(WORD))):
        assert read(book)[0].rows[0][0] == 20_100
    for book in (xlsx(ones("CV1")), ods(row(across(EMPTY, 99) + WORD))):
        assert len(read(book)[0].rows[0][1]) == 100


ONE = "<c><v>1</v></c>"
IN_A_LATER_TAB = {
    "xlsx, a row too many": (lambda: xlsx([ones("A1"), f"<row>{ONE * 2}</row>" * 20_002]), ROWS),
    "xlsx, a formula": (
        lambda: xlsx([ones("A1"), '<row><c r="CW1"><f>1</f><v>1</v></c></row>']),
        COLUMNS,
    ),
    "xlsx, cells": (lambda: xlsx(f"<row>{ONE * 50}</row>" * 10_001, tabs=2), CELLS),
    "xlsx, a long cell": (lambda: xlsx([ones("A1"), f"<row><c><v>{'é' * 32_768}</v></c></row>"]), CELL),
    "ods, a row too many": (lambda: ods([row(WORD), row(WORD * 2) * 20_002]), ROWS),
    "ods, columns": (lambda: ods([row(WORD), row(WORD * 101)]), f"“Tab 2” goes on past the {COLUMNS}"),
    "ods, tabs": (lambda: ods(row(WORD), tabs=201), "200 tabs"),
    "ods, a long cell": (lambda: ods([row(WORD), row(WORD.replace("Dogs", "a" * 32_768))]), CELL),
}


@pytest.mark.parametrize("case", IN_A_LATER_TAB)
def test_the_usual_excesses_are_found_before_any_tab_is_surveyed(case, monkeypatch):
    monkeypatch.delattr(survey.Survey, "count")
    make, limit = IN_A_LATER_TAB[case]
    with pytest.raises(Refusal, match=limit):
        read(make())


def test_a_tab_may_have_a_title_and_headings_and_then_reach_the_limits():
    longest = "é&amp;" * 16_383 + "a"
    for book in (
        xlsx(f'<row><c t="str"><v>{longest}</v></c></row>' + f"<row>{ONE * 2}</row>" * 20_001),
        ods(row(WORD.replace("Dogs", longest)) + row(WORD * 2, 20_001)),
    ):
        (grid,) = read(book)
        assert (len(grid.rows[0][1][0]), len(grid.rows)) == (32_767, 20_002)


def test_what_an_xlsx_only_claims_or_formats_costs_nothing():
    book = xlsx(
        '<row><c t="s"><v>0</v></c><c r="XFD1" s="0"/></row>'
        '<row r="1048576"><c r="XFD1048576" t="str"><f>""</f><v></v></c></row>',
        "<si><r><t>Do</t></r><r><t>gs</t></r></si>",
        before='<dimension ref="A1:XFD1048576"/>',
        after='<mergeCells count="4000000000"><mergeCell ref="A1:XFD1048576"/></mergeCells>',
    )
    assert read(book)[0].rows == [(1, ["Dogs"])]


@pytest.mark.parametrize("index", ["0<!---->1", "0&#49;", "0<![CDATA[1]]>"])
def test_calamine_fetches_the_text_that_was_measured(index):
    book = xlsx(f'<row><c t="s"><v>{index}</v></c></row>', "<si><t>Long</t></si><si><t>Short</t></si>")
    assert read(book)[0].rows == [(1, ["Short"])]


@pytest.mark.parametrize("attribute", ['x:r="C3"', "x=' r=\"C3\"'", 'xr="C3"'])
def test_calamine_puts_a_cell_where_it_was_counted(attribute):
    assert read(xlsx(f"<row><c {attribute}><v>1</v></c></row>"))[0].rows == [(1, ["1"])]


def test_tabs_cannot_share_one_part():
    links = "xl/_rels/workbook.xml.rels"
    with pytest.raises(Refusal, match="a part of it is missing"):
        read(changed(xlsx(ones("A1"), tabs=2), links, lambda xml: xml.replace(b"sheet2", b"sheet1")))


def test_a_locked_ods_is_named():
    manifest = {"META-INF/manifest.xml": "<manifest:encryption-data/>"}
    with pytest.raises(Refusal, match="password"):
        read(zipped(unzipped(ods(row(WORD))) | manifest))


@pytest.mark.parametrize(
    ("failure", "seen"),
    [(type("PanicException", (BaseException,), {}), Refusal), (KeyboardInterrupt, KeyboardInterrupt)],
)
def test_a_panic_is_a_refusal_but_an_interrupt_is_not(monkeypatch, failure, seen):
    class Failing:
        def from_filelike(file):
            raise failure

    monkeypatch.setattr(python_calamine, "CalamineWorkbook", Failing)
    with pytest.raises(seen):
        read(xlsx(ones("A1")))
