"""Notes in small characters, which run two abreast within a column."""

import numpy as np

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.glyphs.paging.ink import INKED, runs

_CLEAR, _GUTTER = 0.7, 14
"""The evidence of a clear gutter, and what it loses if ink fills it for a character's length."""
_REACH = 1.03
"""In widths of a character: two small ones abreast are usually wider than this."""
_CHANGE = 2.0
"""The evidence that it takes to begin a note, and to end one."""


def find_notes(
    strip: Floats, ruled: Bools, cells: Ints, middle: float, width: float
) -> list[tuple[int, int, int]]:
    """For each note: its first cell, the cell after its last, and the gutter between its halves.
    `middle` and `width` are those of the column's ordinary characters."""
    near = np.arange(max(int(middle - 0.12 * width), 1), int(middle + 0.12 * width) + 1)
    near = near[near < strip.shape[1]]
    if not len(near) or not len(cells):
        return []
    profiles = np.array([(strip[a:b] > INKED).sum(axis=0) for a, b in cells])
    evidence = [
        -3 if ruled[a:b, near].any() else _evidence(profile, near, middle, width)
        for profile, (a, b) in zip(profiles, cells, strict=True)
    ]
    found = runs(_likeliest(evidence)).tolist()
    return [(a, b, int(near[profiles[a:b, near].sum(axis=0).argmin()])) for a, b in found]


def _evidence(profile: Ints, near: Ints, middle: float, width: float) -> float:
    """That a cell holds small characters: it is clear in the middle, and reaches far out."""
    if len(inked := np.flatnonzero(profile > 1)) < 2:
        return -0.3
    left, right = (middle - inked[0]) / width, (inked[-1] + 1 - middle) / width
    in_gutter = np.sort(profile[near])[:2].mean() / width
    clear = _CLEAR - _GUTTER * in_gutter
    if left < 0.1 and right > 0.4:  # the right half may be longer than the left
        return float(min(clear + 0.8, 1.5))
    return float(max(clear + np.clip(8 * (left + right - _REACH), -1.2, 2), -3))


def _likeliest(evidence: list[float]) -> Bools:
    """Which cells are in notes, by Viterbi's algorithm."""
    outside, inside = (0.0, list[bool]()), (-_CHANGE, list[bool]())
    for score in evidence:
        stay = max(outside, (inside[0] - _CHANGE, inside[1]))
        enter = max(inside, (outside[0] - _CHANGE, outside[1]))
        outside, inside = (stay[0], [*stay[1], False]), (enter[0] + score, [*enter[1], True])
    return np.array(max(outside, (inside[0] - _CHANGE, inside[1]))[1])
