from datetime import date
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from tachiai_shared.sheets import SheetErrors
from tests.shared.sheets.samples import MEANT, ROWS, errors, read, saved

SHEET = "xl/worksheets/sheet1.xml"


def workbook(**cells):
    book = Workbook()
    for row in ROWS:
        book.active.append([cell or None for cell in row])
    for place, value in cells.items():
        book.active[place] = value
    return book


def repacked(change):
    file = BytesIO()
    with ZipFile(BytesIO(saved(workbook()))) as old, ZipFile(file, "w", ZIP_DEFLATED) as new:
        parts = {name: old.read(name).decode() for name in old.namelist()}
        for name, text in (parts | change(parts)).items():
            new.writestr(name, text)
    return file.getvalue()


def test_numbers_and_truth_values_read_like_their_text():
    assert read(saved(workbook(D2=2.0, F2=-1, G3=True, H4=0))) == MEANT


def test_shared_strings_in_several_fonts_and_a_formulas_result_are_read():
    def change(parts):
        links = "xl/_rels/workbook.xml.rels"
        link = '<Relationship Id="s" Type="x/sharedStrings" Target="text.xml"/></Relationships>'
        cells = '<c r="B3" t="s"><v>0</v></c><c r="D3"><f>1+2</f><v>3</v></c>'
        return {
            links: parts[links].replace("</Relationships>", link),
            "xl/text.xml": "<x:sst><x:si><r><t>tsu</t></r><r><t>ki</t></r></x:si></x:sst>",
            SHEET: parts[SHEET]
            .replace("<t>tsuki", "<t>other")
            .replace("<t>3", "<t>9")
            .replace('<c r="E3"', cells + '<c r="E3"'),
        }

    assert read(repacked(change)) == MEANT


def test_a_cell_merged_down_speaks_for_each_row():
    book = workbook()
    book.active.merge_cells("A2:A3")
    assert read(saved(book)) == MEANT


def test_the_one_visible_tab_with_cards_is_read():
    book = workbook()
    book.create_sheet("Ideas", 0)["A1"] = "more throws"
    old = book.copy_worksheet(book["Sheet"])
    assert '"Sheet" and "Sheet Copy"' in errors(saved(book))["file"]
    old.sheet_state = "hidden"
    assert read(saved(book)) == MEANT


@pytest.mark.parametrize(
    ("value", "says"), [(date(2026, 1, 2), "a date"), ("=A1", "no result"), ("#REF!", "no result")]
)
def test_a_cell_that_lost_what_was_typed_is_refused(value, says):
    assert says in errors(saved(workbook(B4=value)))["rows.4.name"]


def test_a_note_in_the_farthest_corner_costs_nothing():
    assert read(saved(workbook(XFD1048576="end"))) == MEANT


def test_a_thousand_formatted_empty_rows_are_fine():
    empty = ("<row>" + '<c r="A9" s="0"/>' * 26 + "</row>") * 1000
    end = "</sheetData>"
    assert read(repacked(lambda parts: {SHEET: parts[SHEET].replace(end, empty + end)})) == MEANT


@pytest.mark.parametrize(
    ("addition", "says"),
    [
        (" " * 5_000_000, "far more"),
        ("<a/>" * 100_000, "far more"),
        ('<mergeCells><mergeCell ref="A2:XFD1048576"/></mergeCells>', "far more"),
        ("<unclosed>", "damaged"),
    ],
    ids=range(4),
)
def test_a_workbook_that_would_take_long_is_refused(addition, says):
    end = "</worksheet>"
    data = repacked(lambda parts: {SHEET: parts[SHEET].replace(end, addition + end)})
    assert says in errors(data)["file"]


def test_xml_entities_are_never_expanded():
    data = repacked(lambda parts: {SHEET: '<!DOCTYPE a [<!ENTITY b "c">]>' + parts[SHEET]})
    assert "damaged" in errors(data)["file"]


WHOLE = saved(workbook())


@settings(max_examples=80)
@given(st.integers(4, len(WHOLE) - 1), st.binary(min_size=1, max_size=4))
def test_a_damaged_workbook_is_read_rightly_or_refused(place, noise):
    try:
        ruleset = read(WHOLE[:place] + noise + WHOLE[place + len(noise) :])
    except SheetErrors:
        return
    assert ruleset == MEANT
