"""Transparent cards on a lit table: drag, turn, flip and snap them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen, QTransform, QWheelEvent

from glyphstudio.compute.optics import DISPLAY_GAMMA, Optics
from glyphstudio.gui import theme
from glyphstudio.gui.widgets.figure import Figure
from glyphstudio.gui.widgets.paper import draw_marks
from glyphstudio.printing.page import Mark

_SNAP_SHARE, _SNAP_DEGREES = 0.12, 10


@dataclass(eq=False)
class Film:
    """A card on the table. Its middle is (x, y) millimetres from the middle of the table."""

    number: int
    marks: Sequence[Mark]
    x: float = 0
    y: float = 0
    angle: float = 0
    flipped: bool = False

    @property
    def pose(self) -> tuple[float, float, float, bool]:
        return self.x, self.y, self.angle % 360, self.flipped


class LightTable(Figure):
    moved = Signal()
    """The cards have come to rest."""

    def __init__(self) -> None:
        super().__init__()
        self.films: list[Film] = []
        """From the bottom to the top, which is the one that the keys move."""
        self.side = 58.0
        self.optics = Optics()
        self._grip: QPointF | None = None
        self._journeys: list[tuple[Film, tuple[float, float, float], tuple[float, float]]] = []
        self._glide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=700)
        self._glide.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._glide.valueChanged.connect(self._glide_to)
        self._glide.finished.connect(self.moved)
        self.setToolTip(
            "Drag a card; near another, it snaps. The wheel or R turns it, a double click or F "
            "flips it.\nArrows move it, Space picks the next, Enter stacks all, Delete removes it."
        )

    def lay(self, films: Sequence[Film]) -> None:
        self._glide.stop()
        self.films = list(films)
        self._rest()

    def bring(self, films: Sequence[Film]) -> None:
        """Lay cards side by side, and slide them together."""
        self.films = list(films)
        for film, place in zip(self.films, self._spread_places(), strict=True):
            film.x, film.y = place
        self._rest()
        self.gather()

    def _spread_places(self) -> list[tuple[float, float]]:
        """Side by side as far as the table allows, in two rows if there are many."""
        rows = 1 if len(self.films) <= 2 else 2
        columns = max(-(-len(self.films) // rows), 1)
        room = self.to_screen().inverted()[0].mapRect(QRectF(self.rect()))
        across = min(1.05 * self.side, (room.width() - 1.1 * self.side) / max(columns - 1, 1))
        down = min(1.05 * self.side, room.height() - 1.1 * self.side)
        return [
            ((n % columns - (columns - 1) / 2) * across, (n // columns - (rows - 1) / 2) * down)
            for n in range(len(self.films))
        ]

    def spread(self) -> None:
        self._send(self._spread_places())

    def gather(self) -> None:
        self._send([(0, 0)] * len(self.films))

    def turn(self, degrees: float = 90) -> None:
        if self.films:
            self.films[-1].angle += degrees
            self._rest()

    def flip(self) -> None:
        if self.films:
            self.films[-1].flipped ^= True
            self._rest()

    @property
    def is_stacked(self) -> bool:
        return len({film.pose for film in self.films}) == 1 and self.films[0].pose[2:] == (0, False)

    def to_screen(self, film: Film | None = None) -> QTransform:
        """From the table's millimetres, or a card's own, to this widget's pixels."""
        scale = min(self.width() / 1.8, self.height() / 1.5) / self.side
        place = QTransform().translate(self.width() / 2, self.height() / 2).scale(scale, scale)
        if film:
            place.translate(film.x, film.y).rotate(film.angle).scale(-1 if film.flipped else 1, 1)
            place.translate(-self.side / 2, -self.side / 2)
        return place

    def paint_figure(self, painter: QPainter) -> None:
        """Black at opacity a multiplies the light beneath it by 1 − a."""
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(Qt.GlobalColor.white)
        painter.drawRoundedRect(self.rect(), 6, 6)
        card = QRectF(0, 0, self.side, self.side)
        for film in self.films:
            painter.save()
            painter.setTransform(self.to_screen(film), combine=True)
            painter.setOpacity(1 - self.optics.transmittance ** (1 / DISPLAY_GAMMA))
            painter.fillRect(card, Qt.GlobalColor.black)
            painter.setOpacity(1 - (1 - self.optics.opacity) ** (1 / DISPLAY_GAMMA))
            draw_marks(painter, film.marks)
            if film is self.films[-1] and self.hasFocus():
                painter.setPen(QPen(QColor(theme.LIGHT.accent), self.side / 200))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(card)
            painter.restore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        card = QRectF(0, 0, self.side, self.side)
        for film in reversed(self.films):
            if card.contains(self.to_screen(film).inverted()[0].map(event.position())):
                self._glide.stop()
                self.films.remove(film)
                self.films.append(film)
                self._grip = self._on_table(event.position()) - QPointF(film.x, film.y)
                self.update()
                return

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None and self.films:
            x = min(max(event.position().x(), 0), self.width())
            y = min(max(event.position().y(), 0), self.height())
            middle = self._on_table(QPointF(x, y)) - self._grip
            self.films[-1].x, self.films[-1].y = middle.x(), middle.y()
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None and self.films:
            self._snap(self.films[-1])
            self._rest()
        self._grip = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.flip()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.turn(-5 * event.angleDelta().y() / 120)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, step = Qt.Key(event.key()), self.side / 20
        moves = {
            Qt.Key.Key_Left: (-step, 0.0),
            Qt.Key.Key_Right: (step, 0.0),
            Qt.Key.Key_Up: (0.0, -step),
            Qt.Key.Key_Down: (0.0, step),
        }
        actions: dict[Qt.Key, Callable[[], None]] = {
            Qt.Key.Key_R: self.turn,
            Qt.Key.Key_F: self.flip,
            Qt.Key.Key_Return: self.gather,
            Qt.Key.Key_Space: lambda: self.lay(self.films[1:] + self.films[:1]),
            Qt.Key.Key_Delete: lambda: self.lay(self.films[:-1]),
        }
        if key in moves and self.films:
            film = self.films[-1]
            film.x, film.y = round(film.x + moves[key][0], 6), round(film.y + moves[key][1], 6)
            self._rest()
        elif key in actions:
            actions[key]()
        else:
            event.ignore()

    def _snap(self, film: Film) -> None:
        for other in reversed(self.films[:-1]):
            skew = (film.angle - other.angle + 45) % 90 - 45
            near = max(abs(film.x - other.x), abs(film.y - other.y)) < _SNAP_SHARE * self.side
            if near and abs(skew) <= _SNAP_DEGREES:
                film.x, film.y, film.angle = other.x, other.y, round(film.angle - skew, 6)
                return

    def _send(self, places: Sequence[tuple[float, float]]) -> None:
        self._glide.stop()
        self._journeys = []
        for film, place in zip(self.films, places, strict=True):
            film.flipped = False
            self._journeys.append((film, (film.x, film.y, (film.angle + 180) % 360 - 180), place))
        self._glide.start()

    def _glide_to(self, share: float) -> None:
        for film, (x, y, angle), (to_x, to_y) in self._journeys:
            left = 1 - share
            film.x, film.y, film.angle = (
                to_x + left * (x - to_x),
                to_y + left * (y - to_y),
                left * angle,
            )
        self.update()

    def _on_table(self, pixel: QPointF) -> QPointF:
        return self.to_screen().inverted()[0].map(pixel)

    def _rest(self) -> None:
        self.update()
        self.moved.emit()
