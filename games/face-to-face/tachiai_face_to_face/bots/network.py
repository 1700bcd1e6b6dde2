"""The learned value: a small network from a turn's features to the log-odds of winning.

The shipped weights are whole numbers, and every sum stays below 2**53. So the arithmetic is exact,
and no decision depends on how a machine's BLAS orders or rounds it.
"""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from tachiai_face_to_face.bots.features import FEATURES

Floats = NDArray[np.floating[Any]]

WEIGHTS_FILE: Final = "weights.npz"
FORMAT: Final = 1

#: Products of this few rows are too small for a BLAS to start threads on.
_BLOCK: Final = 16
#: And this many rows at a time stay in the processor's cache.
_BATCH: Final = 16 * _BLOCK


@dataclass(frozen=True)
class Network:
    #: The weights and the biases of each layer. A rectifier stands between two layers.
    layers: list[tuple[Floats, Floats]]
    #: The output that stands for log-odds of 1.
    unit: float = 1.0

    def log_odds(self, rows: bytearray) -> Floats:
        count = len(rows) // FEATURES
        padding = bytes(-count % _BLOCK * FEATURES)
        features = np.frombuffer(rows + padding, np.uint8).reshape(-1, FEATURES)
        starts = range(0, count, _BATCH)
        outputs = [self._output(features[start : start + _BATCH]) for start in starts]
        return np.concatenate(outputs)[:count] / self.unit if count else np.zeros(0)

    def _output(self, features: NDArray[np.uint8]) -> Floats:
        signal = features.astype(self.layers[0][0].dtype).reshape(-1, _BLOCK, FEATURES)
        for depth, (weights, biases) in enumerate(self.layers):
            if depth:
                np.maximum(signal, 0, out=signal)
            signal = signal @ weights
            signal += biases
        return signal.reshape(-1)


@cache
def shipped_network() -> Network:
    with (files(__package__) / WEIGHTS_FILE).open("rb") as file:
        return network_from(dict(np.load(file)))


def network_from(arrays: dict[str, NDArray[Any]]) -> Network:
    if arrays["format"] != FORMAT:
        raise ValueError(f"This release reads weights of format {FORMAT}, not {arrays['format']}.")
    layers = [
        (arrays[f"weights{depth}"].astype(float), arrays[f"biases{depth}"].astype(float))
        for depth in range(int(arrays["depth"]))
    ]
    return Network(layers, float(arrays["unit"]))
