"""One glyph for each character of a set, from boxes that may be empty, spoiled or repeated."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np
from scipy.ndimage import find_objects

from glyphstudio.arrays import Bools, Floats
from glyphstudio.errors import UserError, counted, listed
from glyphstudio.glyphs.font_making.characters import (
    character_of,
    language_of,
    refuse_shaped_scripts,
)
from glyphstudio.glyphs.font_making.standards import Standards
from glyphstudio.glyphs.glyphset import INK_LEVEL, GlyphSet
from glyphstudio.progress import Report, silent, span, tracked

_PRINTED = 48
"""Pixels to the em of the printed character that a box is compared with."""
_SCRIBBLE, _BLOT, _SOLID = 1.8, 2.5, 0.45
"""A box is scribbled over if its strokes are so many times as long as its character takes in this
hand. So it is with that much more ink, or strokes the second times as wide, if ink covers the third
share of it: a thicker pen alone spoils nothing."""
_FLOURISH = 1.0
"""What serifs and loops may add to a simple character's strokes, in sizes of a character."""
_STRUCK = 0.99
"""Ink covers this share of a straight line from corner to corner of a box that is struck out."""
_SIMPLE, _SLANTED = 2.8, 0.55
"""That line is a stroke, as in X and 人, if in print the strokes are shorter than so many sizes of
a character, and cover this share of it. All were chosen on simulated forms."""
_LONGEST = 15_000
"""Pixels of strokes in one glyph. More is noise, with more points than a glyph may have."""
_FEWEST = 8
"""With fewer boxes there is no telling what is usual for the writer."""


@dataclass(frozen=True, eq=False)
class Written:
    glyphs: GlyphSet
    """Each has a character of its own as its label."""
    empty: tuple[str, ...]
    spoiled: tuple[str, ...]
    """Like `empty`, the characters that have no other box."""
    notes: tuple[str, ...]


def pick_written(glyphs: GlyphSet, trusted: Collection[str], report: Report = silent) -> Written:
    """Of a character's boxes the last good one counts, so writing it again replaces it. One whose
    writing runs into the rule is the last resort. `trusted` characters are never spoiled."""
    if not glyphs.labelled:
        raise UserError("These glyphs have no labels. A font needs to know each one's character.")
    refuse_shaped_scripts(glyphs.labels)
    characters = [character_of(label) for label in glyphs.labels]
    unnamed = [
        *dict.fromkeys(
            a for a, c in zip(glyphs.labels, characters, strict=True) if a.strip() and not c
        )
    ]
    boxes = defaultdict(list)
    for row, character in enumerate(characters):
        if character:
            boxes[character].append(row)
    if not boxes:
        raise UserError(
            f"No label is a single character: {listed(unnamed, 5, ', ')}. Label each glyph with "
            "its character, or with a code such as U+0041. Pages of a form need --scans."
        )
    has_ink = glyphs.images.max(axis=(1, 2)) >= INK_LEVEL
    inked = {c: found for c, rows in boxes.items() if (found := [r for r in rows if has_ink[r]])}
    # Only the boxes of a form get crossed out, and only they say whether they are clipped.
    clipped, struck = np.zeros(len(glyphs), bool), set[int]()
    if glyphs.clipped is not None:
        clipped = glyphs.clipped
        struck = _spoiled(glyphs, {r: c for c, rows in inked.items() for r in rows}, report)
    chosen = {
        c: max(good, key=lambda row: (row not in struck, not clipped[row], row))
        for c, rows in inked.items()
        if (good := [row for row in rows if row not in struck or c in trusted])
    }
    if not chosen:
        raise UserError("Every box is empty or crossed out, so there is nothing for a font.")
    if noisy := [
        c for c, row in chosen.items() if _length(glyphs.images[row] >= INK_LEVEL) > _LONGEST
    ]:
        raise UserError(f"Too detailed for a font: {listed(noisy)}. Choose a smaller --size.")

    empty = tuple(c for c in boxes if c not in inked)
    spoiled = tuple(c for c in inked if c not in chosen)
    remarks = {
        "Found no writing for {count}: {names}.": empty,
        "Did not use the writing of {count} whose box looks crossed out: {names}. If one is "
        "sound, name it with --trust.": spoiled,
        "The writing of {count} runs into the edge of its box: {names}.": [
            c for c, row in chosen.items() if clipped[row]
        ],
        "Took the last good box of {count} written more than once: {names}.": [
            c for c in chosen if len(inked[c]) > 1
        ],
    }
    notes = [
        remark.format(count=counted(len(some), "character"), names=listed(some))
        for remark, some in remarks.items()
        if some
    ]
    if unnamed:
        notes.append(f"Left out what is not a single character: {listed(unnamed, 12, ', ')}.")
    kept = replace(glyphs.subset([*chosen.values()]), labels=tuple(chosen), notes=())
    return Written(kept, empty, spoiled, (*glyphs.notes, *notes))


