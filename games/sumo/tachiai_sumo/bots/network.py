"""The learned network, from a side's standing to the weights of what it carries over."""

from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from tachiai_sumo.bots.forecast import Forecast
from tachiai_sumo.bots.standing import Standings
from tachiai_sumo.rules.cards import Rules

Floats = NDArray[np.floating[Any]]

WEIGHTS_FILE: Final = "weights.npz"


@dataclass(frozen=True)
class Network:
    #: The weights and the biases of each layer. A rectifier stands between two layers.
    layers: list[tuple[Floats, Floats]]

    def output(self, features: Floats) -> Floats:
        signal = features
        for depth, (weights, biases) in enumerate(self.layers):
            signal = (np.maximum(signal, 0) if depth else signal) @ weights + biases
        return signal

    def forecast(self, standings: Standings) -> Forecast:
        def weigh(bout: int, first: int, second: int) -> list[float]:
            rows = standings.features(bout, first, second), standings.features(bout, second, first)
            weights: list[float] = self.output(np.array(rows)).ravel().tolist()
            return weights

        return Forecast(weigh)


@cache
def shipped_network() -> Network:
    with (files(__package__) / WEIGHTS_FILE).open("rb") as file, np.load(file) as saved:
        arrays = [saved[name].astype(float) for name in saved.files]
    return Network(list(zip(arrays[::2], arrays[1::2], strict=True)))


@lru_cache(maxsize=16)
def forecast_for(rules: Rules, seats: int) -> Forecast:
    return shipped_network().forecast(Standings(rules, seats))
