"""The default recogniser: Fisher's axes for each view of a glyph, and then a classifier.

A small set gets a kernel machine, which is solved in one step and needs few distorted copies. Its
cost grows with the cube of the samples, so a large set gets networks.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.linalg import block_diag

from glyphstudio.arrays import Bytes, Floats, Ints
from glyphstudio.compute.distortion import random_moves, warp
from glyphstudio.compute.features.gradient import unit_rows
from glyphstudio.compute.recognition.classifiers import (
    Network,
    Svm,
    least_squares_svm,
    softmax,
    train_network,
)
from glyphstudio.compute.recognition.ink import TILT, WOBBLE, with_room
from glyphstudio.compute.recognition.projection import (
    ROWS_AT_ONCE,
    SAMPLE,
    Projection,
    discriminant,
    learn_projection,
)
from glyphstudio.compute.recognition.views import (
    VIEWS,
    describe_copies,
    described_batches,
    stroke_features,
)
from glyphstudio.progress import Report, batches, silent, split_report

SMALL_SET, LEAST_LANDMARKS = 2000, 1000
"""Each glyph of a small set is a landmark of its machine. Copies make up the least number."""
NETWORK_AXES, KERNEL_AXES, SHRINKAGE = 60, 100, 0.2
"""Fisher's axes kept for each view, and their ridge as a share of the mean eigenvalue."""
CONFIDENT, RETRIES = 0.8, 8
"""A glyph that networks read with less confidence is read again under this many distortions."""


@dataclass(frozen=True, eq=False)
class KernelModel:
    projection: Projection
    machine: Svm

    def probabilities(self, ink: Floats) -> Floats:
        return self.machine.probabilities(_joined(self.projection.apply(stroke_features(ink))))


@dataclass(frozen=True, eq=False)
class StrokeModel:
    """Each view has its own axes and network. They err differently, and are averaged."""

    projection: Projection
    networks: tuple[Network, ...]

    def probabilities(self, ink: Floats) -> Floats:
        scores = self._scores(ink)
        unsure = np.flatnonzero(softmax(scores).max(axis=1) < CONFIDENT)
        if len(unsure):
            padded = with_room(ink[unsure])
            moves = random_moves(RETRIES, padded.shape[1:], np.random.default_rng(0), TILT, WOBBLE)
            again = sum(self._scores(warp(padded, moves[:, [n]])) for n in range(RETRIES))
            scores[unsure] = 0.3 * scores[unsure] + 0.7 / RETRIES * again
        return softmax(scores)

    def _scores(self, ink: Floats) -> Floats:
        views = _split(self.projection.apply(stroke_features(ink)))
        pairs = zip(self.networks, views, strict=True)
        return np.mean([network.scores(view) for network, view in pairs], axis=0)


def usual_copies(classes: Ints) -> int:
    if len(classes) <= SMALL_SET:
        return int(np.clip(3000 // len(classes), 5, 15))
    wanted = max(20_000, 12 * (int(classes.max()) + 1))
    return int(np.clip(wanted // len(classes) - 1, 0, 15))


def train_strokes(
    images: Bytes,
    classes: Ints,
    copies: int,
    random: np.random.Generator,
    report: Report = silent,
    ready: Floats | None = None,
) -> KernelModel | StrokeModel:
    """`ready` is what `describe_copies` gives for these images, if that is at hand."""
    copies = copies if ready is None else len(ready) - 1
    total = len(images) * (copies + 1)
    if len(images) <= SMALL_SET and total <= SAMPLE:
        describing, solving = split_report(report, 3 * (ready is None), 1)
        ready = describe_copies(images, copies, random, describing) if ready is None else ready
        return _train_kernel(ready, classes, solving)

    projecting, *training = split_report(report, 7, 1, 1, 1)
    if ready is None:
        each = described_batches(images, copies, random)
        described = ((classes[rows], copy) for rows, features in each for copy in features)
    else:
        described = ((classes, copy) for copy in ready)
    learn = partial(_axes, count=NETWORK_AXES)
    projection, vectors, targets = learn_projection(described, total, learn, projecting)
    views = zip(_split(vectors), training, strict=True)
    networks = tuple(train_network(view, targets, random, step) for view, step in views)
    return StrokeModel(projection, networks)


def _train_kernel(described: Floats, classes: Ints, report: Report) -> KernelModel:
    learning, projecting, solving = split_report(report, 3, 1, 4)
    features, targets = described.reshape(-1, sum(VIEWS)), np.tile(classes, len(described))
    found = _axes(features, targets, learning, KERNEL_AXES)
    each = batches(len(features), ROWS_AT_ONCE, projecting)
    vectors = np.concatenate([found.apply(features[rows]) for rows in each])
    # An axis spreads as far as it parts the classes. Stretching it further favours the best.
    stretch = np.sqrt(vectors.std(axis=0))
    vectors = _joined(vectors * stretch)
    landmarks = vectors[: max(len(classes), LEAST_LANDMARKS)].copy()
    machine = least_squares_svm(vectors, targets, landmarks, solving)
    return KernelModel(Projection(found.mean, found.axes * stretch), machine)


def _axes(features: Floats, classes: Ints, report: Report, count: int) -> Projection:
    parts = np.hsplit(features, np.cumsum(VIEWS[:-1]))
    views = zip(parts, split_report(report, 1, 1, 1), strict=True)
    found = [discriminant(view, classes, count, SHRINKAGE, step) for view, step in views]
    return Projection(np.hstack([p.mean for p in found]), block_diag(*(p.axes for p in found)))


def _split(vectors: Floats) -> list[Floats]:
    return [unit_rows(view) for view in np.hsplit(vectors, len(VIEWS))]


def _joined(vectors: Floats) -> Floats:
    """Unit vectors in which each view has an equal share."""
    return np.hstack(_split(vectors)) / len(VIEWS) ** 0.5
