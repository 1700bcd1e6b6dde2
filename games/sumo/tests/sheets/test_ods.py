"""Files that LibreOffice itself saved, and damaged ones.

Those in `libreoffice/` come from `source.xlsx` there, by LibreOffice's `--convert-to`.
"""

import shutil
import subprocess
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.sumo.tests.sheets.samples import MEANT, SUMO, checked, errors, read
from tachiai_shared.sheets import SheetErrors, export
from tachiai_sumo.sheets.part import SHEETS

SAVED = Path(__file__).with_name("libreoffice")
ODS = (SAVED / "cards.ods").read_bytes()


def edited(old, new):
    file = BytesIO()
    with ZipFile(BytesIO(ODS)) as source, ZipFile(file, "w", ZIP_DEFLATED) as target:
        xml = source.read("content.xml").decode()
        assert old in xml
        target.writestr("content.xml", xml.replace(old, new, 1))
    return file.getvalue()


@pytest.mark.parametrize("name", ["cards.ods", "cards.xlsx"])
def test_merges_formulas_comments_and_hidden_tabs_read_as_they_look(name):
    ruleset, warnings = checked((SAVED / name).read_bytes())
    assert ruleset == MEANT
    assert [(warning["code"], warning["tab"]) for warning in warnings] == [("unplayed_tab", "R&D")]


@pytest.mark.parametrize(
    ("value", "says"),
    [
        ('office:value-type="date"', "a date"),
        ('office:value-type="string" calcext:value-type="error"', "no result"),
    ],
)
def test_a_cell_that_lost_what_was_typed_is_refused(value, says):
    three = 'office:value-type="float" office:value="3" calcext:value-type="float"'
    assert says in errors(edited(three, value))["rows.4.copies"]


@pytest.mark.parametrize(
    ("row", "cell"),
    [
        ('table:number-rows-repeated="1048576"', ""),
        ("", 'table:number-columns-repeated="999999999"'),
        ("", 'table:number-rows-spanned="999999999"'),
    ],
)
def test_a_repeat_that_would_take_long_is_refused(row, cell):
    cell = f"<table:table-cell {cell}><text:p>x</text:p></table:table-cell>"
    end = "</table:table>"
    data = edited(end, f"<table:table-row {row}>{cell}</table:table-row>{end}")
    assert "far more" in errors(data)["file"]


@pytest.mark.parametrize("shown", ["", "<text:p>a rude one</text:p>"])
def test_a_texts_value_counts_and_not_how_it_is_displayed(shown):
    start = 'calcext:value-type="string"'
    data = edited(f"{start}><text:p>stern</text:p>", f'{start} office:string-value="stern">{shown}')
    assert read(data) == MEANT


def test_a_text_document_is_not_taken_for_a_spreadsheet():
    assert "cannot be read" in errors(edited("<office:spreadsheet", "<office:text"))["file"]


@settings(max_examples=40)
@given(st.integers(4, len(ODS) - 1), st.binary(min_size=1, max_size=4))
def test_a_damaged_file_is_read_rightly_or_refused(place, noise):
    try:
        ruleset = read(ODS[:place] + noise + ODS[place + len(noise) :])
    except SheetErrors:
        return
    assert ruleset == MEANT


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
@pytest.mark.parametrize("format", ["ods", "xlsx", "csv"])
def test_a_download_that_libreoffice_saves_again_is_the_same_ruleset(tmp_path, format):
    example = Path(__file__).parents[4] / "examples" / "thirty-cards.csv"
    ruleset = SHEETS.read(example.read_bytes(), "x.csv", ["escalation"]).ruleset
    for lang in ("en", "it"):
        (tmp_path / f"{lang}.xlsx").write_bytes(export(SUMO, ruleset, "xlsx", lang))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--convert-to", format, "--outdir", "saved"]
    subprocess.run([*command, "en.xlsx", "it.xlsx"], cwd=tmp_path, check=True)
    for lang in ("en", "it"):
        saved = (tmp_path / "saved" / f"{lang}.{format}").read_bytes()
        assert SHEETS.read(saved, "x") == (ruleset, [])
