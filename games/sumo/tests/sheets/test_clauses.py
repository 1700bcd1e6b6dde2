from pathlib import Path

import pytest

from games.sumo.tests.sheets.samples import cards, checked, errors, read

HEADER = "kind;name;colours;copies;impetus;on;if;draw;push;again\n"
PARRY = {"on": "parry", "effect": {"push": 1}}
BEHIND = {"if": "behind", "effect": {"draw": 2}}


def test_the_example_holds_twenty_eight_cards_of_the_thirty():
    sheet = (Path(__file__).parents[4] / "examples" / "thirty-cards.csv").read_bytes()
    found = cards(sheet)
    assert (len(found), checked(sheet).warnings, read(sheet)["format"]) == (28, [], 2)
    assert found["Utchari"]["clauses"] == [{"if": "own_edge", "effect": {"push": 2}}]
    assert found["Carica"]["clauses"] == [{"on": "parried", "effect": {"push": -1}}]
    assert found["Daltonico"]["effect"] == {"ban_colours": ["red"]}
    assert found["Imperiale"]["effect"] == {"bonus": list(range(50))}


@pytest.mark.parametrize(
    "rows",
    [
        "move;a;A;2;1;parry;;;1\nmove;a;;;;;behind;2",
        "move;a;A;2;1\nmove;a;A;2;1;parry;;;1\nmove;A;red;;;;behind;2",
        "move;a;A;2;1\n;;;;;parry;;;1\n;a;;;;;behind;2",
        "move;a;A;2;1;para;sempre;;1\nmove;b;B;1;1\nmove;a;;;;;in svantaggio;2",
        "move;a;A;1;1;parry;;;1\nmove;a;;;;;behind;2\n" * 2,
    ],
    ids=["first row", "repeated cells", "empty cells", "further down", "for each physical card"],
)
def test_a_further_row_of_a_card_adds_a_clause(rows):
    move = {"colours": ["red"], "copies": 2, "impetus": 1, "effect": {}}
    assert cards(HEADER + rows)["a"] == move | {"clauses": [PARRY, BEHIND]}


def test_a_clause_without_colours_goes_to_the_moves_of_that_name_just_above():
    rows = "move;a;A;2;1\nmove;a;B;3;1\nmove;a;;;;parry;;;1\nmove;a;C;4;1\nmove;a;;;;;behind;2"
    clauses = [move["clauses"] for move in read(HEADER + rows)["moves"]]
    assert clauses == [[PARRY], [PARRY], [BEHIND]]


def test_rewards_and_bonuses_may_be_lists_by_bout():
    sheet = "tipo;nome;colori;copie;impeto;bonus;valore\nmossa;a;A;9;1\n"
    ruleset = read(sheet + "giudice;b;;1;;0, 1, 2\nopzione;premio incontro;;;;;3 4 5")
    assert (ruleset["extras"][0]["effect"]["bonus"], ruleset["bout_reward"]) == (
        [0, 1, 2],
        [3, 4, 5],
    )
    assert list(errors(sheet + "giudice;b;;1;;1,5")) == ["rows.3.bonus"]


@pytest.mark.parametrize(
    ("rows", "field", "says"),
    [
        ("move;a;;;;sideways;;;1", "rows.3.on", "hit, parry, parried, ring_out"),
        ("move;a;;;;;tired;;1", "rows.3.if", "own_edge"),
        ("move;a;;;;parry;;;4", "rows.3.push", "from -3 to 3"),
        ("move;a;;;3;;own_edge;1", "rows.3.impetus", 'under "push"'),
        ("move;a;;5;;parry;;1", "rows.3.copies", "gives the copies"),
        ("move;a;;;;;behind;;;yes", "rows.3.again", "cannot depend on a condition"),
        ("move;b;B;1;3;;own_edge", "rows.3.if", "the row fills none"),
        ("move;a;;;;ring_out;;;1", "rows.3.push", "already out"),
        ("stratagem;b;;1;;parry;;1", "rows.3.on", "only for the kind move"),
        ("preparation;b;;1;;;behind;1;1", "rows.3.push", "move, stratagem"),
        ("judge;b;;1\njudge;b", "rows.4.name", "A judge has one row"),
        ("move;a;;;;parry;;1\n" * 5, "rows.7.name", "at most 4 clauses"),
    ],
)
def test_a_clause_that_cannot_be_played_is_refused_by_row_and_column(rows, field, says):
    found = errors(f"{HEADER}move;a;A;2;1;;;;1\n{rows}")
    assert list(found) == [field]
    assert says in found[field]
