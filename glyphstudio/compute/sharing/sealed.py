"""Dealing a design's matrices to slides, with the columns shuffled afresh for every block."""

import os

import numpy as np

from glyphstudio.arrays import Bools, Ints
from glyphstudio.compute.sharing.designs import Design


def guard_band(tolerance: float) -> tuple[float, float]:
    """The cell and the band for slides that may be this far out of line. Two bands part any two
    windows, so at that error no stray light passes, and a window keeps a third of its width."""
    return round(2.5 * tolerance, 4), round(tolerance / 2, 4)


def deal(design: Design, lit: Bools, covers: Bools | None = None) -> Bools:
    """(n, H, W) toner. `lit` says which blocks of the stack let light through, and (n, ...)
    `covers` in which each slide shuts its window."""
    holders, count = len(design.rule.names), lit.size
    shut = np.zeros((holders, count), np.bool_) if covers is None else covers.reshape(-1, count)
    rows = np.empty((count, holders), np.intp)
    first = 0
    for seats in design.seats:
        whose = [design.rule.names.index(name) for name in seats.names]
        rows[:, whose] = first + (
            _shuffles(count, len(whose)) % seats.rows if seats.rows > 1 else 0
        )
        first += seats.rows
    toner = blocks(design, lit.ravel(), shut.T, rows, _shuffles(count, design.clear.shape[2]))
    down, across = design.layout.shape
    tiles = toner.reshape(*lit.shape, holders, down, across).transpose(2, 0, 3, 1, 4)
    return tiles.reshape(holders, lit.shape[0] * down, -1)


def blocks(design: Design, lit: Bools, shut: Bools, rows: Ints, orders: Ints) -> Bools:
    """(B, n, cells): the toner of B blocks, from whether each is (B,) `lit`, whose (B, n) windows
    are `shut`, each holder's (B, n) row, and the (B, columns) order of the columns."""
    secret = design.clear[lit.astype(np.intp)[:, None, None], rows[:, :, None], orders[:, None]]
    spare = np.zeros_like(shut[:, :, None])
    clear = np.concatenate([secret, design.windows & ~shut[:, :, None], spare], axis=2)
    return ~clear[:, :, design.layout.ravel()]


def _shuffles(count: int, size: int) -> Ints:
    """(count, size) uniform permutations, from the operating system's randomness."""
    while True:
        keys = np.frombuffer(os.urandom(8 * count * size), np.uint64).reshape(count, size)
        if np.diff(np.sort(keys)).all():  # a tie would favour one order
            return np.argsort(keys)
