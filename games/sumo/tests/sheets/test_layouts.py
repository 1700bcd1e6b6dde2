"""The ways in which designers lay out a card list."""

import pytest

from games.sumo.tests.sheets.samples import (
    MEANT,
    ROWS,
    SUMO,
    cards,
    checked,
    errors,
    read,
    text_of,
    warnings,
    workbook,
)

MOVES = "name;colours;copies;impetus\nShove;A B;4;1\nHeave;X;2;3"
SHOVE = {"colours": ["red", "blue"], "copies": 4, "impetus": 1, "effect": {}}
HEAVE = {"colours": ["wild"], "copies": 2, "impetus": 3, "effect": {}}


def test_the_sample_layouts_read_as_their_designer_meant(cases):
    def case(name):
        return (cases / "sheets" / name).read_bytes()

    assert {name: card["copies"] for name, card in cards(case("qty.csv")).items()} == {
        "Shove": 4,
        "Heave": 2,
    }
    assert cards(case("row-per-card.csv")) == {
        "Shove": SHOVE | {"copies": 2, "effect": {"draw": 1}},
        "Heave": HEAVE | {"copies": 1},
    }
    kinds = [card.get("kind") for card in cards(case("tab-per-deck.xlsx")).values()]
    assert kinds == [None, None, None, "stratagem", "stratagem", "judge"]
    assert [
        (it["tab"], it["cards"], "(Description)" in it["messages"]["en"])
        for it in checked(case("tab-per-deck.xlsx")).warnings
    ] == [("Stratagems", ["Breather", "Feint"], True), ("Judges", ["Stern"], True)]
    assert len(cards(case("formatted-notes-tab.xlsx"))) == 22
    assert read(case("formatted-notes-tab.xlsx")) == SUMO.ruleset("standard") | {"name": "cards"}
    assert list(cards(case("cp1251.csv"))) == ["Толчок", "Захват"]
    assert {name: card["effect"] for name, card in cards(case("checkboxes.csv")).items()} == {
        "Shove": {"again": False},
        "Slap": {"draw": 1, "again": True},
    }
    assert {
        path: "no result" in it for path, it in errors(case("script-formulas.xlsx")).items()
    } == {
        "rows.4.copies": True,
        "rows.5.draw": True,
    }
    planted = list(cards(case("planted.csv")).values())
    assert [card["effect"].get("reputation") for card in planted[8:12]] == [10, None, None, -10]
    assert [card["effect"] for card in planted[-4:]] == [
        {"reputation": 9},
        {},
        {"reputation": 9},
        {"discard": 5},
    ]
    for clean in ("qty", "row-per-card", "planted", "checkboxes", "cp1251", "names"):
        assert warnings(case(f"{clean}.csv")) == []
    assert warnings(case("formatted-notes-tab.xlsx")) == []


@pytest.mark.parametrize("box", [False, "FALSO"])
def test_unticked_boxes_down_to_the_last_row_of_each_tab_are_empty_rows(box):
    def tab(*rows):
        return [*rows, *[[None] * (len(rows[0]) - 1) + [box]] * 999]

    moves = tab(["name", "colours", "copies", "impetus", "again"], ["Heave", "X", 2, 3, None])
    tricks = tab(["name", "copies", "steal"], ["No", 1, True])
    judges = tab(["name", "copies", "Printed"], ["Stern", 1, True])
    book = workbook({"Moves": moves, "Stratagems": tricks, "Judges": judges})
    assert list(cards(book)) == ["Heave", "No", "Stern"]
    assert [warning["rows"] for warning in checked(book).warnings] == [[2]]


def test_titles_and_filled_down_zeros_stand_beside_unticked_boxes():
    rows = ["MOVES;;;", "Heave;X;2;3", "JUDGES;;;", "Stern;;1;", ";;0;0"]
    sheet = "name;colours;copies;impetus;again\n" + "".join(f"{row};FALSE\n" for row in rows)
    assert [card.get("kind") for card in cards(sheet).values()] == [None, "judge"]


