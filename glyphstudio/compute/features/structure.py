"""Ten structural features, counted on a glyph's ink and its skeleton.

Husnain et al. use ten but list them only in a figure that we lack, so these are our choice. Rows of
pixels are packed into 64-bit words, which lets NumPy thin a whole stack with a few bit operations.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.blobs import Blobs
from glyphstudio.compute.features.cells import binarised, in_batches, reduced
from glyphstudio.compute.pixels import Images, area, boxes, pack_rows, unpack_rows
from glyphstudio.progress import Report, silent

Rows = NDArray[Any]
"""(N, H) words from `pack_rows`. NumPy's stubs lose their type, uint64, under shifts."""

NAMES = (
    "Loops",
    "End points",
    "Junctions",
    "Dots",
    "Dots above",
    "Dots below",
    "Log aspect",
    "Skeleton length",
    "Horizontal crossings",
    "Vertical crossings",
)
COUNTS = 6
"""The first six features are whole numbers."""
DOT = 0.35
"""A piece of ink is a dot if it has less than this share of the largest piece's area."""


@dataclass(frozen=True, eq=False)
class Anatomy:
    """What the features of N glyphs were counted on. Masks are (N, H, W), at most 64 px a side."""

    ink: Bools
    dots: Bools
    skeleton: Bools
    ends: Bools
    junctions: Bools
    features: Floats
    """(N, 10), in the order of `NAMES`."""


def structure_features(images: Images, report: Report = silent) -> Floats:
    """(N, 10) for (N, H, W) images, in the order of `NAMES`. A blank image gives zeros."""
    return in_batches(lambda batch: dissect(batch).features, images, report)


def damped_structure(images: Images) -> Floats:
    return damped(dissect(images).features)


def damped(features: Floats) -> Floats:
    """With square roots of the counts, since one dot more means less at five dots than at none."""
    return np.hstack([features[:, :COUNTS] ** 0.5, features[:, COUNTS:]])


def dissect(images: Images) -> Anatomy:
    ink = binarised(reduced(images))
    width = ink.shape[2]
    dots, pieces, above, below = find_dots(ink)
    rows = pack_rows(ink)
    skeleton = _thin(rows)
    ring = _ring(skeleton)
    # A stroke leaves a pixel wherever its ring of eight neighbours turns from paper to ink.
    one = two = three = np.zeros_like(rows)
    for before, after in zip(ring, ring[1:] + ring[:1], strict=True):
        stroke = ~before & after
        one, two, three = one | stroke, two | (one & stroke), three | (two & stroke)
    ends, junctions = skeleton & one & ~two, skeleton & three

    tall, wide = np.diff(boxes(ink))[..., 0].T
    north, _, _, south_east, south, south_west, west, _ = _ring(rows)
    # Euler's number, pieces − loops, is the runs in all rows less the contacts between them.
    runs = area(rows & ~west)
    contacts = area(rows & ~west & (south | south_west)) + area(rows & south_east & ~south)
    features = [
        pieces - (runs - contacts),
        area(ends),
        area(junctions),
        above + below,
        above,
        below,
        np.log(wide / tall),
        area(skeleton) / np.maximum(tall, wide),
        runs / tall,
        area(rows & ~north) / wide,
    ]
    strokes, tips, forks = (unpack_rows(mask, width) for mask in (skeleton, ends, junctions))
    return Anatomy(ink, dots, strokes, tips, forks, np.column_stack(features).astype(np.float32))


def find_dots(ink: Bools) -> tuple[Bools, Ints, Ints, Ints]:
    """The dots' ink, and each glyph's pieces, dots above its body's centre, and dots below."""
    count, blobs = len(ink), Blobs(ink, corners=True)
    areas, level, glyph = blobs.areas, blobs.mean_rows, blobs.image
    largest = np.zeros(count, areas.dtype)
    np.maximum.at(largest, glyph, areas)
    is_dot = areas < DOT * largest[glyph]
    body = areas * ~is_dot
    centre = np.bincount(glyph, body * level, count) / np.bincount(glyph, body, count).clip(1)
    high = level < centre[glyph]
    pieces, above, below = (
        np.bincount(glyph, w, count) for w in (None, is_dot & high, is_dot & ~high)
    )
    return blobs.painted(is_dot), pieces, above, below


def _thin(rows: Rows) -> Rows:
    """The two-pass thinning of Guo and Hall (1989), which keeps every piece and every loop."""
    thinned, going = rows.copy(), np.arange(len(rows))
    while len(going):
        rows = before = thinned[going]
        for turn in (0, 4):
            ring = _ring(rows)
            n, ne, e, se, s, sw, w, nw = ring[turn:] + ring[:turn]
            gaps = _at_least(~n & (ne | e), ~e & (se | s), ~s & (sw | w), ~w & (nw | n))
            first = _at_least(nw | n, ne | e, se | s, sw | w)
            second = _at_least(n | ne, e | se, s | sw, w | nw)
            simple = gaps[0] & ~gaps[1] & first[1] & second[1] & ~(first[2] & second[2])
            rows = rows & ~(simple & ~((s | sw | ~nw) & w))
        thinned[going] = rows
        going = going[(rows != before).any(axis=1)]
    return thinned


def _at_least(a: Rows, b: Rows, c: Rows, d: Rows) -> tuple[Rows, Rows, Rows]:
    """Where at least one, at least two, and all four of the masks are set."""
    return a | b | c | d, (a & b) | (c & d) | ((a | b) & (c | d)), a & b & c & d


def _ring(rows: Rows) -> list[Rows]:
    """Each pixel's eight neighbours, clockwise from north."""
    north, south = np.zeros_like(rows), np.zeros_like(rows)
    north[:, 1:], south[:, :-1] = rows[:, :-1], rows[:, 1:]
    return [north, north >> 1, rows >> 1, south >> 1, south, south << 1, rows << 1, north << 1]
