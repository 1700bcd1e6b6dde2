"""Nothing that a sheet holds is passed over in silence."""

import pytest

from games.sumo.tests.sheets.samples import (
    MEANT,
    ROWS,
    SUMO,
    checked,
    errors,
    text_of,
    warnings,
    with_column,
    workbook,
)
from tachiai_shared.sheets import check_ruleset, export
from tachiai_sumo.sheets.part import SHEETS


def test_effects_in_words_name_first_the_cards_left_with_no_effect(cases):
    (warning,) = checked((cases / "sheets" / "effects-in-words.csv").read_bytes()).warnings
    assert warning.pop("messages")["it"].startswith(
        "Riga 1, colonna G (effetto): Questa colonna non viene giocata. "
        'Così queste carte restano senza effetto: "Scarto", "Talloni". '
        "Righe in cui è compilata: 2–5."
    )
    assert warning == {
        "code": "unplayed_column",
        "tab": None,
        "row": 1,
        "column": "G",
        "rows": [2, 3, 4, 5],
        "cards": ["Scarto", "Talloni"],
        "stops": ["Spinta", "Scarto", "Talloni", "Offerta"],
    }


@pytest.mark.parametrize("heading", ["Artist", "Set", "id", "Cost", "Zxq", "", "total"])
@pytest.mark.parametrize("cell", ["if behind, draw 2", "3", "yes"])
def test_any_filled_column_that_is_not_played_is_named(heading, cell):
    ruleset, (warning,) = checked(with_column(heading, "", cell, "", ""))
    assert (ruleset, warning["column"], warning["rows"]) == (MEANT, "J", [3])


@pytest.mark.parametrize("heading", ["notes", "Design notes", "Appunti 2", "# cost", "Cost (note)"])
def test_notes_and_empty_columns_and_tabs_need_no_warning(heading):
    assert checked(with_column(heading, "1", "2", "x", "")) == (MEANT, [])
    assert checked(with_column("Description", "", "", "", "")) == (MEANT, [])
    assert checked(workbook({"cards": ROWS, heading: "ideas", "Sheet3": []})) == (MEANT, [])


def test_a_setting_above_the_header_is_named_and_a_title_is_not():
    ruleset, (warning,) = checked("Sumo!;by me\nPlayers;2\n# target;3\n" + text_of(ROWS))
    assert (ruleset, warning["code"], warning["row"]) == (MEANT, "unplayed_row", 2)


def test_the_warnings_that_leave_cards_blank_come_first():
    moves = "name;colours;copies;impetus;draw;art\nShove;A;9;1;1;shove.png"
    book = workbook({"Ideas": "more", "Moves": moves, "Judges": "name;text\nStern;No Shove"})
    found = [(it["tab"], it.get("cards")) for it in checked(book).warnings]
    assert found == [("Judges", ["Stern"]), ("Moves", []), ("Ideas", None)]


def test_a_mistyped_condition_is_refused_by_row_and_column(cases):
    found = errors((cases / "sheets" / "mistyped-condition.csv").read_bytes())
    assert list(found) == ["rows.4.if"]
    assert found["rows.4.if"].startswith('Row 4, column G (if): "own_egde" is not one of')


@pytest.mark.parametrize(
    ("sheet", "says"),
    [
        (with_column("Condition", "when it rains", "", "", ""), "Row 2, column J (Condition)"),
        (with_column("on", "pary", "", "", ""), "Row 2, column J (on)"),
        (with_column("push", "a little", "", "", ""), "Row 2, column J (push)"),
        (with_column("Condtion", "behind", "", "", ""), 'Did you mean "condition"'),
        (with_column("pussh", "1", "", "", ""), 'Did you mean "push"'),
        (with_column("didascaglia", "Hah", "", "", ""), 'Did you mean "didascalia"'),
        (workbook({"cards": ROWS, "Old moves": "Name;Story\nShove;Too strong"}), '"Old moves"'),
        (workbook({"cards": ROWS, "Judges": "name;copies\nKind;many"}), '"Judges", row 2'),
        (workbook({"cards": ROWS, "Judges": "nmae;bonus\nKind;2"}), '"Judges": No row names'),
        (workbook({"cards": ROWS, "Extras": "name;copies;draw\nRest;2;1"}), 'a column "kind"'),
        ("Target;12\n" + text_of(ROWS), "Row 1: This option is above the header"),
    ],
    ids=range(11),
)
def test_no_mistake_leaves_a_column_a_deck_or_an_option_out_of_the_game(sheet, says):
    assert says in " ".join(errors(sheet).values())


def test_a_deal_that_the_hand_limit_cuts_is_told():
    sheet = "kind;name;colours;copies;impetus;value\nmove;a;A;30;1\noption;deal;;;;4 6"
    assert warnings(sheet) == [
        "Row 3, column F (value): Bout 2 should deal 6 moves, but no hand passes the limit of 5. "
        "Raise hand_limit too."
    ]
    assert len(check_ruleset(SUMO, "standard+deal=6").warnings) == 1
    assert check_ruleset(SUMO, "standard+deal=6+hand_limit=6").warnings == []


def test_warnings_are_bounded_and_say_how_many_more_there_are():
    rows = [[*ROWS[0], *(f"zz{n}" for n in range(80))]]
    rows += [
        ["move", f"{n}".ljust(40, "x"), "A", "1", "1", *[""] * 4, *"x" * 80] for n in range(60)
    ]
    found = warnings(text_of(rows), "it")
    assert (len(found), found[-1]) == (50, "Ci sono altri 31 avvisi.")
    assert max(map(len, found)) < 2000
    assert "e altre 40" in found[0]


def test_edited_cards_in_a_file_named_standard_keep_a_name_of_their_own():
    sheet = export(SUMO, "standard+overtime", "csv")
    assert SHEETS.read(sheet, "standard.csv").ruleset["name"] == "standard.csv"
