"""Putting several fonts or sets on one map."""

from pathlib import Path

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from glyphstudio.glyphs.fonts import FONT_SUFFIXES
from glyphstudio.glyphs.sources import GlyphParams, holds_characters
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import button, row
from glyphstudio.gui.widgets.dialogs import Request, any_of
from glyphstudio.project.glyph_sets import all_joined, set_name
from glyphstudio.project.stages.colouring import COLOURING, origin_choice
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.maps import MAP_GLYPHS

_FONTS = Request("Choose fonts", any_of("Fonts", FONT_SUFFIXES), several=True)
_FILES = Request("Choose sets", "Text, tables, archives or arrays (*)", several=True)
_FOLDER = Request("Choose a folder of images")


class Together(QWidget):
    """Each choice makes a new glyph set, so the one that was added to stays as it is."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        add, menu = QPushButton("Add fonts or sets"), QMenu(self)
        add.setToolTip("Map them with your glyph set, each in its own colour.")
        self._fonts = menu.addAction("Fonts…", lambda: _FONTS.ask(self, self.add_fonts))
        menu.addAction("Sets…", lambda: _FILES.ask(self, self.add_sets))
        menu.addAction("A folder…", lambda: _FOLDER.ask(self, self.add_sets))
        self._all = menu.addAction("All sets of this project", self.join_all)
        menu.aboutToShow.connect(self._enable)
        add.setMenu(menu)
        self._alone = button("One font", self._one_font, "Keep only the first.", "link")
        row((add, 1), self._alone, into=self)

    def refresh(self) -> None:
        is_shown = self._session[MAP_GLYPHS].data == "glyphs"
        self._alone.setVisible(is_shown and bool(self._session[GLYPHS].also_font))

    def add_fonts(self, *paths: Path) -> None:
        params = self._session[GLYPHS]
        self._show(params.replace(also_font=(*params.also_font, *map(str, paths))))

    def add_sets(self, *paths: Path) -> None:
        params = self._session[GLYPHS]
        if params.sets or params != params.whole():  # which flags could not name
            own = params.sets or {set_name(self._session.project.recipe): params}
            more = {str(p) if p.name in own else p.name: GlyphParams(source=str(p)) for p in paths}
            self._show(GlyphParams(sets=own | more))
        else:
            self._show(params.replace(also=(*params.also, *map(str, paths))))

    def join_all(self) -> None:
        self._show(all_joined(self._session.project.recipe))

    def _one_font(self) -> None:
        self._show(self._session[GLYPHS].replace(also_font=()))

    def _enable(self) -> None:
        self._fonts.setEnabled(holds_characters(self._session[GLYPHS]))
        self._all.setEnabled(len(all_joined(self._session.project.recipe).sets) > 1)

    def _show(self, params: GlyphParams) -> None:
        recipe = self._session.with_glyphs(params, exact=True).edit(MAP_GLYPHS, data="glyphs")
        self._session.set_recipe(recipe.edit(COLOURING, by=origin_choice(params)))
