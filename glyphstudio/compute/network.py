"""A small fully connected network on NumPy, and the Adam optimiser that trains it."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from glyphstudio.arrays import Floats

Layers = Sequence[Floats]
"""Each layer is (inputs + 1, outputs), with the biases in its last row. A ReLU lies between two."""


def random_layers(widths: Sequence[int], random: np.random.Generator) -> list[Floats]:
    """He's start for a network whose activations have these widths."""
    return [
        np.vstack([random.normal(0, (2 / a) ** 0.5, (a, b)), np.zeros(b)], dtype=np.float32)
        for a, b in pairwise(widths)
    ]


def forward(layers: Layers, inputs: Floats) -> list[Floats]:
    """The activations at every depth, from `inputs` to the outputs."""
    trace = [inputs]
    for depth, layer in enumerate(layers, 1):
        sums = trace[-1] @ layer[:-1] + layer[-1]
        trace.append(np.maximum(sums, 0) if depth < len(layers) else sums)
    return trace


def backward(layers: Layers, trace: list[Floats], error: Floats) -> tuple[list[Floats], Floats]:
    """From the loss's gradient at the outputs, its gradients at each layer and at the inputs."""
    gradients, error = layer_gradients(layers, trace, error)
    return gradients, error @ layers[0][:-1].T


def layer_gradients(
    layers: Layers, trace: list[Floats], error: Floats
) -> tuple[list[Floats], Floats]:
    """As `backward`, but it stops at the first layer's sums, which saves the widest product."""
    gradients: list[Floats] = []
    for depth in reversed(range(len(layers))):
        gradients.insert(0, np.vstack([trace[depth].T @ error, error.sum(axis=0)]))
        if depth:
            error = error @ layers[depth][:-1].T
            error *= trace[depth] > 0
    return gradients, error


class Adam:
    """Kingma and Ba's optimiser, which changes `weights` in place."""

    def __init__(self, weights: Sequence[Floats]) -> None:
        self._state = [(array, np.zeros_like(array), np.zeros_like(array)) for array in weights]
        self._steps = 0

    def step(self, gradients: Sequence[Floats], rate: float) -> None:
        self._steps += 1
        rate *= (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for (weights, mean, square), gradient in zip(self._state, gradients, strict=True):
            # The offsets keep idle moments out of the subnormal range, where arithmetic is slow.
            mean += 0.1 * (gradient - mean + 1e-20)
            square += 0.01 * (gradient * gradient - square + 1e-16)
            weights -= rate * mean / np.sqrt(square)