def test_each_deck_may_have_a_tab_whose_name_gives_its_kind():
    book = workbook(
        {
            "Mosse v2": MOVES + "\nTotale mosse;;6\n;;6",
            "Stratagem cards": "My tricks\n\nStratagem;Qty;Draw\nTotal war;3;2",
            "Giudici": "Carta;Vieta\nStern;Heave",
            "Options": "option;value\ntarget;12",
        }
    )
    assert cards(book) == {
        "Shove": SHOVE,
        "Heave": HEAVE,
        "Total war": {"kind": "stratagem", "copies": 3, "effect": {"draw": 2}},
        "Stern": {"kind": "judge", "copies": 1, "effect": {"ban": ["Heave"]}},
    }
    assert (read(book)["target"], warnings(book)) == (12, [])


def test_an_error_names_its_tab_where_several_hold_cards():
    book = workbook({"Moves": MOVES, "Judges": "name;copies\nStern;many"})
    assert errors(book, "it") == {
        "tabs.Judges.rows.2.copies": 'Foglio "Judges", riga 2, colonna B (copies): '
        'Scrivi un numero intero da 0 a 500, non "many".'
    }


def test_a_title_row_gives_its_kind_to_the_rows_below():
    sheet = "name;colours;copies;impetus\nMOVES\nShove;A B;4;1\nJUDGES\nStern;;1"
    assert cards(sheet) == {"Shove": SHOVE, "Stern": {"kind": "judge", "copies": 1, "effect": {}}}


@pytest.mark.parametrize("word", ["Qty", "Q.tà", "Count", "Amount", "No.", "#", "N. copie"])
def test_the_count_has_many_names(word):
    assert checked(text_of(ROWS).replace("copies", word)) == (MEANT, [])


def test_serial_numbers_are_not_taken_for_counts():
    sheet = "No.;kind;name;colours;impetus\n" + "".join(f"{n};move;a;A;1\n" for n in (7, 8, 10))
    assert cards(sheet)["a"]["copies"] == 3
    (warning,) = warnings(sheet)
    assert "column A (No.)" in warning
    assert "Each row counts as one copy" in warning


def test_a_count_of_0_switches_a_card_off_with_its_clauses_and_bans():
    sheet = (
        "kind;name;colours;copies;impetus;on;push;ban\n"
        "move;Shove;A;0;unfinished\nmove;Shove;;;;parry;1\nmove;Shove;A B;4;1\n"
        "move;Slap;C;0;1\njudge;Stern;;1;;;;Slap, Shove"
    )
    stern = {"kind": "judge", "copies": 1, "effect": {"ban": ["Shove"]}}
    assert cards(sheet) == {"Shove": SHOVE, "Stern": stern}


def test_physical_cards_add_up_in_any_order_and_spelling():
    rows = ["Shove;A;1;1", "Shove;blue;1;1", "shove;red;1;1", "Shove;B;1;1", "Shove;C;1;1"]
    ruleset = read("kind;name;colours;copies;impetus\n" + "".join(f"move;{r}\n" for r in rows))
    assert [(move["colours"], move["copies"]) for move in ruleset["moves"]] == [
        (["red", "blue"], 2),
        (["green"], 1),
    ]


@pytest.mark.parametrize(
    ("second", "says"), [("Shove;A;4;1", "add their copies up"), ("Shove;A;4;2", "Rename one")]
)
def test_a_card_listed_twice_gets_advice_that_loses_no_card(second, says):
    sheet = f"kind;name;colours;copies;impetus\nmove;Shove;A;4;1\nmove;{second}"
    assert says in errors(sheet)["rows.3.name"]


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("Results", [["kind", "name", "draw"], *(["move", f"n{n}", 0.5] for n in range(4000))]),
        ("Totals", "kind;copies\nmove;7\njudge;1"),
        ("Week 12", "kind;name;copies;wins\nmove;tsuki;3;12\njudge;stern;1;4"),
        ("Judges", "name;story\nstern;An old man"),
    ],
    ids=lambda value: value if value in ("Results", "Totals", "Week 12", "Judges") else "",
)
def test_a_tab_about_the_cards_is_named_and_counts_against_no_limit(name, rows):
    ruleset, (warning,) = checked(workbook({name: rows, "cards": ROWS}))
    assert ruleset == MEANT
    assert (warning["code"], warning["tab"]) == ("unplayed_tab", name)


def test_the_only_card_list_is_read_even_in_a_tab_of_notes():
    assert checked(workbook({"Design notes": ROWS})) == (MEANT, [])
