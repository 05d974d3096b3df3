"""Naor and Shamir's k-of-n slides, and Ateniese et al.'s, which each show a cover as well.

A pixel of the secret becomes a block of cells. Its toner is one of two matrices, with a row for
each slide and a column for each cell, whose rows and columns are shuffled afresh for every block.
Any k − 1 rows of the one then fall exactly as those of the other do.
"""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import comb, lcm, prod, sqrt

import numpy as np

from glyphstudio.arrays import Bools, Ints
from glyphstudio.compute.sharing.contrast import Weights, best_contrast, best_weights, clear_chance
from glyphstudio.errors import UserError

MOST_HOLDERS = 30
_MOST_BEYOND_PAIRS = 8
"""The most holders when more than two are needed."""
FAINTEST, FAINTEST_DISGUISE = Fraction(1, 16), Fraction(1, 9)
"""The least contrast of a design that is offered: a plain one, and one with covers."""

_BLOCKS = {
    rows * columns: (rows, columns)
    for rows, columns in [(2, 1), (2, 2), (3, 2), (4, 2), (3, 3), (5, 2), (5, 3), (4, 4)]
}
"""By the number of cells. They are tall, since a line of text is short of width."""
_QUARTER_TURNS = np.array([[0, 1, 2, 3], [2, 0, 3, 1], [3, 2, 1, 0], [1, 3, 0, 2]])
_ROTAS = {
    3: np.array([[0, 1, 2], [1, 2, 0], [2, 0, 1]]),
    4: np.array([[0, 1, 2, 3], [0, 2, 1, 3], [0, 1, 3, 2]]),
}
"""By the number of holders. Any two of them get rows that are both odd, or both even, just once."""


@dataclass(frozen=True, eq=False)
class Design:
    needed: int
    matrices: Bools
    """(2, n, m): the toner for a pixel of paper, and for one of ink."""
    block: tuple[int, int]
    """The rows and columns of a pixel's cells."""
    windows: Bools
    """(n, w): further columns, all toner but for these windows. A slide's cover shuts its own."""
    turned: bool = False
    """The block takes a random quarter turn, in place of any order of its cells."""
    rota: Ints | None = None
    """(r, n): orders of the rows that neighbouring blocks take in turn, in place of any order."""

    @property
    def holders(self) -> int:
        return self.matrices.shape[1]

    @property
    def cells(self) -> int:
        return prod(self.block)

    @property
    def tones(self) -> tuple[Fraction, Fraction]:
        """The share of cells that are clear in paper, and in ink, with `needed` slides stacked."""
        paper, ink = (
            Fraction(sum(clear_chance(w, self.needed, self.holders) for w in weights), self.cells)
            for weights in self.matrices.sum(axis=1).tolist()
        )
        return paper, ink

    @property
    def contrast(self) -> Fraction:
        return self.tones[0] - self.tones[1]

    @property
    def grain(self) -> float:
        """The speckle of a stack against its contrast, from 1 for 2 of 2. Clear cells fall much
        as raindrops do, so their noise is the root of their mean."""
        return float(sqrt(sum(self.tones) / 2) / self.contrast)

    @property
    def is_faint(self) -> bool:
        """Grainy, and with no solid black to outline the letters."""
        return self.grain > 2.5 and self.tones[1] > 0

    @property
    def cover_contrast(self) -> Fraction:
        return Fraction(int(self.windows[0].sum()), self.cells)

    def blocks(self, ink: Bools, covers: Bools, slide_orders: Ints, cell_orders: Ints) -> Bools:
        """(B, n, cells): the toner of B blocks, from their (B,) ink, their (B, n) covers, and a
        permutation for each of its (B, n) rows and its (B, cells) columns."""
        shuffled = self.matrices[ink.astype(np.intp)[:, None], slide_orders]
        toner = np.concatenate([shuffled, ~self.windows | covers[:, :, None]], axis=2)
        return np.take_along_axis(toner, cell_orders[:, None], axis=2)


def deal(design: Design, secret: Bools, covers: Bools | None = None) -> Bools:
    """(n, H, W) toner, from a secret of one pixel a block, and (n, ...) covers of the same size."""
    holders, count = design.holders, secret.size
    hidden = np.zeros((holders, count), np.bool_) if covers is None else covers.reshape(-1, count)
    if design.turned:
        cell_orders = _QUARTER_TURNS[np.frombuffer(os.urandom(count), np.uint8) % 4]
    else:
        cell_orders = _shuffles(count, design.cells)
    if design.rota is None:
        slide_orders = _shuffles(count, holders)
    else:
        slide_orders = design.rota[np.indices(secret.shape).sum(axis=0).ravel() % len(design.rota)]
    toner = design.blocks(secret.ravel(), hidden.T, slide_orders, cell_orders)
    tiles = toner.reshape(*secret.shape, holders, *design.block).transpose(2, 0, 3, 1, 4)
    return tiles.reshape(holders, secret.shape[0] * design.block[0], -1)


