from random import Random

import pytest

from tachiai_lab.review.noise import clear_gap
from tachiai_shared.games.registry import GAMES
from tests.lab.review.weighing import weigh


def test_noise_around_no_gap_is_seldom_taken_for_a_loss_and_a_real_gap_is_found():
    rng = Random(0)

    def found(gap):
        return sum(clear_gap([rng.gauss(gap, 0.3) for _ in range(100)]) > 0 for _ in range(200))

    assert found(0) <= 4
    assert found(0.18) >= 195


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_twin_games_that_differ_only_in_hidden_cards_are_weighed_alike(game):
    state, rng, compared = game.new("twins"), Random(0), 0
    while compared < 3:
        view, start, actions = state.view(state.to_move), state.copy(), []
        while not actions or not game.ends_decision(actions[-1]):
            actions.append(rng.choice(state.legal_actions()))
            state.apply(actions[-1])
        twin = game.sample(view, "another deal")
        assert twin.to_json()["players"] != start.to_json()["players"]
        found = weigh(start, *actions)
        assert weigh(twin, *actions) == found
        compared += found["verdict"] != "forced"
