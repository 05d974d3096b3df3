"""From outlines in cells to letters on a line: their size, baseline and width.

Glyphs that share a baseline already, as a drawn typeface's do, keep it. Handwriting floats in its
boxes and cropped pictures have lost their size, so those are set as each character is in print:
on the baseline, hanging from the height of the small letters, or about its middle.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from glyphstudio.arrays import Floats
from glyphstudio.glyphs.curves import Bounds, Outline
from glyphstudio.glyphs.font_making.bearings import side_bearings
from glyphstudio.glyphs.font_making.characters import AMBIGUOUS
from glyphstudio.glyphs.font_making.standards import Standards
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.shaping import shape_set
from glyphstudio.glyphs.weight import Elastic

# Lengths are in ems.
X_HEIGHT, CAP_HEIGHT = 0.54, 0.72
"""Of the printed letters."""
_ROUNDING = 0.035
"""A printed letter that ends this near to the baseline stands on it."""
_STEADY = 0.025
"""Four in five glyphs of a set that shares a baseline are this near to it."""
_FILL = 0.95
"""Square characters get this share of their printed size, since a hand needs more air."""
_EVENING = 0.6
"""The share of its departure from the writer's usual size that a glyph loses."""
_SIZES = {True: (0.84, 1.08), False: (0.7, 1.3)}
"""And the least and most that it keeps of that size, if it is a square character or not."""
_HANGING = "fJQZz"
"""Many hands take these below the line, where print may not."""


class Letter(NamedTuple):
    outline: Outline
    """In ems from the start of the baseline, with y downwards."""
    advance: float


class Setter:
    """Learns from the written glyphs how to set them, and any that are made from them."""

    def __init__(
        self, glyphs: GlyphSet, outlines: Mapping[str, Outline], standards: Standards
    ) -> None:
        """`outlines` are in the pixels of their cells."""
        self._glyphs, self._standards = glyphs, standards
        runs = zip(glyphs.labels, shape_set(glyphs), strict=True)
        self._advances = {character: run.advance for character, run in runs if run}
        self._usual_advance = float(np.median([*self._advances.values()] or [1]))
        kinds = [[c for c in outlines if standards.is_wide(c) == wide] for wide in (True, False)]
        self._hands = [_Hand(kind, outlines, standards) for kind in kinds if kind]
        self._main = max(self._hands, key=lambda hand: sum(map(str.isalnum, hand.measured)))
        for hand in self._hands:
            hand.follow(self._main)

    def letter(self, character: str, outline: Outline, *, is_made: bool = False) -> Letter:
        """A made character has the writer's usual size and place, and keeps them, unless those
        were learned from the boxes of a form, where they are mostly chance."""
        if self._advances and (frame := self._glyphs.frame):  # as their font has them
            side = self._glyphs.images.shape[1]
            advance = self._advances.get(character, self._usual_advance)
            centred = outline.moved(-side / 2, -side / 2).scaled(frame.side / side)
            return Letter(centred.moved(frame.x + advance / 2, -frame.y), advance)
        is_wide = self._standards.is_wide(character)
        hand = next((hand for hand in self._hands if hand.is_wide == is_wide), self._main)
        is_placed = is_made and self._glyphs.clipped is None
        return hand.letter(character, outline, self._main.scale, is_placed)

    def stranger(self, character: str, outline: Outline) -> Letter:
        """A picture from elsewhere, whose size and place say nothing."""
        box, advance, _ = self._standards[character]
        outline = outline.scaled(_FILL * box.size.max() / outline.bounds.size.max())
        outline = outline.moved(*box.middle - outline.bounds.middle)
        if self._standards.is_wide(character):
            return Letter(outline, advance)
        return _spaced(character, outline, X_HEIGHT)


