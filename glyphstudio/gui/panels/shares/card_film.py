"""The cards of a deck on the light table: outlines, sharp at any size, that move coarsely."""

from functools import cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

import glyphstudio.glyphs.tracing  # noqa: F401  Now, on a worker, and not at the first painting
from glyphstudio.dictionaries.decks import Deck
from glyphstudio.gui import theme
from glyphstudio.gui.panels.shares.light_table import Film, LightTable
from glyphstudio.gui.widgets.figure import draw_tile
from glyphstudio.gui.widgets.paper import draw_marks
from glyphstudio.printing.cards import card_marks


class CardFilm(Film):
    controls = (
        "Drag a card; near another, it snaps. The wheel or R turns it, a double click or F "
        "flips it.\nArrows move it, Space picks the next, Enter stacks all, Delete removes it."
    )
    room = 1.8, 1.5  # enough to pull one card most of the way off another
    wheel_degrees = 5
    snap_degrees = 10  # two notches of the wheel
    can_flip = True

    def __init__(self, deck: Deck, side: float) -> None:
        self.size = side, side
        self.steps = side / 20, side / 20  # as wide as the gap in a spread, so arrows can restack
        self.snap_distance = 0.12 * side  # generous, since a card is never wanted slightly off
        self._marks = cache(lambda number: card_marks(deck.face(number - 1), side))

    def paint(self, painter: QPainter, table: "LightTable[CardFilm]") -> None:
        draw_tile(painter, QRectF(table.rect()), "white", 6)
        painter.scale(1 / table.devicePixelRatioF(), 1 / table.devicePixelRatioF())
        card, (clear, toner) = QRectF(0, 0, *self.size), table.opacities
        for number in table.poses:
            painter.save()
            painter.setTransform(table.to_screen(number), combine=True)
            painter.setOpacity(clear)
            painter.fillRect(card, Qt.GlobalColor.black)
            painter.setOpacity(toner)
            draw_marks(painter, self._marks(number))
            if number == table.top and table.hasFocus():
                painter.setPen(QPen(QColor(theme.LIGHT.accent), card.width() / 200))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(card)
            painter.restore()
