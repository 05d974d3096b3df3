"""t-SNE (van der Maaten and Hinton, 2008), and the placing of new points on a finished map."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from glyphstudio.arrays import Floats
from glyphstudio.compute.embedding import kernels
from glyphstudio.compute.embedding.affinities import conditional
from glyphstudio.compute.embedding.field import Field, repulsion
from glyphstudio.compute.embedding.neighbours import nearest
from glyphstudio.compute.embedding.schedule import FINE, Step
from glyphstudio.compute.threads import thread_pool
from glyphstudio.progress import Report, batches, silent, span, tracked

EDGES_PER_TASK = 500_000
LONGEST_STEP = 5
"""The farthest that a point moves in one iteration, in map units."""


def prepare(report: Report) -> None:
    """Have numba compile or load what a first step needs, by taking one on three points."""
    points = np.eye(3, 2, dtype=np.float32)
    report(0)
    repulsion(points, FINE)
    report(0)
    list(descend(csr_array(np.eye(3, dtype=np.float32)), points, [Step(1, 1, 0)]))


def gradient(affinity: csr_array, points: Floats, step: Step, pool: Executor) -> Floats:
    """∂KL/∂yᵢ = 4 Σⱼ (a pᵢⱼ − wᵢⱼ / Z) wᵢⱼ (yᵢ − yⱼ), with exaggeration a.

    The pool sums the attraction by rows while this thread finds the repulsion, so the result does
    not depend on the number of threads.
    """
    pulls = np.empty_like(points)
    arrays = affinity.indptr, affinity.indices.view(np.uint32), affinity.data, points, pulls
    bounds = np.linspace(0, len(points), 2 + affinity.nnz // EDGES_PER_TASK).astype(int)
    tasks = [pool.submit(kernels.attract, first, last, *arrays) for first, last in pairwise(bounds)]
    pushes, total = repulsion(points, step.spacing)
    for task in tasks:
        task.result()
    return 4 * step.exaggeration * pulls - 4 / total * pushes


def descend(affinity: csr_array, start: Floats, steps: Sequence[Step]) -> Iterator[Floats]:
    """The (N, 2) map after each of `steps`, from a layout of any scale."""
    points = np.ascontiguousarray(start * (1e-4 / start.std()), np.float32)
    velocity, gains = np.zeros_like(points), np.ones_like(points)
    with thread_pool() as pool:
        for step in steps:
            slope = gradient(affinity, points, step, pool)
            if step.adaptive:
                gains = np.where(velocity * slope < 0, gains + 0.2, gains * 0.8 + 0.01)
                slope *= gains
            else:
                gains.fill(1)
            velocity = step.momentum * velocity - step.rate * slope
            _shorten(velocity, LONGEST_STEP)
            points = points + velocity
            points.view(np.complex64)[:] -= points.view(np.complex64).mean()
            yield points


def divergence(affinity: csr_array, points: Floats, report: Report = silent) -> float:
    """KL(P‖Q) = Σ pᵢⱼ log(pᵢⱼ Z / wᵢⱼ), in nats."""
    points = np.ascontiguousarray(points, np.float32)
    places = points.view(np.complex64)[:, 0]
    total = np.log(repulsion(points, FINE)[1])
    for rows in batches(len(points), 5000, report):
        block = affinity[rows].tocoo()
        squares = np.abs(places[rows.start + block.row] - places[block.col]) ** 2
        total += block.data @ np.log(np.maximum(block.data * (1 + squares), 1e-30))
    return float(total)


def place(new: Floats, known: Floats, points: Floats, report: Report = silent) -> Floats:
    """Where (M, D) `new` vectors belong on the (N, 2) map `points` of the (N, D) `known` ones.

    Each starts at the median of its nearest neighbours and minimises its own KL(p(·|i)‖q(·|i))
    while the map stays frozen, so new points affect neither the map nor each other.
    """
    indices, distances = nearest(new, known, min(15, len(known)), span(report, 0, 0.5))
    weights = conditional(distances, min(5, len(known) / 3))
    points = np.ascontiguousarray(points, np.float32)
    field = Field(points, FINE)
    anchors = points.view(np.complex64)[indices, 0]
    placed = np.median(points[indices[:, :5]], axis=1)
    velocity = np.zeros_like(placed)
    for _ in tracked(range(100), span(report, 0.5, 1)):
        gaps = placed.view(np.complex64) - anchors
        pulls = (weights * gaps / (1 + np.abs(gaps) ** 2)).sum(axis=1, keepdims=True)
        closeness, pushes = field.at(placed, sources=False)
        velocity *= 0.8
        velocity -= 0.3 * (pulls.view(np.float32) - pushes / np.maximum(closeness, 1e-6)[:, None])
        _shorten(velocity, 1)
        placed = np.clip(placed + velocity, field.low, field.high)
    return placed


def _shorten(moves: Floats, longest: float) -> None:
    """Cut (N, 2) float32 `moves` down to length `longest`, in place."""
    arrows = moves.view(np.complex64)
    arrows *= longest / np.maximum(np.abs(arrows), longest)