def borrowed(character: str, model: Letter, standards: Standards) -> Letter:
    """Another character's shape, at the size and in the place of this one."""
    standard, outline = standards[character], model.outline
    size = outline.bounds.size
    if standard.box.size[0] > 3 * standard.box.size[1]:  # a dash differs only in length
        outline = outline.scaled(standard.box.size[0] / size[0], 1)
    elif character.isalpha():
        factor = min(standard.box.size.max() / size.max(), 1)
        outline = _scaled(outline, factor, outline.stroke_width)
    x, y = standard.box.middle - outline.bounds.middle
    if standards.is_wide(character):
        return Letter(outline.moved(x, y), standard.advance)
    return _spaced(character, outline.moved(0, y), X_HEIGHT)


class _Hand:
    """What is usual for the square characters of a set, or for the others."""

    scale: float
    """Ems to a pixel."""
    _shift: Floats
    """From a scaled cell to the start of the baseline."""
    _unsteadiness: float

    def __init__(
        self, characters: Sequence[str], outlines: Mapping[str, Outline], standards: Standards
    ) -> None:
        self._standards, self.is_wide = standards, standards.is_wide(characters[0])
        known = [c for c in characters if standards[c].run]
        self.measured = [c for c in known if c.isalnum()] or known or characters
        self._ink = np.array([outlines[c].bounds for c in self.measured])
        self._print = np.array([standards[c].box for c in self.measured])
        sizes, printed = (self._sizes(boxes) for boxes in (self._ink, self._print))
        is_tall = self.is_wide | (printed >= 0.9 * np.quantile(printed, 0.75))
        self._measure_at(float(np.median((printed / sizes)[is_tall])) * _FILL**self.is_wide)
        widths = np.array([outlines[c].stroke_width for c in self.measured])
        self._stroke_width = float(np.median(widths * printed / sizes))

        every = np.array([outlines[c].bounds for c in characters])
        in_print = np.array([standards[c].box for c in characters])
        self.is_enlarged = _all_one_size(every, in_print)
        middles = (every[:, 1] + every[:, 3]) / 2
        is_centred = np.quantile(abs(middles - np.median(middles)), 0.95) * self.scale < _STEADY / 2
        self.is_aligned = self._unsteadiness < _STEADY and not (is_centred or self.is_enlarged)

    def follow(self, main: "_Hand") -> None:
        """A typeface has one scale. Marks alone are too few to tell their own."""
        if not any(map(str.isalnum, self.measured)):
            self.is_aligned, self.is_enlarged = main.is_aligned, main.is_enlarged
            self.scale, self._shift, self._stroke_width = (
                main.scale,
                main._shift,
                main._stroke_width,
            )
        elif self.is_aligned and main.is_aligned:
            self._measure_at(main.scale)

    def _measure_at(self, scale: float) -> None:
        self.scale, ink, printed = scale, self._ink * scale, self._print
        shifts = (printed[:, :2] + printed[:, 2:] - ink[:, :2] - ink[:, 2:]) / 2
        stands = abs(printed[:, 3]) < _ROUNDING
        if not self.is_wide and stands.any():
            shifts = np.column_stack([shifts[:, 0], -ink[:, 3]])[stands]
        self._shift = np.median(shifts, axis=0)
        self._unsteadiness = np.quantile(abs(shifts - self._shift)[:, 1], 0.8)
        small = (ink[:, 3] - ink[:, 1])[stands & (abs(printed[:, 1] + X_HEIGHT) < _ROUNDING)]
        self._x_height = float(np.median(small).clip(0.3, 0.6)) if len(small) else X_HEIGHT

    def letter(self, character: str, outline: Outline, pen: float, is_placed: bool) -> Letter:
        """Strokes get the weight that they would have at `pen` ems to a pixel."""
        standard = self._standards[character]
        is_guessed = standard.run is None and not self.is_wide
        is_mark = self.is_wide and character in AMBIGUOUS  # it was drawn to suit Western text
        is_steady = self.is_aligned or (is_placed and not self.is_enlarged)
        if (is_steady and not is_mark) or is_guessed:
            outline = outline.scaled(self.scale).moved(*self._shift)
        else:
            box = standard.box if self.is_wide else self._as_written(character, outline)
            scale = self._scale_for(outline, box)
            width = self._stroke_width if self.is_enlarged else pen * outline.stroke_width
            x, y = box.middle - scale * outline.bounds.middle
            outline = _scaled(outline, scale, width)
            outline = outline.moved(x, y if self.is_wide else _drop(character, outline.bounds, box))
        if self.is_wide:
            return Letter(outline, standard.advance)
        return _spaced(character, outline, X_HEIGHT if self.is_enlarged else self._x_height)

    def _sizes(self, boxes: Floats) -> Floats:
        """Letters are as wide as the writer likes, so it is their height that counts."""
        sides = np.maximum(boxes[..., 2:] - boxes[..., :2], 1e-6)
        return sides.max(axis=-1) if self.is_wide else sides[..., 1]

    def _as_written(self, character: str, outline: Outline) -> Bounds:
        """The printed box, with small letters as high as this writer's."""
        box = self._standards[character].box
        if self.is_enlarged:
            return box
        if character in _HANGING and outline.bounds.size[1] * self.scale > 1.2 * -box.top:
            box = box._replace(bottom=max(box.bottom, 0.18))
        printed, own = [-2, -CAP_HEIGHT, -X_HEIGHT, 0, 1], [-2, -CAP_HEIGHT, -self._x_height, 0, 1]
        top, bottom = np.interp([box.top, box.bottom], printed, own)
        return Bounds(box.left, top, box.right, bottom)

    def _scale_for(self, outline: Outline, box: Bounds) -> float:
        is_flat = box.size[1] < 0.35 or outline.bounds.size[0] > 3 * outline.bounds.size[1]
        by = np.max if self.is_wide or is_flat else lambda size: size[1]
        exact = float(by(box.size) / by(outline.bounds.size)) * _FILL**self.is_wide
        if self.is_enlarged:
            return exact
        return exact * float(np.clip((self.scale / exact) ** (1 - _EVENING), *_SIZES[self.is_wide]))


