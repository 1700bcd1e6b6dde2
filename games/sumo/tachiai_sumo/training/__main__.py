"""Train Sumo's chance of winning: `python -m tachiai_sumo.training`."""

import argparse
import time
from importlib.resources import files
from pathlib import Path
from random import Random
from typing import Final

import numpy as np

from tachiai_shared.games.chance import Rng
from tachiai_sumo import bots as sumo
from tachiai_sumo.bots.network import WEIGHTS_FILE, Network
from tachiai_sumo.training.learner import Learner
from tachiai_sumo.training.rulesets import draw_rules
from tachiai_sumo.training.self_play import Lessons, joined, play

#: For each ruleset drawn. A search is far slower than the rule of thumb, so it plays fewer.
THUMB_BOUTS: Final = 300
SEARCHED_BOUTS: Final = 25
#: A pass has the searched bouts this many times.
SEARCHED_WEIGHT: Final = 5
TAG_SHARE: Final = 0.2
PASSES: Final = 8
RATE: Final = 0.003


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rulesets", type=int, default=1600, help="a quarter as many for searches")
    shipped = Path(str(files(sumo) / WEIGHTS_FILE))
    parser.add_argument("--out", type=Path, default=shipped, help="default: the shipped file")
    arguments = parser.parse_args()
    train(arguments.seed, arguments.rulesets, arguments.out)


def train(seed: int, rulesets: int, out: Path) -> None:
    """First from the rule of thumb's games, then also from those of a search that uses it."""
    rng, learner = Random(seed), Learner(np.random.default_rng(seed))
    quick = _play(rng, rulesets, THUMB_BOUTS, None)
    _study(learner, quick)
    searched = _play(rng, rulesets // 4, SEARCHED_BOUTS, learner.network(searching=False))
    _study(learner, joined([quick, *[searched] * SEARCHED_WEIGHT]))
    layers = learner.network(searching=True).layers
    np.savez_compressed(out, *(array for layer in layers for array in layer))


def _play(rng: Random, rulesets: int, bouts: int, network: Network | None) -> Lessons:
    parts = []
    for _ in range(rulesets):
        seats = 4 if rng.random() < TAG_SHARE else 2
        parts.append(play(draw_rules(rng), seats, bouts, network, Rng(str(rng.random()))))
    lessons = joined(parts)
    print(f"{time.process_time():.0f} s: played {len(lessons.scores):,} bouts", flush=True)
    return lessons


def _study(learner: Learner, lessons: Lessons) -> None:
    for number in range(PASSES):
        learner.study(lessons, RATE * (1 - number / PASSES) ** 2)
    print(f"{time.process_time():.0f} s: studied them", flush=True)


if __name__ == "__main__":
    main()
