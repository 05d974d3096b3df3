"""Mending a cut whose sides should look like two given shapes, by moving ink from side to side.

All the cuts that can be proposed for a piece part its ink into fragments, most of them a stroke or
less. Starting from the best cut, the fragment whose move helps most is moved, until none helps.
"""

from collections.abc import Callable, Iterator

import numpy as np

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.blobs import connected
from glyphstudio.compute.dictionary.components.cuts import first_side, propose
from glyphstudio.compute.dictionary.components.shapes import describe
from glyphstudio.compute.pixels import boxes

PROPOSALS, STARTS, MOST_MOVES = 40, 4, 5
COARSE_SIDE = 40
CONTACT_PRICE = 0.07
"""Of severing one stroke, against the sum of the sides' doubts."""
LEAST_GAIN = 0.04
"""A move that helps less is as likely to follow the noise of a face."""

Doubt = Callable[[Floats], Floats]
"""From the (k, 2, LENGTH) shapes of the sides of k cuts to the (k, 2) doubt in each."""


def _fragments(piece: Bools, firsts: Bools) -> Ints:
    """(H, W), from 1: connected ink that none of the (k, H, W) cuts divides."""
    # A pixel's sides of all the cuts, as the bits of one number.
    sides = np.zeros(piece.shape, np.intp)
    sides[piece] = 1 + (1 << np.arange(len(firsts)))[::-1] @ firsts[:, piece]
    padded = np.pad(sides, 1)
    flat, pixels, row = padded.ravel(), np.flatnonzero(padded), padded.shape[1]
    neighbours = pixels + np.array([[1], [row - 1], [row], [row + 1]])
    step, pixel = np.nonzero(flat[neighbours] == flat[pixels])
    blob = connected(len(pixels), pixel, np.searchsorted(pixels, neighbours[step, pixel]))
    sides[piece] = 1 + np.unique(blob, return_inverse=True)[1]
    return sides


def _contacts(fragments: Ints) -> Floats:
    """(F, F): how far each two fragments touch, in widths of a stroke. Paper is fragment 0."""
    count = fragments.max() + 1
    pairs = [grid[:-1] * count + grid[1:] for grid in (fragments, fragments.T)]
    touching = sum(np.bincount(pair.ravel(), minlength=count**2) for pair in pairs)
    touching = np.reshape(touching, (count, count))
    touching = touching + touching.T
    width = 2 * np.count_nonzero(fragments) / max(touching[0, 1:].sum(), 1)
    touching[0] = touching[:, 0] = 0
    return touching / width


def _in_cells(fragments: Ints) -> Floats:
    """(F, h, w): each fragment's ink in a coarse grid, on which sides are quick to describe."""
    rows, columns = np.nonzero(fragments)
    step = max(round(max(np.ptp(rows), np.ptp(columns)) / COARSE_SIDE), 1)
    cells = fragments[rows, columns], (rows - rows.min()) // step, (columns - columns.min()) // step
    shares = np.zeros([cell.max() + 1 for cell in cells], np.float32)
    np.add.at(shares, cells, 1 / step**2)
    return shares


def _moves(choice: Bools, contacts: Floats) -> Bools:
    """(k, F): the sets of fragments that may change sides. Each is a fragment, alone or with those
    of its side that touch it, or a whole blob of one side."""
    alone = np.eye(len(choice), dtype=np.bool_)
    joined = alone | ((contacts > 0) & (choice[:, None] == choice))
    blob = connected(len(choice), *np.nonzero(joined))
    return np.unique(np.concatenate([alone, joined, blob[:, None] == blob]), axis=0)


def mend(pieces: Bools, firsts: Bools, doubts: list[Doubt]) -> Iterator[tuple[Bools, Floats]]:
    """For each of (n, H, W) pieces, a first side no worse than it has, and both sides' doubt."""
    cuts = propose(pieces, PROPOSALS, widely=True)
    spans = boxes(pieces).astype(int).tolist()
    for n, (piece, doubt) in enumerate(zip(pieces, doubts, strict=True)):
        real = np.isfinite(cuts.cost[n])
        regions = cuts.regions[n, real][np.argsort(doubt(cuts.shapes[n, real]).sum(1))]
        near = tuple(slice(max(start - 1, 0), stop + 1) for start, stop in spans[n])
        others = first_side(np.repeat(piece[near][None], len(regions), 0), regions)
        first = np.zeros_like(piece)
        first[near], found = _search(piece[near], np.vstack([firsts[n][near][None], others]), doubt)
        yield first, found


def _search(piece: Bools, firsts: Bools, doubt: Doubt) -> tuple[Bools, Floats]:
    """From the best of the leading (k, H, W) first sides, among the fragments that all make."""
    fragments = _fragments(piece, firsts)
    contacts, shares = _contacts(fragments), _in_cells(fragments)

    def best_of(choices: Bools) -> tuple[float, Bools, Floats]:
        """Of (k, F) choices of the fragments that make the first side."""
        choices = choices[choices[:, 1:].any(1) & ~choices[:, 1:].all(1)]
        sides = np.tensordot(np.hstack([choices, ~choices]).reshape(-1, len(shares)), shares, 1)
        doubts = doubt(describe(sides).reshape(len(choices), 2, -1))
        costs = doubts.sum(1) + CONTACT_PRICE * ((choices @ contacts) * ~choices).sum(1)
        return costs.min(), choices[costs.argmin()], doubts[costs.argmin()]

    sample = np.unique(fragments, return_index=True)[1]
    cost, choice, doubts = best_of(firsts[: 1 + STARTS].reshape(-1, piece.size)[:, sample])
    for _ in range(MOST_MOVES):
        found = best_of(choice ^ _moves(choice, contacts))
        if found[0] > cost - LEAST_GAIN:
            break
        cost, choice, doubts = found
    return choice[fragments] & piece, doubts
