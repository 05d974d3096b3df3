"""The glyph set that the other panels work on."""

from functools import partial
from pathlib import Path

from glyphstudio.commands.render import Render
from glyphstudio.glyphs.charsets import BUILT_IN
from glyphstudio.glyphs.export import export_glyphs
from glyphstudio.glyphs.fonts import BITMAP_FONT_SUFFIXES, FONT_SUFFIXES
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.sources import files_as_source, holds_images, look_for_forms
from glyphstudio.gui.panel import Panel
from glyphstudio.gui.panels.glyphs.exporting import export_menu
from glyphstudio.gui.panels.glyphs.font_choice import FontChoice
from glyphstudio.gui.panels.glyphs.set_choice import SetChoice
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card, button
from glyphstudio.gui.widgets.dialogs import Request
from glyphstudio.gui.widgets.editors import FileChoice, Paragraph
from glyphstudio.gui.widgets.form import Rows
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.project.glyph_sets import set_name
from glyphstudio.project.stages.glyphs import GLYPHS, NAMING

_TYPED = object()
_SOURCES: dict[object, str] = {
    Request("Choose glyphs", "Text, images, scans or arrays (*)", several=True): "A file…",
    Request("Choose a folder; its sub-folders are labels"): "A folder of images…",
    **{name: built_in.title for name, built_in in BUILT_IN.items()},
}


class GlyphsPanel(Panel):
    command = Render

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.grid = Grid(smallest=64, largest=124)
        self.grid.picked.connect(self._describe)
        self._all_rows = button("Show all", self._show_all, role="link")
        review = button(
            "Review",
            lambda: session.panel_wanted.emit("handwriting"),
            "Relabel or exclude some of these glyphs.",
            "link",
        )
        self.card = Card("Glyphs", self.grid, self._all_rows, review)
        self.set_picture(self.card)

        self.source = FileChoice(_SOURCES, lambda *paths: self.take_files(list(paths)))
        self.text = Paragraph("…or type or paste characters here")
        rows = Rows()
        rows.add("Characters", self.source, "You can also drop text, images, a folder or an .npz.")
        rows.add("Typed characters", self.text, "Each distinct character is drawn once.")
        self.source.edited.connect(self._source_chosen)
        self.text.edited.connect(self._typed)
        self.font_choice = FontChoice(session)
        self.set_choice = SetChoice(session)
        self.add_setting(self.set_choice)
        self.add_form(NAMING, "name")
        self.add_setting(rows)
        self.add_setting(self.font_choice)
        self.add_form(
            GLYPHS, "size", "threshold", "margin", "language", "script", "encoding", "skip_missing"
        )
        self.add_form(GLYPHS, "synthetic_writers")

        self.add_buttons(export_menu(self, self.export), needs=GLYPHS)
        self.add_primary("Learn their parts", lambda: session.panel_wanted.emit("atoms"), GLYPHS)
        self.watch(GLYPHS, self._show)

    def refresh(self) -> None:
        params = self.session[GLYPHS]
        if params.text is None:
            self.source.show_value(params.source)
        else:
            self.source.show_value(_TYPED, "Typed text")
        if params.text or self.text.current().strip():
            self.text.show_value(params.text)
        self._all_rows.setVisible(params != params.unselected())
        self.set_choice.refresh()
        self.editors["name"].setPlaceholderText(set_name(self.session.project.recipe))
        self.font_choice.refresh()

    def take_files(self, paths: list[Path]) -> bool:
        fonts = [p for p in paths if p.suffix.lower() in FONT_SUFFIXES | BITMAP_FONT_SUFFIXES]
        others = [p for p in paths if p not in fonts]
        if others:
            self._use(**files_as_source(others))
            self._look_for_forms(others)
        if fonts:
            self.font_choice.use(str(fonts[0]))
        return True

    def export(self, path: Path) -> None:
        if glyphs := self.session.result(GLYPHS):
            self.write(partial(export_glyphs, glyphs), path)

    def _use(self, **changes: object) -> None:
        self.session.use_glyphs(self.session[GLYPHS].with_source(**changes))

    def _show_all(self) -> None:
        self.session.edit(GLYPHS, **dict(self.session[GLYPHS].unselected()))

    def _look_for_forms(self, paths: list[Path]) -> None:
        """Pages of boxes are scans to cut up, rather than a glyph each."""
        chosen = self.session[GLYPHS].paths

        def looked(found: bool | None) -> None:
            if found and self.session[GLYPHS].paths == chosen:
                self.session.edit(GLYPHS, scans=True)
                self.session.panel_wanted.emit("handwriting")

        if all(map(holds_images, paths)):
            self.run("Looking", partial(look_for_forms, paths), looked)

    def _typed(self) -> None:
        text = self.text.current()
        if self.session[GLYPHS].text is not None:
            self.session.edit(GLYPHS, text=text)
        elif text.strip():
            self._use(text=text)

    def _source_chosen(self) -> None:
        if (chosen := self.source.current()) is not _TYPED:
            self._use(source=chosen)

    def _show(self, glyphs: GlyphSet) -> None:
        self.glyphs = glyphs
        self.sentence.setText(f"{glyphs.describe()}. The other panels work on this set.")
        self.editors["size"].show_automatic(glyphs.images.shape[1])
        self.grid.show_pictures(glyphs.images, glyphs.labels.__getitem__)
        self.card.remark.clear()
        self.tell_notes(glyphs.notes)

    def _describe(self, row: int) -> None:
        glyphs, name = self.glyphs, self.glyphs.labels[row]
        facts = [f"Row {glyphs.source_rows[row]}", name]
        if glyphs.drawing:
            facts.append(" ".join(f"U+{ord(character):04X}" for character in name))
        facts += [column[row] for column in (glyphs.writers, glyphs.files) if column]
        self.card.remark.setText("  ·  ".join(facts))
