"""Atoms that move: each use has its own box, a mild bend and its own stroke weight."""

from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, Self

import numpy as np

from glyphstudio.arrays import Bools, Bytes, Floats, Ints
from glyphstudio.compute.parallel import on_threads, thread_batch
from glyphstudio.compute.pixels import Images, flatten, resample
from glyphstudio.progress import Report, silent

KNOTS = 5
"""A bend is set at this many evenly spaced rows, and as many columns, of a template."""
MARGIN = 0.08
"""The paper on each side of a template, as a share of its side."""


def hats(places: Floats) -> Floats:
    """(..., KNOTS): how far each knot moves the given places of a box."""
    along = np.clip((places - MARGIN) / (1 - 2 * MARGIN), 0, 1) * (KNOTS - 1)
    apart = along[..., None, :] - np.arange(KNOTS, dtype=np.float32)[:, None]
    return (1 - np.abs(apart)).clip(0, 1).mT


def places_in(box: Floats, shape: tuple[int, ...]) -> list[Floats]:
    """The (n, H) rows and (n, W) columns of a cell, on the scale of 0 to 1 across each box."""
    return [
        (np.arange(0.5, size, dtype=np.float32) - span[:, :1]) / (span[:, 1:] - span[:, :1])
        for size, span in zip(shape, box.transpose(1, 0, 2), strict=True)
    ]


def bent(places: list[Floats], bends: Floats, side: int) -> list[Floats]:
    """Where rows and columns read a template of `side` pixels, under (n, 2, KNOTS) bends."""
    return [
        side * (line + (hats(line) @ bends[:, axis, :, None])[..., 0])
        for axis, line in enumerate(places)
    ]


def warp(templates: Images, places: list[Floats], bends: Floats) -> Floats:
    """(n, h, w): (n, S, S) templates, bent and read at the given places."""
    rows, columns = bent(places, bends, templates.shape[1])
    return resample(templates, rows, columns)


def slopes(images: Floats) -> Floats:
    """(n, 2, H, W): twice the gradient down and across, by central differences."""
    count, _, width = images.shape
    flat = images.reshape(count, -1)
    result = np.zeros((count, 2, *images.shape[1:]), np.float32)
    for axis, step in enumerate((width, 1)):
        inner = result.reshape(count, 2, -1)[:, axis, step:-step]
        np.subtract(flat[:, 2 * step :], flat[:, : -2 * step], out=inner)
    result[:, 1, :, 0] = result[:, 1, :, -1] = 0
    return result


def weighted(images: Floats, edges: Floats, weights: Floats) -> Floats:
    """The images with their flat and upright strokes thickened by (n, 2) weights."""
    change = weights[:, None] @ edges.reshape(len(edges), 2, -1)
    return images + change.reshape(images.shape)


@dataclass(frozen=True, eq=False)
class Placements:
    """R templates, and U uses of them, ordered by glyph."""

    templates: Bytes
    """(R, S, S): each atom stretched to a square, 255 where all of its uses have ink."""
    glyph: Ints
    """(U,)."""
    atom: Ints
    """(U,)."""
    box: Floats
    """(U, 2, 2): [[top, bottom], [left, right]] of the template in the cell, in pixels."""
    bends: Floats
    """(U, 2, KNOTS): how far evenly spaced rows, and columns, slide. Between them it is linear."""
    weights: Floats
    """(U, 2): how much flat strokes, and upright ones, thicken."""

    def __post_init__(self) -> None:
        count, (atoms, height, width) = len(self.glyph), self.templates.shape
        shapes = [(count, *rest) for rest in ((), (), (2, 2), (2, KNOTS), (2,))]
        if height != width or [column.shape for column in self._columns()] != shapes:
            raise ValueError("The placements' arrays do not fit together.")
        if count and not 0 <= self.atom.min() <= self.atom.max() < atoms:
            raise ValueError("A placement names an atom that does not exist.")

    @classmethod
    def unused(cls, templates: Bytes) -> Self:
        none = np.zeros(0, np.intp)
        fits = (np.zeros((0, 2, *size), np.float32) for size in ([2], [KNOTS], []))
        return cls(templates, none, none, *fits)

    @classmethod
    def join(cls, groups: list[Self]) -> Self:
        """All the uses of groups that share their templates."""
        columns = zip(*(group._columns() for group in groups), strict=True)
        return cls(groups[0].templates, *map(np.concatenate, columns))

    def take(self, uses: Ints | Bools | slice) -> Self:
        return type(self)(self.templates, *(column[uses] for column in self._columns()))

    def reordered(self, order: Ints) -> Self:
        """With the atoms in this order."""
        return replace(self, templates=self.templates[order], atom=np.argsort(order)[self.atom])

    def copied(self, original: Ints) -> Self:
        """With each glyph given the uses of its `original`."""
        order = np.argsort(self.glyph, kind="stable")
        first, last = np.searchsorted(self.glyph[order], [original, original + 1])
        glyph = np.arange(len(original)).repeat(last - first)
        nth = np.arange(len(glyph)) - np.searchsorted(glyph, glyph)
        return replace(self.take(order[first[glyph] + nth]), glyph=glyph)

    def _columns(self) -> tuple[Any, ...]:
        return self.glyph, self.atom, self.box, self.bends, self.weights

    def draw(self, shape: tuple[int, ...]) -> Bools:
        """(U, H, W): every use, as placed."""
        if not len(self.atom):
            return np.zeros((0, *shape), np.bool_)
        grey = warp(self.templates[self.atom], places_in(self.box, shape), self.bends)
        return weighted(grey, np.abs(slopes(grey)), self.weights) > 127.5

    def usage(self, count: int) -> Bools:
        """(count, R): which atoms each glyph uses."""
        usage = np.zeros((count, len(self.templates)), np.bool_)
        usage[self.glyph, self.atom] = True
        return usage

    def stack(self, shape: tuple[int, ...], report: Report = silent) -> Bools:
        """(N, H, W): the OR of each glyph's uses."""
        pixels = shape[1] * shape[2]
        stacks = np.zeros((shape[0], -(-pixels // 8)), np.uint8)

        def drawn(batch: slice) -> Bytes:
            return flatten(self.take(batch).draw(shape[1:]))

        each = on_threads(drawn, len(self.glyph), thread_batch(shape), report)
        for glyph, bits in zip(self.glyph.tolist(), chain(*each), strict=True):
            stacks[glyph] |= bits
        return np.unpackbits(stacks, axis=1, count=pixels).view(np.bool_).reshape(shape)
