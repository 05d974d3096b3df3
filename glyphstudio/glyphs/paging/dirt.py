"""Telling characters from smudges, holes and scraps of the frame. Lines run downwards."""

import numpy as np

from glyphstudio.arrays import Bools, Floats
from glyphstudio.glyphs.paging.ink import weighted_quantile

# Measures are shares of what the page's typical character has. The levels were chosen on the
# tuning pages of benchmarks/pages.py.
_SMALLEST = 0.45
_FEWEST_EDGES = 0.11
"""A box that is smaller, or has fewer edges, is not solid: it cannot vouch for itself."""
_CRISP = 0.12
"""Less crisp than this, a box with few edges is a shadow."""
_BLOT = 0.5
"""With strokes less thin than this, a box is a hole or an ornament."""
_WORTH, _ALONE, _AT_RULE = 0.85, 0.5, 2.0
"""The crispness plus edges that a long run of boxes needs, where characters have 2; and how much
more a single box needs, and one that touches a rule."""
_LONE_EDGES = 0.4
"""On a dirty page, a box that stands alone with fewer edges is a worm hole."""
_DIRTY = 0.06
"""The share of scraps that makes a page dirty."""


def without_dirt(ink: Floats, rules: Bools, lines: list[Floats], in_columns: bool) -> list[Floats]:
    """Boxes that follow each other closely stand or fall together. So a dot or a faint character
    is kept among good ones, and a blot that happens to look well is dropped among smudges."""
    if not lines:
        return []
    windows = [_window(box) for line in lines for box in line]
    measures = np.array([_measured(ink[window]) for window in windows])
    edges = measures[:, 2]
    typical = np.array([weighted_quantile(each, edges + 1e-9) for each in measures.T]) + 1e-9
    width, height, edges, crispness, thinness = (measures / typical).T
    heading = np.maximum(np.minimum(width, height) - 0.4, 1)  # whose strokes are thicker too
    crispness, thinness = crispness * heading, thinness * heading
    is_solid = (np.minimum(width, height) > _SMALLEST) & (edges > _FEWEST_EDGES)
    at_rule = np.array([rules[window].any() for window in windows])
    breadth = width if in_columns else height  # on the page, as of 一
    is_flat = (breadth > 0.7) & (breadth < 1.25) & ~at_rule
    is_scrap = (~is_solid & at_rule) | (crispness < _CRISP) & (edges < _FEWEST_EDGES) & ~is_flat
    is_scrap |= (width < 0.33) & (height > 0.5) & (crispness < 0.8) & ~is_flat
    is_scrap |= is_solid & (thinness < _BLOT)

    boxes = np.concatenate(lines)
    line_of = np.repeat(np.arange(len(lines)), [len(line) for line in lines])
    rows = np.flatnonzero(~is_scrap)
    gaps = boxes[rows[1:], 1] - boxes[rows[:-1], 3]
    breaks = np.flatnonzero((np.diff(line_of[rows]) != 0) | (gaps > 1.2 * typical[1])) + 1
    is_kept, is_dirty = np.zeros(len(boxes), bool), is_scrap.mean() > _DIRTY
    for run in np.split(rows, breaks):
        if is_dirty:  # then a speck is likelier than a full stop
            run = run[(is_solid | is_flat)[run]]
        if len(solid := run[is_solid[run]]) >= max(0.4 * len(run), 1):
            worth = np.median(crispness[solid] + (edges / np.sqrt(width * height))[solid])
            if is_dirty and len(solid) < 3 and edges[solid].max() < _LONE_EDGES:
                continue
            is_kept[run] = worth > _WORTH + (_ALONE + _AT_RULE * at_rule[solid].mean()) / len(solid)
    kept = (boxes[is_kept & (line_of == number)] for number in range(len(lines)))
    return [line for line in kept if len(line)]


def _window(box: Floats) -> tuple[slice, slice]:
    left, top, right, bottom = np.rint(box).astype(int).clip(0)
    return slice(top, bottom), slice(left, right)


def _measured(ink: Floats) -> tuple[float, ...]:
    """Its width and height; its edges, which must run both ways; and how crisp and dark it is."""
    down, across = (float((np.diff(ink, axis=axis) ** 2).sum()) for axis in (0, 1))
    mass = float(ink.sum()) + 1e-6
    darkness = float((ink**3).sum() / mass) ** 0.5
    return (
        ink.shape[1],
        ink.shape[0],
        (down * across) ** 0.5,
        (down + across) / mass * darkness,
        (down + across) / (mass * darkness**2 + 1e-6),
    )
