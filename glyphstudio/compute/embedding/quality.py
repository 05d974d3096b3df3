"""Two figures by which to compare maps, so that nobody has to choose by eye."""

from collections.abc import Sequence

import numpy as np
from scipy.spatial import KDTree

from glyphstudio.arrays import Floats, Ints
from glyphstudio.compute.embedding.neighbours import drop_self, nearest
from glyphstudio.progress import Report, silent

NEIGHBOURS = 10
SAMPLE = 10_000
"""A larger map is judged at this many of its points, against all of them."""


def neighbour_accuracy(points: Floats, labels: Sequence[str]) -> float | None:
    """The share of points whose 10 nearest others mostly have their label.

    None where it would mean nothing: with one label, or with under two glyphs to a label.
    Points with no label take no part.
    """
    points, labels = points[[*map(bool, labels)]], [*filter(None, labels)]
    codes = {label: code for code, label in enumerate(sorted(set(labels)))}
    if not 1 < len(codes) <= len(labels) / 2:
        return None
    classes = np.array([codes[label] for label in labels])
    rows, near = _near_in_map(points)
    votes = np.sort(classes[near], axis=1)
    winner = (votes[:, :, None] == votes[:, None]).sum(axis=2).argmax(axis=1)
    return float(np.mean(votes[np.arange(len(rows)), winner] == classes[rows]))


def neighbour_recall(points: Floats, vectors: Floats, report: Report = silent) -> float:
    """The share of each vector's 10 nearest others that are also its 10 nearest in the map."""
    rows, near = _near_in_map(points)
    true = drop_self(rows, *nearest(vectors[rows], vectors, near.shape[1] + 1, report))[0]
    return float((near[:, :, None] == true[:, None]).any(axis=2).mean())


def _near_in_map(points: Floats) -> tuple[Ints, Ints]:
    rows = np.random.default_rng(0).permutation(len(points))[:SAMPLE]
    tree = KDTree(points, balanced_tree=False)
    distances, found = tree.query(points[rows], min(NEIGHBOURS + 1, len(points)))
    return rows, drop_self(rows, np.asarray(found), np.asarray(distances))[0]
