"""A part of an outline, with whole strokes.

The part keeps the stretches of the glyph's own curves that run along its pixels. They are parted
in the corners where strokes meet, and each gap is bridged by a curve that carries on as the edges
were going. So a stroke that ended on another gets a round end, and the other gets its side back.
"""

from typing import NamedTuple

import numpy as np
from fontTools.misc.bezierTools import splitCubicAtT
from scipy.ndimage import distance_transform_edt
from scipy.optimize import linear_sum_assignment

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.glyphs.curves import Outline, evenly, points_along, turns
from glyphstudio.glyphs.tracing import trace

_STEPS = 8
"""Points of an edge that are looked at, in a length of one stroke's width."""
_REACH = 10
"""Steps by which a cut may slide to a corner. Cuts through pixels miss by up to a stroke."""
_CORNER = 0.5
"""Radians. An edge that turns inwards by less is merely bending."""
_CLEAR = 2
"""Steps between a corner and the start of a bridge, since a scan's corners are rounded."""
_CHORDS = 16
"""To a curve, where its length is measured."""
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
    away, nearest = distance_transform_edt(~ink, return_indices=True)
    region, width = mask[tuple(nearest)], max(whole.stroke_width, 1)
    kept: list[list[Floats]] = [[], []]
    stretches: list[list[_Stretch]] = [[], []]
    for loop, polygon in zip(whole.loops, whole.polygons, strict=True):
        if (is_own := _at(region, polygon)).any() and not is_own.all():
            closed = np.vstack([points_along(loop, _CHORDS), loop[0, :1]])
            places, points = evenly(closed, width / _STEPS, least=_STEPS)
            is_own = _to_corners(_at(region, points), points)
        for side, owned in enumerate([is_own, ~is_own]):
            if owned.all():
                kept[side].append(loop)
            elif owned.any():
                stretches[side] += _stretches(loop, places / _CHORDS, points, owned)
    if not any(stretches):
        return Outline(tuple(kept[0]))
    part, rest = (Outline((*kept[n], *_bridged(stretches[n], away <= 1))) for n in (0, 1))
    drawn, other = (side.image(*ink.shape) for side in (part, rest))
    lost = (ink & (drawn == 0) & (other == 0)).sum() + ((drawn == 255) & (away > 1)).sum()
    if lost <= width**2 / 4 and (drawn[mask] > 0).mean() >= _LEAST_KEPT:
        return part
    # The mask splits a stroke along its length, or is no shape of strokes at all.
    return whole & trace(region * np.uint8(255))


def _at(picture: Bools, points: Floats) -> Bools:
    x, y = points.astype(int).T
    return picture[y.clip(0, picture.shape[0] - 1), x.clip(0, picture.shape[1] - 1)]


def _to_corners(is_own: Bools, points: Floats) -> Bools:
    """With each change of owner moved to the best inward corner within reach."""
    inwards = turns(points, _CLEAR)
    slides = np.arange(-_REACH, _REACH + 1)
    flips = np.zeros(len(points), bool)
    for change in np.flatnonzero(is_own != np.roll(is_own, 1)):
        near = (change + slides) % len(points)
        worth = np.where(inwards[near] > _CORNER, inwards[near], 0) + _CORNER
        flips[near[np.argmax(worth / (1 + abs(slides) / _REACH))]] ^= True
    moved = np.logical_xor.accumulate(flips)
    return moved if (moved == is_own).mean() >= 0.5 else ~moved


def _stretches(loop: Floats, places: Floats, points: Floats, is_own: Bools) -> list[_Stretch]:
    count, found = len(points), []
    changes = np.flatnonzero(is_own != np.roll(is_own, 1))
    for start, end in zip(changes, np.r_[changes[1:], changes[0] + count], strict=True):
        if is_own[start] and end - start > 3 * _CLEAR:
            first, last = start + _CLEAR, end - _CLEAR
            a, b, c, d = points[np.array([first, first + _CLEAR, last - _CLEAR, last]) % count]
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
    after: Ints = linear_sum_assignment([[cost for cost, _ in row] for row in bridges])[1]
    loops, waiting = [], set(range(len(stretches)))
    while waiting:
        pieces, number = [], min(waiting)
        while number in waiting:
            waiting.remove(number)
            pieces += [stretches[number].curves, bridges[number][after[number]][1]]
            number = after[number]
        loops.append(np.concatenate(pieces))
    return loops


def _bridge(one: _Stretch, other: _Stretch, ink: Bools) -> tuple[float, Floats]:
    """Its cost, and the (1, 4, 2) curve. It is flattened as far as it must be to stay in ink."""
    start, end = one.curves[-1, 3], other.curves[0, 0]
    length, chord = float(np.hypot(*end - start)), _unit(end - start)
    bend = 2 - float(chord @ (one.exit + other.entry))  # 0 straight on, and 2 for a half turn
    # Handles of a third of the chord make a line, and of two thirds a half circle.
    handles = np.array([[0, 0], one.exit, -other.entry, [0, 0]]) * length * min(2 + bend, 4) / 6
    curves = np.array([start, start, end, end]) + np.multiply.outer([1, 0.6, 0.3, 0], handles)
    is_inside = _at(ink, points_along(curves, _STEPS)).reshape(len(curves), -1).all(axis=1)
    # A stroke that crosses another goes on through it, unless that is twice as far as ending.
    cost = length * (1 + bend / 2) * (1 if is_inside.any() else 10)
    return cost, curves[None, np.argmax(is_inside)]
