"""A scrolling grid of pictures. Only the cells in view are asked for, so any number is smooth."""

import math
import time
from collections.abc import Callable, Collection, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from glyphstudio.gui import theme
from glyphstudio.gui.widgets.basics import tooltip
from glyphstudio.gui.widgets.figure import (
    SMOOTH,
    Sheet,
    draw_text,
    draw_tile,
    elided,
    make_exportable,
)
from glyphstudio.gui.widgets.pictures import Picture, draw_picture

MOST_EXPORTED = 4096
"""Cells in one exported picture: enough for the largest dictionary."""
_TALLEST = 3
"""Times its width: a column of 85 mm, down a whole page."""
_DRAWING_SECONDS = 0.008
"""Of one frame. Pictures that there is no time for follow in the next."""


class Grid(QAbstractScrollArea):
    picked = Signal(int)
    """The user chose a cell, by mouse or keyboard."""

    def __init__(self, smallest: int = 52, largest: int = 130, tallest: float = 1) -> None:
        """Cells are as large as lets all be seen, between these sizes in pixels. Where room is
        left, they grow to at most `tallest` times their width."""
        super().__init__()
        self.count = 0
        self.current: int | None = None
        self.marked: Collection[int] = ()
        self._smallest, self._largest, self._tallest = smallest, largest, tallest
        self._picture: Callable[[int], Picture] | None = None
        self._caption: Callable[[int], str] | None = None
        self._tiles: dict[int, tuple[object, QImage]] = {}
        """Those in view, each with what it depends on."""
        self._edition = 0
        self._next_frame = QTimer(self, singleShot=True, interval=1)
        self._next_frame.timeout.connect(self.viewport().update)
        self._columns, self._width, self._height = 1, float(smallest), float(smallest)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFont(theme.glyph_font(0.88))
        self.setMinimumSize(smallest, smallest)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.viewport().setAutoFillBackground(False)
        make_exportable(self)

    def show_items(
        self,
        count: int,
        picture: Callable[[int], Picture],
        caption: Callable[[int], str] | None = None,
    ) -> None:
        if count != self.count:
            self.current, self.marked, self._tiles = None, (), {}
            self.verticalScrollBar().setValue(0)
        self.count, self._picture, self._caption = count, picture, caption
        self._arrange()
        self.redraw()

    def redraw(self) -> None:
        """Ask for the pictures again."""
        self._edition += 1
        self.viewport().update()

    def show_pictures(
        self, pictures: Sequence[Picture] | Picture, caption: Callable[[int], str] | None = None
    ) -> None:
        """Those of a list or an array, which are at hand already."""
        self.show_items(len(pictures), pictures.__getitem__, caption)

    def highlight(self, current: int | None, marked: Collection[int] = ()) -> None:
        """Outline one cell, and tint others. The first of them is scrolled into view."""
        self.current, self.marked = current, marked
        first = min(marked, default=None) if current is None else current
        if first is not None:
            bar, top = self.verticalScrollBar(), first // self._columns * self._height
            lowest = math.ceil(top + self._height - self.viewport().height())
            bar.setValue(min(max(bar.value(), lowest), int(top)))
        self.viewport().update()

    def pick(self, index: int) -> None:
        self.highlight(index, self.marked)
        self.picked.emit(index)

    def cell(self, index: int) -> QRectF:
        """Where a cell is in the viewport."""
        line, place = divmod(index, self._columns)
        top = line * self._height - self.verticalScrollBar().value()
        return QRectF(place * self._width, top, self._width, self._height)

    def index_at(self, point: QPointF) -> int | None:
        line = int((point.y() + self.verticalScrollBar().value()) // self._height)
        index = line * self._columns + min(int(point.x() // self._width), self._columns - 1)
        return index if 0 <= index < self.count else None

    @property
    def _caption_height(self) -> int:
        return self.fontMetrics().height() if self._caption else 0

    def _arrange(self) -> None:
        below = self._caption_height

        def lay_out(width: int) -> float:
            fewest, most = math.ceil(width / self._largest), max(width // self._smallest, 1)
            for self._columns in range(max(min(fewest, most), 1), most + 1):
                self._width = width / self._columns
                self._height = self._width + below
                spill = math.ceil(self.count / self._columns) * self._height - self.height()
                if spill <= 0:
                    break
            return spill

        bar = self.verticalScrollBar()
        spill = lay_out(self.width())
        if spill > 0:
            spill = lay_out(self.width() - bar.sizeHint().width())
        else:
            spare = -spill // max(math.ceil(self.count / self._columns), 1)
            self._height += min(spare, (self._tallest - 1) * self._width)
        bar.setRange(0, max(math.ceil(spill), 0))
        bar.setPageStep(self.height())
        bar.setSingleStep(int(self._height / 2))
        self.viewport().update()

    def sheet(self) -> Sheet:
        """Every cell, unselected. Of too many, it has those from the view on, and says so."""
        return self.sheet_within(None)

    def sheet_within(self, widest: int | None) -> Sheet:
        """Captions that fit no page of that width are left out, and it says so."""
        first = max(min(self._in_view().start, self.count - MOST_EXPORTED), 0)
        cells = range(first, min(first + MOST_EXPORTED, self.count))
        columns = max(min(self._columns, len(cells)), math.ceil(math.sqrt(len(cells))), 1)
        line, side = self.fontMetrics().height(), self._width
        below = self._caption_height
        notes = [f"{first + 1:,} to {cells.stop:,} of {self.count:,}"] * (len(cells) < self.count)
        if widest and columns * side > widest:
            fitting = max(int(widest // min(side, self._smallest)), 1)
            height = math.ceil(len(cells) / fitting) * (widest / fitting + below)
            if below and height > _TALLEST * widest:
                below, notes = 0, [*notes, "Too many for captions at this width"]
            columns = min(columns, fitting) if below else columns
            side = min(side, widest / columns)
        width, height = columns * side, math.ceil(len(cells) / columns) * (side + below)
        foot = QRectF(0, height, width, (2 * line if widest else self._height) * bool(notes))

        def paint_cell(index: int, painter: QPainter) -> None:
            zoom = 1 if below else side / self._width  # or small cells would be all margin
            row, place = divmod(index - first, columns)
            across, down = side / zoom, side / zoom + below
            cell = QRectF(place * across, row * down, across, down)
            painter.save()
            painter.scale(zoom, zoom)
            self._paint_tile(painter, _tile_of(cell, below), index)
            self._annotate(painter, cell, below, index)
            painter.restore()

        def paint_notes(painter: QPainter) -> None:
            if not widest:
                font = painter.font()
                font.setPixelSize(int(self._height * 0.7))
                painter.setFont(font)
            draw_text(painter, foot, ". ".join(notes), theme.colours().text)

        size = QSize(math.ceil(width), max(math.ceil(foot.bottom()), 1))
        return Sheet(size, [*(partial(paint_cell, index) for index in cells), paint_notes])

    def paint_figure(self, painter: QPainter) -> None:
        """A tile that is out of date stays until there is time to draw it again."""
        spent, ratio = 0.0, self.devicePixelRatioF()
        below, before, self._tiles = self._caption_height, self._tiles, {}
        size = (QSizeF(self._width, self._height - below) * ratio).toSize()
        for index in self._in_view():
            cell, chosen = self.cell(index), index == self.current
            lit = chosen or index in self.marked
            key = self._edition, size, theme.colours(), chosen, lit
            drawn_for, tile = before.get(index, (None, None))
            if drawn_for != key and (chosen or spent < _DRAWING_SECONDS):
                started = time.perf_counter()
                drawn_for, tile = key, self._tile(index, size, chosen, lit)
                spent += time.perf_counter() - started
            if drawn_for != key:
                self._next_frame.start()
            if tile is not None:
                self._tiles[index] = drawn_for, tile
                corner = (cell.topLeft() * ratio).toPoint().toPointF()  # or it would blur
                painter.drawImage(QRectF(corner / ratio, size.toSizeF() / ratio), tile)
                self._annotate(painter, cell, below, index)

    def _in_view(self) -> range:
        top = self.verticalScrollBar().value()
        first = int(top // self._height) * self._columns
        last = math.ceil((top + self.height()) / self._height) * self._columns
        return range(first, min(last, self.count))

    def _tile(self, index: int, pixels: QSize, chosen: bool, lit: bool) -> QImage:
        image = QImage(pixels, QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(0)
        image.setDevicePixelRatio(self.devicePixelRatioF())
        with QPainter(image) as painter:
            painter.setRenderHints(SMOOTH)
            cell = QRectF(QPointF(), image.deviceIndependentSize())
            self._paint_tile(painter, _tile_of(cell, 0), index, chosen, lit)
        return image

    def _paint_tile(
        self, painter: QPainter, tile: QRectF, index: int, chosen: bool = False, lit: bool = False
    ) -> None:
        assert self._picture is not None
        colours = theme.colours()
        edge = QPen(QColor(colours.accent), 2 if chosen else 0.6) if lit else None
        draw_tile(painter, tile, colours.tint if lit else colours.raised, edge=edge)
        inset = tile.width() * 0.07
        inside = tile.adjusted(inset, inset, -inset, -inset)
        draw_picture(painter, inside, self._picture(index), colours.accent if lit else None)

    def _annotate(self, painter: QPainter, cell: QRectF, below: int, index: int) -> None:
        """`below` is the room for its caption."""
        self.decorate(painter, tile := _tile_of(cell, below), index)
        if self._caption and below:
            foot = QRectF(cell.x(), tile.bottom(), cell.width(), cell.bottom() - tile.bottom())
            caption = elided(painter, self._caption(index), cell.width())
            draw_text(painter, foot, caption, theme.colours().muted)

    def decorate(self, painter: QPainter, tile: QRectF, index: int) -> None:
        """For a subclass to paint over a cell's picture."""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.setRenderHints(SMOOTH)
            painter.setFont(self.font())
            self.paint_figure(painter)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self._caption:
            index = self.index_at(QPointF(event.pos()))
            text = "" if index is None else self._caption(index)
            QToolTip.showText(event.globalPos(), tooltip(text), self)
            return True
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.index_at(event.position())
        if index is not None and event.button() == Qt.MouseButton.LeftButton:
            self.pick(index)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().wheelEvent(event)
            return
        side = int(min(max(self._width * 1.25 ** (event.angleDelta().y() / 120), 32), 320))
        self._smallest = self._largest = side
        self._arrange()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        page = self._columns * max(int(self.height() // self._height), 1)
        moves: dict[int, int] = {
            Qt.Key.Key_Left: -1,
            Qt.Key.Key_Right: 1,
            Qt.Key.Key_Up: -self._columns,
            Qt.Key.Key_Down: self._columns,
            Qt.Key.Key_PageUp: -page,
            Qt.Key.Key_PageDown: page,
            Qt.Key.Key_Home: -self.count,
            Qt.Key.Key_End: self.count,
            Qt.Key.Key_Space: 0,
        }
        if event.key() not in moves or not self.count:
            event.ignore()
            return
        target = (self.current or 0) + moves[event.key()]
        self.pick(min(max(target, 0), self.count - 1))


def _tile_of(cell: QRectF, below: int) -> QRectF:
    return cell.adjusted(2, 2, -2, -2 - below)
