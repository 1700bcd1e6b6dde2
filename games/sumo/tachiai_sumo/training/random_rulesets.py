"""Odd but legal rulesets, for training and for tests that must hold under any ruleset."""

from collections.abc import Iterable
from random import Random

from tachiai_shared.games import Json
from tachiai_sumo.rules.cards import COLOURS
from tachiai_sumo.rules.clauses import CONDITIONS, TRIGGERS
from tachiai_sumo.rules.ruleset_fields import CLAUSE_PARTS, PARTS

FORMAT_1_PARTS = {
    part: kinds for part, kinds in PARTS.items() if part not in ("push", "ban_colours")
}


def move(
    name: str,
    colours: Iterable[str] = ("red",),
    copies: int = 1,
    impetus: int = 1,
    **effect: object,
) -> Json:
    fields = {"colours": list(colours), "copies": copies, "impetus": impetus, "effect": effect}
    return {"name": name, **fields}


def extra(name: str, kind: str, copies: int = 1, **effect: object) -> Json:
    return {"name": name, "kind": kind, "copies": copies, "effect": effect}


def clause(on: str | None = None, when: str | None = None, **effect: object) -> Json:
    return {**({"on": on} if on else {}), **({"if": when} if when else {}), "effect": effect}


def random_ruleset(seed: int | str) -> Json:
    """In format 1. Tests pin the games of these, so a seed's ruleset must stay the same."""
    rng = Random(seed)
    names = [f"Move {number}" for number in range(rng.randint(1, 5))]
    external = rng.random() < 0.4

    def effect(kind: str) -> Json:
        values: Json = {
            "reputation": rng.randint(-3, 3),
            "ban": rng.sample(names, rng.randint(0, len(names))),
            "deal": rng.randint(0, 3) * external,
            **dict.fromkeys(("again", "steal", "ban_stratagems"), True),
        }
        parts = [
            part for part, kinds in FORMAT_1_PARTS.items() if kind in kinds and rng.random() < 0.35
        ]
        return {part: values.get(part, rng.randint(0, 3)) for part in parts}

    def colours() -> list[str]:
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


def random_ruleset_with_clauses(seed: int | str) -> Json:
    rng, ruleset = Random(f"clauses {seed}"), random_ruleset(seed)

    def random_clause(kind: str) -> Json:
        on = rng.choice([None, *TRIGGERS]) if kind == "move" else None
        parts = rng.sample(CLAUSE_PARTS, rng.randint(1, 2))
        if kind == "preparation" or on == "ring_out":
            parts = [part for part in parts if part != "push"]
        effect = {part: rng.randint(-3 * (part in ("push", "reputation")), 3) for part in parts}
        return clause(on, rng.choice([None, None, *CONDITIONS]), **effect)

    def by_bout() -> list[int]:
        return [rng.randint(0, 5) for _ in range(rng.randint(1, 4))]

    for card in ruleset["moves"] + ruleset["extras"]:
        kind = card.get("kind", "move")
        if kind == "judge":
            colours = rng.sample(COLOURS, rng.randint(0, 2))
            card["effect"] |= {"ban_colours": colours, "bonus": by_bout()}
            continue
        card["clauses"] = [random_clause(kind) for _ in range(rng.randint(0, 4))]
        if kind != "preparation" and rng.random() < 0.3:
            card["effect"]["push"] = rng.randint(-3, 3)
    return ruleset | {"name": f"clauses-{seed}", "bout_reward": by_bout()}
