"""The examples of the designer's page, as they stand."""

import re
from pathlib import Path

from games.sumo.tests.sheets.samples import cards, errors, warnings

PAGE = (Path(__file__).parents[4] / "docs" / "card-sheets.md").read_text("utf-8")
SMALL, CLAUSES = re.findall(r"```csv\n(.*?)```", PAGE, re.DOTALL)
WARNING, ERRORS = re.findall(r"```text\n(.*?)\n```", PAGE, re.DOTALL)


def test_its_sheets_read_as_it_says():
    assert cards(SMALL)["Severo"]["effect"] == {"ban": ["Raffica"]}
    carica = cards(CLAUSES)["Carica"]
    assert carica["effect"] == {"draw": 1}
    assert carica["clauses"] == [{"on": "parried", "effect": {"push": -1}}]


def test_its_errors_happen():
    spoilt = SMALL.replace("X;2", "X;due").replace(";;Raffica", ";;Rafica")
    assert "\n".join(errors(spoilt).values()) == ERRORS


def test_its_warning_happens(cases):
    (warning,) = warnings((cases / "sheets" / "effects-in-words.csv").read_bytes())
    assert warning.startswith(WARNING.removesuffix("..."))
