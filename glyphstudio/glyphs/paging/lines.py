"""The blocks and lines of a straight page. Here lines run downwards: rows come transposed."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy import ndimage

from glyphstudio.arrays import Bools, Floats
from glyphstudio.glyphs.paging.ink import INKED, SIZE, runs, weighted_quantile

_EDGE = 0.24
"""A line ends where its profile falls to this share of its height."""
_WIDEST = 1.3
"""Strips that are together no wider than this many usual lines are one, as the two sides of 川."""


@dataclass(frozen=True)
class Line:
    left: int
    right: int
    """Where most of its ink lies."""
    start: int
    stop: int
    """Its lane, which reaches towards its neighbours."""

    @property
    def width(self) -> int:
        return self.right - self.left


def column_evidence(ink: Floats) -> float:
    """Above 1 for columns, and below for rows: lines stand further apart than characters do."""
    mask = (ink[::2, ::2] > INKED).view(np.uint8)
    solid = ndimage.grey_closing(mask, size=(SIZE // 8 * 2 + 1,) * 2).astype(np.float32)
    down, across = (ndimage.uniform_filter1d(solid, 2 * SIZE, axis) for axis in (0, 1))
    return float(((down**2).sum() + 1) / ((across**2).sum() + 1))


def blocks(ink: Floats, cross_rules: Bools, *, at_gaps: bool) -> list[slice]:
    """The tiers between rules that cross the lines. With `at_gaps`, a clear gap between two long
    stretches of text parts them too, as the columns of a newspaper."""
    inked = ink > INKED
    span = inked.any(axis=0).sum()
    ruled = ndimage.maximum_filter1d(cross_rules[:, ::4], SIZE // 2, axis=0).sum(axis=1) * 4
    cuts = [int(run.mean()) for run in runs(ruled > 0.5 * span)]
    if len(cuts) > 4 and np.median(np.diff(cuts)) < 3 * SIZE:  # squared paper
        cuts = []
    if at_gaps:
        profile = inked.sum(axis=1)
        text = runs(ndimage.maximum_filter1d(profile > 0.02 * profile.max(), int(1.3 * SIZE)))
        long = text[np.diff(text).ravel() > 9 * SIZE]
        cuts += [(above[1] + below[0]) // 2 for above, below in pairwise(long)]
    return [slice(*ends) for ends in pairwise(sorted({0, *cuts, len(ink)}))]


def find_lines(ink: Floats) -> list[Line]:
    """From left to right. Only edges that cross a line count, so scraps of rules do not."""
    edges = np.maximum(np.abs(ink[2:] - ink[:-2]) - 0.25, 0).sum(axis=0)
    profile = ndimage.uniform_filter1d(edges, 3)
    nearby = ndimage.maximum_filter1d(profile, SIZE | 1)
    strips = runs((profile > _EDGE * nearby) & (profile > 0.4))
    if not len(strips):
        return []
    masses = np.array([profile[a:b].sum() for a, b in strips])
    usual = min(
        max(weighted_quantile(np.diff(strips).ravel(), masses, 0.4), 0.5 * SIZE), 1.6 * SIZE
    )
    parted = [part for a, b in strips.tolist() for part in _parted(profile, a, b, usual)]
    cores = [(a, b) for a, b in _joined(parted, usual) if b - a > 0.3 * usual]
    if not cores:
        return []
    between = [(one[1] + other[0]) // 2 for one, other in pairwise(cores)]
    lanes = pairwise([0, *between, len(profile)])
    reach = round(0.55 * usual)
    return [
        Line(a, b, max(start, a - reach), min(stop, b + reach))
        for (a, b), (start, stop) in zip(cores, lanes, strict=True)
    ]


def _parted(profile: Floats, start: int, stop: int, usual: float) -> list[tuple[int, int]]:
    """A strip that is too wide for one line, cut at its deep valleys."""
    if stop - start < 1.75 * usual:
        return [(start, stop)]
    own, margin = profile[start:stop], int(0.5 * usual)
    sides = np.minimum(np.maximum.accumulate(own), np.maximum.accumulate(own[::-1])[::-1])
    depth = (own / sides)[margin:-margin]
    if depth.min() > 0.5:
        return [(start, stop)]
    cut = start + margin + int(depth.argmin())
    return _parted(profile, start, cut, usual) + _parted(profile, cut, stop, usual)


def _are_halves(a: tuple[int, int], b: tuple[int, int], usual: float) -> bool:
    """Of a column that is mostly a note, two abreast."""
    widths = a[1] - a[0], b[1] - b[0]
    return b[1] - a[0] < 1.7 * usual and 0.4 * usual < min(widths) <= max(widths) < 0.85 * usual


def _joined(strips: list[tuple[int, int]], usual: float) -> list[tuple[int, int]]:
    """The narrowest pairs first."""
    strips = list(strips)
    while len(strips) > 1:
        pairs = (
            (b[1] - a[0], n)
            for n, (a, b) in enumerate(pairwise(strips))
            if b[1] - a[0] <= _WIDEST * usual or _are_halves(a, b, usual)
        )
        if (first := min(pairs, default=(0, -1))[1]) < 0:
            break
        strips[first : first + 2] = [(strips[first][0], strips[first + 1][1])]
    return strips
