"""Typed characters, images or the project's glyphs, taken apart and put right."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from glyphstudio.commands._call import Call
from glyphstudio.commands.decompose import Decompose
from glyphstudio.commands.learn import Learn
from glyphstudio.dictionaries.parts import Parts
from glyphstudio.glyphs.picture_sources import look_for_forms
from glyphstudio.glyphs.scanning.options import Sheets
from glyphstudio.glyphs.source_paths import files_as_source, holds_images, holds_pictures
from glyphstudio.gui import theme
from glyphstudio.gui.panel import Panel
from glyphstudio.gui.panels.dictionary.corrector import Corrector
from glyphstudio.gui.panels.dictionary.following import Follower
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card, column, row
from glyphstudio.gui.widgets.dialogs import Request
from glyphstudio.gui.widgets.editors import FileChoice, Paragraph
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.gui.widgets.pictures import Picture, in_colours
from glyphstudio.gui.widgets.sheet_choice import SheetChoice
from glyphstudio.project.recipe import Recipe
from glyphstudio.project.stages.parts import CUT_GLYPHS, FIXED_PARTS, PARTS, TypedCharacters

_TYPED, _OWN = 0, 1
_SOURCES = {
    _TYPED: "Typed characters",
    _OWN: "My glyph set",
    Request("Take apart", "Images, scans or arrays (*)", several=True): "Images or scans…",
    Request("Take a folder of images apart"): "A folder of images…",
}
_NOT_COPIED = (
    "The command leaves out your corrections. Export here, or save the project and give it to "
    "glyphstudio run."
)


class _Glyphs(Grid):
    """With a dot on each glyph that was corrected."""

    corrected: tuple[int, ...] = ()

    def decorate(self, painter: QPainter, tile: QRectF, index: int) -> None:
        if index in self.corrected:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.colours().text))
            painter.drawEllipse(QRectF(tile.right() - 9, tile.top() + 3, 6, 6))


class PartsPanel(Panel):
    command = Decompose
    exports = FIXED_PARTS, replace(Decompose.out, example="parts.png")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.cut: Parts | None = None
        self._follower = Follower(session, PARTS, _with_its_glyphs)
        self._typed = TypedCharacters()
        """To come back to after images."""
        self.corrector, self.grid = Corrector(session), _Glyphs(52, 104)
        below = row((Card("Glyphs", self.grid), 1), (self.corrector.choices_card, 1))
        self.set_picture(column((self.corrector.card, 5), (below, 2)))
        self.grid.picked.connect(self._explode)
        self.sentence.setText(
            "Parts and their names are found from pixels alone. If a cut is wrong, choose another, "
            "or paint it right."
        )
        self.source = FileChoice(_SOURCES, lambda *paths: self._use_files(list(paths)))
        self.source.edited.connect(self._choose_source)
        self.add_row("Glyphs", self.source, "What to take apart. You can also drop images here.")
        self.add_form(CUT_GLYPHS, "text", text=Paragraph("Type or paste characters"))
        self.boxes = SheetChoice(session, CUT_GLYPHS, "rows", "columns")
        self.boxes.refused.connect(self.complain)
        self.other_settings.append(Sheets)
        self.add_setting(self.boxes)
        self.add_form(PARTS, "parts", "dictionary")
        self.add_row("Part's name", self.corrector.name, "Of the part that is chosen in the tree.")
        self.add_buttons(self.export_button("Export parts…", "Export parts", role="primary"))
        self.watch(FIXED_PARTS, self._show)

    def refresh(self) -> None:
        self._follower.follow()
        params, is_own = self.session[CUT_GLYPHS], self.session[PARTS].own_set
        is_typed = params.text is not None
        if is_typed:
            self._typed = params
        self.source.show_value(_OWN if is_own else _TYPED if is_typed else params.source)
        self.forms[0].setVisible(is_typed and not is_own)
        self.boxes.setVisible(params.scans and not is_own)
        self.boxes.refresh()

    def calls(self) -> list[Call]:
        (call,) = super().calls()
        plain = self.session.result(PARTS)
        if self.cut and plain and (self.cut.corrected or self.cut.ids != plain.ids):
            self.tell(_NOT_COPIED)
        is_learned = self.session[PARTS].dictionary == "learned"
        return Learn.before(call, self.session.project) if is_learned else [call]

    def take_files(self, paths: list[Path]) -> bool:
        if are_pictures := all(map(holds_pictures, paths)):
            self._use_files(paths)
        return are_pictures

    def _use_files(self, paths: list[Path]) -> None:
        def use(scans: bool | None) -> None:
            source = files_as_source(paths)
            self._use(TypedCharacters(text=None, size=None, scans=bool(scans), **source))

        if all(map(holds_images, paths)):
            self.run("Looking", partial(look_for_forms, paths), use)
        else:
            use(False)

    def _use(self, params: TypedCharacters) -> None:
        recipe = self.session.project.recipe
        self.session.set_recipe(recipe.set(CUT_GLYPHS, params).edit(PARTS, own_set=False))

    def _choose_source(self) -> None:
        if self.source.current() == _OWN:
            self.session.edit(PARTS, own_set=True)
        elif self.source.current() == _TYPED:
            self._use(self._typed)

    def _show(self, cut: Parts) -> None:
        before, self.cut = self.cut, cut
        if before is None or before.glyphs is not cut.glyphs:
            self.tell_notes([note for note in cut.notes if "--labels" not in note])  # needless here
        known = set(before.glyphs.items if before else ())
        self.grid.corrected = cut.corrected
        self.grid.show_items(len(cut.glyphs), self._coloured)
        fresh = (row for row, item in enumerate(cut.glyphs.items) if item not in known)
        self.grid.pick(next(fresh, self.grid.current or 0))

    def _coloured(self, glyph: int) -> Picture:
        assert self.cut is not None
        owners = self.cut.parts[glyph]
        return in_colours([owners == part for part in (1, 2, 3, 4)], theme.colours().series)

    def _explode(self, glyph: int) -> None:
        assert self.cut is not None
        self.corrector.show(self.cut, glyph)


def _with_its_glyphs(recipe: Recipe) -> Recipe:
    """The example's characters may not be in a learned dictionary's script, or its font."""
    return recipe if recipe[CUT_GLYPHS].changed() else recipe.edit(PARTS, own_set=True)
