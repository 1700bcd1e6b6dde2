"""A rectifier network's parameters, and how Adam (Kingma and Ba, 2015) moves them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]


class Adam:
    def __init__(self, sizes: Sequence[int], rng: np.random.Generator) -> None:
        #: Each layer's weights, then its biases.
        self.parameters: list[Floats] = []
        for inputs, outputs in pairwise(sizes):
            weights = rng.normal(0, inputs**-0.5, (inputs, outputs)).astype(np.float32)
            self.parameters += [weights, np.zeros(outputs, np.float32)]
        self.momenta = [np.zeros_like(array) for array in self.parameters]
        self.squares = [np.zeros_like(array) for array in self.parameters]
        #: Running averages of the parameters, which are less noisy.
        self.averages = [array.copy() for array in self.parameters]
        self.steps = 0

    def forward(self, inputs: Floats) -> list[Floats]:
        """What enters each layer, and last what leaves the network."""
        signals = [inputs]
        for weights, biases in self._layers()[:-1]:
            signals.append(np.maximum(signals[-1] @ weights + biases, 0))
        return [*signals, signals[-1] @ self.parameters[-2] + self.parameters[-1]]

    def step(self, signals: list[Floats], error: Floats, rate: float) -> None:
        """`signals` came from `forward`, and `error` is the loss's gradient at the output."""
        self.steps += 1
        rate *= (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        gradients = self._gradients(signals[:-1], error)
        arrays = self.parameters, gradients, self.momenta, self.squares, self.averages
        for parameter, gradient, momentum, square, average in zip(*arrays, strict=True):
            momentum += 0.1 * (gradient - momentum)
            square += 0.001 * (gradient * gradient - square)
            parameter -= rate * (momentum / (np.sqrt(square) + 1e-8) + 0.02 * parameter)
            average += max(0.002, 10 / (self.steps + 10)) * (parameter - average)

    def _layers(self) -> list[tuple[Floats, Floats]]:
        return list(zip(self.parameters[::2], self.parameters[1::2], strict=True))

    def _gradients(self, signals: list[Floats], error: Floats) -> list[Floats]:
        gradients: list[Floats] = []
        for signal, (weights, _) in zip(reversed(signals), reversed(self._layers()), strict=True):
            gradients[:0] = signal.T @ error, error.sum(axis=0)
            if signal is not signals[0]:
                error = (error @ weights.T) * (signal > 0)
        return gradients
