"""A state, a view or a ruleset with any one part changed is refused by name, or can be played."""

import copy
from random import Random

import pytest

from tachiai_shared.games import InvalidInput
from tachiai_shared.games.chance import Rng
from tests.shared.games.kits import EVERY_RULESET, random_game

JUNK = [
    None,
    True,
    False,
    -1,
    0,
    1,
    2,
    3,
    7,
    60,
    200,
    2**63,
    10**30,
    1.0,
    "",
    "x",
    "\ud800",
    [],
    {},
]
JUNK += [[[]], [0, 0], [None], {"": {}}, "over", "parry", "exchange", "draw_offer", "interrupt"]
NAMES = ["face-to-face/standard", "sumo/standard", "sumo/external-judge", "sumo/tiny"]
NAMES += ["sumo/clauses-0", "sumo-tag/standard"]


def places(value):
    """Every container in a value, with each of its keys."""
    keys = value if isinstance(value, dict) else range(min(len(value), 4))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def spoiled(value, rng):
    value = copy.deepcopy(value)
    everywhere = list(places(value))
    container, key = rng.choice(everywhere)
    how = rng.random()
    if how < 0.1:
        del container[key]
    elif how < 0.2 and isinstance(container, list):
        container.append(container[key])
    elif how < 0.45:
        source, other = rng.choice(everywhere)
        container[key] = copy.deepcopy(source[other])
    else:
        container[key] = copy.deepcopy(rng.choice(JUNK))
    return value


def play_on(game, state, rng):
    for _ in range(12):
        assert game.load(state.to_json()).to_json() == state.to_json()
        if state.result is not None:
            return
        assert game.sample(state.view(state.to_move), "s").legal_actions() == state.legal_actions()
        state.apply(rng.choice(state.legal_actions()))
    state.playout(Rng("on"))
    assert state.result is not None


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("root", ["state", "view", "ruleset"])
def test_a_spoiled_value_is_refused_by_name_or_plays_to_its_end(name, root):
    kit, ruleset = EVERY_RULESET[name]
    game, rng = kit.game, Random(name + root)
    states = [state for state, _ in random_game(game, ruleset, "untrusted")]
    sound, read = {
        "state": (lambda: rng.choice(states).to_json(), game.load),
        "view": (
            lambda: rng.choice(states).view(rng.choice([0, 1, None])),
            lambda view: game.sample(view, "seed"),
        ),
        "ruleset": (lambda: game.ruleset(ruleset), lambda value: game.new("seed", value)),
    }[root]
    refused = []
    for _ in range(400):
        try:
            state = read(spoiled(sound(), rng))
        except InvalidInput as fault:
            refused.append(fault)
        else:
            play_on(game, state, rng)
    assert len(refused) > 200
    for fault in refused:
        assert fault.field.startswith(root)
        assert str(fault).encode().endswith((b".", b"?"))
