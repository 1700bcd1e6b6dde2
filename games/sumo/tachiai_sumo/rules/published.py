"""The published rulesets. Records name them, so none may ever change: add a new name instead."""

from typing import Final

from tachiai_shared.games.interface import Json


def _move(name: str, copies: int, impetus: int, *, wild: bool = False, **effect: object) -> Json:
    return {
        "name": name,
        "colours": ["wild"] if wild else ["red", "blue", "green"],
        "copies": copies,
        "impetus": impetus,
        "effect": effect,
    }


def _extra(name: str, kind: str, copies: int, **effect: object) -> Json:
    return {"name": name, "kind": kind, "copies": copies, "effect": effect}


STANDARD: Final[Json] = {
    "game": "sumo",
    "name": "standard",
    "target": 10,
    "bout_reward": 4,
    "deal": [4],
    "hand_limit": [5],
    "max_bouts": 50,
    "keep_stratagems": False,
    "external_judge": False,
    "edge_loses": False,
    "overtime": 0,
    "moves": [
        _move("oshi", copies=2, impetus=1, draw=1),
        _move("yori", copies=2, impetus=1, draw=2),
        _move("tsuppari", copies=2, impetus=1, again=True),
        _move("harite", copies=2, impetus=1, discard=1),
        _move("nodowa", copies=1, impetus=1, peek=2),
        _move("nage", copies=2, impetus=1, reputation=1),
        _move("buchikamashi", copies=1, impetus=2),
        _move("henka", copies=1, impetus=2, reputation=-1),
        _move("utchari", copies=2, impetus=1, wild=True, reputation=2),
        _move("hatakikomi", copies=2, impetus=1, wild=True, again=True),
        _move("tsuridashi", copies=1, impetus=3, wild=True),
    ],
    "extras": [
        _extra("second-wind", "stratagem", copies=4, draw=1),
        _extra("steal", "stratagem", copies=4, steal=True),
        _extra("withdraw", "stratagem", copies=2, withdraw=1),
        _extra("feint", "stratagem", copies=3, discard=1, reputation=-1),
        _extra("feast", "preparation", copies=3, draw=1),
        _extra("onsen", "preparation", copies=3, exchange=2),
        _extra("offering", "preparation", copies=1, reputation=1),
        _extra("scout", "preparation", copies=2, peek=2),
        _extra("strict-judge", "judge", copies=1, ban=["harite", "henka"]),
        _extra("honest-judge", "judge", copies=1, ban_stratagems=True),
        _extra("generous-judge", "judge", copies=2, bonus=1),
    ],
}

#: The same cards, with few drawn bouts and rising tension. docs/sumo-findings.md says why.
TUNED: Final[Json] = STANDARD | {
    "name": "tuned",
    "target": 12,
    "deal": [4, 5, 6, 7],
    "hand_limit": [5, 6, 7, 8],
    "edge_loses": True,
    "overtime": 1,
}

PUBLISHED: Final[dict[str, Json]] = {"standard": STANDARD, "tuned": TUNED}
