"""What the tests of reviews share."""

from random import Random

from tachiai_shared.games.records import make_record
from tachiai_shared.games.registry import GAMES

#: One bout with few cards, so that its review is quick even as plain Python.
SHORT = {"extends": "standard", "name": "short", "max_bouts": 1, "deal": [2], "hand_limit": [3]}


def random_record(game="sumo", seed="a seed", ruleset=SHORT, until=None, result=None):
    """Random play to the end, or for `until` actions and then with that result."""
    state, rng, actions = GAMES[game].new(seed, ruleset), Random(seed), []
    while state.result is None and len(actions) != until:
        actions.append(rng.choice(state.legal_actions()))
        state.apply(actions[-1])
    players = [{"name": name} for name in ("ada", "bea", "cy", "dov")[: GAMES[game].seats]]
    return make_record(game, ruleset, seed, players, actions, state.result or result)
