"""Legal rulesets that cost the server the most."""

WALL = {"name": "wall", "colours": ["wild"], "copies": 60, "impetus": 1}
#: A legal ruleset whose bouts all run to their 200th attack.
ENDLESS = {
    "extends": "standard",
    "target": 4,
    "hand_limit": [10],
    "overtime": 10,
    "max_bouts": 100,
    "extras": [],
    "moves": [WALL | {"effect": {"draw": 2, "peek": 2}}],
}
_NAMES = [f"{number:040}" for number in range(100)]
LARGE = {
    "extends": "standard",
    "moves": [WALL | {"name": name, "copies": 1} for name in _NAMES],
    "extras": [
        {"kind": "judge", "name": name, "copies": 1, "effect": {"ban": _NAMES}} for name in _NAMES
    ],
}
#: A small ruleset with the longest events, in which two players can attack and pass for ever.
WORDY = {
    "extends": "standard",
    "target": 1000,
    "max_bouts": 100,
    "deal": [10],
    "hand_limit": [10],
    "extras": [],
    "moves": [
        {
            "name": "\N{GRINNING FACE}" * 40,
            "colours": ["wild"],
            "copies": 60,
            "impetus": 1,
            "effect": {"draw": 10, "peek": 10, "push": -1},
            "clauses": [{"on": "hit", "effect": {"draw": 10, "peek": 10}}] * 4,
        }
    ],
}


def stalling(legal):
    return {"type": "pass"} if {"type": "pass"} in legal else legal[0]
