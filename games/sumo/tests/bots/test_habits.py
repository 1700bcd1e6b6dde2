from random import Random

import pytest

from games.sumo.tests.positions import (
    ACCEPT,
    DECLINE,
    OFFER,
    PASS,
    SUMO,
    attack,
    parry,
    position,
    stratagem,
)
from tachiai import Context
from tachiai_lab.seats.house import house_bot
from tachiai_sumo.training.random_rulesets import random_ruleset


def choice(name, state, seconds_left=None):
    context = Context(Random(0), seconds_left)
    return house_bot(name, "sumo")(state.view(state.to_move), state.legal_actions(), context)


def attacked(card, hand, **fields):
    return position("red-oshi", hand, phase="parry", attack=card, attacks=1, **fields)


def test_greedy_attacks_with_its_hardest_push():
    state = position("red-oshi blue-henka", "red-nage", stratagems=("feint", ""))
    assert choice("greedy", state) == attack("blue-henka")


def test_greedy_spends_a_wild_move_that_steady_keeps():
    state = attacked("red-nage", "wild-utchari")
    assert (choice("greedy", state), choice("steady", state)) == (parry("wild-utchari"), PASS)


@pytest.mark.parametrize("name", ["steady", "master"])
class TestSoundPlay:
    def test_it_spends_a_wild_move_to_stay_in_the_ring(self, name):
        state = attacked("red-buchikamashi", "wild-utchari blue-nage")
        assert choice(name, state, 1) == parry("wild-utchari")

    def test_it_withdraws_from_a_lost_bout(self, name):
        state = attacked("red-buchikamashi", "blue-nage", stratagems=("", "withdraw"))
        assert choice(name, state, 1) == stratagem("withdraw")

    def test_it_takes_a_ring_out_that_cannot_be_parried(self, name):
        state = position("red-oshi blue-henka", "red-nage", revealed=("", "red-nage"))
        assert choice(name, state, 1) == attack("blue-henka")

    @pytest.mark.parametrize(
        ("ring", "hand", "answer"),
        [(1, "blue-nage blue-yori", ACCEPT), (-1, "red-nage blue-yori", DECLINE)],
    )
    def test_it_accepts_a_draw_only_when_it_is_the_one_in_danger(self, name, ring, hand, answer):
        state = position("red-oshi", hand, ring=ring, revealed=("red-oshi", ""))
        state.apply(OFFER)
        assert choice(name, state, 1) == answer


def test_steady_wins_nine_games_in_ten_against_random():
    wins = 0
    for number in range(300):
        state, context, seat = SUMO.new(f"ladder-{number}"), Context(Random(number)), number % 2
        while state.result is None:
            bot = house_bot("steady" if state.to_move == seat else "random", "sumo")
            state.apply(bot(state.view(state.to_move), state.legal_actions(), context))
        wins += state.result["winners"] == [seat]
    assert wins >= 270


@pytest.mark.parametrize("name", ["greedy", "steady", "master"])
def test_a_bot_chooses_a_listed_action_under_any_ruleset(name):
    for seed in range(12):
        state = SUMO.new(str(seed), random_ruleset(seed))
        for _ in range(12):
            if state.result is None:
                action = choice(name, state, 0.13)
                assert action in state.legal_actions()
                state.apply(action)
