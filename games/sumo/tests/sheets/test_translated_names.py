import csv
from io import BytesIO, StringIO

import pytest
from openpyxl import load_workbook

from games.sumo.tests.sheets.samples import SUMO, cards, checked, errors
from tachiai_shared.same_rules import rules_key
from tachiai_shared.sheets import export
from tachiai_shared.words import words_for
from tachiai_sumo.sheets.part import SHEETS

EXTRAS = SUMO.ruleset()["extras"]
HEADER = "tipo;nome;colori;copie;impeto;se;pesca;nome tradotto\nmossa;a;A;9;1\n"


def stratagem(name):
    clauses = [{"if": "behind", "effect": {"draw": 1}}]
    return {"name": name, "kind": "stratagem", "copies": 1, "clauses": clauses}


def test_the_italian_sheet_names_its_extras_as_the_italian_page_does():
    italian = [words_for("sumo", "it").card_name(card["name"]) for card in EXTRAS]
    text = export(SUMO, "standard", "csv", "it").decode("utf-8-sig")
    assert [row["nome"] for row in csv.DictReader(StringIO(text), delimiter=";")][11:22] == italian
    book = load_workbook(BytesIO(export(SUMO, "standard", "xlsx", "it")))
    cells = {cell for tab in book for row in tab.values for cell in row}
    assert set(italian) <= cells
    assert cells & {card["name"] for card in EXTRAS} == {"onsen"}


@pytest.mark.parametrize("format", ["csv", "xlsx"])
@pytest.mark.parametrize("lang", ["en", "it"])
@pytest.mark.parametrize(
    "names", [["feint"], ["finta"], ["feint", "finta", "steal"], ["Finta", "feint"], ["Feint"]]
)
def test_a_built_in_name_and_a_designers_own_read_back_as_the_same_rules(names, lang, format):
    ruleset = {"extends": "standard", "extras": list(map(stratagem, names))}
    read, warnings = SHEETS.read(export(SUMO, ruleset, format, lang), f"cards.{format}")
    assert (rules_key(SUMO, read), warnings) == (rules_key(SUMO, ruleset), [])


@pytest.mark.parametrize(
    ("rows", "names"),
    [
        ("stratagemma;finta;;1;;;1;sì", ["feint"]),
        ("stratagemma;finta;;1;;;1;sì\n;finta;;;;in vantaggio;1", ["feint"]),
        ("stratagemma;finta;;1;;;1", ["finta"]),
        ("stratagemma;finta;;1;;;1;no", ["finta"]),
        ("stratagemma;gran finta;;1;;;1;sì", ["gran finta"]),
        ("stratagemma;feint;;1;;;1", ["feint"]),
        ("stratagemma;finta;;1;;;1;sì\nstratagemma;feint;;1;;;2", ["finta", "feint"]),
    ],
)
def test_only_a_marked_italian_name_becomes_the_built_in_one(rows, names):
    assert list(cards(HEADER + rows)) == ["a", *names]
    assert checked(HEADER + rows).warnings == []


def test_an_error_has_the_name_that_the_sheet_has():
    (message,) = errors(HEADER + "stratagemma;finta;;2;;;1;sì\n" * 2, "it").values()
    assert '"finta"' in message
