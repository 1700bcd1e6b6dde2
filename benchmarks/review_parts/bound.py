"""The dearest record that we could think of."""

from random import Random

from benchmarks.review_parts.losses import timed_review
from tachiai_shared.games import Json
from tachiai_shared.games.interface import MAX_ACTIONS
from tachiai_shared.games.records import make_record
from tachiai_shared.games.registry import GAMES
from tests.harness.costly_rulesets import ENDLESS


def _wide() -> Json:
    """Hands of ten from 500 different moves, an exchange of three in every bout, long bouts."""
    colours = ["red", "blue", "green", "wild"]
    move = {"colours": colours, "copies": 1, "impetus": 1, "effect": {"draw": 3, "peek": 2}}
    extra = {"kind": "preparation", "copies": 5, "effect": {"exchange": 3}}
    return {
        **ENDLESS,
        "target": 1000,
        "deal": [10],
        "moves": [move | {"name": f"{number:040}"} for number in range(125)],
        "extras": [extra | {"name": f"extra {number}"} for number in range(100)],
    }


def dearest() -> None:
    game, ruleset = GAMES["sumo-tag"], _wide()
    state, rng, actions = game.new("dear", ruleset), Random(0), list[Json]()
    while state.result is None and len(actions) < MAX_ACTIONS:
        actions.append(rng.choice(state.legal_actions()))
        state.apply(actions[-1])
    _, seconds = timed_review(make_record(game.id, ruleset, "dear", [], actions, state.result))
    print(f"The dearest record, of {len(actions):,} decisions, took {seconds:.0f} s", flush=True)
