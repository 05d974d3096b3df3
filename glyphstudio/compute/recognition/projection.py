"""Linear projections, learned with labels, that bring the samples of a class together."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np
from scipy.linalg import eigh, qr, solve_triangular
from scipy.sparse import csr_array

from glyphstudio.arrays import Floats, Ints
from glyphstudio.compute.embedding.neighbours import neighbours
from glyphstudio.compute.features.gradient import unit_rows
from glyphstudio.compute.labels import class_means
from glyphstudio.compute.pca import principal_axes, project
from glyphstudio.progress import Report, batches, silent, span, tracked, with_reports

SAMPLE = 30_000
"""Rows from which a projection is learned. The features of the rest are never held at once."""
ROWS_AT_ONCE = 1500
LPP_COMPONENTS = 200
LPP_NEIGHBOURS = 30


@dataclass(frozen=True, eq=False)
class Projection:
    mean: Floats
    """(D,)"""
    axes: Floats
    """(D, K)"""

    def apply(self, features: Floats) -> Floats:
        """(N, K) unit vectors."""
        return unit_rows((features - self.mean) @ self.axes)


def learn_projection(
    described: Iterator[tuple[Ints, Floats]],
    total: int,
    learn: Callable[[Floats, Ints, Report], Projection],
    report: Report = silent,
) -> tuple[Projection, Floats, Ints]:
    """From `total` rows of classes and features: a projection learned on the first, and the
    vectors and classes of all."""
    first = next(described)
    held = np.empty((min(total, SAMPLE + len(first[0])), first[1].shape[1]), np.float32)
    classes, done = np.empty(total, np.intp), 0
    for part, features in chain([first], described):
        report(0.7 * done / total)
        rows = slice(done, done := done + len(part))
        classes[rows], held[rows] = part, features
        if done >= SAMPLE:
            break

    start = 0.7 * done / total
    projection = learn(held[:done], classes[:done], span(report, start, start + 0.3))
    vectors = []
    for chunk in np.array_split(held[:done], 1 + done // ROWS_AT_ONCE):
        report(start + 0.3)
        vectors.append(projection.apply(chunk))
    for part, features in described:
        report(0.3 + 0.7 * done / total)
        classes[done : (done := done + len(part))] = part
        vectors.append(projection.apply(features))
    return projection, np.concatenate(vectors), classes


def discriminant(
    features: Floats, classes: Ints, count: int, shrinkage: float, report: Report = silent
) -> Projection:
    """The `count` axes a with the greatest  aᵀ T a / aᵀ (W + shrinkage · w̄ I) a.

    T is the total scatter of (N, D) `features`, W the scatter within classes and w̄ its mean
    eigenvalue. These are Fisher's axes, and after them the main ways in which hands differ. They
    are found by subspace iteration, which unlike a full solver comes in pieces that can be stopped.
    """
    mean, width = features.mean(axis=0), features.shape[1]
    sizes = np.bincount(classes).clip(1)[:, None].astype(np.float32)
    centres = class_means(features, classes)
    within = np.zeros((width, width), np.float32)
    for rows in batches(len(features), ROWS_AT_ONCE, span(report, 0, 0.7)):
        rest = features[rows] - centres[classes[rows]]
        within += rest.T @ rest
    between = (centres - mean) * np.sqrt(sizes)
    total = within + between.T @ between
    ridge = (shrinkage * np.trace(within) + 1e-3 * np.trace(total)) / width + 1e-6
    report(0.7)
    root = np.linalg.cholesky(within + ridge * np.eye(width, dtype=np.float32))

    basis = np.random.default_rng(0).standard_normal((width, min(count + 20, width)), np.float32)
    for _ in tracked(range(6), span(report, 0.75, 1)):
        basis = qr(basis, mode="economic", check_finite=False)[0]
        axes = solve_triangular(root.T, basis, check_finite=False)
        pushed = total @ axes
        basis = solve_triangular(root, pushed, lower=True, check_finite=False)
    return Projection(mean, axes @ np.linalg.eigh(axes.T @ pushed).eigenvectors[:, -count:])


def locality_preserving(
    features: Floats, classes: Ints, count: int, shrinkage: float, report: Report = silent
) -> Projection:
    """Supervised LPP (He and Niyogi, 2003): the axes a with the least  aᵀ XᵀLX a / aᵀ XᵀDX a.

    X holds the leading principal components of (N, D) `features`. The graph joins each sample to
    its nearest of the same class by a heat kernel; D holds its degrees and L is its Laplacian.
    XᵀLX is shrunk towards the identity, since it is nearly singular with few samples, and the
    axes are scaled by it rather than by XᵀDX, so that those which part the classes count most.
    """
    principal = principal_axes(features, LPP_COMPONENTS, span(report, 0, 0.8))
    if not len(principal.directions):
        return Projection(principal.mean, np.zeros((features.shape[1], 1), np.float32))
    points = project(features, principal.mean, principal.directions, span(report, 0.8, 0.85))
    rough = 1e-6 * np.eye(points.shape[1])
    spread = 1e-6 * points.T @ points.astype(np.float64)
    for label, step in with_reports(np.unique(classes), span(report, 0.85, 1)):
        own = points[classes == label]
        if len(own) > 1:
            near, squares = neighbours(own, min(LPP_NEIGHBOURS, len(own) - 1), step)
            heat = np.exp(-squares / (squares.mean() + 1e-12)).ravel()
            starts = np.arange(0, near.size + 1, near.shape[1])
            graph = csr_array((heat, near.ravel(), starts), (len(own), len(own)))
            graph = graph + graph.T
            weighted = own * graph.sum(axis=1)[:, None]
            spread += own.T @ weighted
            rough += own.T @ (weighted - graph @ own)
    ridge = (shrinkage * np.trace(rough) + 1e-3 * np.trace(spread)) / len(rough)
    rough += ridge * np.eye(len(rough))
    axes = eigh(spread, rough)[1][:, -count:]
    return Projection(principal.mean, (principal.directions.T @ axes).astype(np.float32))
