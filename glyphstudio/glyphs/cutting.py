"""A part of an outline, with whole strokes.

The part keeps the stretches of the glyph's own curves that run along its pixels. They are parted
in the corners where strokes meet, and each gap is bridged by a curve that carries on as the edges
were going. So a stroke that ended on another gets a round end, and the other gets its side back.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import compress, permutations
from typing import NamedTuple

import numpy as np
from fontTools.misc.bezierTools import splitCubicAtT

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.glyphs.curves import Outline, evenly, points_along
from glyphstudio.glyphs.stroke_edges import CLEAR, STEPS, Edges

_CHORDS = 16
"""To a curve, where its length is measured."""
_MOST_SHARED = 0.8
"""Of a square as wide as a stroke, at each joint. With more, one stroke has gone to both parts."""
_MOST_TRIED = 7
"""Up to so many stretches, every way to join them is tried."""
_LEAST_KEPT = 0.7
"""Of the pixels of a mask. If the cuts slide further than that, it does not follow strokes."""


class _Stretch(NamedTuple):
    curves: Floats
    entry: Floats
    """Its direction where it starts."""
    exit: Floats


def cut(whole: Outline, ink: Bools, mask: Bools) -> Outline:
    """The part of a glyph that (H, W) `mask` marks. `whole` has no overlaps, and draws `ink`."""
    mask = mask & ink
    if not mask.any() or not whole:
        return Outline()
    if (mask == ink).all():
        return whole
    region = _spread(mask, ink, np.concatenate(whole.polygons))
    owned = [_at(region, polygon) for polygon in whole.polygons]
    if all(each.all() or not each.any() for each in owned):
        return Outline(tuple(compress(whole.loops, map(np.all, owned))))
    width = max(whole.stroke_width, 1)
    closed = (np.vstack([points_along(loop, _CHORDS), loop[0, :1]]) for loop in whole.loops)
    places, points = zip(
        *(evenly(each, width / STEPS, least=STEPS) for each in closed), strict=True
    )
    near = _grown(ink)
    for owned, most_shared in _owned_edges(list(points), region, ink):
        sides = owned, [~has for has in owned]
        part, rest = (
            _closed(zip(whole.loops, places, points, side, strict=True), near) for side in sides
        )
        drawn, other = (side.image(*ink.shape) for side in (part, rest))
        lost = (ink & (drawn == 0) & (other == 0)).sum() + ((drawn == 255) & ~near).sum()
        is_apart = ((drawn > 127) & (other > 127)).sum() <= most_shared * width**2
        if is_apart and lost <= width**2 / 4 and (drawn[mask] > 0).mean() >= _LEAST_KEPT:
            return part
    # The mask splits a stroke along its length, or is no shape of strokes at all.
    from glyphstudio.glyphs.tracing import trace

    return whole & trace(region * np.uint8(255))


def _grown(pixels: Bools) -> Bools:
    grown = pixels.copy()
    for new, old in (grown, pixels), (grown.T, pixels.T):
        new[1:] |= old[:-1]
        new[:-1] |= old[1:]
    return grown


def _spread(mask: Bools, ink: Bools, points: Floats) -> Bools:
    """The mask with the paper that is nearer to it than to the other ink, out to beyond points."""
    if not mask.flat[ink.argmax()]:  # ties go to one side, whichever side is asked for
        return ~_spread(ink & ~mask, ink, points)
    steps_left = 3
    while steps_left:
        steps_left -= bool(_at(ink, points).all())
        mask, ink = mask | (_grown(mask) & ~ink), _grown(ink)
    return mask


def _owned_edges(
    loops: list[Floats], region: Bools, ink: Bools
) -> Iterator[tuple[list[Bools], float]]:
    """Which points of each loop are on the part's edges: by whole strokes, and then by pixels.
    With each comes the most ink that the two parts may then share, in squares of a stroke."""
    edges, ends = Edges(loops), np.cumsum([*map(len, loops)])[:-1]
    by_pixels = _at(region, edges.points)
    by_strokes = edges.by_strokes(by_pixels, partial(_at, ink))
    by_pixels = edges.at_corners(by_pixels)
    for is_own in map(edges.without_spurs, (by_strokes, by_pixels)):
        yield np.split(is_own, ends), _MOST_SHARED * len(edges.changes(is_own)) / 2
    yield np.split(by_pixels, ends), np.inf


def _closed(loops: Iterable[tuple[Floats, Floats, Floats, Bools]], ink: Bools) -> Outline:
    """One part. Each loop comes with the places and points of `evenly`, and which are its own."""
    kept, stretches = [], []
    for loop, places, points, is_own in loops:
        if is_own.all():
            kept.append(loop)
        elif is_own.any():
            stretches += _stretches(loop, places / _CHORDS, points, is_own)
    return Outline((*kept, *_bridged(stretches, ink)))


def _at(picture: Bools, points: Floats) -> Bools:
    x, y = points.astype(int).T
    return picture[y.clip(0, picture.shape[0] - 1), x.clip(0, picture.shape[1] - 1)]


def _stretches(loop: Floats, places: Floats, points: Floats, is_own: Bools) -> list[_Stretch]:
    count, found = len(points), []
    changes = np.flatnonzero(is_own != np.roll(is_own, 1))
    for start, end in zip(changes, np.r_[changes[1:], changes[0] + count], strict=True):
        if is_own[start] and end - start > 3 * CLEAR:
            first, last = start + CLEAR, end - CLEAR
            a, b, c, d = points[np.array([first, first + CLEAR, last - CLEAR, last]) % count]
            curves = _between(loop, places[first % count], places[last % count])
            found.append(_Stretch(curves, _unit(b - a), _unit(d - c)))
    return found


def _unit(vector: Floats) -> Floats:
    return vector / max(np.hypot(*vector), 1e-9)


def _between(loop: Floats, start: float, end: float) -> Floats:
    end += len(loop) * (end <= start)
    numbers = np.arange(int(start), int(np.ceil(end)))
    curves = loop[numbers % len(loop)]
    for row in {0, len(curves) - 1}:
        span = np.clip([start - numbers[row], end - numbers[row]], 0, 1)
        is_line = (curves[row, [0, 2]] == curves[row, [1, 3]]).all()
        piece = np.array(splitCubicAtT(*curves[row].tolist(), *span)[1])
        curves[row] = piece[[0, 0, 3, 3]] if is_line else piece
    return curves


def _bridged(stretches: list[_Stretch], ink: Bools) -> list[Floats]:
    """Loops of the stretches, each joined to the one that it most easily runs on into."""
    if not stretches:
        return []
    bridges = [[_bridge(one, other, ink) for other in stretches] for one in stretches]
    after = _paired(np.array([[cost for cost, _ in row] for row in bridges]))
    loops, waiting = [], set(range(len(stretches)))
    while waiting:
        pieces, number = [], min(waiting)
        while number in waiting:
            waiting.remove(number)
            pieces += [stretches[number].curves, bridges[number][after[number]][1]]
            number = after[number]
        loops.append(np.concatenate(pieces))
    return loops


def _paired(costs: Floats) -> Ints:
    """A column for each row, the cheapest in all. Rows seldom want the same one, and SciPy's solver
    takes longer to import than a deck takes to cut."""
    if len(set(cheapest := costs.argmin(1))) == len(costs):
        return cheapest
    if len(costs) <= _MOST_TRIED:
        orders = np.array([*permutations(range(len(costs)))])
        return orders[costs[np.arange(len(costs)), orders].sum(1).argmin()]
    from scipy.optimize import linear_sum_assignment

    return linear_sum_assignment(costs)[1]


def _bridge(one: _Stretch, other: _Stretch, ink: Bools) -> tuple[float, Floats]:
    """Its cost, and the (1, 4, 2) curve. It is flattened as far as it must be to stay in ink."""
    start, end = one.curves[-1, 3], other.curves[0, 0]
    length, chord = float(np.hypot(*end - start)), _unit(end - start)
    bend = 2 - float(chord @ (one.exit + other.entry))  # 0 straight on, and 2 for a half turn
    # Handles of a third of the chord make a line, and of two thirds a half circle.
    handles = np.array([[0, 0], one.exit, -other.entry, [0, 0]]) * length * min(2 + bend, 4) / 6
    curves = np.array([start, start, end, end]) + np.multiply.outer([1, 0.6, 0.3, 0], handles)
    is_inside = _at(ink, points_along(curves, STEPS)).reshape(len(curves), -1).all(axis=1)
    # A stroke that crosses another goes on through it, unless that is twice as far as ending.
    cost = length * (1 + bend / 2) * (1 if is_inside.any() else 10)
    return cost, curves[None, np.argmax(is_inside)]
