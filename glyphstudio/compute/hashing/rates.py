"""Error rates, from distances between copies and between unrelated pictures."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from glyphstudio.arrays import Floats, Ints
from glyphstudio.compute.hashing.methods import Hasher, Hashes
from glyphstudio.progress import Report, silent, with_reports

FALSE_ACCEPTS = np.logspace(-4, 0, 81)
"""Where ROC curves are sampled."""
STRICT = 0.001
"""The false accepts at which true accepts are reported."""

_UNRELATED_PAIRS = 160_000
_SMALLEST_GROUP = 16


@dataclass(frozen=True, eq=False)
class Rates:
    equal_error: float
    true_accepts: float
    threshold: float
    """Accepting distances below this gives `true_accepts`, and at most 0.1% false accepts."""
    false_rejects: Floats
    """The ROC curve, at `FALSE_ACCEPTS`."""


def error_rates(copies: Floats, unrelated: Floats) -> Rates:
    copies, unrelated = np.sort(copies), np.sort(unrelated)

    def threshold(false_accepts: Floats) -> Floats:
        allowed = np.floor(false_accepts * len(unrelated) + 1e-6).astype(int)
        return np.where(allowed < len(unrelated), unrelated.take(allowed, mode="clip"), np.inf)

    strict = float(threshold(np.array(STRICT)))
    return Rates(
        equal_error=_equal_error(copies, unrelated),
        true_accepts=float((copies < strict).mean()),
        threshold=strict,
        false_rejects=1 - np.searchsorted(copies, threshold(FALSE_ACCEPTS)) / len(copies),
    )


def _equal_error(copies: Floats, unrelated: Floats) -> float:
    """Where the ROC curve crosses the diagonal. Tied distances join its corners with a slope."""
    levels = np.unique(copies)

    def corners(distances: Floats) -> Floats:
        below, up_to = distances.searchsorted(levels), distances.searchsorted(levels, "right")
        return np.r_[0, np.column_stack([below, up_to]).ravel() / len(distances), 1]

    false_accepts, false_rejects = corners(unrelated), 1 - corners(copies)
    return float(np.interp(0, false_accepts - false_rejects, false_accepts))


def groups(count: int) -> list[slice]:
    """Runs of pictures within which every pair is compared.

    Up to 400 pictures are one group. More are cut into groups that keep the pairs near 160,000,
    so that a large set takes time and memory in proportion to its size.
    """
    size = max(_UNRELATED_PAIRS // count, _SMALLEST_GROUP)
    edges = np.linspace(0, count, max(count // size, 1) + 1).astype(int).tolist()
    return [slice(first, last) for first, last in pairwise(edges)]


def unrelated_pairs(count: int) -> Ints:
    """(P, 2): the changed picture and the original behind each distance of `pair_distances`."""
    off_diagonal = (
        np.argwhere(~np.eye(group.stop - group.start, dtype=bool)) + group.start
        for group in groups(count)
    )
    return np.concatenate(list(off_diagonal))


def pair_distances(
    hasher: Hasher, changed: Hashes, originals: Hashes, report: Report = silent
) -> tuple[Floats, Floats]:
    """From each changed picture to its own original (N,), and to the others of its group (P,)."""
    copies, unrelated = [], []
    for group, step in with_reports(groups(len(originals)), report):
        distances = hasher.distances(changed[group], originals[group], step)
        own = np.eye(len(distances), dtype=bool)
        copies.append(distances[own])
        unrelated.append(distances[~own])
    return np.concatenate(copies), np.concatenate(unrelated)
