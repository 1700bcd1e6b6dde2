"""What every game gets from the interface, and the integers that it takes."""

import json
from random import Random

import numpy as np
import pytest

from tachiai_shared.games import InvalidInput
from tachiai_shared.games.registry import GAMES

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def with_numpy(value):
    if isinstance(value, dict):
        return {key: with_numpy(each) for key, each in value.items()}
    if isinstance(value, list):
        return [with_numpy(each) for each in value]
    return np.int64(value) if type(value) is int else value


def test_a_seat_that_leaves_loses_to_its_opponents(game):
    winners = {2: [[1], [0]], 4: [[1, 3], [0, 2], [1, 3], [0, 2]]}[game.seats]
    for seat, others in enumerate(winners):
        assert game.result_on_leaving(seat, "timeout") == {"winners": others, "reason": "timeout"}
    with pytest.raises(InvalidInput, match="seat"):
        game.result_on_leaving(game.seats, "resigned")


@pytest.mark.parametrize("seed", [42, 0, -7, np.int64(42), np.uint8(3), 10**100], ids=repr)
def test_an_integer_seed_deals_as_its_digits_do(game, seed):
    state = game.new(seed)
    assert state.to_json() == game.new(str(seed)).to_json() == game.start(seed)[0].to_json()
    view = state.view(0)
    assert game.sample(view, seed).to_json() == game.sample(view, str(seed)).to_json()


def test_what_is_neither_text_nor_an_integer_is_no_seed(game):
    for seed in (True, np.True_, 4.0, np.float64(4), 10**5000, [4], ""):
        with pytest.raises(InvalidInput, match="seed"):
            game.new(seed)


def test_numpy_integers_count_as_integers_and_come_back_plain(game):
    def same(ours, plain):
        assert json.dumps(ours) == json.dumps(plain)

    same(game.ruleset(with_numpy(game.ruleset())), game.ruleset())
    rng, state = Random(0), game.new("numpy")
    while state.result is None:
        seat, action = np.int64(state.to_move), rng.choice(state.legal_actions())
        view = state.view(seat)
        same(view, state.view(state.to_move))
        same(game.sample(with_numpy(view), 1).to_json(), game.sample(view, 1).to_json())
        same(game.read_action(with_numpy(action), "action"), action)
        twin = game.load(with_numpy(state.to_json()))
        events = state.apply(action)
        same(twin.apply(with_numpy(action)), events)
        same(
            [game.event_for(event, seat) for event in events],
            [game.event_for(event, int(seat)) for event in events],
        )
    same(game.load(with_numpy(state.to_json())).to_json(), state.to_json())
