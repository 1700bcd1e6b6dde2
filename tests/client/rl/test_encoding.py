"""Views as numbers and numbers as actions, under every kind of ruleset."""

from random import Random

import numpy as np
import pytest

import tachiai
from tachiai_shared.games.registry import GAMES
from tachiai_sumo.training.random_rulesets import random_ruleset, random_ruleset_with_clauses
from tests.shared.games.kits import EVERY_RULESET, random_game

RULESETS = {name: (kit.game.id, ruleset) for name, (kit, ruleset) in EVERY_RULESET.items()} | {
    f"sumo/random {seed}": ("sumo", random_ruleset_with_clauses(seed)) for seed in range(30)
}


@pytest.mark.parametrize("name", RULESETS)
def test_each_legal_action_has_a_number_of_its_own_and_every_view_fits(name):
    game, ruleset = RULESETS[name]
    encoding = tachiai.encoding(game, ruleset)
    for state, _ in random_game(GAMES[game], ruleset, name):
        for seat in range(GAMES[game].seats):
            view, legal = state.view(seat), state.legal_actions() if seat == state.to_move else []
            seen = encoding.encode(view, legal)
            assert seen["observation"].shape == (encoding.size,)
            assert 0 <= seen["observation"].min() <= seen["observation"].max() <= 1
            numbered = encoding.numbered(view, legal)
            assert list(numbered.values()) == legal
            assert sorted(numbered) == seen["action_mask"].nonzero()[0].tolist()
            assert [encoding.decode(n, view, legal) for n in list(numbered)[-3:]] == legal[-3:]


@pytest.mark.parametrize("game", GAMES)
def test_views_that_differ_give_observations_that_differ(game):
    encoding, views = tachiai.encoding(game), {}
    for seed in range(20):
        for state, _ in random_game(GAMES[game], None, str(seed)):
            if state.result is None:
                view = state.view(0)
                seen = encoding.encode(view, [])["observation"].tobytes()
                assert views.setdefault(seen, view) == view
    assert len(views) > 200


@pytest.mark.parametrize(
    ("game", "size", "actions", "total"),
    [("face-to-face", 133, 25, 41711583), ("sumo", 179, 51, 43373281)],
)
def test_version_1_keeps_its_numbers(game, size, actions, total):
    """Trained policies depend on them. If this fails, raise `Encoding.version`."""
    encoding, state, rng, found = tachiai.encoding(game), GAMES[game].new("pinned"), Random(0), 0
    while state.result is None:
        legal = state.legal_actions()
        values = np.concatenate(list(encoding.encode(state.view(state.to_move), legal).values()))
        found += int(np.rint(values * 997) @ np.arange(1, len(values) + 1))
        state.apply(rng.choice(legal))
    assert (encoding.version, encoding.size, len(encoding.action_names)) == (1, size, actions)
    assert found == total


def test_a_view_of_another_game_seat_or_ruleset_is_refused():
    sumo, encoding = tachiai.game("sumo"), tachiai.encoding("sumo")
    for view, said in [
        (tachiai.game("face-to-face").new().view(0), "a seat's view of sumo"),
        (sumo.new().view(None), "a seat's view of sumo"),
        (sumo.new("other", random_ruleset(1)).view(0), "another ruleset"),
    ]:
        with pytest.raises(tachiai.InvalidInput, match=said):
            encoding.encode(view, [])
