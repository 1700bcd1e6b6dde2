"""Fits the network by Adam on the cross-entropy, and rounds it for shipping."""

from itertools import pairwise
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from tachiai_bots.strategies.face_to_face.features import FEATURES, PILE_FEATURES
from tachiai_bots.strategies.face_to_face.network import FORMAT, Floats, Network

SIZES: Final = (FEATURES, 96, 32, 1)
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
        self.parameters = [array for layer in untrained(rng).layers for array in layer]
        self.momenta = [np.zeros_like(array) for array in self.parameters]
        self.squares = [np.zeros_like(array) for array in self.parameters]
        self.averages = [array.copy() for array in self.parameters]
        self.steps = 0

    def fit(self, rows: NDArray[np.uint8], targets: Floats, batches: int, rate: float) -> None:
        for _ in range(batches):
            picked = self.rng.integers(len(rows), size=BATCH)
            batch = rows[picked]
            batch[::2] = batch[::2, _MIRRORED]
            self._step(self._gradients((batch - self.mean) / self.spread, targets[picked]), rate)

    def network(self) -> Network:
        """The running average of the weights, taking features as they come."""
        weights, biases, *rest = (array.copy() for array in self.averages)
        first = weights / self.spread[:, None], biases - (self.mean / self.spread) @ weights
        return Network([first, *zip(rest[::2], rest[1::2], strict=True)])

    def _gradients(self, inputs: Floats, targets: Floats) -> list[Floats]:
        layers = list(zip(self.parameters[::2], self.parameters[1::2], strict=True))
        signals = [inputs]
        for weights, biases in layers[:-1]:
            signals.append(np.maximum(signals[-1] @ weights + biases, 0))
        log_odds = signals[-1] @ layers[-1][0] + layers[-1][1]
        error = (1 / (1 + np.exp(-log_odds)) - targets[:, None]) / len(inputs)
        gradients: list[Floats] = []
        for signal, (weights, _) in zip(reversed(signals), reversed(layers), strict=True):
            gradients[:0] = signal.T @ error, error.sum(axis=0)
            if signal is not inputs:
                error = (error @ weights.T) * (signal > 0)
        return gradients

    def _step(self, gradients: list[Floats], rate: float) -> None:
        self.steps += 1
        rate *= (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        arrays = self.parameters, gradients, self.momenta, self.squares, self.averages
        for parameter, gradient, momentum, square, average in zip(*arrays, strict=True):
            momentum += 0.1 * (gradient - momentum)
            square += 0.001 * (gradient * gradient - square)
            parameter -= rate * (momentum / (np.sqrt(square) + 1e-8) + 0.02 * parameter)
            average += max(0.005, 10 / (self.steps + 10)) * (parameter - average)


def untrained(rng: np.random.Generator) -> Network:
    return Network(
        [
            (
                rng.normal(0, inputs**-0.5, (inputs, outputs)).astype(np.float32),
                np.zeros(outputs, np.float32),
            )
            for inputs, outputs in pairwise(SIZES)
        ]
    )


def rounded(network: Network) -> dict[str, NDArray[Any]]:
    """The network in whole numbers, as `network_from` reads it."""
    arrays: dict[str, Any] = {"format": FORMAT, "depth": len(network.layers)}
    unit = 1
    for depth, ((weights, biases), scale) in enumerate(zip(network.layers, SCALES, strict=True)):
        unit *= scale
        arrays[f"weights{depth}"] = np.rint(weights * scale).astype(np.int32)
        arrays[f"biases{depth}"] = np.rint(biases * float(unit)).astype(np.int64)
    return {name: np.asarray(value) for name, value in {**arrays, "unit": unit}.items()}
