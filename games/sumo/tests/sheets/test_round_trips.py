import csv
from io import BytesIO, StringIO

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from games.sumo.tests.sheets.samples import SUMO
from tachiai_shared.games import InvalidInput
from tachiai_shared.games.registry import find_game
from tachiai_shared.sheets import export, sheets_of
from tachiai_shared.words import words_for
from tachiai_sumo.rules.ruleset_fields import PARTS
from tachiai_sumo.sheets.part import SHEETS
from tachiai_sumo.sheets.reading import read_draft
from tachiai_sumo.sheets.vocabulary import HEADINGS
from tachiai_sumo.training.random_rulesets import random_ruleset_with_clauses

FORMS = [("csv", "en"), ("csv", "it"), ("xlsx", "en"), ("xlsx", "it")]


def with_a_move_named(name):
    move = {"name": name, "colours": ["red"], "copies": 9, "impetus": 1}
    judge = {"name": "the judge", "kind": "judge", "copies": 1, "effect": {"ban": [name]}}
    return SUMO.ruleset({"extends": "standard", "moves": [move], "extras": [judge]})


def read_back(ruleset, format, lang="en"):
    sheet = export(SUMO, ruleset, format, lang)
    read, warnings = SHEETS.read(sheet, f"{ruleset['name']}.{format}")
    assert {warning["code"] for warning in warnings} <= {"deal_over_limit", "idle_clause"}
    return read


@pytest.mark.parametrize(("format", "lang"), FORMS)
def test_every_built_in_ruleset_reads_back_exactly(format, lang):
    for name in SUMO.rulesets:
        assert read_back(SUMO.ruleset(name), format, lang) == SUMO.ruleset(name)


@pytest.mark.parametrize("lang", ["en", "it"])
def test_random_rulesets_with_clauses_read_back_with_the_same_cards_and_options(lang):
    for seed in range(40):
        ruleset = SUMO.ruleset(random_ruleset_with_clauses(seed))
        assert words_for("sumo").differences(ruleset, read_back(ruleset, "csv", lang)) == []


@settings(max_examples=40)
@given(st.text("=+-@'\",;|#_xà名<&1", min_size=1, max_size=8), st.sampled_from(FORMS))
@example("_x000D_", ("xlsx", "en"))
@example("'=1", ("xlsx", "en"))
@example(";", ("csv", "en"))
@example("-", ("csv", "en"))
@example("#REF!", ("xlsx", "en"))
def test_any_name_reads_back_exactly(name, form):
    assert read_back(with_a_move_named(name), *form) == with_a_move_named(name)


@pytest.mark.parametrize(("format", "lang"), FORMS)
@pytest.mark.parametrize("field", ["flavour", "unplayed"])
def test_the_designers_own_words_read_back_exactly(field, format, lang):
    texts = ['Più forte; "dice" lui, 押し', "=1+1", "'+2", "<b>_x000D_", "3", "é" * 200]
    clauses = [{"on": "parry", "effect": {"draw": 1}}]
    move = {"colours": ["red"], "copies": 9, "impetus": 1, "clauses": clauses}
    moves = [move | {"name": f"m{at}", field: text} for at, text in enumerate(texts)]
    extras = [{"name": "stern", "kind": "judge", "copies": 1, field: "Frowns"}]
    ruleset = read_draft({"extends": "standard", "moves": moves, "extras": extras})
    assert [card[field] for card in ruleset["moves"]] == texts
    sheet = export(SUMO, ruleset, format, lang)
    assert SHEETS.read(sheet, f"custom.{format}").ruleset == ruleset


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1+2", "@SUM(A1)"])
def test_a_name_like_a_formula_is_written_as_text(name):
    ruleset = with_a_move_named(name)
    rows = list(csv.DictReader(StringIO(export(SUMO, ruleset, "csv").decode())))
    assert rows[0]["name"] == rows[1]["ban"] == f"'{name}"
    cell = load_workbook(BytesIO(export(SUMO, ruleset, "xlsx"))).active["B2"]
    assert (cell.value, cell.data_type, cell.quotePrefix) == (name, "s", True)


@pytest.mark.parametrize("name", [" oshi", "two\nlines", "\x1b[31m"])
def test_a_name_that_a_sheet_would_change_is_refused(name):
    with pytest.raises(InvalidInput, match="keep the ruleset as JSON"):
        export(SUMO, with_a_move_named(name), "xlsx")


def test_a_game_with_no_card_list_has_no_sheet():
    game = find_game("face-to-face")
    with pytest.raises(InvalidInput, match="no sheet"):
        export(game, "standard", "csv")
    with pytest.raises(InvalidInput, match="no sheet"):
        sheets_of(game).read(b"kind,name", "cards.csv")


@pytest.mark.parametrize("lang", ["en", "it"])
def test_a_workbook_explains_itself(lang):
    cards, help = load_workbook(BytesIO(export(SUMO, "standard", "xlsx", lang)))
    header, *rows = cards.values
    offered = {
        cards[str(rule.sqref).partition(":")[0]].column_letter: rule.formula1.strip('"').split(",")
        for rule in cards.data_validations.dataValidation
    }
    on, behind, option = {
        "en": ("parried", "behind", "option"),
        "it": ("viene parata", "in svantaggio", "opzione"),
    }[lang]
    assert (on in offered["F"], behind in offered["G"], option in offered["A"]) == (True,) * 3
    options = [row[1] for row in rows if row[0] == option]
    assert len(options) == 9
    explained = {term for term, explanation in help.values if explanation}
    value = header.index(HEADINGS.spell("value", lang))
    headings = {*header[:5], *header[7:value], *header[value + 1 :]}
    assert {*headings, *options, *offered["F"]} <= explained
    assert help.title == {"en": "instructions", "it": "istruzioni"}[lang]


def test_the_italian_headings_are_the_words_of_the_page():
    italian = words_for("sumo", "it")
    assert [HEADINGS.spell(part, "it") for part in PARTS] == [italian(f"part.{it}") for it in PARTS]
