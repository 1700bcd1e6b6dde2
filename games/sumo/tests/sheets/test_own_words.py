"""The designer's own words: flavour is only shown, and an effect in words stops play."""

import pytest

from games.sumo.tests.positions import custom, fault, move
from games.sumo.tests.sheets.samples import (
    MEANT,
    ROWS,
    SUMO,
    cards,
    checked,
    errors,
    read,
    with_column,
    workbook,
)
from tachiai_shared.games.registry import GAMES
from tachiai_shared.sheets import check_ruleset, export
from tachiai_shared.words import words_for


def with_a_blank_extra(heading, cell):
    return f"kind;name;colours;copies;impetus;{heading}\nmove;a;A;30;1\nstratagem;b;;2;;{cell}"


@pytest.mark.parametrize(
    "heading",
    ["Effect", "EFFETTI speciali", "Card text", "testo", "Description", "Abilità", "On hit",
     "Extra draw", "if 2", "When played"],
)  # fmt: skip
@pytest.mark.parametrize("cell", ["only when behind", "3"])
def test_a_column_headed_like_an_effect_stops_even_a_card_that_has_one(heading, cell):
    sheet = checked(with_column(heading, "-", cell, "none", "FALSE"))
    (warning,) = sheet.warnings
    assert (sheet.unplayed, warning["stops"], warning["rows"]) == (
        ["tsuki"],
        ["tsuki"],
        [2, 3, 4, 5],
    )
    assert sheet.as_flavour() == checked(with_column("flavour", "", cell, "", ""))


def test_a_tab_of_cards_that_has_only_words_is_not_passed_over():
    book = workbook({"cards": ROWS, "Extras": "kind;name;effect\nstratagem;Rest;Draw two"})
    assert checked(book).unplayed == ["Rest"]


def test_a_column_of_conditions_stops_under_any_heading():
    assert checked(with_column("fi", "behind", "", "", "")).unplayed == ["Velocità"]


@pytest.mark.parametrize(
    ("heading", "cell", "stops"),
    [
        ("Zxq", "Back to the centre", True),
        ("", "+2 rep", True),
        ("Что", "Возьми карту", True),
        ("Artist", "Anonymous painter", False),
        ("Art description", "A man on a rope", False),
        ("Immagine", "corda", False),
        ("Front", "my rope.PNG", False),
        ("Link", "https://example.org/rope", False),
        ("id", "ST-01", False),
        ("Cost", "3", False),
        ("Effect", "Nessun effetto", False),
    ],
)
def test_words_for_an_extra_that_does_nothing_stop_and_pictures_only_warn(heading, cell, stops):
    sheet = checked(with_a_blank_extra(heading, cell))
    assert (len(sheet.warnings), sheet.unplayed) == (1, ["b"] if stops else [])


@pytest.mark.parametrize("game", [GAMES["sumo"], GAMES["sumo-tag"]])
def test_no_game_starts_and_nothing_is_printed_until_the_words_are_settled(cases, game):
    sheet = checked((cases / "sheets" / "effects-in-words.csv").read_bytes())
    draft = sheet.ruleset
    refusals = [
        fault(game.new, "seed", draft),
        fault(game.ruleset, draft),
        fault(game.ruleset_reference, draft | {"variants": ["overtime"]}),
        fault(export, game, draft, "pdf"),
    ]
    assert all('"Talloni", "Scarto", "Offerta", "Spinta"' in it.message for it in refusals)
    assert check_ruleset(game, draft).warnings[0]["stops"] == sheet.unplayed
    assert game.new("seed", sheet.as_flavour().ruleset).legal_actions()


def test_each_remedy_settles_them():
    assert checked(with_a_blank_extra("notes", "Draw two")).warnings == []
    assert checked(with_a_blank_extra("Zxq;draw", "Draw two;2")).unplayed == []
    for heading in ("flavour", "Didascalia", "Flavor text", "effetto (didascalia)"):
        ruleset, warnings = checked(with_a_blank_extra(heading, '"Draw\n two"'))
        assert (ruleset["extras"][0]["flavour"], warnings) == ("Draw two", [])


def test_a_cards_flavour_is_gathered_from_all_its_rows_and_columns():
    sheet = (
        "kind;name;colours;impetus;on;draw;flavour;didascalia\n"
        "move;a;A;1;;;One.;Two.\nmove;a;A;1;;;One.\nmove;a;;;parry;1;Three.\n;;;;;;A footnote"
    )
    assert (cards(sheet)["a"]["flavour"], cards(sheet)["a"]["copies"]) == ("One. Two. Three.", 2)


def test_flavour_changes_no_game():
    flavoured = read(with_column("flavour", "Draw 9", "Win", "", "Ban all"))
    assert [card["text"] for card in flavoured["moves"]] == [it["text"] for it in MEANT["moves"]]
    plain, other = SUMO.new("seed", MEANT), SUMO.new("seed", flavoured)
    while plain.result is None:
        assert plain.legal_actions() == other.legal_actions()
        action = plain.legal_actions()[-1]
        assert plain.apply(action) == other.apply(action)
    assert words_for("sumo").differences(MEANT, flavoured)[1] == "tsuki: flavour from “” to “Win”."


def test_words_have_a_limit():
    found = errors(with_column("flavour", "x" * 201, "", "", ""))
    assert found == {
        "rows.2.J": "Row 2, column J (flavour): A card's flavour has at most 200 characters. "
        "Shorten it."
    }
    wordy = custom(moves=[move("a") | {"flavour": "x" * 201}], extras=[])
    assert fault(SUMO.ruleset, wordy).field == "ruleset.moves.0.flavour"
    kept = checked(with_a_blank_extra("effect", "x" * 999)).as_flavour().ruleset
    assert SUMO.ruleset(kept)["extras"][0]["flavour"] == "x" * 199 + "…"
