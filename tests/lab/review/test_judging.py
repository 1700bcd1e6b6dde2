"""Planted positions, whose right answers follow from the rules."""

from importlib import import_module
from random import Random

import pytest

from games.sumo.tests.positions import PASS, attack, custom, move, parry, position
from tachiai_lab.review.decisions import decisions_in
from tachiai_lab.review.verdicts import clear_gap, judged
from tachiai_shared.games.registry import GAMES

piles = import_module("games.face-to-face.tests.positions")
END, play, player = piles.END, piles.play, piles.player

EFFORT = 0.25
LAST_BOUT = {"reputation": (8, 8)}


def judge(state, *actions):
    (decision,) = decisions_in(state.copy(), actions, [(0, len(actions))])
    return judged(decision, EFFORT)


def test_taking_the_hit_that_loses_the_game_is_a_blunder_that_costs_the_whole_chance():
    state = position(
        "blue-oshi", "red-yori green-nage", phase="parry", attack="red-buchikamashi", **LAST_BOUT
    )
    found = judge(state, PASS)
    assert (found["verdict"], found["best"]) == ("blunder", [parry("red-yori")])
    assert found["loss"] == pytest.approx(found["chance"], abs=0.05)
    assert judge(state, parry("red-yori"))["verdict"] == "best"


def test_the_stated_chance_and_loss_are_the_odds_of_a_gamble_with_known_odds():
    """The opponent holds one of four unseen moves. One parries red, and three parry blue."""
    moves = [move("a", ["red"], 1, 2), move("b", ["blue"], 1, 2)]
    moves += [move("c", ["red"], 1, 2), move("d", ["blue"], 3, 2)]
    rules = custom(moves=moves, extras=[], max_bouts=1)
    state = position("red-a blue-b", "blue-d", ruleset=rules)
    # A parried attack leaves the opponent no card, and the other attack then wins.
    assert judge(state, attack("red-a"))["chance"] == 1
    # With a single attack, a parry draws the game.
    for card, chance in (("red-a", 1 - 1 / 5 / 2), ("blue-b", 1 - 3 / 5 / 2)):
        alone = position(card, "blue-d", ruleset=rules, draw_offered=True)
        assert judge(alone, attack(card))["chance"] == pytest.approx(chance, abs=0.03)


def test_a_choice_between_twin_cards_is_no_mistake():
    for card in ("red-oshi", "blue-oshi", "green-oshi"):
        state = position("red-oshi blue-oshi green-oshi", "red-yori blue-nage green-henka")
        found = judge(state, attack(card))
        assert found["loss"] == 0
        assert found["verdict"] in ("best", "good")


def test_noise_around_no_gap_is_seldom_taken_for_a_loss_and_a_real_gap_is_found():
    rng = Random(0)

    def found(gap):
        return sum(clear_gap([rng.gauss(gap, 0.3) for _ in range(100)]) > 0 for _ in range(200))

    assert found(0) <= 4
    assert found(0.18) >= 195


def test_missing_the_turn_that_lays_the_last_card_is_a_blunder():
    state = piles.position(player([10, 11, 12]), player([30, 31]))
    found = judge(state, play(10, "own_up"), play(11, "own_up"), END)
    assert (found["chance"], found["loss"], found["verdict"]) == (1, 1, "blunder")
    assert piles.after(state, *found["best"]).result["winners"] == [0]


def test_closing_both_piles_on_the_first_turn_is_a_blunder_in_whatever_order():
    rest = [card for card in range(2, 60) if card not in (2, 3, 4, 57, 58, 59)]
    hands = player([2, 3, 4, 57, 58, 59], deck=rest), player(rest[:6], deck=range(11, 60))
    state, plays = piles.position(*hands), [play(59, "own_up"), play(2, "own_down")]
    found = judge(state, *plays, END)
    assert found["verdict"] == "blunder"
    assert found["loss"] > 0.8 * found["chance"]
    assert judge(state, *reversed(plays), END)["loss"] == found["loss"]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_twin_games_that_differ_only_in_hidden_cards_are_judged_alike(game):
    state, rng, compared = game.new("twins"), Random(0), 0
    while compared < 3:
        view, start, actions = state.view(state.to_move), state.copy(), []
        while not actions or not game.ends_decision(actions[-1]):
            actions.append(rng.choice(state.legal_actions()))
            state.apply(actions[-1])
        twin = game.sample(view, "another deal")
        assert twin.to_json()["players"] != start.to_json()["players"]
        found = judge(start, *actions)
        assert judge(twin, *actions) == found
        compared += found["verdict"] != "forced"
