"""A small convolutional network on NumPy: each convolution is one matrix product."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.sparse import csr_array

from glyphstudio.arrays import Bytes, Floats, Ints
from glyphstudio.compute.distortion import distort
from glyphstudio.compute.features.cells import in_batches
from glyphstudio.compute.features.gradient import SIDE, normalised
from glyphstudio.compute.network import Adam, Layers, backward, forward, random_layers
from glyphstudio.compute.recognition.classifiers import cross_entropy_gradient, rate_share, softmax
from glyphstudio.compute.recognition.ink import upright
from glyphstudio.progress import Report, batches, silent, span

PLAN = ((5, 2, 24), (3, 2, 48), (3, 2, 64), (3, 1, 64))
"""The kernel side, stride and channels of each convolution. A ReLU follows each."""
DROPOUT = 0.3
BATCH = 32
RATE = 0.005


@dataclass(frozen=True, eq=False)
class Convnet:
    """In the manner of VGG, as in Husnain et al., but far smaller, and with strides for pooling."""

    filters: tuple[Floats, ...]
    """Each is (side · side · channels in + 1, channels out), with the biases in its last row."""
    dense: tuple[Floats, ...]

    def probabilities(self, ink: Floats) -> Floats:
        return softmax(self.scores(normalised(ink)))

    def scores(self, ink: Floats) -> Floats:
        """(N, C) for (N, 32, 32) `ink`."""
        maps, _ = _convolve(self.filters, ink)
        return forward(self.dense, maps[-1].reshape(len(ink), -1))[-1]

    def gradients(self, ink: Floats, classes: Ints, dropout: Floats) -> list[Floats]:
        """Of the mean cross-entropy, at each of the filters and then at the dense layer, whose
        inputs are multiplied by `dropout`."""
        maps, patches = _convolve(self.filters, ink)
        trace = forward(self.dense, maps[-1].reshape(len(ink), -1) * dropout)
        gradients, error = backward(self.dense, trace, cross_entropy_gradient(trace[-1], classes))
        error *= dropout
        for depth in reversed(range(len(PLAN))):
            error = error.reshape(maps[depth].shape) * (maps[depth] > 0)
            biases = np.ones(len(error), error.dtype) @ error
            gradients.insert(0, np.vstack([patches[depth].T @ error, biases]))
            if depth:
                at_taps = error @ self.filters[depth][:-1].T
                error = _untaps(len(ink), depth) @ at_taps.reshape(-1, maps[depth - 1].shape[1])
        return gradients


def random_convnet(count: int, random: np.random.Generator) -> Convnet:
    filters, inputs, extent = [], 1, SIDE
    for side, stride, channels in PLAN:
        filters += random_layers([side * side * inputs, channels], random)
        inputs, extent = channels, extent // stride
    dense = random_layers([extent * extent * inputs, count], random)
    dense[-1] *= 0.1
    return Convnet(tuple(filters), tuple(dense))


def train_convnet(
    images: Bytes, classes: Ints, epochs: int, random: np.random.Generator, report: Report = silent
) -> Convnet:
    """Adam on normalised glyphs, which are distorted afresh each time that they are shown."""
    ink = in_batches(upright, images, span(report, 0, 0.02))
    net = random_convnet(int(classes.max()) + 1, random)
    adam = Adam([*net.filters, *net.dense])
    order = np.concatenate([random.permutation(len(ink)) for _ in range(epochs)])
    steps = -(-len(order) // BATCH)
    for done, batch in enumerate(batches(len(order), BATCH, span(report, 0.02, 1))):
        rows = order[batch]
        kept = random.random((len(rows), len(net.dense[0]) - 1), np.float32) > DROPOUT
        distorted = distort(ink[rows], random, 0.1, 0.04)
        gradients = net.gradients(distorted, classes[rows], kept / np.float32(1 - DROPOUT))
        adam.step(gradients, RATE * rate_share(done, steps))
    return net


def _convolve(filters: Layers, ink: Floats) -> tuple[list[Floats], list[Floats]]:
    """Each layer's output, as (N · H · W, channels), and the patches that it was made from."""
    maps, patches = [ink.reshape(-1, 1)], []
    for depth, weights in enumerate(filters):
        padded = np.vstack([maps[-1], np.zeros_like(maps[-1][0])])
        patches.append(padded.take(_taps(len(ink), depth), axis=0).reshape(-1, len(weights) - 1))
        sums = patches[-1] @ weights[:-1]
        sums += weights[-1]
        maps.append(np.maximum(sums, 0, out=sums))
    return maps[1:], patches


@lru_cache(4 * len(PLAN))
def _taps(count: int, depth: int) -> Ints:
    """The pixel of a layer's input under each tap of each patch. One past the last is padding."""
    side, stride, _ = PLAN[depth]
    extent = SIDE // math.prod(earlier[1] for earlier in PLAN[:depth])
    pixels = np.arange(count * extent * extent).reshape(count, extent, extent)
    margins = (side - stride) // 2, (side - stride + 1) // 2
    padded = np.pad(pixels, ((0, 0), margins, margins), constant_values=pixels.size)
    return sliding_window_view(padded, (side, side), axis=(1, 2))[:, ::stride, ::stride].ravel()


@lru_cache(2 * len(PLAN))
def _untaps(count: int, depth: int) -> csr_array:
    """The transpose of taking `_taps`: it sums, for each pixel, the taps that lay on it."""
    taps = _taps(count, depth)
    return csr_array((np.ones(len(taps), np.float32), (taps, np.arange(len(taps)))))[:-1]
