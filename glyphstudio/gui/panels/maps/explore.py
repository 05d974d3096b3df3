"""One map to explore: hover, search, neighbours, a lasso, and new glyphs placed on it."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from glyphstudio.arrays import Bools, Ints
from glyphstudio.compute.embedding.maps import MapParams
from glyphstudio.gui.panels.maps.anatomy import AnatomyView, clearest_example
from glyphstudio.gui.panels.maps.base import MapsPanel
from glyphstudio.gui.panels.maps.view import MapView
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card, button, column, label, row, tooltip
from glyphstudio.gui.widgets.dialogs import Request, open_button
from glyphstudio.gui.widgets.figure import ask_and_export
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.gui.widgets.place import PlaceLink
from glyphstudio.project.recipe import AnyStage
from glyphstudio.project.stages.maps import MAP, Mapped
from glyphstudio.project.stages.placing import PLACING

_FILE = Request("Place glyphs", "Text, images or arrays (*)")
_FOLDER = Request("Place a folder of images")


class MapPanel(MapsPanel):
    def __init__(self, session: Session) -> None:
        self.view = MapView()
        super().__init__(session, [self.view])
        self.mapped: Mapped | None = None
        self._listed: Ints = np.zeros(0, int)
        self.anatomy, self.grid = AnatomyView(), Grid(smallest=35, largest=48)
        self.grid.picked.connect(lambda place: self.pick(int(self._listed[place])))
        self.card = Card("Map", self.view)
        self.on_page = PlaceLink(session)
        self.glyph_card = Card("Glyph", column((self.anatomy, 1), self.on_page, gap=0))
        self.grid_card = Card("Nearest", self.grid)
        details = column((self.glyph_card, 2), (self.grid_card, 1))
        details.setFixedWidth(210)
        self.set_picture(column(self.toolbar(), (row((self.card, 1), details), 1)))

        self.add_form(MAP, *MapParams.model_fields)
        self.add_colour_choice(self.grid)
        self.add_heading("Place on this map")
        self.add_form(PLACING, "place_text")
        self.editors["place_text"].setPlaceholderText("Type some")
        self.editors["place_text"].textEdited.connect(lambda: self.place(None))
        self._placing = label(role="muted")
        self._unplace = button("Remove", lambda: self.place(None), role="link")
        file = open_button("File…", _FILE, self.place, "Place an image, an .npz or a text file.")
        folder = open_button("Folder…", _FOLDER, self.place, "Place a folder of images.")
        self.add_setting(row(file, folder, (self._placing, 1), self._unplace))

        figure = button("Figure…", partial(ask_and_export, self.view), "As PNG, SVG or PDF.")
        table = self.export_button("Coordinates…", "Export coordinates", "As CSV or .npz.")
        self.add_buttons(figure, table, needs=PLACING)
        self.add_start(MAP, "Map", "Map with a new seed")
        self.watch(MAP, self._show, self.card)
        self.watch(PLACING, lambda _: self.redraw(), self._placing)

    def is_finished(self, stage: AnyStage) -> bool:
        mapped = self.session.result(MAP)
        return mapped is not None and mapped.chart.recall is not None

    def place(self, path: Path | None) -> None:
        if path:
            self.session.edit(PLACING, place=str(path), place_text="")
        else:
            self.session.edit(PLACING, place=None)

    def refresh(self) -> None:
        super().refresh()
        self.primary.setEnabled(not (self.is_finished(MAP) and self.session[MAP].method == "pca"))
        source = self.session[PLACING].place
        self._placing.setText(Path(source).name if source else "")
        self._unplace.setVisible(source is not None)

    def redraw(self) -> None:
        if self.mapped is None:
            return
        scene, embedding = self.scene_of(self.mapped), self.session.result(PLACING)
        if embedding and embedding.coordinates is self.mapped.coordinates:
            scene = replace(scene, placed=embedding.placed)
        self.show_scenes([scene])
        self._show_details()

    def pick(self, row: int) -> None:
        super().pick(row)
        self._show_details()

    def select(self, mask: Bools | None) -> None:
        super().select(mask)
        self._show_details()

    def _show(self, mapped: Mapped) -> None:
        self.mapped = mapped
        self.introduce(
            mapped, "Alike ones lie together. Scroll to zoom in on the glyphs, and click one."
        )
        self.editors["place_text"].setEnabled(not mapped.described.is_own)
        self.card.title.setText(mapped.chart.title)
        self.card.remark.setText(mapped.chart.scores())
        self.editors["perplexity"].show_automatic(mapped.chart.perplexity)
        if mapped.chart.recall is not None:
            self.tell_notes(mapped.chart.notes)
        self.redraw()

    def _show_details(self) -> None:
        if (scene := self.view.scene) is None:
            return
        if self.current is None:
            self.pick(clearest_example(scene.mapped.glyphs.images[:50]))
            return
        image, caption = scene.glyph(self.current)
        self.anatomy.show_glyph(image)
        self.anatomy.setVisible(scene.mapped.glyphs.pictured)
        self.glyph_card.remark.setText(caption)
        self.glyph_card.remark.setToolTip(tooltip(caption))
        selection, glyphs = self.selection, scene.mapped.glyphs
        self.on_page.point_at(glyphs, self.current)
        rows = self.neighbours(self.view) if selection is None else np.flatnonzero(selection)
        self._listed = rows
        self.grid_card.title.setText("Nearest" if selection is None else "Selection")
        self.grid_card.remark.setText("in the features" if selection is None else "")
        self.grid.show_items(
            len(rows), lambda n: glyphs.images[rows[n]], lambda n: glyphs.labels[rows[n]]
        )
        self.grid.highlight(next(iter(np.flatnonzero(rows == self.current).tolist()), None))
