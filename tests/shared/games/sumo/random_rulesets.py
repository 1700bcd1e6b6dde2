"""Odd but legal rulesets, for tests that must hold under any ruleset."""

from random import Random

from tachiai_shared.games.sumo.ruleset_fields import PARTS
from tests.shared.games.sumo.positions import extra, move


def random_ruleset(seed):
    rng = Random(seed)
    names = [f"Move {number}" for number in range(rng.randint(1, 5))]
    external = rng.random() < 0.4

    def effect(kind):
        values = {
            "reputation": rng.randint(-3, 3),
            "ban": rng.sample(names, rng.randint(0, len(names))),
            "deal": rng.randint(0, 3) * external,
            **dict.fromkeys(("again", "steal", "ban_stratagems"), True),
        }
        parts = [part for part, kinds in PARTS.items() if kind in kinds and rng.random() < 0.35]
        return {part: values.get(part, rng.randint(0, 3)) for part in parts}

    def colours():
        return rng.sample(["red", "blue", "green", "wild"], rng.randint(1, 4))

    kinds = rng.choices(["stratagem", "preparation", "judge"], k=rng.randint(0, 7))
    return {
        "target": rng.randint(1, 12),
        "bout_reward": rng.randint(0, 4),
        "deal": [rng.randint(1, 7) for _ in range(rng.randint(1, 3))],
        "hand_limit": [rng.randint(1, 7) for _ in range(rng.randint(1, 3))],
        "max_bouts": rng.randint(1, 6),
        "keep_stratagems": rng.random() < 0.4,
        "external_judge": external,
        "edge_loses": rng.random() < 0.3,
        "overtime": rng.choice([0, 0, 1, 3]),
        "moves": [
            move(name, colours(), rng.randint(1, 3), rng.choice([1, 1, 2, 3]), **effect("move"))
            for name in names
        ],
        "extras": [
            extra(f"extra-{number}", kind, rng.randint(1, 3), **effect(kind))
            for number, kind in enumerate(kinds)
        ],
    }
