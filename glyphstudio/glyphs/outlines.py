"""The outline of any glyph of a set, and of any part of it, in the pixels of its cell."""

import numpy as np

from glyphstudio.arrays import Bools
from glyphstudio.glyphs.curves import Outline
from glyphstudio.glyphs.cutting import cut
from glyphstudio.glyphs.glyphset import INK_LEVEL, GlyphSet
from glyphstudio.glyphs.shaping import shape_set

_LEAST_AGREEMENT = 0.9
"""Of the ink of a glyph and of its font's outline. Less, and the label or the font has changed."""
_SAME_AREA = 0.02
"""If the font still draws the very picture, an outline this near to it in area is not checked."""


class Outlines:
    """Those of a set: the font's own curves, or else curves fitted to the pictures. Keep one for
    as long as the set is worked on, since it remembers them, and use it on one thread."""

    def __init__(self, glyphs: GlyphSet) -> None:
        self._glyphs = glyphs
        self._wholes: dict[int, Outline] = {}
        self._runs = shape_set(glyphs)

    def whole(self, row: int) -> Outline:
        """With no overlaps."""
        if row not in self._wholes:
            self._wholes[row] = self._from_font(row) or self._traced(row)
        return self._wholes[row]

    def part(self, row: int, mask: Bools) -> Outline:
        """The part whose pixels are the (H, W) mask, with whole strokes where it touched others."""
        return cut(self.whole(row), self._glyphs.images[row] >= INK_LEVEL, mask)

    def _traced(self, row: int) -> Outline:
        from glyphstudio.glyphs.tracing import trace

        return trace(self._glyphs.images[row])

    def _from_font(self, row: int) -> Outline | None:
        run, frame, image = self._runs[row], self._glyphs.frame, self._glyphs.images[row]
        if run is None or frame is None:
            return None
        em = len(image) / frame.side
        left = len(image) / 2 - (frame.x + run.advance / 2) * em
        baseline = len(image) / 2 + frame.y * em
        outline = run.outline().scaled(em).moved(left, baseline).merged()
        is_same = np.array_equal(run.draw(len(image), image.shape[1], left, baseline, em), image)
        if is_same and abs(255 * outline.area - image.sum()) < _SAME_AREA * image.sum():
            return outline
        level = (self._glyphs.drawing and self._glyphs.drawing.threshold) or INK_LEVEL
        drawn, ink = outline.image(*image.shape), image >= INK_LEVEL
        # Pixels that are near the level may fall on either side of it.
        differs = ((drawn >= level) != ink) & (abs(drawn.astype(int) - level) > 40)
        return outline if differs.sum() <= (1 - _LEAST_AGREEMENT) * np.sum(ink) else None