def _all_one_size(ink: Floats, printed: Floats) -> bool:
    """Whether (N, 4) boxes of ink are about as large where print is small as where it is large."""
    own, usual = ((boxes[:, 2:] - boxes[:, :2]).max(axis=1) for boxes in (ink, printed))
    is_small = usual < 0.82 * np.quantile(usual, 0.75)
    return bool(is_small.any() and np.quantile(own[is_small], 0.6) > 0.93 * np.quantile(own, 0.75))


def _drop(character: str, ink: Bounds, box: Bounds) -> float:
    """How far down a letter must move, to stand as the box does."""
    if abs(box.bottom) < _ROUNDING:
        return -ink.bottom
    if box.bottom > 0 and (character.isalpha() or character in ",;"):
        return max(box.top - ink.top, box.bottom / 2 - ink.bottom)  # a short tail still shows
    if box.bottom < -X_HEIGHT / 2 and box.top < -0.9 * CAP_HEIGHT:
        return box.top - ink.top
    return float(box.middle[1] - ink.middle[1])


def _scaled(outline: Outline, scale: float, stroke_width: float) -> Outline:
    """With strokes of that width, if the difference would show. A dot has no strokes."""
    width = outline.stroke_width
    factor = stroke_width / max(width * scale, 1e-9)
    if abs(factor - 1) < 0.1 or outline.bounds.size.max() < 3 * width:
        return outline.scaled(scale)
    weight = scale * min(max(factor, 0.8), 2.5)  # any thinner, and a pen's hairlines would break
    return Elastic(outline).stretched(np.full(2, scale), np.zeros(2), weight)


def _spaced(character: str, outline: Outline, x_height: float) -> Letter:
    left, right = side_bearings(outline, x_height if character.islower() else CAP_HEIGHT)
    box = outline.bounds
    return Letter(outline.moved(left - box.left, 0), left + box.size[0] + right)
