"""Glyphs of a doubted label beside those of the suggested one, for a script one cannot read."""

from PySide6.QtWidgets import QWidget

from glyphstudio.arrays import Bytes
from glyphstudio.gui import theme
from glyphstudio.gui.panels.recognition.corrections import Doubt
from glyphstudio.gui.widgets.basics import Card, column
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.project.stages.suspects import Suspects

SHOWN = 6


class Comparison(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.grids = Grid(52, 96), Grid(52, 96)
        self.cards = Card("Labelled", self.grids[0]), Card("Suggested", self.grids[1])
        for card in self.cards:
            card.remark.setFont(theme.glyph_font(1.2))
        column(*((card, 1) for card in self.cards), into=self)

    def compare(self, doubt: Doubt | None, found: Suspects, images: Bytes) -> None:
        """Each label's least doubtful glyphs, from the `images` of the whole source."""
        wanted = (doubt.label, doubt.suggested) if doubt else (None, None)
        for card, grid, label in zip(self.cards, self.grids, wanted, strict=True):
            rows = found.rows[[own == label for own in found.labels]][::-1]
            grid.show_pictures(images[rows[rows != (doubt and doubt.row)][:SHOWN]])
            card.remark.setText(label or "")
