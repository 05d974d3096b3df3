"""A morph between two glyphs, and a slider on the weight of each leading component."""

import random
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from glyphstudio.arrays import Floats
from glyphstudio.commands.eigen import Eigen
from glyphstudio.compute.eigen import otsu
from glyphstudio.gui.panels.eigen.pictures import GlyphPicker, as_grey, as_signed
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card, button, column, row
from glyphstudio.gui.widgets.editors import Slider
from glyphstudio.gui.widgets.example_panel import ExamplePanel
from glyphstudio.gui.widgets.figure import Figure
from glyphstudio.gui.widgets.pictures import Strip, StripItem, draw_picture
from glyphstudio.project.stages.eigen import EIGEN, EIGEN_GLYPHS, EIGEN_VIEW, Analysed

SLIDERS = 10
FRAMES = 9
REACH = 4.5
"""A slider's range each way, in standard deviations of its weight."""


class _Swatch(Figure):
    def __init__(self) -> None:
        super().__init__()
        self.component: Floats | None = None
        self.setFixedSize(28, 28)

    def paint_figure(self, painter: QPainter) -> None:
        if self.component is not None:
            draw_picture(painter, QRectF(self.rect()), as_signed(self.component))


class MorphPanel(ExamplePanel):
    command = Eigen

    def __init__(self, session: Session) -> None:
        super().__init__(session, EIGEN_GLYPHS)
        self.analysed: Analysed | None = None
        self.weights: Floats = np.zeros(0)
        self._showing: object = None
        self.start = GlyphPicker(session, "From", "glyph")
        self.end = GlyphPicker(session, "To", "target")
        self.frames, self.result = Strip(), Strip()
        self.result_card = Card("Result", self.result)
        self.set_picture(
            column(
                (row((self.start, 1), (self.end, 1)), 5),
                (Card("Morph", self.frames), 4),
                (self.result_card, 6),
            )
        )

        self.add_form(EIGEN, "components")
        self.add_form(EIGEN_VIEW, "morph")
        self.add_heading("Weights, in standard deviations")
        self.sliders = [Slider(-REACH, REACH) for _ in range(SLIDERS)]
        self._swatches = [_Swatch() for _ in range(SLIDERS)]
        self._rows: list[QWidget] = []
        for number, slider in enumerate(self.sliders):
            slider.bar.setAccessibleName(f"Weight of eigen-glyph {number + 1}")
            slider.edited.connect(partial(self._weigh, number))
            self._rows.append(row(self._swatches[number], (slider, 1)))
            self.add_setting(self._rows[number])
        self.add_buttons(
            button("Reset weights", self._reset),
            button("Random pair", self._shuffle, role="primary"),
            needs=EIGEN,
        )
        self.watch(EIGEN, self._show)

    def refresh(self) -> None:
        if (found := self.analysed) is None:
            return
        ends = [self.start.follow(), self.end.follow()]
        showing = found, ends, self.session[EIGEN_VIEW].morph
        if showing == self._showing:
            return
        self._showing = showing
        first, last = found.weights[ends]
        shares = np.linspace(0, 1, FRAMES)
        frames = otsu(found.draw(first + shares[:, None] * (last - first)))
        self.frames.show_items(lambda: [*zip(map("{:.0%}".format, shares), frames, strict=True)])
        self.weights = first + showing[2] / 100 * (last - first)
        for slider, weight in zip(self.sliders, self.weights / self._spreads, strict=False):
            slider.show_value(round(float(weight), 1))
        self._show_result()

    def _show(self, analysed: Analysed) -> None:
        self.analysed, self._spreads = analysed, analysed.weights.std(axis=0)
        self.sentence.setText(
            f"Each glyph is {len(analysed.components):,} weights. Slide from one glyph to another, "
            "or change a weight by hand."
        )
        for picker in (self.start, self.end):
            picker.show_glyphs(analysed.glyphs)
        for number, line in enumerate(self._rows):
            line.setVisible(number < len(analysed.components))
        for swatch, component in zip(self._swatches, analysed.components, strict=False):
            swatch.component = component
            swatch.update()

    def _show_result(self) -> None:
        assert self.analysed is not None
        found, drawn = self.analysed, self.analysed.draw(self.weights[None])
        apart = np.linalg.norm(found.weights - self.weights.astype(np.float32), axis=1)
        items: list[StripItem] = [
            ("Grey", as_grey(drawn[0])),
            ("Black and white", otsu(drawn)[0]),
            "≈",
            ("Nearest in the set", found.glyphs.images[apart.argmin()]),
        ]
        self.result.show_items(lambda: items)

    def _weigh(self, number: int) -> None:
        if self.analysed:
            self.weights[number] = self.sliders[number].current() * self._spreads[number]
            self._show_result()

    def _reset(self) -> None:
        self._showing = None
        self.refresh()

    def _shuffle(self) -> None:
        if self.analysed:
            glyph, target = random.sample(range(len(self.analysed.glyphs)), 2)
            self.session.edit(EIGEN_VIEW, glyph=glyph, target=target, morph=50)
