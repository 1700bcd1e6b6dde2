"""Reviews of planted positions, whose right answers follow from the rules."""

import pytest

from games.sumo.tests.positions import PASS, attack, custom, move, parry, position
from tests.lab.review.weighing import weigh

LAST_BOUT = {"reputation": (8, 8)}


def test_taking_the_hit_that_loses_the_game_is_a_blunder_that_costs_the_whole_chance():
    state = position(
        "blue-oshi", "red-yori green-nage", phase="parry", attack="red-buchikamashi", **LAST_BOUT
    )
    found = weigh(state, PASS)
    assert (found["verdict"], found["best"]) == ("blunder", [parry("red-yori")])
    assert found["loss"] == pytest.approx(found["chance"], abs=0.05)
    assert weigh(state, parry("red-yori"))["verdict"] == "best"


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