def _spoiled(glyphs: GlyphSet, characters: dict[int, str], report: Report) -> set[int]:
    """The rows that are struck through, scribbled over or blotted out."""
    standards = Standards(language_of(set(characters.values())))
    rows = [row for row, c in characters.items() if standards[c].run]
    if len(rows) < _FEWEST:
        return set()
    inks = [_cropped(glyphs.images[row] >= INK_LEVEL) for row in rows]
    prints = [
        _cropped(standards[characters[row]].picture(_PRINTED) >= INK_LEVEL // 2)
        for row in tracked(rows, span(report, 0, 0.5))
    ]
    lengths = np.array([_length(printed) / _PRINTED for printed in prints])
    sizes = np.array([max(ink.shape) for ink in inks])
    usual = np.quantile(sizes, 0.6)
    areas, edges = np.array([(ink.sum(), _length(ink)) for ink in inks]).T
    expected = sizes.clip(usual) * (lengths + _FLOURISH)
    inky, long, wide = (
        x / np.median(x) for x in (areas / expected, edges / expected, areas / edges)
    )
    is_solid = np.array([ink.mean() > _SOLID and min(ink.shape) > 0.6 * usual for ink in inks])
    is_covered = (long > _SCRIBBLE) | is_solid & ((inky > _SCRIBBLE) | (wide > _BLOT))
    found = {rows[n] for n in np.flatnonzero(is_covered)}
    for n in tracked(range(len(rows)), span(report, 0.5, 1)):
        if min(inks[n].shape) > 0.85 * usual and (lines := _diagonals(inks[n]) >= _STRUCK).any():
            are_strokes = (lengths[n] < _SIMPLE) & (_diagonals(prints[n]) > _SLANTED)
            if (lines & ~are_strokes).any():
                found.add(rows[n])
    return found


def _cropped(ink: Bools) -> Bools:
    return ink[(find_objects(ink.view(np.uint8)) or [np.s_[:1, :1]])[0]]


def _length(ink: Bools) -> float:
    """Of its strokes, in pixels: half its outline, which steps exaggerate by a quarter."""
    edges = sum(np.diff(ink, axis=axis, prepend=False, append=False).sum() for axis in (0, 1))
    return float(edges) / 2.5


def _diagonals(ink: Bools) -> Floats:
    """For ╲ and ╱: the most that ink covers of a line between about those corners."""
    steps = np.arange(0.02, 0.2, 0.03)
    ends = np.array([(0.02, step) for step in steps] + [(step, 0.02) for step in steps[1:]])
    along = np.linspace(0.03, 0.97, 64)[:, None, None, None]
    points = ends[:, None] * (1 - along) + (1 - ends) * along
    y, x = np.rint(points * np.subtract(ink.shape, 1)).astype(int).transpose(3, 0, 1, 2)
    return np.array([side[y, x].mean(axis=0).max() for side in (ink, ink[:, ::-1])])
