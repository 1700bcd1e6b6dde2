"""A small card list, and the ruleset that it means."""

import pytest

from tachiai_shared.games.registry import find_game
from tachiai_shared.sheets import SheetErrors, read_sheet

SUMO = find_game("sumo")

ROWS = [
    ["kind", "name", "colours", "copies", "impetus", "reputation", "again", "withdraw", "ban"],
    ["move", "Velocità", "red, blue", "2", "1", "-1", "", "", ""],
    ["move", "tsuki", "wild", "3", "2", "", "yes", "", ""],
    ["stratagem", "bow out", "", "1", "", "", "", "0", ""],
    ["judge", "stern", "", "1", "", "", "", "", "Velocità, tsuki"],
]

MEANT = SUMO.ruleset(
    {
        "extends": "standard",
        "name": "cards",
        "moves": [
            {"name": "Velocità", "colours": ["red", "blue"], "copies": 2, "impetus": 1,
             "effect": {"reputation": -1}},
            {"name": "tsuki", "colours": ["wild"], "copies": 3, "impetus": 2,
             "effect": {"again": True}},
        ],
        "extras": [
            {"name": "bow out", "kind": "stratagem", "copies": 1, "effect": {"withdraw": 0}},
            {"name": "stern", "kind": "judge", "copies": 1,
             "effect": {"ban": ["Velocità", "tsuki"]}},
        ],
    }
)  # fmt: skip


def text_of(rows, separator=";", end="\n"):
    return "".join(separator.join(row) + end for row in rows)


def read(data, lang="en"):
    return read_sheet(SUMO, data.encode() if isinstance(data, str) else data, "cards.csv", lang)


def errors(data, lang="en"):
    with pytest.raises(SheetErrors) as caught:
        read(data, lang)
    return {error.field: error.message for error in caught.value.errors}
