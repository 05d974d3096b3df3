"""A link from a glyph, wherever it is shown, to its place on its page."""

from typing import Any

from PySide6.QtWidgets import QPushButton

from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import tooltip
from glyphstudio.project.stages.glyphs import GLYPHS


class PlaceLink(QPushButton):
    def __init__(self, session: Session) -> None:
        super().__init__("On its page")
        self.setProperty("role", "link")
        self._session = session
        self._place: tuple[str, tuple[int, ...]] = "", ()
        self.clicked.connect(self._follow)
        self.hide()

    def point_at(self, glyphs: GlyphSet, row: int | None) -> None:
        """It shows itself only for a glyph from the pages that are open."""
        has_place = self._session[GLYPHS].are_pages and {"page", "boxes"} <= glyphs.columns.keys()
        if not has_place or row is None or row >= len(glyphs):
            self.hide()
            return
        self._place = str(glyphs.columns["page"][row]), tuple(glyphs.columns["boxes"][row].tolist())
        self.setToolTip(tooltip(f"Show it on {self._place[0]}."))
        self.show()

    def _follow(self) -> None:
        window: Any = self.window()
        window.show_panel("pages", then=lambda panel: panel.reveal(*self._place))
