"""The default recogniser: gradient features, distorted copies, Fisher's axes and networks."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import block_diag

from glyphstudio.arrays import Bytes, Floats, Ints
from glyphstudio.compute.distortion import random_moves, warp
from glyphstudio.compute.features import gradient
from glyphstudio.compute.features.gradient import unit_rows
from glyphstudio.compute.features.structure import damped, dissect
from glyphstudio.compute.pixels import batch_size
from glyphstudio.compute.recognition.classifiers import Network, softmax, train_network
from glyphstudio.compute.recognition.ink import (
    TILT,
    WOBBLE,
    tidied,
    training_batches,
    varied,
    with_room,
)
from glyphstudio.compute.recognition.projection import Projection, discriminant, learn_projection
from glyphstudio.progress import Report, batches, silent, split_report, tracked, with_reports

VIEWS = (522, 402, 262)
"""The widths of the three views of a glyph."""
AXES, SHRINKAGE = 60, 0.2
"""Fisher's axes kept for each view, and their ridge as a share of the mean eigenvalue."""
CONFIDENT, RETRIES = 0.8, 8
"""A glyph read with less confidence than this is read again under this many distortions."""
HESSIAN_SIGMA = 1.3
"""The blur at which curvature is measured, in pixels of the normalised cell."""


@dataclass(frozen=True, eq=False)
class StrokeModel:
    """Each view has its own axes and network. They err differently, and are averaged."""

    projection: Projection
    networks: tuple[Network, ...]

    def probabilities(self, images: Bytes) -> Floats:
        ink = tidied(images)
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
    wanted = max(20_000, 12 * (int(classes.max()) + 1))
    return int(np.clip(wanted // len(classes) - 1, 0, 15))


def describe_copies(
    images: Bytes, copies: int, random: np.random.Generator, report: Report = silent
) -> Floats:
    """(copies + 1, N, D): the features of each glyph as written, and then distorted. They depend
    on no other glyph, so the folds of an evaluation can share them."""
    described = np.empty((copies + 1, len(images), sum(VIEWS)), np.float32)
    for rows, step in with_reports([*batches(len(images), batch_size(images.shape) // 2)], report):
        roomy = with_room(ink := tidied(images[rows]))
        for copy in tracked(range(copies + 1), step):
            described[copy, rows] = stroke_features(varied(roomy, random) if copy else ink)
    return described


def train_strokes(
    images: Bytes,
    classes: Ints,
    copies: int,
    random: np.random.Generator,
    report: Report = silent,
    ready: Floats | None = None,
) -> StrokeModel:
    """`ready` is what `describe_copies` gives for these images, if that is at hand."""
    if ready is None:
        inks = training_batches(images, copies, random)
        described = ((classes[rows], stroke_features(ink)) for rows, ink in inks)
    else:
        described, copies = ((classes, copy) for copy in ready), len(ready) - 1
    total = len(images) * (copies + 1)
    projecting, *training = split_report(report, 7, 1, 1, 1)
    projection, vectors, targets = learn_projection(described, total, _axes, projecting)
    views = zip(_split(vectors), training, strict=True)
    networks = tuple(train_network(view, targets, random, step) for view, step in views)
    return StrokeModel(projection, networks)


def _axes(features: Floats, classes: Ints, report: Report) -> Projection:
    parts = np.hsplit(features, np.cumsum(VIEWS[:-1]))
    views = zip(parts, split_report(report, 1, 1, 1), strict=True)
    found = [discriminant(view, classes, AXES, SHRINKAGE, step) for view, step in views]
    return Projection(np.hstack([p.mean for p in found]), block_diag(*(p.axes for p in found)))


def _split(vectors: Floats) -> list[Floats]:
    return [unit_rows(view) for view in np.hsplit(vectors, len(VIEWS))]


def stroke_features(ink: Floats) -> Floats:
    """Three views side by side: edges on two kinds of grid, and curvature. Each is followed by
    the ten structural features."""
    anatomy = dissect(ink)
    upright, structure = gradient.normalised(ink, anatomy.dots), damped(anatomy.features)
    views = gradient.edge_histograms(upright), _even_edges(ink), _curvatures(upright)
    return np.hstack([part for view in views for part in (view, 0.06 * structure)])


def _even_edges(ink: Floats) -> Floats:
    """(N, 392): edge directions on a 7 x 7 grid that is drawn tighter where the ink is dense.

    It keeps the slant, and gives room to the crowded loops that scaling by moments blurs.
    """
    ink = np.pad(ink, ((0, 0), (1, 1), (1, 1)))
    grids = []
    for axis in (2, 1):
        profile = ink.sum(axis=axis)
        profile /= profile.sum(axis=1, keepdims=True) + 1e-9
        places = np.arange(profile.shape[1], dtype=np.float32)
        apart = places - (profile @ places)[:, None]
        spread = np.sqrt((profile * apart**2).sum(axis=1, keepdims=True) + 1)
        even = 0.6 * (profile.cumsum(axis=1) - profile / 2) + 0.4 * (apart / (4 * spread) + 0.5)
        grids.append(gradient.gaussian_bins(even.clip(-0.05, 1.05), 7))
    return gradient.flattened(gradient.pooled_edges(ink, *grids))


def _curvatures(ink: Floats) -> Floats:
    """(N, 252) from the Hessian of (N, 32, 32) ink, on a 6 x 6 grid.

    Its planes are dots, holes, saddles, and narrow gaps in four directions: what the loops and
    notches of Thai and the dots of Urdu are made of.
    """
    places = np.arange(gradient.SIDE, dtype=np.float32)
    apart = np.clip((places[:, None] - places) / HESSIAN_SIGMA, -6, 6)
    blur = np.exp(-(apart**2) / 2)
    slope, bend = blur * apart, blur * (apart**2 - 1)
    xx, yy, xy = blur @ ink @ bend, bend @ ink @ blur, slope @ ink @ slope
    mean, lean = (xx + yy) / 2, (xx - yy) / 2
    reach, hollow = np.sqrt(lean**2 + xy**2), mean > 0
    planes = [-mean - reach, mean - reach, reach - np.abs(mean)]
    planes += [hollow * plane for plane in (lean, -lean, xy, -xy)]
    pool = gradient.gaussian_bins((places + 0.5) / gradient.SIDE, 6)
    return gradient.flattened(np.stack([pool @ np.maximum(p, 0) @ pool.T for p in planes], axis=1))
