"""Reviews of planted positions, whose right answers follow from the rules."""

import pytest

from games.sumo.tests.positions import PASS, attack, custom, move, parry, position
from tachiai_lab.review.reasons import in_words
from tests.lab.review.weighing import weigh

LAST_BOUT = {"reputation": (8, 8)}


def test_taking_the_hit_that_loses_the_game_is_a_blunder_that_costs_the_whole_chance():
    state = position(
        "blue-oshi", "red-yori green-nage", phase="parry", attack="red-buchikamashi", **LAST_BOUT
    )
    found = weigh(state, PASS)
    assert (found["verdict"], found["best"]) == ("blunder", [parry("red-yori")])
    assert found["loss"] == pytest.approx(found["chance"], abs=0.05)
    assert found["reason"] == {"kind": "out_now", "played": 1, "best": 0}
    right = weigh(state, parry("red-yori"))
    assert (right["verdict"], right["reason"]) == ("best", None)


def test_the_stated_chance_and_loss_are_the_odds_of_a_gamble_with_known_odds():
    """The opponent holds one of four unseen moves. One parries red, and three parry blue."""
    moves = [move("a", ["red"], 1, 2), move("b", ["blue"], 1, 2)]
    moves += [move("c", ["red"], 1, 2), move("d", ["blue"], 3, 2)]
    rules = custom(moves=moves, extras=[], max_bouts=1)
    state = position("red-a blue-b", "blue-d", ruleset=rules)
    # A parried attack leaves the opponent no card, and the other attack then wins.
    assert weigh(state, attack("red-a"))["chance"] == 1
    # With a single attack, a parry draws the game.
    for card, chance in (("red-a", 1 - 1 / 5 / 2), ("blue-b", 1 - 3 / 5 / 2)):
        alone = position(card, "blue-d", ruleset=rules, draw_offered=True)
        assert weigh(alone, attack(card))["chance"] == pytest.approx(chance, abs=0.03)


def test_a_choice_between_twin_cards_is_no_mistake():
    for card in ("red-oshi", "blue-oshi", "green-oshi"):
        state = position("red-oshi blue-oshi green-oshi", "red-yori blue-nage green-henka")
        found = weigh(state, attack(card))
        assert found["loss"] == 0
        assert found["verdict"] in ("best", "good")


def test_a_reason_gives_the_share_of_possible_hands_that_parry_whatever_the_real_hand():
    """One of ten unseen moves is held: seven parry red, and two blue. Only a first attack can
    score, since the opponent's shown move then takes the other away.
    """
    moves = [move("a", ["red"], reputation=1), move("b", ["blue"], reputation=1)]
    moves += [move("c", ["red"], 7), move("d", ["blue"], 2), move("e", ["green"])]
    rules = custom(moves=[*moves, move("f", ["green"], discard=1)], extras=[], max_bouts=1)
    one, other = (
        weigh(
            position("red-a blue-b", f"green-f {hidden}", ruleset=rules, revealed=("", "green-f")),
            attack("red-a"),
            effort=1,
        )["reason"]
        for hidden in ("red-c", "green-e")
    )
    assert one == other
    assert in_words("sumo", one) == (
        "With this choice, the attack can be parried 7 times in 10; with the better one, 2 in 10."
    )


def test_a_reason_looks_on_to_the_opponents_next_attack():
    """The seat must attack, and the opponent then has one of ten unseen moves. Four are wild, and
    throw out a seat that has spent its own wild move. The other six push too little.
    """
    moves = [move("a", ["wild"]), move("b", ["blue"])]
    moves += [move("c", ["wild"], 4, 3), move("d", ["blue"], 6)]
    rules = custom(moves=moves, extras=[], max_bouts=1)
    found = weigh(position("wild-a blue-b", "blue-d", ruleset=rules), attack("wild-a"), effort=1)
    assert found["best"] == [attack("blue-b")]
    assert in_words("sumo", found["reason"]) == (
        "With this choice, the opponent wins the bout by their next attack 4 times in 10; "
        "with the better one, 0 in 10."
    )