def _shuffles(count: int, size: int) -> Ints:
    """(count, size) uniform permutations, from the operating system's randomness."""
    while True:
        keys = np.frombuffer(os.urandom(8 * count * size), np.uint64).reshape(count, size)
        if np.diff(np.sort(keys)).all():  # a tie would favour one order
            return np.argsort(keys)


def choose_design(needed: int, holders: int, disguised: bool = False) -> Design:
    """The most legible design, or else an error that names the nearest choice that has one."""
    if needed > holders:
        raise UserError(f"--needed is {needed}, but there are only {holders} holders.")
    if found := _design(needed, holders, disguised):
        return found
    choices = [(k, n) for n in range(2, holders + 1) for k in range(2, min(n, needed) + 1)]
    choices.sort(key=lambda choice: (needed - choice[0] + holders - choice[1], -choice[1]))
    k, n = next(choice for choice in choices if _design(*choice, disguised))
    raise UserError(
        f"Any {needed} of {holders} would be too faint to read{' in disguise' * disguised}. "
        f"The nearest that works is {k} of {n}."
    )


@cache
def _design(needed: int, holders: int, disguised: bool) -> Design | None:
    if Fraction(2, 2**needed) < FAINTEST or (needed > 2 and holders > _MOST_BEYOND_PAIRS):
        return None
    if disguised:
        designs = [d for base in _blocked(needed, holders) for d in _disguises(base)]
        best = max(designs, key=lambda d: min(d.contrast, d.cover_contrast), default=None)
        return best if best and best.contrast >= FAINTEST_DISGUISE else None
    if holders == 2:
        # Half of the block, on any side. A cell then says nothing of its neighbours, so a slide
        # that is a little off loses no more contrast than it must.
        top, bottom = [True, True, False, False], [False, False, True, True]
        return replace(_plain(2, [[top, top], [top, bottom]], (2, 2)), turned=True)
    if needed == 2:
        # Two holders with the same row see no ink. On a rota that is every third block, and not
        # clumps of them. One slide is a coin toss whichever row it has, so the rota is no secret.
        return replace(next(_blocked(needed, holders)), rota=_ROTAS.get(holders))
    contrast = best_contrast(needed, holders)
    if contrast < FAINTEST:
        return None
    blocked = (design for design in _blocked(needed, holders) if design.contrast == contrast)
    return next(blocked, None) or _circulant(holders)


def _blocked(needed: int, holders: int) -> Iterator[Design]:
    """Designs whose block holds a whole matrix, so that its tone has no grain, smallest first.

    Each is optimal for `rows` slides. More holders than that take its rows in turn.
    """
    for rows in range(needed, min(holders, 5) + 1):
        weights = best_weights(needed, rows)
        size = lcm(*((p / comb(rows, w)).denominator for side in weights for w, p in side.items()))
        if size in _BLOCKS:
            matrices = np.array([_every_column(side, rows, size) for side in weights])
            yield _plain(needed, matrices[:, np.arange(holders) % rows], _BLOCKS[size])


def _every_column(weights: Weights, rows: int, size: int) -> Bools:
    columns = [
        [row in inked for row in range(rows)]
        for weight, chance in weights.items()
        for inked in combinations(range(rows), weight)
        for _ in range(int(chance * size / comb(rows, weight)))
    ]
    return np.array(columns).T


def _circulant(holders: int) -> Design:
    """For any 3. If each row of a matrix is half toner, any two rows fall as their negatives do,
    so ink can be the negative of paper. Here paper's optimal column goes once round the slides."""
    weight = max(best_weights(3, holders)[0])
    steps = np.arange(2 * weight)
    paper = ((np.arange(holders)[:, None] + steps) % holders < weight) & (steps < holders)
    return _plain(3, [paper, ~paper], _BLOCKS[2 * weight])


def _plain(needed: int, matrices: object, block: tuple[int, int]) -> Design:
    toner = np.array(matrices, np.bool_)
    return Design(needed, toner, block, np.zeros((toner.shape[1], 0), np.bool_))


def _disguises(base: Design) -> Iterator[Design]:
    """At most k − 1 slides share a window, so any k of them shut every window, and every cover."""
    window = np.arange(base.holders) // (base.needed - 1)
    for copies in (1, 2):
        matrices = np.tile(base.matrices, copies)
        for cells in (c for c in _BLOCKS if c * FAINTEST_DISGUISE <= 1):
            spare = cells - matrices.shape[2]
            if spare > window[-1]:
                yield Design(
                    base.needed, matrices, _BLOCKS[cells], window[:, None] == np.arange(spare)
                )
