"""Groups of alike vectors, by average linkage among near neighbours."""

import numpy as np

from glyphstudio.arrays import Floats, Ints
from glyphstudio.compute.embedding.neighbours import neighbours
from glyphstudio.compute.features.gradient import unit_rows
from glyphstudio.progress import Report, batches, silent, span, split_report, with_reports

_NEIGHBOURS = 12
_SLACK, _LEAST = 0.12, 0.62
"""The bar is this far below the cosine of close neighbours, which is high in clean print and low
in a hand; but no lower than the second, since on a short page nothing need repeat."""
_SIZE_OF_STEP = 0.04
"""The bar comes down by this much at a time, so that the surest groups form first."""


def link(vectors: Floats, strictness: float = 0.5, report: Report = silent) -> Ints:
    """(N,): a group from 0 for each of (N, D) unit vectors. Two groups join if the mean cosine
    between their members is high enough."""
    group, sums, sizes = np.arange(len(vectors)), vectors.copy(), np.ones(len(vectors))
    least = None
    # A common character's neighbours are all its closest copies, so whole groups look again.
    for step in split_report(report, 4, 1, 1):
        if len(sums) < 2:
            break
        near, squares = neighbours(
            unit_rows(sums), min(_NEIGHBOURS, len(sums) - 1), span(step, 0, 0.5)
        )
        cosines = 1 - squares / 2
        if least is None:
            usual = max(np.quantile(cosines[:, 0], 0.75) - _SLACK, _LEAST)
            least = min(usual + 0.4 * (strictness - 0.5), 0.99)
        rows, places = np.nonzero(cosines >= least)
        pairs = np.column_stack([rows, near[rows, places]])[squares[rows, places].argsort()]
        roots = _join(pairs, sums, sizes, least, span(step, 0.5, 1))
        kept, numbers = np.unique(roots, return_inverse=True)
        group, sums, sizes = numbers[group], sums[kept], sizes[kept]
    return group


def _join(pairs: Ints, sums: Floats, sizes: Floats, least: float, report: Report) -> Ints:
    """The group that each has joined, which takes over its `sums` and `sizes`."""
    group = np.arange(count := len(sums))
    for bar, step in with_reports(np.arange(least, 1, _SIZE_OF_STEP)[::-1].tolist(), report):
        ends = np.sort(group[pairs], axis=1)
        ends = ends[np.sort(np.unique(ends @ [count, 1], return_index=True)[1])]
        pairs, into = ends[ends[:, 0] != ends[:, 1]], list(range(count))
        for batch in batches(len(pairs), 4000, step):
            for a, b in pairs[batch].tolist():
                a, b = _root(into, a), _root(into, b)
                if a != b and sums[a] @ sums[b] >= bar * sizes[a] * sizes[b]:
                    into[b] = a
                    sums[a] += sums[b]
                    sizes[a] += sizes[b]
        group = np.array([_root(into, each) for each in group.tolist()])
    return group


def _root(into: list[int], row: int) -> int:
    while into[row] != row:
        into[row] = into[into[row]]
        row = into[row]
    return row
