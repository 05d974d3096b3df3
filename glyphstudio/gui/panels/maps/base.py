"""The controls that both Map panels have: data, features, colour, search, selection."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtWidgets import QWidget

from glyphstudio.arrays import Bools, Ints
from glyphstudio.commands.embed import Embed
from glyphstudio.compute.embedding.maps import FEWEST
from glyphstudio.compute.features.mix import FeatureParams
from glyphstudio.errors import counted
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.picks import by_identity
from glyphstudio.glyphs.search import matching
from glyphstudio.gui.panels.maps.scene import Scene
from glyphstudio.gui.panels.maps.together import Together
from glyphstudio.gui.panels.maps.view import MapView
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import button, label, row
from glyphstudio.gui.widgets.editors import Choice, Words
from glyphstudio.gui.widgets.example_panel import ExamplePanel
from glyphstudio.project.stages.colouring import COLOUR_BY, COLOURING, colour_choices
from glyphstudio.project.stages.glyphs import GLYPHS, SOURCE
from glyphstudio.project.stages.maps import (
    FEATURES,
    MAP_EXAMPLE,
    MAP_GLYPHS,
    Mapped,
    fingerprint,
)

NEIGHBOURS = 10


class MapsPanel(ExamplePanel):
    """One or more `views` of the same glyphs, with one selection and one current glyph."""

    command = Embed

    def __init__(self, session: Session, views: Sequence[MapView]) -> None:
        super().__init__(session, MAP_GLYPHS)
        self.views = views
        self.glyphs: GlyphSet | None = None
        self.selection: Bools | None = None
        self.current: int | None = None
        for view in views:
            view.picked.connect(self.pick)
            view.selected.connect(self.select)

        self.search = Words("Find a word, or: age > 30", "Find")
        self.search.setClearButtonEnabled(True)
        self.search.edited.connect(self._find)
        self.lasso = button(
            "Lasso", self._toggle_lasso, "Or drag with Shift. Ctrl adds to the selection."
        )
        self.lasso.setCheckable(True)
        self.count = label(role="muted")
        self.all_button = button(
            "Map all", lambda: session.edit(MAP_GLYPHS, rows=None), role="link"
        )
        self.again_button = button("Map these", self.map_selection, "Map the selection alone.")
        self.use_button = button(
            "Use as glyph set", self.use_selection, "Hand the selection to the other panels."
        )
        self.correct_button = button(
            "Correct…", self.correct_selection, "Relabel or exclude some of the selection."
        )

        self.colour_by = Choice(COLOUR_BY)
        self.together = Together(session)
        self.add_setting(self.together)
        self.add_form(FEATURES, *FeatureParams.model_fields)

    def toolbar(self) -> QWidget:
        fit = button("Fit", self._fit, "Show the whole map (Home).")
        self.search.setFixedWidth(200)
        tools = self.search, self.lasso, fit, (self.count, 1), self.all_button
        return row(*tools, self.again_button, self.correct_button, self.use_button)

    def add_colour_choice(self, dimmed: QWidget) -> None:
        self.add_form(COLOURING, "by", by=self.colour_by)
        self.watch(COLOURING, lambda _: self.redraw(), dimmed)

    def redraw(self) -> None:
        """Show the latest maps again."""
        raise NotImplementedError

    def show_scenes(self, scenes: Sequence[Scene]) -> None:
        """Give each view its map. Other glyphs than before clear the selection."""
        for view, scene in zip(self.views, scenes, strict=False):
            view.show_scene(scene)
        glyphs = scenes[0].mapped.glyphs
        if self.glyphs is None or glyphs.images is not self.glyphs.images:
            self.glyphs, self.current = glyphs, None
            self.colour_by.set_choices(colour_choices(glyphs))
            self.search.clear()
            self.select(None)
        if self.current is not None and self.current >= len(scenes[0].points):
            self.current = None
        for view in self.views[: len(scenes)]:
            view.show_selection(self.selection)
            view.show_current(self.current, self.neighbours(view))

    def scene_of(self, mapped: Mapped) -> Scene:
        """Coloured, if the colours are for these glyphs."""
        colouring = self.session.result(COLOURING) if self._is_current(mapped.glyphs) else None
        return Scene(mapped, colouring)

    def neighbours(self, view: MapView) -> Ints:
        """Those of the current glyph, in the features that a view's map was made from."""
        if self.current is None or view.scene is None:
            return np.zeros(0, int)
        _, vectors, own_row = view.scene.locate(self.current)
        found = view.scene.mapped.described.neighbours(vectors[own_row], NEIGHBOURS + 1)
        return found[found != self.current][:NEIGHBOURS]

    def pick(self, row: int) -> None:
        self.current = row
        for view in self.views:
            if view.scene and view.isVisible():
                view.show_current(row, self.neighbours(view))
                view.reveal(row)

    def select(self, mask: Bools | None) -> None:
        self.selection = mask
        for view in self.views:
            if self.glyphs and view.scene and view.scene.mapped.glyphs.images is self.glyphs.images:
                view.show_selection(mask)
        self.refresh()

    def refresh(self) -> None:
        chosen = 0 if self.selection is None else int(self.selection.sum())
        usable = self.glyphs is not None and self._is_current(self.glyphs)
        self.count.setText(f"{chosen:,} selected" if chosen else "")
        self.again_button.setEnabled(usable and chosen >= FEWEST)
        self.use_button.setEnabled(usable and chosen > 0)
        self.correct_button.setVisible(self.session[MAP_GLYPHS].data == "glyphs")
        self.correct_button.setEnabled(usable and chosen > 0)
        self.all_button.setVisible(self._rows() is not None)
        self.together.refresh()
        if self.glyphs is not None:
            by = self.session[COLOURING].by
            self.colour_by.show_value(by if by in colour_choices(self.glyphs) else "label")

    def map_selection(self) -> None:
        if whole := self._whole():
            rows = _within(self._rows(), self._selected_rows())
            self.session.edit(MAP_GLYPHS, rows=rows, rows_of=fingerprint(whole))

    def use_selection(self) -> None:
        """The map's own settings stay, so on the example the selection can go on."""
        assert self.glyphs is not None
        session, rows = self.session, self.glyphs.source_rows[self._selected_rows()].tolist()
        if session[MAP_GLYPHS].data == "example":
            params, whole = session.project.recipe.in_effect(MAP_EXAMPLE), self._whole()
            recipe = session.with_glyphs(params, exact=True)
        else:
            params, whole, recipe = session[GLYPHS], session.result(SOURCE), session.project.recipe
        chosen = by_identity(params, whole, rows=rows) if whole else params.replace(rows=rows)
        session.set_recipe(recipe.set(GLYPHS, chosen))
        self.tell(f"The other panels now work on these {counted(len(rows), 'glyph')}.")

    def correct_selection(self) -> None:
        self.use_selection()
        self.session.panel_wanted.emit("handwriting")

    def introduce(self, mapped: Mapped, advice: str) -> None:
        on_example = self.session[MAP_GLYPHS].data == "example"
        what = " of synthetic Urdu handwriting" if on_example else ""
        what += ", by their own features" * mapped.described.is_own
        self.sentence.setText(f"{counted(len(mapped.glyphs), 'glyph')}{what}. {advice}")

    def _is_current(self, glyphs: GlyphSet) -> bool:
        described = self.session.result(FEATURES)
        return described is not None and described.glyphs.images is glyphs.images

    def _whole(self) -> GlyphSet | None:
        return self.session.result(self.session.project.recipe.inputs(MAP_GLYPHS)[0])

    def _rows(self) -> tuple[int, ...] | None:
        whole = self._whole()
        return self.session[MAP_GLYPHS].rows_in(whole) if whole else None

    def _selected_rows(self) -> list[int]:
        return [] if self.selection is None else np.flatnonzero(self.selection).tolist()

    def _find(self) -> None:
        if self.glyphs is None:
            return
        text = self.search.text().strip()
        found = matching(self.glyphs, text) if text else None
        self.select(found if found is not None and found.any() else None)
        if self.selection is not None:
            self.pick(int(self.selection.argmax()))
        elif text:
            self.count.setText("No match")

    def _toggle_lasso(self) -> None:
        for view in self.views:
            view.lassoing = self.lasso.isChecked()

    def _fit(self) -> None:
        for view in self.views:
            view.fit()


def _within(outer: tuple[int, ...] | None, inner: Sequence[int]) -> tuple[int, ...]:
    """Rows of a selection, as rows of the set that it was made from."""
    return tuple(inner if outer is None else (outer[row] for row in inner))
