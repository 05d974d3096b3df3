"""Pages of marks through QPainter: on the light table, in print preview and on the printer."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QMarginsF, QPointF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QPageSize,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
    QTransform,
)
from PySide6.QtPrintSupport import QPrinter, QPrintPreviewDialog
from PySide6.QtWidgets import QWidget

from glyphstudio.glyphs.curves import Outline
from glyphstudio.printing.outline import rectangles
from glyphstudio.printing.page import (
    SHARE_BEFORE,
    Cells,
    Curves,
    Group,
    Line,
    Mark,
    Page,
    Shape,
    Text,
)
from glyphstudio.printing.words import width_of


def draw_marks(painter: QPainter, marks: Iterable[Mark]) -> None:
    """The painter's unit is the millimetre."""
    for mark in marks:
        if isinstance(mark, Group):
            painter.save()
            painter.translate(mark.x, mark.y)
            draw_marks(painter, mark.marks)
            painter.restore()
            continue
        if isinstance(mark, Cells):
            painter.fillPath(_cells(mark), Qt.GlobalColor.black)
            continue
        colour = QColor.fromRgbF(mark.grey, mark.grey, mark.grey)
        if isinstance(mark, Line):
            pen = QPen(colour, mark.width, c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.MiterJoin)
            if mark.dash:
                pen.setDashPattern([mark.dash / mark.width] * 2)
            painter.setPen(pen)
            painter.drawPolyline([QPointF(*point) for point in mark.points])
        else:
            painter.fillPath(shape_path(mark), colour)


@lru_cache(maxsize=8)
def _cells(mark: Cells) -> QPainterPath:
    path = QPainterPath()
    if mark.band:
        ground, corners, side = mark.windows()
        boxes = np.vstack([ground, np.hstack([corners, np.full(corners.shape, side)])])
    else:
        boxes = rectangles(mark.toner)
    for x, y, width, height in zip(*boxes.T.astype(float).tolist(), strict=True):
        path.addRect(x, y, width, height)
    return (
        QTransform.fromTranslate(mark.x + mark.band, mark.y + mark.band)
        .scale(mark.side, mark.side)
        .map(path)
    )


@lru_cache(maxsize=1024)
def shape_path(mark: Shape | Curves | Text) -> QPainterPath:
    path, place = QPainterPath(), QTransform.fromTranslate(mark.x, mark.y)
    if isinstance(mark, Curves):
        return place.scale(mark.scale, mark.scale).map(outline_path(mark.outline))
    if isinstance(mark, Shape):
        for polygon in mark.polygons:
            path.addPolygon(QPolygonF([QPointF(x, y) for x, y in polygon.tolist()]))
            path.closeSubpath()
        return place.scale(mark.scale, mark.scale).map(path)
    font = QFont(["Helvetica", "Arial", "Liberation Sans", "Noto Sans"])
    font.setPixelSize(100)
    font.setBold(mark.bold)
    path.addText(0, 0, font, mark.text)
    # The page was laid out for Helvetica. Where a wider font stands in for it, that is narrowed.
    drawn = max(path.boundingRect().right(), 1)
    width = min(drawn, 100 * width_of(mark.text, bold=mark.bold))
    place.scale(mark.size / 100, mark.size / 100).translate(-SHARE_BEFORE[mark.align] * width, 0)
    return place.scale(width / drawn, 1).map(path)


def outline_path(outline: Outline) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    verbs: dict[str, Callable[..., None]]
    verbs = {"M": path.moveTo, "L": path.lineTo, "C": path.cubicTo, "Z": path.closeSubpath}
    for verb, xy in outline.steps():
        verbs[verb](*xy)
    return path


def printer_for(pages: Sequence[Page]) -> QPrinter:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName("Glyph Studio")
    printer.setPageSize(QPageSize(getattr(QPageSize.PageSizeId, pages[0].paper)))
    printer.setFullPage(True)
    printer.setPageMargins(QMarginsF())
    printer.setDuplex(QPrinter.DuplexMode.DuplexNone)
    return printer


def print_pages(printer: QPrinter, pages: Sequence[Page]) -> None:
    """At true size, whatever the paper."""
    chosen = pages[max(printer.fromPage() - 1, 0) : printer.toPage() or None]
    if not printer.supportsMultipleCopies() and (copies := printer.copyCount()) > 1:
        each = [page for page in chosen for _ in range(copies)]
        chosen = [*chosen] * copies if printer.collateCopies() else each
    with QPainter(printer) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(printer.logicalDpiX() / 25.4, printer.logicalDpiY() / 25.4)
        for number, page in enumerate(chosen):
            if number:
                printer.newPage()
            draw_marks(painter, page.marks)


def preview_and_print(parent: QWidget, pages: Sequence[Page]) -> bool:
    """Whether the user printed them."""
    printer = printer_for(pages)
    dialog = QPrintPreviewDialog(printer, parent)
    dialog.paintRequested.connect(lambda target: print_pages(target, pages))
    dialog.resize(760, parent.window().height())
    has_printed = bool(dialog.exec())
    dialog.setParent(None)  # it must go before its printer does
    return has_printed
