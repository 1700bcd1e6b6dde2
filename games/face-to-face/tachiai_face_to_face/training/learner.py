"""Fits the network by Adam on the cross-entropy, and rounds it for shipping.

While it learns, the network is told its opponent's style. Otherwise it would guess the style from
the table, and steer for tables that merely look like those of a weak opponent.
"""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from tachiai_face_to_face.bots.features import FEATURES, PILE_FEATURES
from tachiai_face_to_face.bots.network import FORMAT, Floats, Network
from tachiai_face_to_face.training.lessons import Lessons
from tachiai_face_to_face.training.styles import STYLES
from tachiai_lab.adam import Adam

SIZES: Final = (FEATURES + len(STYLES), 96, 32, 1)
BATCH: Final = 512
#: What each layer's weights are multiplied by before they are rounded.
SCALES: Final = (2**14, 2**10, 2**10)

#: The same table with the ascending and the descending piles swapped is worth the same.
_MIRRORED: Final = np.r_[
    PILE_FEATURES : 2 * PILE_FEATURES, :PILE_FEATURES, 2 * PILE_FEATURES : FEATURES
]


class Learner:
    def __init__(self, examples: NDArray[np.uint8], rng: np.random.Generator) -> None:
        self.rng = rng
        self.mean = examples.mean(axis=0, dtype=np.float32)
        self.spread = examples.std(axis=0, dtype=np.float32) + np.float32(0.25)
        self.adam = Adam(SIZES, rng)
        self.adam.parameters[0][FEATURES:] = self.adam.averages[0][FEATURES:] = 0

    def study(self, memory: list[Lessons], rate: float) -> None:
        """One pass in random order, towards targets worked out afresh."""
        rows = np.concatenate([lessons.rows for lessons in memory])
        styles = np.repeat(
            [_told(lessons.style) for lessons in memory],
            [len(lessons.rows) for lessons in memory],
            axis=0,
        )
        judges = {style: self.network(style) for style in STYLES}
        targets = np.concatenate([lessons.targets(judges[lessons.style]) for lessons in memory])
        for picked in np.array_split(self.rng.permutation(len(rows)), 1 + len(rows) // BATCH):
            batch = rows[picked]
            batch[::2] = batch[::2, _MIRRORED]
            inputs = np.hstack([(batch - self.mean) / self.spread, styles[picked]])
            signals = self.adam.forward(inputs)
            chances = 1 / (1 + np.exp(-signals[-1].clip(-30, 30)))
            self.adam.step(signals, (chances - targets[picked, None]) / len(inputs), rate)

    def network(self, *styles: str) -> Network:
        """The running average of the weights, for an opponent midway between these styles."""
        weights, biases, *rest = (array.copy() for array in self.adam.averages)
        weights, by_style = weights[:FEATURES], weights[FEATURES:]
        biases += _told(*styles) @ by_style - (self.mean / self.spread) @ weights
        first = weights / self.spread[:, None], biases
        return Network([first, *zip(rest[::2], rest[1::2], strict=True)])


def _told(*styles: str) -> Floats:
    return np.array([styles.count(style) / len(styles) for style in STYLES], np.float32)


def rounded(network: Network) -> dict[str, NDArray[Any]]:
    """The network in whole numbers, as `network_from` reads it."""
    arrays: dict[str, Any] = {"format": FORMAT, "depth": len(network.layers)}
    unit = 1
    for depth, ((weights, biases), scale) in enumerate(zip(network.layers, SCALES, strict=True)):
        unit *= scale
        arrays[f"weights{depth}"] = np.rint(weights * scale).astype(np.int32)
        arrays[f"biases{depth}"] = np.rint(biases * float(unit)).astype(np.int64)
    return {name: np.asarray(value) for name, value in {**arrays, "unit": unit}.items()}
