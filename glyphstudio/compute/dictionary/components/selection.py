"""Choosing the atoms' shapes: facility location over the pieces of a forest.

Any piece may become an atom. The atoms are those that make the glyphs' best parses cheapest.
"""

import heapq
from itertools import pairwise

import numpy as np

from glyphstudio.arrays import Floats, Ints
from glyphstudio.compute.dictionary.components.forest import LEAVES, Forest, Parser
from glyphstudio.compute.dictionary.components.nearby import compare, deduplicate, nearest
from glyphstudio.compute.dictionary.components.shapes import unit
from glyphstudio.compute.dictionary.components.strokes import stray_ink
from glyphstudio.compute.labels import sums_by_class
from glyphstudio.progress import Report, split_report

UNRELATED = 0.3
"""The distance between shapes at which the misfit reaches 1."""
SAME_SHAPE = 0.93
"""Among many candidates, those whose dot product is above this count as one."""
ROUNDS, REPLACED_SHARE = 2, 0.15
"""Between rounds of choosing, this share of the atoms, the least useful, is chosen again."""
DUPLICATE_LIKENESS, DUPLICATE_STRAY, DUPLICATE_DISCOUNT = 0.8, 0.7, 0.02
"""A candidate with more likeness to an atom, and less stray ink, is that atom in other proportions.
Its saving is multiplied by the discount, so that 氵 stays one atom."""


def misfit(likeness: Floats) -> Floats:
    return np.clip((1 - likeness) / UNRELATED, 0, 1)


def examples(forest: Forest, shapes: Floats, report: Report) -> Ints:
    """The piece that is most like each shape."""
    return nearest(shapes, forest.shapes, 1, report)[0][:, 0]


def _is_duplicate(forest: Forest, piece: int, others: list[int]) -> bool:
    likeness = forest.shapes[others] @ forest.shapes[piece]
    closest = np.argsort(-likeness)[:2]
    similar = np.array([others[near] for near in closest if likeness[near] > DUPLICATE_LIKENESS])
    if not len(similar):
        return False
    strays = stray_ink(forest.ink(similar), forest.ink(np.full(len(similar), piece)))
    return bool(strays.min() < DUPLICATE_STRAY)


