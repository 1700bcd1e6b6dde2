from random import Random

import numpy as np
import pytest

from tachiai import Context
from tachiai_face_to_face.bots import master, steady
from tachiai_face_to_face.bots.deals import deal
from tachiai_face_to_face.bots.features import FEATURES, PILE_FEATURES, Rows, describe
from tachiai_face_to_face.bots.network import network_from, shipped_network
from tachiai_face_to_face.bots.search import TurnSearch
from tachiai_face_to_face.bots.shortlist import shortlist
from tachiai_shared.games.chance import Rng

from .positions import GAME, after


def middle_game(seed, turns, plays=0):
    state = GAME.new(seed)
    for _ in range(turns):
        steady.best_turn(state).take(state)
    return after(state, *steady.best_turn(state).actions()[:plays])


def features(state, turns):
    rows = Rows(len(turns))
    describe(state, turns, rows)
    assert rows.filled == len(rows.data)
    return rows.data


@pytest.mark.parametrize(("turns", "plays"), [(0, 0), (10, 0), (10, 1), (10, 2)])
def test_two_states_with_one_view_get_one_action(turns, plays):
    state = middle_game("views", turns, plays)
    twin = GAME.sample(state.view(state.to_move), "twin")
    assert twin.to_json() != state.to_json()
    first, second = (
        master.choose(each.view(each.to_move), each.legal_actions(), Context(Random(1), 2))
        for each in (state, twin)
    )
    assert first == second
    assert features(state, shortlist(state, 2)) == features(twin, shortlist(twin, 2))


def test_the_deals_of_a_search_fit_the_view_and_vary():
    state, rng = middle_game("deals", 10), Rng("deals")
    seat = state.to_move
    deals = [deal(state, rng) for _ in range(20)]
    assert all(dealt.view(seat) == state.view(seat) for dealt in deals)
    assert len({dealt.opponent.hand for dealt in deals}) == 20
    assert len({tuple(dealt.mover.deck) for dealt in deals}) == 20


def test_a_shorter_clock_means_less_work_and_no_clock_a_fixed_amount(monkeypatch):
    state, asked = middle_game("clock", 6), []
    monkeypatch.setattr(TurnSearch, "best_action", lambda _, work: asked.append(work))
    for seconds in (None, 600, 60, 2, 0.5, 0, -1):
        master.choose(state.view(state.to_move), [], Context(Random(0), seconds))
    assert asked[0] == asked[1] == asked[2] > asked[3] > asked[4] > asked[5] == asked[6] == 0


def test_more_work_simulates_more_actions():
    state = middle_game("work", 10)
    view = state.view(state.to_move)
    searches = {work: TurnSearch(view, "seed") for work in (0, 18, 36)}
    for work, search in searches.items():
        search.best_action(work)
    assert 0 == searches[0].simulated < searches[18].simulated < searches[36].simulated


def test_a_table_in_the_mirror_has_the_same_features_with_the_piles_swapped():
    state = middle_game("mirror", 12)
    mirrored = state.to_json()
    for player in mirrored["players"]:
        player["up"], player["down"] = 61 - player["down"], 61 - player["up"]
        for place in ("hand", "deck"):
            player[place] = [61 - card for card in player[place]]

    def rows(table):
        return np.frombuffer(features(table, shortlist(table, 200)), np.uint8).reshape(-1, FEATURES)

    rising, falling, rest = np.split(rows(state), [PILE_FEATURES, 2 * PILE_FEATURES], axis=1)
    swapped = np.hstack([falling, rising, rest])
    assert sorted(rows(GAME.load(mirrored)).tolist()) == sorted(swapped.tolist())


def test_the_network_counts_in_whole_numbers_that_no_float_has_to_round():
    largest = np.full(FEATURES, 255.0)
    for weights, biases in shipped_network().layers:
        assert (weights == weights.round()).all()
        assert (biases == biases.round()).all()
        largest = largest @ abs(weights) + abs(biases)
        assert largest.max() < 2**53


def test_weights_of_another_format_are_refused():
    with pytest.raises(ValueError, match="format 1, not 2"):
        network_from({"format": np.array(2)})
