from random import Random

import pytest

from games.sumo.tests.positions import SUMO
from tachiai_shared.games.chance import Rng
from tachiai_sumo.training.random_rulesets import random_ruleset, random_ruleset_with_clauses

pytestmark = pytest.mark.parametrize("odd", [random_ruleset, random_ruleset_with_clauses])


@pytest.mark.parametrize("batch", range(4))
def test_every_position_of_an_odd_ruleset_loads_and_every_view_of_it_samples(batch, odd):
    for seed in range(batch * 12, batch * 12 + 12):
        rng, state = Random(seed), SUMO.new(str(seed), odd(seed))
        while True:
            saved = state.to_json()
            assert SUMO.load(saved).to_json() == saved
            seat = rng.choice([0, 1, None])
            sample = SUMO.sample(state.view(seat), str(seed))
            assert sample.view(seat) == state.view(seat)
            if seat == state.to_move:
                assert sample.legal_actions() == state.legal_actions()
            if state.result:
                break
            state.apply(rng.choice(state.legal_actions()))


def test_a_playout_of_an_odd_ruleset_ends_with_every_card_in_its_place(odd):
    for seed in range(100):
        state = SUMO.new(str(seed), odd(seed))
        state.view(None)
        state.playout(Rng(str(seed)))
        assert state.result is not None
        assert SUMO.load(state.to_json()).result == state.result
