"""Comparing many shapes with many, without comparing every pair.

Shapes are sorted into cells of similar ones, and each cell meets only the others near its centre.
"""

from collections.abc import Callable

import numpy as np

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.dictionary.components.shapes import LENGTH, unit
from glyphstudio.compute.labels import rows_by_class, sums_by_class
from glyphstudio.compute.parallel import on_threads
from glyphstudio.progress import Report, batches, silent, span

CELL = 160
"""The mean number of shapes in a cell."""
MOST_CELLS, SAMPLED = 160, 12
"""The centres are found from SAMPLED shapes for each cell."""
NEAR_SHARE, FEWEST_NEAR = 0.1, 600
"""How many of the others a cell meets."""
CAREFUL_SHARE = 0.3
"""With this, top-level splits are as good as if every pair were compared."""
FEW_SHAPES = 1500
"""So few are compared with all the others."""


def _cells(shapes: Floats) -> tuple[Floats, list[Ints]]:
    """Centres by two steps of k-means, and the rows that are nearest to each."""
    count = min(len(shapes) // CELL, MOST_CELLS)
    sample = shapes[np.linspace(0, len(shapes) - 1, count * SAMPLED).astype(np.intp)]
    centres = sample[::SAMPLED]
    for _ in range(2):
        centres = unit(sums_by_class(sample, (sample @ centres.T).argmax(1), count))
    return centres, rows_by_class(nearest(shapes, centres, 1)[0][:, 0])


def compare(
    shapes: Floats,
    others: Floats,
    use: Callable[[Ints, Ints, Floats], None],
    report: Report = silent,
    share: float = NEAR_SHARE,
) -> None:
    """Call `use(rows, columns, likeness)` on blocks of shapes against the others near them.

    Each shape is in one block. An extra column of `others` is added to their likeness.
    """
    near = max(int(share * len(others)), FEWEST_NEAR)
    closeness = None
    cells: list[Ints] = [np.arange(len(shapes))]
    if len(shapes) > FEW_SHAPES and near < len(others):
        centres, cells = _cells(shapes)
        closeness = centres @ np.ascontiguousarray(others[:, :LENGTH]).T
    blocks = [(n, rows[b]) for n, rows in enumerate(cells) for b in batches(len(rows), 384)]

    def work(batch: slice) -> None:
        for cell, rows in blocks[batch]:
            columns, met = np.arange(len(others)), others
            if closeness is not None:
                columns = np.argpartition(closeness[cell], -near)[-near:]
                met = others.take(columns, 0)
            block = np.ones((len(rows), others.shape[1]), np.float32)
            block[:, :LENGTH] = shapes[rows]
            use(rows, columns, block @ met.T)

    on_threads(work, len(blocks), 1, report)


def nearest(
    shapes: Floats, atoms: Floats, count: int, report: Report = silent
) -> tuple[Ints, Floats]:
    """(M, count): each shape's nearest atoms, and its likeness to them."""
    which = np.empty((len(shapes), count), np.intp)
    likeness = np.empty(which.shape, np.float32)

    def search(batch: slice) -> None:
        table = shapes[batch] @ atoms.T
        rows = np.arange(len(table))
        for place in range(count):
            which[batch, place] = best = table.argmax(1)
            likeness[batch, place] = table[rows, best]
            table[rows, best] = -2

    on_threads(search, len(shapes), max(2**19 // len(atoms), 16), report)
    return which, likeness


def true_in_rows(table: Bools) -> Ints:
    """`table.sum(1)`, several times faster."""
    return np.bitwise_count(np.packbits(table, axis=1)).sum(1, dtype=np.intp)


def repeats(shapes: Floats, others: Floats, alike: float, report: Report = silent) -> Ints:
    """(n,): how many of the others are `alike` to each shape."""
    counts = np.zeros(len(shapes), np.intp)

    def count(rows: Ints, columns: Ints, likeness: Floats) -> None:
        counts[rows] = true_in_rows(likeness > alike)

    compare(shapes, others, count, report)
    return counts


def _thinned(shapes: Floats, rows: Ints, alike: float, keep: int) -> Ints:
    kept = rows[:0]
    for batch in batches(len(rows), 256):
        earlier = true_in_rows(shapes[rows[batch]] @ shapes[kept].T > alike)
        fresh = rows[batch][earlier < keep]
        peers = true_in_rows(np.tril(shapes[fresh] @ shapes[fresh].T > alike, -1))
        kept = np.concatenate([kept, fresh[earlier[earlier < keep] + peers < keep]])
    return kept


def deduplicate(shapes: Floats, alike: float, keep: int, report: Report = silent) -> Ints:
    """The rows that remain when each is dropped that is `alike` to `keep` earlier ones in its
    cell."""
    cells = _cells(shapes)[1] if len(shapes) > FEW_SHAPES else [np.arange(len(shapes))]

    def thin(batch: slice) -> Ints:
        return np.concatenate([_thinned(shapes, rows, alike, keep) for rows in cells[batch]])

    return np.sort(np.concatenate(on_threads(thin, len(cells), 8, report)))


def group(shapes: Floats, alike: float, report: Report = silent) -> tuple[Ints, Floats]:
    """(n,) groups of shapes that are about that `alike`, and the (G, LENGTH) mean of each."""
    leaders = shapes[deduplicate(shapes, alike, 1, span(report, 0, 0.5))]
    leader = np.empty(len(shapes), np.intp)

    def assign(rows: Ints, columns: Ints, likeness: Floats) -> None:
        leader[rows] = columns[likeness.argmax(1)]

    compare(shapes, leaders, assign, span(report, 0.5, 1))
    led, groups = np.unique(leader, return_inverse=True)
    return groups, unit(sums_by_class(shapes, groups, len(led)))
