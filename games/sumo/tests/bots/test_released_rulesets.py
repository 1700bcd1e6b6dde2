"""Rulesets of format 1 give the games and the decisions that version 0.1.0 gave."""

import json
from hashlib import sha256
from random import Random

import pytest

from games.sumo.tests.positions import SUMO
from tachiai import Context
from tachiai_lab.seats.house import house_bot
from tachiai_sumo.bots import master
from tachiai_sumo.training.random_rulesets import random_ruleset

NAMED = ["standard", "tuned", "no-impetus", "no-judges", "more-stratagems", "external-judge"]
NAMED += ["first-to-four", "escalation", "edge-loses", "overtime"]

#: What `fingerprint` returns under version 0.1.0.
RELEASED = {
    "random": "b60ed986fdf39180",
    "greedy": "4a3cd8979bac758a",
    "steady": "b245c53820886c79",
    "master": "d1aae907594dcdff",
}


def fingerprint(name):
    """Of every ruleset, action, event and view. Master plays fewer games, on a short clock."""
    bot, digest = house_bot(name, "sumo"), sha256()
    rulesets = [*NAMED, *map(random_ruleset, range(60))]
    for number, ruleset in enumerate(rulesets[1:30:4] if name == "master" else rulesets):
        state, events = SUMO.start(f"released-{number}", ruleset)
        seen, context = [SUMO.ruleset(ruleset), events], Context(Random(number), 0.13)
        while state.result is None:
            view = state.view(state.to_move)
            action = bot(view, state.legal_actions(), context)
            seen += [view, action, state.apply(action)]
        digest.update(json.dumps([seen, state.view(None), state.to_json()]).encode())
    return digest.hexdigest()[:16]


@pytest.mark.parametrize("name", RELEASED)
def test_a_bot_plays_every_released_ruleset_as_it_did(name, monkeypatch):
    """Without its forecast, `master` is its version 1."""
    monkeypatch.setattr(master, "learned_search", master.Search)
    assert fingerprint(name) == RELEASED[name]
