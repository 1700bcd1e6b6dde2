"""Run in both builds, so these also show that compiling changes no game and no decision."""

import json
from hashlib import sha256
from random import Random

import pytest

from games.sumo.tests.positions import SUMO
from tachiai import Context
from tachiai_lab.seats.house import house_bot
from tachiai_shared.games.chance import Rng
from tachiai_shared.house import HOUSE_BOTS

#: When a bot's play changes, raise its version in house.py and add a line. Never edit one.
FINGERPRINTS = {
    ("random", "1"): "84d832863366fad5",
    ("greedy", "1"): "976ea8261e82abe4",
    ("steady", "1"): "3edcd24d538b8c33",
    ("master", "1"): "37802733c3df045b",
    ("master", "2"): "b32d4a64d1204666",
}


def digest(value):
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def fingerprint(name):
    """Of games against itself. Master's are fewer, and mostly on a short clock, to be quick."""
    bot, rng, decisions = house_bot(name, "sumo"), Random(0), []
    for number in range(2 if name == "master" else 20):
        state = SUMO.new(f"version-{number}", "edge-loses+escalation" if number % 2 else None)
        while state.result is None:
            context = Context(rng, 0.25 if len(decisions) % 20 else None)
            decisions.append(bot(state.view(state.to_move), state.legal_actions(), context))
            state.apply(decisions[-1])
    return digest(decisions)


@pytest.mark.parametrize("name", HOUSE_BOTS)
def test_a_bot_plays_as_its_version_always_has(name):
    assert fingerprint(name) == FINGERPRINTS[name, HOUSE_BOTS[name].version]


def test_playouts_are_the_same_in_both_builds():
    rng, states = Rng("builds"), [SUMO.new(str(seed)) for seed in range(30)]
    assert digest([(state.playout(rng), state.view(0)) for state in states]) == "7072e1e544396bc4"
