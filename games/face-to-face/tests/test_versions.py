"""Run in both builds, so these also show that compiling changes no game and no decision."""

import json
from hashlib import sha256
from random import Random

import pytest

from tachiai import Context
from tachiai_lab.seats.house import house_bot
from tachiai_shared.house import HOUSE_BOTS

from .positions import GAME, after

#: When a bot's play changes, raise its version in house.py and add a line. Never edit one.
FINGERPRINTS = {
    ("random", "1"): "862122d2280f1d28",
    ("greedy", "1"): "830bc9032bda54b7",
    ("steady", "1"): "3c9ab3f76e74fa27",
    ("master", "1"): "d97fee44d1732bc4",
    ("master", "2"): "d97fee44d1732bc4",
}


def fingerprint(name):
    """Of a game against itself. The clock is short but for one decision, to keep this quick."""
    bot, rng, state, decisions = house_bot(name, GAME.id), Random(0), GAME.new("version"), []
    while state.result is None:
        context = Context(rng, None if len(decisions) == 12 else 1.8 * (len(decisions) % 3 == 0))
        choice = bot(state.view(state.to_move), state.legal_actions(), context)
        after(state, *(choice if isinstance(choice, list) else [choice]))
        decisions.append(choice)
    return sha256(json.dumps(decisions, sort_keys=True).encode()).hexdigest()[:16]


@pytest.mark.parametrize("name", HOUSE_BOTS)
def test_a_bot_plays_as_its_version_always_has(name):
    assert fingerprint(name) == FINGERPRINTS[name, HOUSE_BOTS[name].version]