class _Candidates:
    """Candidates for atoms, each with the pieces that it is related to and their misfits."""

    def __init__(self, parser: Parser, candidates: Ints, report: Report) -> None:
        self.parser, self.candidates = parser, candidates
        self.served: dict[int, tuple[Ints, Floats]] = {}
        self._blocks: list[tuple[Ints, Ints, Ints, Floats]] = []

        def relate(rows: Ints, pieces: Ints, likeness: Floats) -> None:
            related = np.flatnonzero(likeness > 1 - UNRELATED)
            served, offered = pieces[related % len(pieces)], misfit(likeness.take(related))
            row = (related // len(pieces)).astype(np.int16)
            self._blocks.append((rows, row, served, offered))
            ends = np.searchsorted(row, np.arange(len(rows) + 1)).tolist()
            for candidate, (start, end) in zip(rows.tolist(), pairwise(ends), strict=True):
                self.served[candidate] = served[start:end], offered[start:end]

        compare(parser.forest.shapes[candidates], parser.forest.shapes, relate, report)

    def select(
        self, fixed: list[int], misfits: Floats, count: int, least_saving: float, report: Report
    ) -> list[int]:
        """Greedily, up to `count` pieces that each save over `least_saving` beside the `fixed`."""
        forest, misfits = self.parser.forest, misfits.copy()
        break_even = np.empty_like(misfits)

        def update(glyphs: Ints | slice) -> None:
            """Find the misfit below which each piece would improve its glyph's best parse."""
            pieces, slack = self.parser.slack(misfits, glyphs)
            break_even[pieces] = misfits[pieces] - slack / forest.share[pieces]

        def gains(pieces: Ints, offered: Floats) -> Floats:
            return np.maximum(break_even.take(pieces) - offered, 0) * forest.share.take(pieces)

        def saving(candidate: int) -> float:
            report(len(chosen) / max(count, 1))
            saved = float(gains(*self.served[candidate]).sum())
            return saved * DUPLICATE_DISCOUNT if candidate in duplicates else saved

        update(slice(None))
        chosen: list[int] = []
        duplicates: set[int] = set()
        savings = np.zeros(len(self.candidates))
        for rows, row, pieces, offered in self._blocks:
            savings[rows] = np.bincount(row, gains(pieces, offered), len(rows))
        queue = sorted(zip((-savings).tolist(), range(len(savings)), strict=True))
        while queue and len(chosen) < count:
            _, candidate = heapq.heappop(queue)
            saved = saving(candidate)
            if queue and saved < -queue[0][0]:
                heapq.heappush(queue, (-saved, candidate))
                continue
            if saved <= least_saving:
                break
            piece = int(self.candidates[candidate])
            if candidate not in duplicates and _is_duplicate(forest, piece, fixed + chosen):
                duplicates.add(candidate)
                heapq.heappush(queue, (-saving(candidate), candidate))
                continue
            chosen.append(piece)
            pieces, offered = self.served[candidate]
            better = offered < misfits[pieces]
            misfits[pieces[better]] = offered[better]
            update(np.unique(forest.glyph[pieces[better]]))
        return chosen


def _centre(parser: Parser, atoms: Floats, given: Floats, report: Report) -> tuple[Floats, Floats]:
    """The atoms moved to the mean of their uses, and what it would cost to lose each."""
    forest = parser.forest
    which, likeness = nearest(forest.shapes, atoms, 2, report)
    best, second = np.minimum(misfit(likeness).T, given)
    totals = parser.totals(best)
    glyph, slot = np.nonzero(LEAVES[totals.argmin(1)])
    parts = forest.slots[glyph, slot]
    served = best[parts] <= misfit(likeness[parts, 0]) - 1e-6
    glyph, slot, parts = glyph[~served], slot[~served], parts[~served]
    pulls = forest.shapes[parts] * (1.05 - best[parts, None])
    sums = 1e-3 * atoms + sums_by_class(pulls, which[parts, 0], len(atoms))
    extra = ((second - best) * forest.share)[parts, None]
    loss = (totals[glyph] + LEAVES.T[slot] * extra).min(1) - totals[glyph].min(1)
    return unit(sums), np.bincount(which[parts, 0], loss, len(atoms)).astype(float)


def choose(
    parser: Parser, count: int, given: Floats, least_saving: float, report: Report
) -> Floats:
    """(count, LENGTH) shapes, or fewer if no more would save `least_saving`.

    Pieces already have atoms with the `given` (M,) misfits, which are 1 for those that have none.
    """
    thinning, relating, *rounds = split_report(report, 1, 2, *[1] * ROUNDS)
    shapes = parser.forest.shapes
    distinct = deduplicate(shapes, SAME_SHAPE, 1, thinning)
    candidates = distinct if len(distinct) > 4 * count else np.arange(len(shapes))
    pool = _Candidates(parser, candidates, relating)

    fixed: list[int] = []
    atoms, misfits = shapes[:0], given
    for step in rounds:
        selecting, *centring, finding, sifting, measuring = split_report(step, 6, 1, 1, 1, 1, 1)
        chosen = pool.select(fixed, misfits, count - len(atoms), least_saving, selecting)
        atoms = np.concatenate([atoms, shapes[chosen]])
        if not len(atoms):
            break
        for part in centring:
            atoms, loss = _centre(parser, atoms, given, part)
        if step is rounds[-1]:
            break
        # Choose again for atoms that later ones made needless, or that centring made duplicates.
        atoms = atoms[np.argsort(-loss)[: len(atoms) - int(REPLACED_SHARE * len(atoms))]]
        fixed, kept = [], []
        for atom, piece in enumerate(examples(parser.forest, atoms, finding).tolist()):
            sifting(atom / len(atoms))
            if not _is_duplicate(parser.forest, piece, fixed):
                fixed.append(piece)
                kept.append(atom)
        atoms = atoms[kept]
        misfits = np.minimum(misfit(nearest(shapes, atoms, 1, measuring)[1][:, 0]), given)
    return atoms
