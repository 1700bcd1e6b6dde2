"""Whether a stated chance is the rate at which such positions are really won."""

from collections.abc import Iterator
from pathlib import Path
from typing import Final

import numpy as np

from benchmarks.review_parts.games import Games
from tachiai_lab.review.decisions import decisions_in, spans_of
from tachiai_lab.review.verdicts import evaluator_for
from tachiai_shared.games import Json
from tachiai_shared.games.playouts import score_of
from tachiai_shared.games.registry import GAMES

LEAST_DECISIONS: Final = 200
#: Cards and a race unlike the built-in ones.
HEAVY: Final[Json] = {
    "name": "heavy",
    "extends": "standard",
    "target": 25,
    "bout_reward": [3, 6, 9],
    "deal": [3],
    "hand_limit": [6],
    "keep_stratagems": True,
    "moves": [
        {"name": name, "colours": colours, "copies": copies, "impetus": impetus, "effect": effect}
        for name, colours, copies, impetus, effect in (
            ("harite", ["red", "blue", "green"], 4, 1, {"reputation": 2}),
            ("henka", ["red", "blue"], 3, 2, {}),
            ("oshi", ["green", "wild"], 3, 1, {"draw": 1, "again": True}),
        )
    ],
}


def show(games: Games, count: int, folder: Path, every: int = 1) -> None:
    """Neighbouring decisions tell much the same, so `every` may skip some to save time."""
    records = games.records(count, folder)
    rows = [(number, *row) for number, one in enumerate(records) for row in stated(one, every)]
    numbers, chances, scores = np.array(rows).T
    print(f"Calibration over {count:,} games of {games}")
    worst = 0.0
    for tenth in range(10):
        within = np.minimum((10 * chances).astype(int), 9) == tenth
        if within.sum() < LEAST_DECISIONS:
            continue
        said, won = chances[within].mean(), scores[within].mean()
        # One game's decisions share its result, so the error is counted by games.
        by_game = np.bincount(numbers[within].astype(int), (scores - chances)[within] - won + said)
        margin = 1.96 * np.sqrt((by_game**2).sum()) / within.sum()
        print(f"  {within.sum():6,} decisions: stated {said:.1%}, won {won:.1%} ± {margin:.1%}")
        worst = max(worst, abs(said - won))
    print(f"  The widest gap is {100 * worst:.1f} points; the target is 5", flush=True)


def stated(record: Json, every: int) -> Iterator[tuple[float, float]]:
    """Each decision's chance, as a review states it, and its seat's score."""
    game, actions = GAMES[record["game"]], record["actions"]
    opening = game.new(record["seed"], record["ruleset"])
    for decision in decisions_in(opening, actions, spans_of(game, actions)[::every]):
        yield evaluator_for(decision, 1).chance(), score_of(record["result"], decision.view["seat"])
