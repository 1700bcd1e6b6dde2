"""Train the value network of Face to Face's `master`: `python -m training.face_to_face`."""

import argparse
import time
from collections import deque
from pathlib import Path
from typing import Any, Final

import numpy as np

from tachiai_bots.strategies.face_to_face import network
from training.face_to_face.learner import BATCH, Learner, rounded, untrained
from training.face_to_face.self_play import STYLES, Table, lessons, play

GAMES_A_ROUND: Final = 400
ROUNDS_REMEMBERED: Final = 25
#: How often, on average, the learner meets each turn.
REPEATS: Final = 5
RATE: Final = 0.003
ROUNDS_A_REPORT: Final = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=400, help=f"of {GAMES_A_ROUND} games each")
    shipped = Path(network.__file__).with_name(network.WEIGHTS_FILE)
    parser.add_argument("--out", type=Path, default=shipped, help="default: the shipped file")
    arguments = parser.parse_args()
    train(arguments.seed, arguments.rounds, arguments.out)


def train(seed: int, rounds: int, out: Path) -> None:
    rng = np.random.default_rng(seed)
    blank = network.Network([(0 * weights, biases) for weights, biases in untrained(rng).layers])
    versions = [blank]
    memory = deque([lessons(play(blank, blank, GAMES_A_ROUND, rng))], ROUNDS_REMEMBERED)
    learner = Learner(memory[0][0], rng)
    recent: list[Table] = []
    for number in range(1, rounds + 1):
        rows, targets = (np.concatenate(parts) for parts in zip(*memory, strict=True))
        batches = REPEATS * len(memory[-1][1]) // BATCH
        learner.fit(rows, targets, batches, RATE * (1.03 - number / rounds))
        versions.append(learner.network())
        earlier = versions[rng.integers(len(versions) // 2, len(versions))]
        tables = play(versions[-1], earlier, GAMES_A_ROUND, rng)
        memory.append(lessons(tables))
        recent += tables
        if number % ROUNDS_A_REPORT == 0 or number == rounds:
            print(f"round {number}, {time.process_time():.0f} s: {_scores(recent)}", flush=True)
            recent = []
            _save(versions[-1], out)


def _scores(tables: list[Table]) -> str:
    wins = {style: [table.won(0) for table in tables if table.style == style] for style in STYLES}
    return ", ".join(f"{np.mean(won):.1%} against {style}" for style, won in wins.items())


def _save(trained: network.Network, out: Path) -> None:
    arrays: dict[str, Any] = rounded(trained)
    partial = out.with_suffix(".partial.npz")
    np.savez_compressed(partial, **arrays)
    partial.replace(out)


if __name__ == "__main__":
    main()
