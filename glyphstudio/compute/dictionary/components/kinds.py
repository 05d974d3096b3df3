"""Sorting shapes into kinds: the same component, however it is drawn."""

import numpy as np

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.dictionary.components.shapes import unit
from glyphstudio.compute.labels import class_means
from glyphstudio.compute.parallel import on_threads
from glyphstudio.progress import Report, silent, span

SHRINKAGE = 0.5
"""The share of the mean variance that is added to each, so that no direction is trusted blindly."""
DIMENSIONS = 96
SEPARATION, LEAST_GAP = 0.6, 0.004
"""Two halves differ if they explain this share of the variance along their axis, and this much."""


def whitening(shapes: Floats, groups: Ints) -> Floats:
    """(F + 1, DIMENSIONS): a map under which a component's usual variation counts for little.

    That variation is measured within groups of like shapes, the large ones weighted down.
    """
    sizes = np.bincount(groups).astype(np.float32)[:, None]
    means = class_means(shapes, groups)
    apart = (shapes - means[groups]) / sizes[groups] ** 0.25
    variances, axes = np.linalg.eigh(apart.T @ apart)
    axes /= np.sqrt(variances.clip(0) + SHRINKAGE * variances.mean() + 1e-4)
    centred = shapes - (mean := shapes.mean(0))
    axes = axes @ np.linalg.eigh(axes.T @ (centred.T @ centred) @ axes)[1][:, -DIMENSIONS:]
    return np.vstack([axes, -mean @ axes])


def project(shapes: Floats, metric: Floats) -> Floats:
    return unit(shapes @ metric[:-1] + metric[-1])


def bisect(points: Floats) -> list[Bools]:
    """The two halves of points that fall apart along their main axis, or none."""
    centred = points - points.mean(0)
    along = centred @ np.linalg.eigh(centred.T @ centred)[1][:, -1]
    ordered, before = np.sort(along), np.arange(1, len(along))
    explained = ordered.cumsum()[:-1] ** 2 / (before * (len(along) - before))
    if explained.max() <= max(SEPARATION * along.var(), LEAST_GAP):
        return []
    first = along <= ordered[explained.argmax()]
    return [first, ~first]


def link(vectors: Floats, groups: Ints, alike: float, report: Report = silent) -> Ints:
    """(n,): the groups of unit vectors, merged while their mean dot product is above `alike`.

    This is average linkage, with all pairs that are each other's nearest merged at once.
    """
    sizes = np.bincount(groups).astype(np.float32)[:, None]
    means = class_means(vectors, groups)
    merged, nearest = np.arange(len(means)), np.arange(len(means))
    likeness = np.zeros(len(means), np.float32)
    active = stale = np.arange(len(means))

    def search(batch: slice) -> None:
        rows = stale[batch]
        table = means[rows] @ rivals.T
        table[np.arange(len(rows)), np.searchsorted(active, rows)] = -1
        best = table.argmax(1)
        nearest[rows], likeness[rows] = active[best], table[np.arange(len(rows)), best]

    while len(active) > 1:
        done = 1 - len(active) / len(means)
        rivals = means[active]
        on_threads(search, len(stale), 128, span(report, done, done))
        active = active[likeness[active] > alike]
        first = active[(nearest[nearest[active]] == active) & (active < nearest[active])]
        if not len(first):  # Ties can leave no pair mutual.
            first = active[np.argsort(-likeness[active])[:1]]
        second = nearest[first]
        total = sizes[first] + sizes[second]
        means[first] = (sizes[first] * means[first] + sizes[second] * means[second]) / total
        sizes[first], merged[second] = total, first
        active = np.setdiff1d(active, second)
        stale = active[np.isin(nearest[active], np.concatenate([first, second]))]
    while (merged[merged] != merged).any():
        merged = merged[merged]
    return np.unique(merged[groups], return_inverse=True)[1]
