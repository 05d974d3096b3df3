"""What the Eigen-glyphs panels share."""

import numpy as np

from glyphstudio.arrays import Bytes, Floats
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.search import matching
from glyphstudio.gui import theme
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card
from glyphstudio.gui.widgets.editors import Words
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.printing.palette import rgb
from glyphstudio.project.stages.eigen import EIGEN_VIEW


def as_grey(images: Floats) -> Bytes:
    return images.clip(0, 255).astype(np.uint8)


def as_signed(component: Floats, opacity: float = 1) -> Bytes:
    """(H, W, 4): positive values in the first series colour, and negative ones in the second."""
    plus, minus = map(rgb, theme.colours().series[:2])
    strength = np.abs(component) * (330 * opacity / np.abs(component).max())
    return as_grey(np.dstack([np.where(component[..., None] > 0, plus, minus), strength]))


class GlyphPicker(Card):
    """A set's glyphs, one of which is a field of `EIGEN_VIEW`."""

    def __init__(self, session: Session, title: str, field: str) -> None:
        self.grid, self.search = Grid(smallest=40), Words("Find", f"Find in {title}")
        super().__init__(title, self.grid, self.search)
        self._session, self._field = session, field
        self._glyphs: GlyphSet | None = None
        self.search.setFixedWidth(90)
        self.search.edited.connect(self._find)
        self.grid.picked.connect(lambda row: session.edit(EIGEN_VIEW, **{field: row}))

    def show_glyphs(self, glyphs: GlyphSet) -> None:
        self._glyphs = glyphs
        self.grid.show_pictures(glyphs.images)

    def follow(self) -> int:
        """Outline the chosen row, and give it."""
        row: int = getattr(self._session[EIGEN_VIEW], self._field) % self.grid.count
        if row != self.grid.current:
            self.grid.highlight(row)
        return row

    def _find(self) -> None:
        text = self.search.text().strip()
        rows = np.flatnonzero(matching(self._glyphs, text) if self._glyphs and text else [])
        self.remark.setText("No match" if text and not len(rows) else "")
        if len(rows):
            self.grid.pick(int(rows[0]))
