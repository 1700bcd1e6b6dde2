"""The rulesets that the network learns on: the built-in cards, cards near them, and odd ones."""

from random import Random

from tachiai_shared.games import InvalidInput, Json
from tachiai_sumo.rules.cards import Rules
from tachiai_sumo.rules.published import PUBLISHED
from tachiai_sumo.rules.rulesets import read_rules
from tachiai_sumo.rules.variants import VARIANTS
from tachiai_sumo.training import random_rulesets


def draw_rules(rng: Random) -> Rules:
    while True:
        (make,) = rng.choices((_built_in, _with_variants, _edited, _odd), (2, 2, 3, 3))
        try:
            return read_rules(make(rng))
        except InvalidInput:
            continue


def _built_in(rng: Random) -> Json:
    return {"extends": rng.choice(["standard", *PUBLISHED])}


def _with_variants(rng: Random) -> Json:
    return _built_in(rng) | {"variants": rng.sample(list(VARIANTS), rng.randint(1, 3))}


def _edited(rng: Random) -> Json:
    def edit(move: Json) -> Json:
        numbers = {"copies": rng.randint(1, 4), "impetus": rng.choice((1, 1, 2, 3))}
        return move | numbers if rng.random() < 0.3 else move

    deal = rng.randint(2, 7)
    return _with_variants(rng) | {
        "moves": [edit(move) for move in PUBLISHED["standard"]["moves"]],
        "deal": [deal],
        "hand_limit": [deal + rng.randint(0, 3)],
        **_race(rng),
    }


def _odd(rng: Random) -> Json:
    make = rng.choice((random_rulesets.random_ruleset, random_rulesets.random_ruleset_with_clauses))
    ruleset: Json = make(f"training:{rng.random()}")
    return ruleset | (_race(rng) if rng.random() < 0.6 else {})


def _race(rng: Random) -> Json:
    reward = rng.choice((1, 2, 3, 4, 4, 5, 6, 10, 50))
    return {
        "bout_reward": reward,
        "target": max(1, round(reward * rng.choice((3, 3, 6, 15)) * rng.uniform(0.3, 1.2))),
        "max_bouts": rng.choice((3, 5, 10, 20, 50, 50, 100)),
    }
