"""Glyphs whose labels are in doubt, where one key accepts or rejects each suggestion."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QKeySequence, QPainter
from PySide6.QtWidgets import QLineEdit, QWidget

from glyphstudio.glyphs.charsets import composed
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.picks import by_row
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.gui import theme
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import button, column, row
from glyphstudio.gui.widgets.figure import add_action, draw_tile
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.project.recipe import AnyStage, Recipe
from glyphstudio.project.stages.evaluation import TEST_SET, corrected_test, with_test_label
from glyphstudio.project.stages.glyphs import GLYPHS, SOURCE
from glyphstudio.project.stages.samples import SAMPLE_EXAMPLE, SAMPLES
from glyphstudio.project.stages.suspects import upheld_rows, with_verdict


class Doubt(NamedTuple):
    row: int
    """In the whole source."""
    label: str
    suggested: str


class Origin(NamedTuple):
    """The source that a result came from. Corrections outdate the result, and not its origin."""

    params: GlyphParams
    whole: GlyphSet
    is_test: bool
    """Whether it is a separate test set."""

    @classmethod
    def of(cls, session: Session, *, is_test: bool = False) -> "Origin | None":
        recipe = session.project.recipe
        whole = session.result(stage := _source(recipe, is_test))
        return None if whole is None else cls(recipe.in_effect(stage), whole, is_test)


def _source(recipe: Recipe, is_test: bool) -> AnyStage:
    if is_test:
        return TEST_SET
    return SAMPLE_EXAMPLE if recipe[SAMPLES].data == "example" else SOURCE


def captioned(label: str, other: str) -> str:
    # The marks keep the arrow pointing from the label in right-to-left scripts too.
    return "\u200e" + "\u200e → ".join(filter(None, dict.fromkeys([label, other])))


class _DoubtGrid(Grid):
    decided: Sequence[bool] = ()

    def decorate(self, painter: QPainter, tile: QRectF, index: int) -> None:
        if index < len(self.decided) and self.decided[index]:
            draw_tile(painter, tile.adjusted(2, 2, -2, -2), theme.wash(theme.colours().raised, 0.6))


class Corrections(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.grid = session, _DoubtGrid(60, 96)
        self.grid.setFont(theme.glyph_font(1.1))
        self.doubts: Sequence[Doubt] = ()
        self._origin: Origin | None = None
        self._verdicts: dict[int, str] = {}
        self._seen: object = None
        self.label = QLineEdit(placeholderText="Other label")
        self.label.setAccessibleName("The right label")
        self.label.setFont(theme.glyph_font(1))
        self.label.returnPressed.connect(self.accept)
        self.accept_button = button("Accept", self.accept, "Take the suggested label (Enter).")
        self.reject_button = button("Reject", self.reject, "Keep the label as it was (Delete).")
        self.bar = row(self.accept_button, self.reject_button, (self.label, 1))
        column((self.grid, 1), self.bar, into=self, gap=6)
        for text, action, keys in (
            ("Accept", self.accept, ("Return", "Enter")),
            ("Reject", self.reject, ("Del", "Backspace")),
            ("Type another label", self.label.setFocus, ("F2",)),
        ):
            add_action(self.grid, text, action).setShortcuts([*map(QKeySequence, keys)])
        self.grid.picked.connect(self.refresh)

    def show_doubts(self, doubts: Sequence[Doubt], origin: Origin | None) -> None:
        """With no `origin`, nothing can be corrected, and the caller fills the grid."""
        self.doubts, self._origin, self._seen = doubts, origin, None
        self.bar.setVisible(origin is not None)
        if origin:
            images = origin.whole.images
            self.grid.show_items(len(doubts), lambda n: images[doubts[n].row], self._caption)
            self.grid.highlight(0 if doubts else None)
        self.refresh()

    def accept(self) -> None:
        """A label that was typed comes before the one suggested."""
        if doubt := self.current():
            typed = composed(self.label.text().strip())
            if label := typed or doubt.suggested:
                self._decide(doubt, label, upheld=label != doubt.suggested)

    def reject(self) -> None:
        if doubt := self.current():
            self._decide(doubt, doubt.label, upheld=True)

    def refresh(self) -> None:
        recipe = self.session.project.recipe
        if recipe is not self._seen:
            self._seen, self._verdicts = recipe, self._read_verdicts(recipe)
            self.grid.decided = [doubt.row in self._verdicts for doubt in self.doubts]
            self.grid.viewport().update()
        self.bar.setEnabled(self.current() is not None)

    def is_in_use(self) -> bool:
        """Whether the user is working through the list, which must not change under their keys."""
        return bool(self._verdicts) and self.isAncestorOf(
            self.window().focusWidget() or self.window()
        )

    def is_current(self, origin: Origin | None) -> bool:
        recipe = self.session.project.recipe
        return bool(origin and origin.params == recipe.in_effect(_source(recipe, origin.is_test)))

    def _read_verdicts(self, recipe: Recipe) -> dict[int, str]:
        """The label of each row that has been upheld, or corrected since the doubts arose."""
        if not ((origin := self._origin) and self.is_current(origin)):
            return {}
        whole = origin.whole
        if origin.is_test:
            corrected = upheld = by_row(corrected_test(recipe), whole).relabel
        elif recipe[SAMPLES].data == "example":
            return {}
        else:
            corrected, upheld = by_row(recipe[GLYPHS], whole).relabel, upheld_rows(recipe, whole)
        now = ((doubt, corrected.get(doubt.row, whole.labels[doubt.row])) for doubt in self.doubts)
        return {d.row: new for d, new in now if new != d.label or upheld.get(d.row) == new}

    def current(self) -> Doubt | None:
        place = self.grid.current
        return None if place is None or not self.is_current(self._origin) else self.doubts[place]

    def _caption(self, place: int) -> str:
        doubt = self.doubts[place]
        if doubt.row in self._verdicts:
            return f"✓ {self._verdicts[doubt.row]}"
        return captioned(doubt.label, doubt.suggested)

    def _decide(self, doubt: Doubt, label: str, *, upheld: bool) -> None:
        """The example becomes a glyph set of the project, since only those have corrections."""
        origin = self._origin
        assert origin is not None
        recipe, after = self.session.project.recipe, (self.grid.current or 0) + 1
        if origin.is_test:
            recipe = with_test_label(recipe, origin.whole, doubt.row, label)
        else:
            if recipe[SAMPLES].data == "example":
                recipe = self.session.with_glyphs(origin.params, exact=True)
                recipe = recipe.edit(SAMPLES, data="glyphs")
            recipe = with_verdict(recipe, origin.whole, doubt.row, label, upheld=upheld)
        self.session.set_recipe(recipe)
        self.label.clear()
        self.grid.setFocus()
        self.grid.pick(min(after, self.grid.count - 1))
