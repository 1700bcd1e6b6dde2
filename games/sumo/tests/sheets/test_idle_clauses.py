from itertools import product
from random import Random

import pytest

from games.sumo.tests.sheets.samples import SUMO, checked, warnings
from tachiai_shared.games.registry import find_game
from tachiai_sumo.rules.clauses import CONDITIONS, TRIGGERS
from tachiai_sumo.sheets.part import SHEETS

HEADER = "kind;name;colours;copies;impetus;on;if;draw\nmove;a;A B;5;1\n"
MOMENTS = [("stratagem", None), ("preparation", None), *(("move", on) for on in TRIGGERS)]


def move(name, impetus=1, colours=("red", "blue"), copies=6, **more):
    return {"name": name, "colours": list(colours), "copies": copies, "impetus": impetus, **more}


#: The probed move, the other moves, and options.
DECKS = {
    "light": (move("probe"), [move("a")], {}),
    "middling": (move("probe", 2), [move("a")], {}),
    "heavy": (move("probe", 3), [move("a")], {}),
    "no edge": (move("probe", 2), [move("a", 2)], {}),
    "an edge by stepping back": (
        move("probe", 2),
        [move("a", 2, clauses=[{"on": "parried", "effect": {"push": -1}}])],
        {},
    ),
    "pushing when behind": (
        move("probe", clauses=[{"if": "behind", "effect": {"push": 2}}]),
        [move("a")],
        {},
    ),
    "stepping back": (move("probe", effect={"push": -1}), [move("a")], {}),
    "a lone colour": (move("probe", 1, ["green"], 1), [move("a")], {}),
    "a lone wild": (move("probe", 1, ["wild"], 1), [move("a")], {}),
    "one bout wins": (move("probe"), [move("a")], {"target": 4}),
    "one bout, with points": (
        move("probe"),
        [move("a", effect={"reputation": 1})],
        {"max_bouts": 1},
    ),
}


def probed(deck, kind, on, condition):
    """A ruleset in which only the clause under test shows a player's moves."""
    probe, moves, options = DECKS[deck]
    clause = {key: it for key, it in (("on", on), ("if", condition)) if it} | {
        "effect": {"peek": 1}
    }
    if kind == "move":
        moves, extras = [probe | {"clauses": [*probe.get("clauses", []), clause]}, *moves], []
    else:
        extras = [{"name": "probe", "kind": kind, "copies": 2, "clauses": [clause]}]
    return {"extends": "standard", "max_bouts": 6, "moves": moves, "extras": extras} | options


def applies(game, ruleset, games):
    for seed in range(games):
        rng = Random(seed)
        state, events = game.start(str(seed), ruleset)
        while not any(event["type"] == "revealed" for event in events):
            if state.result:
                break
            events = state.apply(rng.choice(state.legal_actions()))
        else:
            return True
    return False


@pytest.mark.slow
@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize("game", ["sumo", "sumo-tag"])
def test_a_clause_gets_a_warning_just_if_the_engine_never_applies_it(game, deck):
    for (kind, on), condition in product(MOMENTS, (None, *CONDITIONS)):
        ruleset = probed(deck, kind, on, condition)
        is_warned = bool(SHEETS.check(ruleset).warnings)
        is_applied = applies(find_game(game), ruleset, 40 if is_warned else 2000)
        assert is_applied != is_warned, (kind, on, condition)


@pytest.mark.parametrize(("condition", "is_idle"), [("behind", False), ("ahead", True)])
def test_in_a_game_of_one_bout_a_preparation_can_follow_the_opponents_gain(condition, is_idle):
    ruleset = probed("one bout, with points", "preparation", None, condition)
    gift = {"name": "gift", "kind": "preparation", "copies": 2, "effect": {"reputation": 1}}
    ruleset["extras"].append(gift)
    assert bool(SHEETS.check(ruleset).warnings) == is_idle != applies(SUMO, ruleset, 40)


def test_a_sheets_warning_has_the_card_its_cell_and_the_reason_and_the_sheet_still_plays():
    sheet = HEADER + "preparation;Sale;;2;;;behind;1\nmove;b;A;1;1\n;Sale;;;;;own_edge;2"
    ruleset, (warning,) = checked(sheet)
    assert (warning["code"], warning["card"], warning["row"]) == ("idle_clause", "Sale", 5)
    assert warning["messages"]["en"].startswith(
        'Row 5, column G (if): This clause of "Sale" can never apply. A preparation acts as a bout'
    )
    assert '"Sale" non può mai scattare. Una preparazione' in warning["messages"]["it"]
    assert SUMO.new("seed", ruleset).legal_actions()


def test_a_warning_for_json_has_the_card_and_the_clauses_number():
    clauses = [{"if": it, "effect": {"draw": 1}} for it in ("centre", "opponent_edge")]
    extra = {"name": "feast", "kind": "preparation", "copies": 1, "clauses": clauses}
    (warning,) = SHEETS.check({"extends": "standard", "extras": [extra]}).warnings
    assert warning["messages"]["en"].startswith('Clause 2 of "feast" can never apply.')
    assert warning["messages"]["it"].startswith('La clausola 2 di "banchetto" non può')


@pytest.mark.parametrize(
    ("rows", "says"),
    [
        ("move;b;A;1;1;ring_out;centre;1", "does not push far enough"),
        ("move;b;C;1;1;parry;;1", "nothing to parry"),
        ("move;b;X;1;1;parried;;1", "can parry this move"),
    ],
)
def test_each_warning_gives_its_own_reason(rows, says):
    (warning,) = warnings(HEADER + rows)
    assert says in warning


def test_a_variant_that_makes_a_clause_idle_is_warned_of():
    sheet = (HEADER + "move;b;A;1;2;ring_out;centre;1").encode()
    assert SHEETS.read(sheet, "cards.csv").warnings == []
    (warning,) = SHEETS.read(sheet, "cards.csv", ["no-impetus"]).warnings
    assert warning["row"] == 3
