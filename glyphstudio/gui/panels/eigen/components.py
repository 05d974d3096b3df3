"""The eigen-glyphs of a set, the variance that they hold, and a glyph rebuilt from them."""

import numpy as np

from glyphstudio.commands.eigen import Eigen
from glyphstudio.compute.eigen import otsu, strongest
from glyphstudio.gui.panels.eigen.pictures import GlyphPicker, as_grey, as_signed
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card, column, row
from glyphstudio.gui.widgets.deferred import Deferred
from glyphstudio.gui.widgets.example_panel import ExamplePanel
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.gui.widgets.pictures import Picture, Strip, StripItem
from glyphstudio.project.stages.eigen import EIGEN, EIGEN_GLYPHS, EIGEN_VIEW, Analysed

_STEPS = (1, 10, 25, 50)
"""The blog's."""


class EigenPanel(ExamplePanel):
    command = Eigen

    def __init__(self, session: Session) -> None:
        super().__init__(session, EIGEN_GLYPHS)
        self.analysed: Analysed | None = None
        self.cutoff = 0
        self.picker = GlyphPicker(session, "Glyphs", "glyph")
        self.gallery = Grid(smallest=56)
        self.grey, self.black = Strip("Rebuilt in grey"), Strip("Rebuilt in black and white")
        self.curve = Deferred(session.worker, "glyphstudio.gui.panels.eigen.variance:VarianceCurve")
        self.gallery_card = Card("Eigen-glyphs", self.gallery)
        self.curve_card = Card("Variance", self.curve)
        self.rebuilt_card = Card("Rebuilt", column((self.grey, 1), (self.black, 1)))
        self.set_picture(
            column(
                (row((self.picker, 2), (self.gallery_card, 3)), 6),
                (row((self.curve_card, 2), (self.rebuilt_card, 3)), 5),
            )
        )
        self.gallery.picked.connect(self._describe_component)
        self.curve.built.connect(self._curve_built)

        self.add_form(EIGEN, "components")
        self.add_form(EIGEN_VIEW, "cutoff")
        self.add_buttons(
            self.export_button("Export…", "Export eigen-glyphs", "The arrays, as an .npz.")
        )
        self.add_primary("Make new characters", lambda: session.panel_wanted.emit("invent"))
        self.watch(EIGEN, self._show)

    def refresh(self) -> None:
        if (found := self.analysed) is None:
            return
        glyph = self.picker.follow()
        self.cutoff = cutoff = min(self.session[EIGEN_VIEW].cutoff, len(found.components))
        self.curve_card.remark.setText(
            f"{found.cumulative[cutoff - 1]:.1%} in the first {cutoff:,}"
        )
        if self.curve.content:
            self.curve.content.show_curve(found.cumulative, cutoff)
        self.gallery.redraw()

        counts = [*(step for step in _STEPS if step < cutoff), cutoff]
        rebuilt = found.draw(strongest(found.weights[glyph, :cutoff], counts))
        captions = [f"{count:,}" for count in counts]
        grey: list[StripItem] = [*zip(captions, as_grey(rebuilt), strict=True)]
        black: list[StripItem] = [*zip(captions, otsu(rebuilt), strict=True)]
        self.grey.show_items(lambda: [*grey, "≈", ("As drawn", found.glyphs.images[glyph])])
        self.black.show_items(lambda: [*black, "≈", ("As drawn", found.glyphs.ink_of(glyph))])
        self.rebuilt_card.remark.setText(f"from its strongest eigen-glyphs of the first {cutoff:,}")

    def _show(self, analysed: Analysed) -> None:
        self.analysed = analysed
        self.sentence.setText(f"{analysed.describe()}. Click a glyph, or drag the cut-off.")
        self.picker.show_glyphs(analysed.glyphs)
        self.gallery.show_items(
            len(analysed.components) + 1, self._component, lambda n: str(n) if n else "Mean"
        )
        self.gallery_card.remark.setText("Blue adds ink, and orange takes it away")
        self.tell_notes(analysed.notes)

    def _component(self, number: int) -> Picture:
        assert self.analysed is not None
        if number == 0:
            return as_grey(self.analysed.mean)
        return as_signed(self.analysed.components[number - 1], 1 if number <= self.cutoff else 0.2)

    def _describe_component(self, number: int) -> None:
        if number and (found := self.analysed):
            weights, labels = found.weights[:, number - 1], found.glyphs.labels
            most, least = (
                " ".join(labels[n][:12] for n in np.argsort(w)[:3]) for w in (-weights, weights)
            )
            share = found.explained_variance_ratio[number - 1]
            self.gallery_card.remark.setText(
                f"{number} holds {share:.2%}. Most in {most}, least in {least}"
            )

    def _curve_built(self) -> None:
        self.curve.content.moved.connect(
            lambda cutoff: self.session.edit(EIGEN_VIEW, cutoff=cutoff)
        )
        self.refresh()
