"""New characters: the blog's blends of eigen-glyphs, beside ones composed from components."""

from functools import partial
from pathlib import Path

import numpy as np

from glyphstudio.commands._call import Call
from glyphstudio.commands._command import Output
from glyphstudio.commands.eigen import Eigen
from glyphstudio.glyphs.export import export_glyphs
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.gui import theme
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card, column, row
from glyphstudio.gui.widgets.example_panel import ExamplePanel
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.gui.widgets.pictures import Strip, StripItem, in_colours
from glyphstudio.project.stages.eigen import EIGEN, EIGEN_GLYPHS
from glyphstudio.project.stages.invention import BLENDS, COMPOSITIONS, Blends, Composed


class InventPanel(ExamplePanel):
    exports = BLENDS, Output("Arrays, or a contact sheet.", "new.npz", (".npz", ".png"))

    def __init__(self, session: Session) -> None:
        super().__init__(session, EIGEN_GLYPHS)
        self.blends, self.compositions, self.strip = Grid(smallest=40), Grid(smallest=40), Strip()
        blend_card = Card("Blended from eigen-glyphs", self.blends)
        self.card = Card("Composed from components", self.compositions)
        self.detail = Card("One composition", self.strip)
        self.set_picture(column((row((blend_card, 1), (self.card, 1)), 5), (self.detail, 2)))
        self.sentence.setText(
            "Sums of eigen-glyphs have the texture of a script. Real parts in real layouts have "
            "its structure too. Click a composed character."
        )
        self.compositions.picked.connect(self._explain_one)

        self.add_heading("Blends")
        self.add_form(EIGEN, "components")
        self.add_form(BLENDS, "smoothing", "strokes")
        tip = "Both galleries, as a glyph set or a sheet."
        self.add_buttons(self.export_button("Export…", "Export new characters", tip))
        self.add_primary("Make others", self.make_others)
        self.watch(BLENDS, self._show_blends, blend_card)
        self.watch(COMPOSITIONS, self._show_composed, self.card, self.detail)

    def make_others(self) -> None:
        self.session.edit(BLENDS, seed=self.session[BLENDS].seed + 1)
        for stage in (BLENDS, COMPOSITIONS):
            self.session.start(stage)

    def calls(self) -> list[Call]:
        blends = self.session[BLENDS]
        return [Eigen.call(self.session.project, **blends.changed() | {"new": blends.new})]

    def export(self, path: Path) -> None:
        """What is current of the two galleries, labelled by gallery."""
        blends, composed = self.session.result(BLENDS), self.session.result(COMPOSITIONS)
        made = {"blended": blends, "composed": composed and composed.characters}
        inks = {name: gallery.ink for name, gallery in made.items() if gallery}
        labels = tuple(name for name, ink in inks.items() for _ in ink)
        glyphs = GlyphSet(np.concatenate(list(inks.values())) * np.uint8(255), labels)
        self.write(partial(export_glyphs, glyphs), path)

    def _show_blends(self, blends: Blends) -> None:
        self.blends.show_pictures(blends.ink)

    def _show_composed(self, composed: Composed) -> None:
        self.composed, ink = composed, composed.characters.ink
        self.compositions.show_pictures(ink)
        if len(ink):
            self.compositions.pick(0)
        else:
            self.strip.show_items(list)
            self.detail.remark.setText(
                "These glyphs share too few parts to make new ones. Try a larger set."
            )

    def _explain_one(self, number: int) -> None:
        made, donors = self.composed.characters, self.composed.donors
        where = "the font" if donors.drawing else "the set"
        self.detail.remark.setText(
            f"matches none of the {self.composed.checked:,} characters of {where}. "
            f"The closest is {self.composed.likest[number]}"
        )

        def items() -> list[StripItem]:
            parts = in_colours([made.kept[number], made.added[number]], theme.colours().series)
            host, donor = donors.images[[made.hosts[number], made.donors[number]]]
            return [
                ("Layout from", host),
                "+",
                ("A part from", donor),
                "=",
                ("Parts", parts),
                "=",
                ("New", made.ink[number]),
            ]

        self.strip.show_items(items)
