"""Train the value network of Face to Face's `master`: `python -m tachiai_face_to_face.training`."""

import argparse
import time
from collections import defaultdict
from importlib.resources import files
from pathlib import Path
from typing import Any, Final

import numpy as np

from tachiai_face_to_face import bots as face_to_face
from tachiai_face_to_face.bots.features import FEATURES
from tachiai_face_to_face.bots.network import WEIGHTS_FILE, Network
from tachiai_face_to_face.training.learner import Learner, rounded
from tachiai_face_to_face.training.lessons import Lessons
from tachiai_face_to_face.training.self_play import Explorer, play
from tachiai_face_to_face.training.styles import STYLES

GAMES_A_ROUND: Final = 400
#: After each round the learner makes this many passes, each over so many rounds' games.
PASSES: Final = 2
ROUNDS_A_PASS: Final = 6
#: The learning rate, and the most by which the explorer misjudges log-odds. Both fade to the end.
RATE: Final = 0.002
NOISE: Final = 0.08
#: The shipped network expects an opponent midway between these.
EXPECTED_STYLES: Final = ("steady", "self")
ROUNDS_A_REPORT: Final = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=180, help=f"of {GAMES_A_ROUND} games each")
    shipped = Path(str(files(face_to_face) / WEIGHTS_FILE))
    parser.add_argument("--out", type=Path, default=shipped, help="default: the shipped file")
    arguments = parser.parse_args()
    train(arguments.seed, arguments.rounds, arguments.out)


def train(seed: int, rounds: int, out: Path) -> None:
    rng = np.random.default_rng(seed)
    blank = Network([(np.zeros((FEATURES, 1), np.float32), np.zeros(1, np.float32))])
    memory = [[Lessons(style, play(blank, style, blank, GAMES_A_ROUND, rng)) for style in STYLES]]
    learner = Learner(np.concatenate([lessons.rows for lessons in memory[0]]), rng)
    versions: list[Network] = []
    wins: defaultdict[str, list[bool]] = defaultdict(list)
    for number in range(1, rounds + 1):
        to_go = 1 - number / rounds
        _study(learner, memory[len(memory) // 2 :], RATE * (to_go + 0.03))
        versions.append(learner.network("self"))
        earlier = versions[rng.integers(len(versions) // 2, len(versions))]
        memory.append([])
        for style in STYLES:
            explorer = Explorer(learner.network(style).layers, noise=NOISE * to_go, rng=rng)
            tables = play(explorer, style, earlier, GAMES_A_ROUND, rng)
            memory[-1].append(Lessons(style, tables))
            wins[style] += [table.won(0) for table in tables]
        if number % ROUNDS_A_REPORT == 0 or number == rounds:
            scores = ", ".join(f"{np.mean(wins.pop(style)):.1%} {style}" for style in STYLES)
            print(f"Round {number}, {time.process_time():.0f} s, won against: {scores}", flush=True)
            _save(learner.network(*EXPECTED_STYLES), out)


def _study(learner: Learner, memory: list[list[Lessons]], rate: float) -> None:
    """Playing costs more than learning, so each round's games are studied several times."""
    for _ in range(PASSES):
        places = learner.rng.permutation(len(memory))[:ROUNDS_A_PASS]
        learner.study([lessons for place in places for lessons in memory[place]], rate)


def _save(trained: Network, out: Path) -> None:
    arrays: dict[str, Any] = rounded(trained)
    partial = out.with_suffix(".partial.npz")
    np.savez_compressed(partial, **arrays)
    partial.replace(out)


if __name__ == "__main__":
    main()
