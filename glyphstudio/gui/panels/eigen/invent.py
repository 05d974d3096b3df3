"""New characters: one composed by hand, and galleries of composed ones and of the blog's blends."""

from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QToolButton

from glyphstudio.commands._call import Call
from glyphstudio.commands.compose import Compose
from glyphstudio.commands.eigen import Eigen
from glyphstudio.errors import UserError
from glyphstudio.glyphs.editing import Place, Where, with_component, without
from glyphstudio.glyphs.export import export_glyphs
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.ids import Ids, parse
from glyphstudio.gui import theme
from glyphstudio.gui.panels.eigen.workbench import Canvas, Palette
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets import dialogs
from glyphstudio.gui.widgets.basics import Card, button, column, label, row
from glyphstudio.gui.widgets.example_panel import ExamplePanel
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.project.stages.composing import COMPOSITION, PALETTE, Composition
from glyphstudio.project.stages.eigen import EIGEN, EIGEN_GLYPHS
from glyphstudio.project.stages.invention import BLENDS, COMPOSITIONS, Blends, Composed

_PUTTING: dict[Where, str] = {
    "left": "at the left of the chosen part (Shift+Left)",
    "right": "at the right of the chosen part (Shift+Right)",
    "above": "above the chosen part (Shift+Up)",
    "below": "below the chosen part (Shift+Down)",
    "round": "round the chosen part (Shift+Enter)",
    "instead": "in place of the chosen part (Enter)",
}
_LAYOUTS = {
    "⿰": "left and right",
    "⿱": "above and below",
    "⿴": "all round",
    "⿵": "round, open below",
    "⿷": "round, open at the right",
    "⿸": "round the top left",
    "⿹": "round the top right",
    "⿺": "round the bottom left",
}


class InventPanel(ExamplePanel):
    command = Compose

    def __init__(self, session: Session) -> None:
        super().__init__(session, EIGEN_GLYPHS)
        self.blends, self.compositions = Grid(smallest=40), Grid(smallest=52)
        self.canvas, self.components = Canvas(), Palette()
        self.origins = label(role="muted", wrap=True)
        self.origins.setFont(theme.glyph_font(1))
        self.character = Card("Your character", column((self.canvas, 1), self.origins, gap=4))
        buttons = [
            button(where.capitalize(), partial(self.put, where), f"Put the component {tip}.")
            for where, tip in _PUTTING.items()
        ]
        palette = Card("Components", column((self.components, 1), row(*buttons, gap=4), gap=6))
        self.card = Card("Composed from components", self.compositions)
        blend_card = Card("Blended from eigen-glyphs", self.blends)
        top = row((self.character, 2), (palette, 3))
        galleries = row((blend_card, 2), (self.card, 3))
        self.set_picture(column((top, 3), (galleries, 2)))
        self.sentence.setText(
            "Drag a component to a side of the character, or onto one of its parts. "
            "Or type a description, or start from one of the new characters below."
        )
        self.components.put.connect(self.put)
        self.canvas.dropped.connect(self._add)
        self.canvas.removed.connect(self._remove)
        self.compositions.picked.connect(lambda n: self._describe(self.composed.ids[n]))

        self.add_heading("Your character")
        self.description = self.add_form(COMPOSITION, "ids")["ids"]
        self.description.setFont(theme.glyph_font(1.2))
        self.add_setting(row(*map(self._layout_button, _LAYOUTS), gap=2))
        self.add_form(COMPOSITION, "size")
        self.add_heading("Blends")
        self.add_form(EIGEN, "components")
        self.add_form(BLENDS, "smoothing", "strokes")
        tip = "Both galleries, as a glyph set or a sheet."
        others = button("Make others", self.make_others, "Fill both galleries afresh.")
        self.add_buttons(
            others, button("Export galleries…", self._ask_galleries, tip), needs=BLENDS
        )
        tip = "As SVG or PNG."
        self.add_buttons(
            self.export_button("Export character…", "Export character", tip, "primary")
        )
        self.watch(COMPOSITION, self._show_character, self.character)
        self.watch(PALETTE, self.components.show_components, palette)
        self.watch(BLENDS, self._show_blends, blend_card)
        self.watch(COMPOSITIONS, self._show_composed, self.card)

    def _layout_button(self, sign: str) -> QToolButton:
        """Few keyboards have these signs."""

        def insert() -> None:
            self.description.insert(sign)
            self.description.setFocus()

        widget = QToolButton(autoRaise=True)
        widget.setText(sign)
        widget.setFont(theme.glyph_font(1.2))
        widget.setAccessibleName(_LAYOUTS[sign])
        widget.setToolTip(f"Type this sign: {_LAYOUTS[sign]}")
        widget.clicked.connect(insert)
        return widget

    def put(self, where: Where) -> None:
        if self.components.component:
            self._add(self.canvas.chosen, self.components.component, where)

    def make_others(self) -> None:
        self.session.edit(BLENDS, seed=self.session[BLENDS].seed + 1)
        for stage in (BLENDS, COMPOSITIONS):
            self.session.start(stage)

    def calls(self) -> list[Call]:
        blends = self.session[BLENDS]
        galleries = Eigen.call(self.session.project, **blends.changed() | {"new": blends.new})
        return [*super().calls(), galleries]

    def export_galleries(self, path: Path) -> None:
        """What is current of the two, labelled by gallery."""
        blends, composed = self.session.result(BLENDS), self.session.result(COMPOSITIONS)
        inks = [("blended", ink) for ink in (blends.ink if blends else ())]
        inks += [("composed", ink) for ink in (composed.ink if composed else ())]
        images = np.array([ink for _, ink in inks]) * np.uint8(255)
        self.write(partial(export_glyphs, GlyphSet(images, tuple(name for name, _ in inks))), path)

    def _ask_galleries(self) -> None:
        kinds = dialogs.one_of(".npz", ".png")
        if path := dialogs.ask_save(self, "Export new characters", "new.npz", kinds):
            self.export_galleries(path)

    def _ids(self) -> Ids | None:
        text = self.session[COMPOSITION].ids
        return parse(text) if text.strip() else None

    def _add(self, place: Place, component: str, where: Where) -> None:
        try:
            self._describe(with_component(self._ids(), place, component, where))
        except UserError as error:  # half typed
            self.complain(str(error))

    def _remove(self, place: Place) -> None:
        try:
            self._describe(without(self._ids() or "", place))
        except UserError as error:
            self.complain(str(error))

    def _describe(self, ids: Ids | None) -> None:
        self.session.edit(COMPOSITION, ids=str(ids or ""))

    def refresh(self) -> None:
        if not self.session[COMPOSITION].ids.strip():
            self.canvas.show_composition(None)
            self.origins.clear()

    def _show_character(self, made: Composition) -> None:
        self.canvas.show_composition(made)
        parts = ", ".join(piece.origin for piece in made.pieces)
        self.origins.setText(f"{parts}.\n{made.verdict}.")

    def _show_blends(self, blends: Blends) -> None:
        self.blends.show_pictures(blends.ink)

    def _show_composed(self, composed: Composed) -> None:
        self.composed = composed
        self.compositions.show_pictures(composed.images)
        too_few = "needs more Chinese characters, with labels"
        checked = "none is among 72,000 real ones" * all(composed.ids)
        self.card.remark.setText(checked if composed.ids else too_few)
