"""The glyph set that the other panels work on."""

from functools import partial
from pathlib import Path
from typing import Any

from glyphstudio.commands.render import Render
from glyphstudio.glyphs.charsets import BUILT_IN
from glyphstudio.glyphs.export import export_glyphs
from glyphstudio.glyphs.fonts import BITMAP_FONT_SUFFIXES, FONT_SUFFIXES
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.picture_sources import look_for_sheets
from glyphstudio.glyphs.source_paths import holds_images
from glyphstudio.glyphs.sources import holds_characters
from glyphstudio.gui.panel import Panel
from glyphstudio.gui.panels.glyphs.exporting import export_menu
from glyphstudio.gui.panels.glyphs.font_choice import FontChoice
from glyphstudio.gui.panels.glyphs.handing_over import hand_over
from glyphstudio.gui.panels.glyphs.set_choice import SetChoice
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card, button
from glyphstudio.gui.widgets.dialogs import LABELLED_FOLDER, Request, any_of
from glyphstudio.gui.widgets.editors import FileChoice, Paragraph
from glyphstudio.gui.widgets.form import Rows
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.gui.widgets.place import PlaceLink
from glyphstudio.inputs import TABLE_SUFFIXES
from glyphstudio.project.glyph_sets import set_name, sources_of
from glyphstudio.project.stages.colouring import COLOURING, origin_choice
from glyphstudio.project.stages.glyphs import GLYPHS, NAMING, SOURCE
from glyphstudio.project.table_purpose import Purpose, purpose_of

_TYPED = object()
_TABLES = {
    None: "Any beside it",
    Request("Choose a table", any_of("Tables", TABLE_SUFFIXES)): "A table…",
}
_MATRICES = {
    None: "None",
    Request("Choose features", any_of("Matrices", {".npy", ".npz", *TABLE_SUFFIXES})): "A matrix…",
}
_SOURCES: dict[object, str] = {
    Request(
        "Choose glyphs", "Text, tables, images, archives or arrays (*)", several=True
    ): "A file…",
    LABELLED_FOLDER: "A folder of images…",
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
        self.place = PlaceLink(session)
        self.grid.picked.connect(self._point_at)
        self.card = Card("Glyphs", self.grid, self.place, self._all_rows, review)
        self.set_picture(self.card)

        self.source = FileChoice(_SOURCES, lambda *paths: self.take_files(list(paths)))
        self.text = Paragraph("…or type or paste characters here")
        rows = Rows()
        rows.add("Characters", self.source, "You can also drop files or a folder.")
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
        table = FileChoice(_TABLES, partial(self._add, "columns"))
        matrix = FileChoice(_MATRICES, partial(self._add, "own_features"))
        self.add_form(GLYPHS, "where", "synthetic_writers", "label_column")
        self.add_form(GLYPHS, "columns", "own_features", columns=table, own_features=matrix)
        self.editors["where"].setPlaceholderText("split = test")

        self.add_buttons(
            button("Map", self._map, "See which are alike."),
            button("Evaluate", self._evaluate, "See how well their labels can be learned."),
            needs=GLYPHS,
        )
        self.add_buttons(export_menu(self, self.export, self._column_names), needs=GLYPHS)
        self.add_primary("Learn their parts", self._learn, GLYPHS)
        self.watch(GLYPHS, self._show)

    def refresh(self) -> None:
        params = self.session[GLYPHS]
        if params.sets:
            self.source.show_value(_TYPED, "Joined sets")
        elif params.text is None:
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
        """A table goes where its columns say: it may be a class list, or describe this set."""
        if len(paths) == 1 and paths[0].suffix.lower() in TABLE_SUFFIXES:
            purpose = partial(
                purpose_of, paths[0], self.session[GLYPHS], self.session.result(SOURCE)
            )
            self.run("Looking", purpose, partial(self._take_table, paths[0]))
            return True
        fonts = [p for p in paths if p.suffix.lower() in FONT_SUFFIXES | BITMAP_FONT_SUFFIXES]
        others = [p for p in paths if p not in fonts]
        if others:
            self._use(**sources_of(others))
            self._look_for_forms(others)
        if fonts and not holds_characters(self.session[GLYPHS]):
            self._use()  # a font has nothing to draw in a set of images
        if fonts:
            first, *more = map(str, fonts)
            self.session.edit(GLYPHS, font=first, face=None, axes={}, also_font=more)
        if (params := self.session[GLYPHS]).is_joined:
            self.session.edit(COLOURING, by=origin_choice(params))
        return True

    def export(self, path: Path, by: str | None = None) -> None:
        if glyphs := self.session.result(GLYPHS):
            self.write(partial(export_glyphs, glyphs, by=by), path)

    def _take_table(self, path: Path, purpose: Purpose) -> None:
        if purpose == "class list":
            window: Any = self.window()
            window.show_panel("message", then=lambda panel: panel.take_files([path]))
        elif purpose == "columns":
            self._add("columns", path)
        else:
            self._use(**sources_of([path]))

    def _add(self, setting: str, path: Path) -> None:
        self.session.edit(GLYPHS, **{setting: str(path)})

    def _learn(self) -> None:
        hand_over(self, "atoms", "dictionary", {"dictionary": {"dictionary": None}}, whole=False)

    def _map(self) -> None:
        hand_over(self, "map", "map", {"map-glyphs": {"data": "glyphs"}}, whole=False)

    def _evaluate(self) -> None:
        hand_over(self, "evaluate", "evaluation", {"samples": {"data": "glyphs"}}, whole=False)

    def _column_names(self) -> list[str]:
        glyphs = self.session.result(GLYPHS)
        return ["label", *glyphs.carried] if glyphs else []

    def _use(self, **changes: object) -> None:
        self.session.use_glyphs(self.session[GLYPHS].with_source(**changes))

    def _show_all(self) -> None:
        self.session.edit(GLYPHS, **dict(self.session[GLYPHS].unselected()))

    def _look_for_forms(self, paths: list[Path]) -> None:
        """Forms and pages of text are to be cut up, rather than a glyph each."""
        chosen = self.session[GLYPHS].paths

        def looked(found: dict[str, bool]) -> None:
            if found and self.session[GLYPHS].paths == chosen:
                self.session.edit(GLYPHS, **found)
                self.session.panel_wanted.emit("pages" if "pages" in found else "handwriting")

        if all(map(holds_images, paths)):
            self.run("Looking", partial(look_for_sheets, paths), looked)

    def _point_at(self, row: int) -> None:
        if glyphs := self.session.result(GLYPHS):
            self.place.point_at(glyphs, row)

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
        self.place.hide()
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
        self.card.remark.setText("  ·  ".join([*facts, *glyphs.facts_of(row)]))
