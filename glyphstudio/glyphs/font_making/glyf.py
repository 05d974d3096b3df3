"""An outline as TrueType stores it: quadratic curves on a grid, clockwise, with no overlaps.

fontTools' pens do this a point at a time. On arrays it is quick enough to follow an edit.
"""

import struct
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
import pathops

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.glyphs.curves import Outline, extent, successors

EM = 1000
"""Units of the grid."""
_TOLERANCE = 1.0
"""Units by which a quadratic curve may stray from the cubic one."""
_SLIVER = 12
"""Square units. A loop round less is left over from joining two others."""
_ON_CURVE, _SHORT, _SAME_OR_POSITIVE = 1, 2, 16
"""A point's flags. Those for y are twice those for x."""
_MOVE, _QUAD, _CLOSE = (int(pathops.PathVerb[name]) for name in ("MOVE", "QUAD", "CLOSE"))


class Packed(NamedTuple):
    data: bytes
    """Its record in the glyf table."""
    advance: int
    box: tuple[int, int, int, int] = (0, 0, 0, 0)
    """Left, bottom, right and top."""
    points: int = 0
    contours: int = 0


def pack(outline: Outline, advance: float) -> Packed:
    """From ems, with y downwards."""
    width = round(advance * EM)
    if not outline:
        return Packed(b"", width)
    points, is_on, ends = _contours(_without_overlaps(outline))
    if not len(ends):
        return Packed(b"", width)
    steps = points.copy()
    steps[1:] -= points[:-1]
    is_short = (steps != 0) & (abs(steps) < 256)
    kinds = _SHORT * is_short + _SAME_OR_POSITIVE * ((steps == 0) | (is_short & (steps > 0)))
    flags = (_ON_CURVE * is_on + kinds @ (1, 2)).astype(np.uint8)
    pairs = np.where(is_short, abs(steps), steps).T.astype(">i2", order="C")[..., None]
    is_stored = np.stack([(steps != 0) & ~is_short, steps != 0]).T
    (left, bottom), (right, top) = extent(points).tolist()
    head = struct.pack(f">5h{len(ends)}HH", len(ends), left, bottom, right, top, *ends, 0)
    data = head + flags.tobytes() + pairs.view(np.uint8)[is_stored].tobytes()
    return Packed(
        data + bytes(-len(data) % 4), width, (left, bottom, right, top), len(points), len(ends)
    )


def _without_overlaps(outline: Outline) -> pathops.Path:
    """Skia gives up on some curves that all but coincide. Another rounding gets past that, and if
    none does, the overlap stays, which draws the same."""
    curves = np.concatenate(outline.loops) * (EM, -EM)
    quadratics, counts = _quadratics(curves)
    ends = counts.cumsum()[np.cumsum([len(loop) for loop in outline.loops]) - 1].tolist()
    for grid in (1, 0.5, 0.3):
        rounded = np.rint(quadratics / grid) * grid
        steps = zip(*rounded[:, 1:].reshape(-1, 4).T.tolist(), strict=True)
        path = pathops.Path()
        for start, end in zip([0, *ends], ends, strict=False):
            path.moveTo(*rounded[start, 0].tolist())
            for handle_and_end in islice(steps, end - start):
                path.quadTo(*handle_and_end)
            path.close()
        with suppress(pathops.PathOpsError):
            return pathops.simplify(path, keep_starting_points=False, clockwise=True)
    return path


def _quadratics(curves: Floats) -> tuple[Floats, Ints]:
    """(Q, 3, 2) for (K, 4, 2) cubic curves, and into how many equal spans each was split."""
    a, b, c, d = curves.view(complex)[..., 0].T
    is_curved = (a != b) | (c != d)
    third = (d - a + 3 * (b - c)) * is_curved
    second = 3 * (a - 2 * b + c) * is_curved
    first = d - a - second - third
    # One quadratic strays by √3/36 of the cubic term, which shrinks with the cube of the span.
    counts = np.cbrt(abs(third) * 3**0.5 / 36 / _TOLERANCE).astype(int) + 1
    of = np.repeat(np.arange(len(curves)), counts)
    span = np.arange(len(of)) - (counts.cumsum() - counts)[of]
    t = np.add.outer([0, 0.5, 1], span) / counts[of]
    points = a[of] + t * (first[of] + t * (second[of] + t * third[of]))
    points[1] = 2 * points[1] - (points[0] + points[2]) / 2
    return points.T.copy().view(float).reshape(-1, 3, 2), counts


def _contours(path: pathops.Path) -> tuple[Ints, Bools, Ints]:
    """The (P, 2) points of them all, which of those are on the curve, and the last of each."""
    verbs = np.fromiter(path.verbs, int)
    counts = np.where(verbs == _QUAD, 2, verbs != _CLOSE)
    points = (
        np.rint(np.fromiter(chain.from_iterable(path.points), float)).astype(int).reshape(-1, 2)
    )
    is_on = np.zeros(len(points), bool)
    is_on[counts.cumsum() - 1] = True
    contour = np.repeat((verbs == _MOVE).cumsum() - 1, counts)
    after = successors(np.bincount(contour))
    before, (x, y) = after.argsort(kind="stable"), points.T
    is_sliver = abs(np.bincount(contour, x * y[after] - y * x[after])) < 2 * _SLIVER
    # TrueType implies the point halfway between two handles, which also keeps the join smooth.
    off_halfway = np.maximum(*(abs(z[before] + z[after] - 2 * z) for z in (x, y)))
    is_implied = ~is_on[before] & ~is_on[after] & (off_halfway <= 2)
    is_repeated = is_on[before] & (x == x[before]) & (y == y[before])
    kept = ~(is_on & (is_implied | is_repeated) | is_sliver[contour])
    return points[kept], is_on[kept], np.unique_counts(contour[kept]).counts.cumsum() - 1
