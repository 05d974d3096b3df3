"""Adding, deleting, joining and splitting the boxes of a page."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from glyphstudio.arrays import Floats, Ints
from glyphstudio.glyphs.paging.layout import Box, Edits, Layout

_SAME = 0.6
"""The overlap from which a box that is found counts as one that the user has dealt with."""


def overlaps(these: ArrayLike, those: ArrayLike) -> Floats:
    """(N, M): the intersection of each pair of boxes, over their union."""
    a, b = np.reshape(these, (-1, 1, 4)), np.reshape(those, (1, -1, 4))
    shared = np.minimum(a[..., 2:], b[..., 2:]) - np.maximum(a[..., :2], b[..., :2])
    both = shared.clip(0).prod(axis=2)
    areas = [(box[..., 2:] - box[..., :2]).prod(axis=2) for box in (a, b)]
    return both / np.maximum(areas[0] + areas[1] - both, 1)


def replaced(edits: Edits, old: Sequence[Box], new: Sequence[Box]) -> Edits:
    """With `new` boxes in place of `old` ones. Either may be empty."""
    return Edits(
        added=tuple(dict.fromkeys([*(box for box in edits.added if box not in old), *new])),
        removed=(*edits.removed, *(box for box in old if box not in edits.added)),
    )


def joined(boxes: Sequence[Box]) -> Box:
    left, top, right, bottom = zip(*boxes, strict=True)
    return min(left), min(top), max(right), max(bottom)


def halves(box: Box, ink: Floats) -> list[Box]:
    """A box cut across its longer side, where there is least `ink` near the middle."""
    left, top, right, bottom = box
    is_tall = bottom - top >= right - left
    if (length := max(bottom - top, right - left)) < 4:
        return [box]
    profile = ink.mean(axis=int(is_tall))
    places = (np.arange(len(profile)) + 0.5) / len(profile)
    costs = profile / max(profile.mean(), 1e-6) + 12 * (places - 0.5) ** 2
    cut = int(np.clip(round(places[costs.argmin()] * length), 1, length - 1))
    if is_tall:
        return [(left, top, right, top + cut), (left, top + cut, right, bottom)]
    return [(left, top, left + cut, bottom), (left + cut, top, right, bottom)]


def edited(found: Layout, edits: Edits) -> Layout:
    """The layout as the user left it."""
    dealt_with = overlaps(found.boxes, [*edits.removed, *edits.added]) >= _SAME
    rows = np.flatnonzero(~dealt_with.any(axis=1)).tolist()
    boxes, lines = found.boxes[rows].tolist(), found.lines[rows].tolist()
    for box in edits.added:
        place, line = _place(np.array(box), np.array(boxes), lines, found)
        boxes.insert(place, box)
        lines.insert(place, line)
    numbers = np.cumsum(np.diff(lines, prepend=lines[:1]) != 0)
    return Layout(np.array(boxes, int).reshape(-1, 4), numbers, found.direction)


def _place(box: Ints, boxes: Ints, lines: list[int], found: Layout) -> tuple[int, int]:
    """Where a new box comes in the reading order, and its line: that of the nearest box that it
    is in line with, or else a new one."""
    if not lines:
        return 0, 0
    along = int(found.in_columns)
    offsets = (box[:2] + box[2:] - boxes[:, :2] - boxes[:, 2:]) / 2
    ahead = offsets[:, along] * (-1 if found.direction == "rows-rtl" else 1)
    aside = offsets[:, 1 - along] * (-1 if found.direction == "columns" else 1)
    widths = np.maximum(boxes[:, 2:] - boxes[:, :2], box[2:] - box[:2])[:, 1 - along]
    in_line = np.abs(aside) < 0.6 * widths
    if in_line.any():
        nearest = int(np.where(in_line, np.abs(ahead) + 2 * np.abs(aside), np.inf).argmin())
        return nearest + int(ahead[nearest] > 0), lines[nearest]
    nearest = int((np.abs(aside) + 0.1 * np.abs(ahead)).argmin())
    own = np.flatnonzero(np.equal(lines, lines[nearest]))
    return int(own[-1] + 1 if aside[nearest] > 0 else own[0]), max(lines) + 1
