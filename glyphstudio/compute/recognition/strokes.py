"""The default recogniser: Fisher's axes for each view of a glyph, and then a classifier.

A small set gets a kernel machine, which is solved in one step and needs few distorted copies. Its
cost grows with the cube of the samples, so a large set gets networks.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from scipy.linalg import block_diag

from glyphstudio.arrays import Bytes, Floats, Ints
from glyphstudio.compute.distortion import random_moves, warp
from glyphstudio.compute.features.cells import by_rows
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
from glyphstudio.progress import Report, batches, silent, split_report, with_reports

SMALL_SET, LEAST_LANDMARKS = 2000, 1000
"""Each glyph of a small set is a landmark of its machine. Copies make up the least number."""
NETWORK_AXES, KERNEL_AXES, SHRINKAGE = 60, 100, 0.2
"""Fisher's axes kept for each view, and their ridge as a share of the mean eigenvalue."""
NETWORK_SURE, KERNEL_SURE, RETRIES = 0.8, 0.6, 8
"""A glyph that is read with less confidence is read again under this many distortions."""
FEW, ENOUGH = 4, 10
"""A set of so few glyphs has its scores halved, and a class of so few has them raised. From 3 to 6
did equally well on four sets of handwriting. Classes that have enough glyphs count alike."""


@dataclass(frozen=True, eq=False)
class KernelModel:
    """Each view has its own axes, and one machine reads all three."""

    projections: tuple[Projection, ...]
    machine: Svm

    def probabilities(self, ink: Floats) -> Floats:
        return _with_retries(self._scores, ink, KERNEL_SURE)

    def calibrated(self, sizes: Ints) -> "KernelModel":
        """For classes that were learned from so many distinct glyphs.

        Distorted copies stay closer to their glyph than other hands do. So a machine is too sure
        of a tiny set, and gives a rare class less room than it needs.
        """
        rarity = 1 + FEW / sizes.clip(1, ENOUGH)
        gains = (rarity / rarity.mean() / (1 + FEW / sizes.sum())).astype(np.float32)
        return replace(self, machine=Svm(self.machine.landmarks, self.machine.coefficients * gains))

    def _scores(self, ink: Floats) -> Floats:
        views = zip(self.projections, _views(stroke_features(ink)), strict=True)
        return self.machine.scores(_joined([axes.apply(view) for axes, view in views]))


@dataclass(frozen=True, eq=False)
class StrokeModel:
    """Each view has its own axes and network. They err differently, and are averaged."""

    projection: Projection
    networks: tuple[Network, ...]

    def probabilities(self, ink: Floats) -> Floats:
        return _with_retries(self._scores, ink, NETWORK_SURE)

    def _scores(self, ink: Floats) -> Floats:
        views = _split(self.projection.apply(stroke_features(ink)))
        pairs = zip(self.networks, views, strict=True)
        return np.mean([network.scores(view) for network, view in pairs], axis=0)


def _with_retries(score: Callable[[Floats], Floats], ink: Floats, sure: float) -> Floats:
    """(N, C) probabilities. The distortions are fixed, so a glyph always gets the same answer."""
    scores = score(ink)
    unsure = np.flatnonzero(softmax(scores).max(axis=1) < sure)
    if len(unsure):
        padded = with_room(ink[unsure])
        moves = random_moves(RETRIES, padded.shape[1:], np.random.default_rng(0), TILT, WOBBLE)
        copies = np.concatenate([warp(padded, moves[:, [n]]) for n in range(RETRIES)])
        again = by_rows(lambda rows: score(copies[rows]), np.arange(len(copies)), copies)
        again = again.reshape(RETRIES, len(unsure), -1).mean(axis=0)
        scores[unsure] = 0.3 * scores[unsure] + 0.7 * again
    return softmax(scores)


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
    projection, vectors, targets = learn_projection(described, total, _network_axes, projecting)
    views = zip(_split(vectors), training, strict=True)
    networks = tuple(train_network(view, targets, random, step) for view, step in views)
    return StrokeModel(projection, networks)


def _train_kernel(described: Floats, classes: Ints, report: Report) -> KernelModel:
    learning, solving = split_report(report, 1, 1)
    features, targets = described.reshape(-1, sum(VIEWS)), np.tile(classes, len(described))
    projections, parts = [], []
    for view, step in with_reports(_views(features), learning):
        fitting, projecting = split_report(step, 4, 1)
        found = discriminant(view, targets, KERNEL_AXES, SHRINKAGE, fitting)
        each = batches(len(view), ROWS_AT_ONCE, projecting)
        vectors = np.concatenate([found.apply(view[rows]) for rows in each])
        # An axis spreads as far as it parts the classes. Stretching it further favours the best.
        stretch = np.sqrt(vectors.std(axis=0))
        projections.append(Projection(found.mean, found.axes * stretch))
        parts.append(unit_rows(vectors * stretch))
    vectors = _joined(parts)
    landmarks = vectors[: max(len(classes), LEAST_LANDMARKS)].copy()
    return KernelModel(tuple(projections), least_squares_svm(vectors, targets, landmarks, solving))


def _network_axes(features: Floats, classes: Ints, report: Report) -> Projection:
    views = with_reports(_views(features), report)
    found = [discriminant(view, classes, NETWORK_AXES, SHRINKAGE, step) for view, step in views]
    return Projection(np.hstack([p.mean for p in found]), block_diag(*(p.axes for p in found)))


def _views(features: Floats) -> list[Floats]:
    return np.hsplit(features, np.cumsum(VIEWS[:-1]))


def _split(vectors: Floats) -> list[Floats]:
    return [unit_rows(view) for view in np.hsplit(vectors, len(VIEWS))]


def _joined(views: list[Floats]) -> Floats:
    """Unit vectors in which each view's unit vector has an equal share."""
    return np.hstack(views) / len(views) ** 0.5
