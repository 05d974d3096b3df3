"""An outline as TrueType stores it: quadratic curves on a grid, clockwise, with no overlaps.

fontTools' pens do this a point at a time. On arrays it is quick enough to follow an edit.
"""

import struct
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

import numpy as np
import pathops

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.glyphs.curves import Outline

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
    if not outline or not (contours := _contours(_without_overlaps(outline))):
        return Packed(b"", width)
    points, is_on = (np.concatenate(each) for each in zip(*contours, strict=True))
    steps = np.diff(points, axis=0, prepend=0)
    is_short = (steps != 0) & (abs(steps) < 256)
    kinds = _SHORT * is_short + _SAME_OR_POSITIVE * ((steps == 0) | (is_short & (steps > 0)))
    flags = (_ON_CURVE * is_on + kinds @ (1, 2)).astype(np.uint8)
    pairs = np.where(is_short, abs(steps), steps).T.astype(">i2", order="C")[..., None]
    is_stored = np.stack([(steps != 0) & ~is_short, steps != 0]).T
    ends = np.cumsum([len(on) for _, on in contours]) - 1
    (left, bottom), (right, top) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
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
        rows = (np.rint(quadratics / grid) * grid).reshape(-1, 6).tolist()
        path = pathops.Path()
        for start, end in zip([0, *ends], ends, strict=False):
            path.moveTo(*rows[start][:2])
            for _, _, handle_x, handle_y, x, y in rows[start:end]:
                path.quadTo(handle_x, handle_y, x, y)
            path.close()
        with suppress(pathops.PathOpsError):
            return pathops.simplify(path, keep_starting_points=False, clockwise=True)
    return path


def _quadratics(curves: Floats) -> tuple[Floats, Ints]:
    """(Q, 3, 2) for (K, 4, 2) cubic curves, and into how many equal spans each was split."""
    a, b, c, d = curves.transpose(1, 0, 2)
    is_line = ((a == b) & (c == d)).all(axis=1)
    third = (d - a + 3 * (b - c)) * ~is_line[:, None]
    second = 3 * (a - 2 * b + c) * ~is_line[:, None]
    first = d - a - second - third
    # One quadratic strays by √3/36 of the cubic term, which shrinks with the cube of the span.
    counts = np.cbrt(np.hypot(*third.T) * 3**0.5 / 36 / _TOLERANCE).astype(int) + 1
    of = np.repeat(np.arange(len(curves)), counts)
    span = np.arange(len(of)) - (counts.cumsum() - counts)[of]
    t = ((span[:, None] + (0, 0.5, 1)) / counts[of, None])[..., None]
    points = a[of, None] + t * (first[of, None] + t * (second[of, None] + t * third[of, None]))
    points[:, 1] = 2 * points[:, 1] - (points[:, 0] + points[:, 2]) / 2
    return points, counts


def _contours(path: pathops.Path) -> list[tuple[Ints, Bools]]:
    """The points of each, and which of them are on the curve."""
    verbs = np.fromiter(path.verbs, int)
    counts = np.where(verbs == _QUAD, 2, verbs != _CLOSE)
    points = np.rint(np.fromiter(chain(*path.points), float)).astype(int).reshape(-1, 2)
    is_on = np.zeros(len(points), bool)
    is_on[counts.cumsum() - 1] = True
    starts = (counts.cumsum() - 1)[verbs == _MOVE].tolist()
    contours = []
    for start, end in zip(starts, [*starts[1:], len(points)], strict=False):
        own, on = points[start:end], is_on[start:end]
        before, after = np.arange(-1, len(on) - 1), np.arange(1 - len(on), 1)
        if abs(own[:, 0] @ own[after, 1] - own[:, 1] @ own[after, 0]) < 2 * _SLIVER:
            continue
        # TrueType implies the point halfway between two handles, which also keeps the join smooth.
        is_implied = (
            ~on[before] & ~on[after] & (abs(own[before] + own[after] - 2 * own) <= 2).all(1)
        )
        is_repeated = on[before] & (own == own[before]).all(axis=1)
        kept = ~(on & (is_implied | is_repeated))
        contours.append((own[kept], on[kept]))
    return contours
