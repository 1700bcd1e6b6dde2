"""Fits the network to what the tables turned out to be worth, by TD(lambda)."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from tachiai_lab.adam import Adam
from tachiai_sumo.bots.forecast import TRAITS
from tachiai_sumo.bots.network import Floats, Network
from tachiai_sumo.bots.standing import FEATURES
from tachiai_sumo.training.self_play import Lessons

Rows = NDArray[np.int64]

SIZES: Final = (FEATURES + 1, 64, 32, TRAITS)
BATCH: Final = 512
LAMBDA: Final = 0.6
#: Bouts further ahead than this weigh next to nothing.
HORIZON: Final = 12

#: A score is worth far more than one card, so its output counts for more.
_SCALES: Final = np.array([1] + [0.1] * (TRAITS - 1), np.float32)
_SIGNS: Final = np.array([[1], [-1]], np.float32)


class Learner:
    def __init__(self, rng: np.random.Generator) -> None:
        self.rng = rng
        self.adam = Adam(SIZES, rng)

    def study(self, lessons: Lessons, rate: float) -> None:
        """One pass in random order, towards targets worked out afresh."""
        targets = self.targets(lessons)
        for picked in _batches(self.rng.permutation(len(targets))):
            signals, slopes, chances = self._forward(lessons, picked)
            error = (chances - targets[picked])[:, None, None] * slopes / len(picked)
            self.adam.step(signals, error.reshape(-1, TRAITS), rate)

    def chances(self, lessons: Lessons) -> Floats:
        rows = np.arange(len(lessons.scores))
        return np.concatenate([self._forward(lessons, picked)[2] for picked in _batches(rows)])

    def targets(self, lessons: Lessons) -> Floats:
        targets = chances = self.chances(lessons)
        for _ in range(HORIZON):
            following = np.roll(chances + LAMBDA * (targets - chances), -1)
            targets = np.where(np.isnan(lessons.scores), following, lessons.scores)
        return targets

    def network(self, searching: bool) -> Network:
        """The running average of the weights, for games of that kind of bot."""
        arrays = [array.copy() for array in self.adam.averages]
        arrays[:2] = arrays[0][:FEATURES], arrays[1] + searching * arrays[0][FEATURES]
        arrays[-2:] = arrays[-2] * _SCALES, arrays[-1] * _SCALES
        return Network(list(zip(arrays[::2], arrays[1::2], strict=True)))

    def _forward(self, lessons: Lessons, picked: Rows) -> tuple[list[Floats], Floats, Floats]:
        """The signals, how much each output moves the log-odds, and side 0's chances."""
        inputs = lessons.features[picked].astype(np.float32).reshape(-1, FEATURES + 1)
        signals, slopes = self.adam.forward(inputs), lessons.traits[picked] * _SCALES * _SIGNS
        log_odds = (signals[-1].reshape(slopes.shape) * slopes).sum(axis=(1, 2))
        return signals, slopes, 1 / (1 + np.exp(-log_odds.clip(-30, 30)))


def _batches(rows: Rows) -> list[Rows]:
    return np.array_split(rows, 1 + len(rows) // BATCH)
