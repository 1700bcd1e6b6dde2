import re
from datetime import date
from io import BytesIO
from xml.sax.saxutils import quoteattr
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from games.sumo.tests.sheets.samples import MEANT, ROWS, errors, read, saved
from tachiai_shared.sheets import SheetErrors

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


def with_formula(place, stored, calculated):
    """A script's workbook asks to be calculated when it is opened, and a spreadsheet's does not."""
    kind, value = stored

    def change(parts):
        book = parts["xl/workbook.xml"]
        assert 'fullCalcOnLoad="1"' in book
        cell = f'<c r="{place}" t="{kind}"><f>A1</f>{value}</c>'
        return {
            "xl/workbook.xml": book.replace('fullCalcOnLoad="1"', "") if calculated else book,
            SHEET: re.sub(f'<c r="{place}".*?</c>', cell, parts[SHEET]),
        }

    return repacked(change)


@pytest.mark.parametrize(
    ("place", "stored", "calculated", "path"),
    [
        ("D3", ("n", "<v>0</v>"), False, "rows.3.copies"),
        ("G3", ("str", "<v></v>"), False, "rows.3.again"),
        ("G3", ("str", ""), True, "rows.3.again"),
        ("B3", ("str", "<v>0</v>"), False, "rows.3.name"),
        ("G1", ("n", "<v>0</v>"), False, "rows.1.G"),
    ],
)
def test_a_placeholder_is_not_taken_for_a_formulas_result(place, stored, calculated, path):
    assert "no result" in errors(with_formula(place, stored, calculated))[path]


def test_a_calculated_zero_or_empty_text_is_a_result():
    assert read(with_formula("H4", ("n", "<v>0</v>"), True)) == MEANT
    assert read(with_formula("G3", ("str", "<v></v>"), True))["moves"][1]["effect"] == {}


def with_format(id, code):
    """The copies of row 3 in a built-in number format, or in one of the workbook's own."""
    own = "" if code is None else f'<numFmt numFmtId="{id}" formatCode={quoteattr(code)}/>'
    styles = f'<s>{own}<cellXfs><xf numFmtId="0"/><xf numFmtId="{id}"/></cellXfs></s>'
    cell = '<c r="D3" s="1"><v>3</v></c>'
    return repacked(
        lambda parts: {
            "xl/styles.xml": styles,
            SHEET: re.sub('<c r="D3".*?</c>', cell, parts[SHEET]),
        }
    )


@pytest.mark.parametrize(
    ("id", "code"),
    [
        *((id, None) for id in (14, 27, 36, 50, 56, 58, 71)),
        *((164, it) for it in ("[$-411]ge.m.d", '[DBNum1][$-804]m"月"d"日"', '"on "d/m', "[h]")),
    ],
)
def test_a_date_is_refused_in_any_countrys_format(id, code):
    assert "a date" in errors(with_format(id, code))["rows.3.copies"]


@pytest.mark.parametrize("code", ["General", '"day "0', "[Red]0.00E+00", r"\x0\ \d", "0_d"])
def test_letters_in_a_number_format_make_no_date(code):
    assert read(with_format(56, code)) == MEANT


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
