"""Gradient descent: the Adam optimiser, and a plain network for the critic to fit."""

from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


class Adam:
    def __init__(self, weights: Array) -> None:
        self.weights = weights.astype(np.float32)
        self._mean = np.zeros_like(self.weights)
        self._square = np.zeros_like(self.weights)
        self._steps = 0

    def descend(self, gradient: Array, rate: float) -> None:
        self._steps += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.005 * (gradient * gradient - self._square)
        mean = self._mean / (1 - 0.9**self._steps)
        square = self._square / (1 - 0.995**self._steps)
        self.weights -= rate * mean / (np.sqrt(square) + 1e-8)


class Regression:
    """Layers of rectified units with one linear output, fitted by least squares."""

    def __init__(self, sizes: list[int], rng: np.random.Generator) -> None:
        self._rng = rng
        shapes = list(pairwise([*sizes, 1]))
        self._layers = [Adam(rng.normal(0, shape[0] ** -0.5, shape)) for shape in shapes]
        self._biases = [Adam(np.zeros(shape[1])) for shape in shapes]
        self._layers[-1].weights *= 0.1

    def predict(self, inputs: Array) -> Array:
        return self._forward(inputs)[-1][:, 0]

    def fit(self, inputs: Array, targets: Array, rate: float, steps: int) -> None:
        """One pass over the data, in that many steps."""
        for batch in np.array_split(self._rng.permutation(len(inputs)), min(steps, len(inputs))):
            *outputs, predicted = self._forward(inputs[batch])
            error = (predicted - targets[batch, None]) / len(batch)
            for depth in reversed(range(len(self._layers))):
                layer = self._layers[depth]
                gradient = outputs[depth].T @ error
                self._biases[depth].descend(error.sum(0), rate)
                if depth:
                    error = (error @ layer.weights.T) * (outputs[depth] > 0)
                layer.descend(gradient, rate)

    def _forward(self, inputs: Array) -> list[Array]:
        outputs = [inputs]
        for layer, bias in zip(self._layers, self._biases, strict=True):
            sums = outputs[-1] @ layer.weights + bias.weights
            outputs.append(sums if layer is self._layers[-1] else np.maximum(sums, 0))
        return outputs
