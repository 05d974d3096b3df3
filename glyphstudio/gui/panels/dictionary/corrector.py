"""One glyph in its parts, and the controls that put its cut right."""

import numpy as np

from glyphstudio.arrays import Bools
from glyphstudio.compute.dictionary.components import MOST_PARTS
from glyphstudio.dictionaries.corrections import FixedCuts
from glyphstudio.dictionaries.parts import Parts
from glyphstudio.dictionaries.recutting import Pieces, sides_of
from glyphstudio.glyphs.ids import UNKNOWN
from glyphstudio.glyphs.outlines import Outlines
from glyphstudio.gui import theme
from glyphstudio.gui.panels.dictionary.brush import Brush
from glyphstudio.gui.panels.dictionary.name_box import NameBox
from glyphstudio.gui.panels.dictionary.signs import legible
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card, button
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.gui.widgets.pictures import Picture, in_colours
from glyphstudio.gui.worker import Job, Latest
from glyphstudio.project.stages.cuts import CUTS

_PAINTING = "Click a stroke, or drag over ink, to move it into the chosen part."
_STARTING = "Click a stroke, or drag over ink, to make it a part."


class Corrector:
    """The panel places its `card`, its `choices_card` and its `name`."""

    cut: Parts

    def __init__(self, session: Session) -> None:
        self._session, self._proposing = session, Latest(session.worker, "Proposing cuts")
        self.row, self._piece, self._sides = -1, np.zeros(0, np.bool_), list[Bools]()
        self.figure, self.choices = Brush(), Grid(52, 104)
        self.paint = button("Paint", self._toggle_paint, "Move ink from one part to another.")
        self.new_part = button("New part", self._toggle_new, "Paint some ink as a part of its own.")
        self.restore = button("Restore", self._restore, "Drop your correction of this glyph.")
        for mode in (self.paint, self.new_part):
            mode.setCheckable(True)
        self.card = Card("Parts", self.figure, self.paint, self.new_part, self.restore)
        self.choices_card = Card("Other cuts", self.choices)
        self.name = NameBox(self._rename)
        self.figure.picked.connect(self._pick)
        self.figure.painted.connect(self._paint)
        self.choices.picked.connect(self._choose)
        for control in (self.paint, self.new_part, self.restore, self.name):
            control.setEnabled(False)

    def show(self, cut: Parts, row: int) -> None:
        figure, pieces = self.figure, cut.pieces(row)
        is_same = self.row == row and self.cut.glyphs is cut.glyphs
        self.cut, self.row = cut, row
        if not is_same:
            self._outlines = Outlines(cut.glyphs.subset([row]))
        named = cut.descriptions[row].pieces
        self._names = {slot: piece.name for slot, piece in named.items() if piece.name != UNKNOWN}
        # A glyph that has parts is described by them, and is no component itself.
        shown = {s: legible(name) for s, name in self._names.items() if s or not named[0].layout}
        figure.show_parts(pieces, shown, self._outlines)
        self.card.title.setText(cut.glyphs.items[row][-30:])
        self.restore.setEnabled(row in cut.corrected)
        self.paint.setEnabled(len(pieces.leaves) > 1)
        self.new_part.setEnabled(0 < len(pieces.leaves) < MOST_PARTS)
        if not is_same:
            self._set_mode(False)
            figure.open(True)
        figure.pick(figure.current if is_same and pieces.below(figure.current) else 0)

    def _set_mode(self, painting: bool, *, starts_part: bool = False) -> None:
        if painting and self.figure.current not in self.figure.pieces.leaves:
            self.figure.pick(self.figure.pieces.below(self.figure.current)[0])
        self.paint.setChecked(painting and not starts_part)
        self.new_part.setChecked(starts_part)
        self.figure.set_painting(painting, starts_part=starts_part)
        ids = legible(self.cut.descriptions[self.row].ids())
        remark = f"{ids}, as you corrected it" if self.row in self.cut.corrected else ids
        self.card.remark.setText(_STARTING if starts_part else _PAINTING if painting else remark)

    def _toggle_paint(self) -> None:
        self._set_mode(self.paint.isChecked())

    def _toggle_new(self) -> None:
        self._set_mode(self.new_part.isChecked(), starts_part=self.new_part.isChecked())

    def _pick(self, slot: int) -> None:
        pieces = self.figure.pieces
        is_part = slot in pieces.leaves
        self._set_mode(self.figure.is_painting and is_part and len(pieces.leaves) > 1)
        self.name.setEnabled(is_part)
        self.name.show_name(self._names.get(slot, "") if is_part else "")
        self.name.setPlaceholderText("No name" if is_part else "Choose a part")
        where = "of the chosen piece" if slot else "of the whole glyph"
        is_full = not pieces.has_room(slot)
        self.choices_card.remark.setText(f"{MOST_PARTS} parts are the most" if is_full else where)

        def proposed(job: Job) -> None:
            self._piece, self._sides = pieces.ink(slot), job.result or []
            self.choices.show_items(len(self._sides), self._picture)
            self._mark_choice()

        if pieces.leaves and np.array_equal(pieces.ink(slot), self._piece) and not is_full:
            self._proposing.cancel()
            self._mark_choice()
            return
        self._piece, self._sides = np.zeros(0, np.bool_), []
        self.choices.show_items(0, self._picture)
        if pieces.leaves and not is_full:
            self._proposing.ask(lambda report: pieces.choices(slot), proposed)
        else:
            self._proposing.cancel()

    def _picture(self, choice: int) -> Picture:
        return in_colours([self._piece, self._sides[choice]], theme.colours().series[1::-1])

    def _mark_choice(self) -> None:
        pieces, slot = self.figure.pieces, self.figure.current
        first = pieces.ink(slot if slot in pieces.leaves else sides_of(slot)[0])
        same = (n for n, side in enumerate(self._sides) if np.array_equal(side, first))
        self.choices.highlight(next(same, None))

    def _choose(self, choice: int) -> None:
        self._correct(self.figure.pieces.cut(self.figure.current, self._sides[choice]))

    def _paint(self, ink: Bools) -> None:
        figure = self.figure
        pieces = figure.pieces.painted(ink, None if figure.starts_part else figure.current)
        figure.current = next(slot for slot, own in pieces.leaves.items() if (own & ink).any())
        self._correct(pieces)

    def _correct(self, pieces: Pieces) -> None:
        """The figure takes it at once, so that the next stroke builds on it."""
        if not np.array_equal(pieces.owners, self.figure.pieces.owners):
            self.figure.show_parts(pieces, {}, self._outlines)
            self._keep(self._fixed())

    def _fixed(self) -> FixedCuts:
        pieces = self.figure.pieces
        return self._session[CUTS].with_cut(self.cut.glyphs, self.row, pieces.owners, pieces.slots)

    def _rename(self, name: str) -> None:
        part = list(self.figure.pieces.leaves).index(self.figure.current) + 1
        self._keep(self._fixed().with_name(self.cut.glyphs, self.row, part, name))

    def _restore(self) -> None:
        self._keep(self._session[CUTS].without(self.cut.glyphs, self.row))

    def _keep(self, cuts: FixedCuts) -> None:
        self._session.set_recipe(self._session.project.recipe.set(CUTS, cuts))
