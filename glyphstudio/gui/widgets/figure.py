"""Copying and exporting any picture: PNG, SVG or PDF, on white, at a chosen width."""

import io
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image
from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import (
    QAction,
    QColor,
    QGuiApplication,
    QImage,
    QKeySequence,
    QPageSize,
    QPaintDevice,
    QPainter,
    QPaintEvent,
    QPdfWriter,
    QPen,
)
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QInputDialog, QWidget

from glyphstudio.errors import UserError
from glyphstudio.files import writing
from glyphstudio.gui import theme
from glyphstudio.gui.widgets import dialogs
from glyphstudio.gui.widgets.waiting import wait_for
from glyphstudio.printing.charts import SMALLEST_POINTS
from glyphstudio.progress import Report, silent, span

DPI = 300
KINDS = dialogs.one_of(".png", ".svg", ".pdf")
SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
_ANY_LINE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip  # some scripts are very tall
CENTRE = _ANY_LINE | Qt.AlignmentFlag.AlignHCenter
LEFT = _ANY_LINE | Qt.AlignmentFlag.AlignLeft
RIGHT = _ANY_LINE | Qt.AlignmentFlag.AlignRight
_WIDEST_COPY = 4096
_PAINTED = 0.8
"""How far along the bar a PNG is once it is painted, and has yet to be compressed."""
_SMALLEST_SCALE = 0.82
"""Of any figure's text, as a share of the interface's."""
_NARROWEST = 80
"""Millimetres, below which a figure has no room for its text and is scaled down whole."""


class Sheet(NamedTuple):
    """What is copied or exported. A widget that shows only part of its picture has a `sheet()`.
    One that needs more than a resize to keep its text readable has a `sheet_within(width)`."""

    size: QSize
    parts: Sequence[Callable[[QPainter], None]]
    """They paint it in turn. The window answers between them."""


class Figure(QWidget):
    """A widget that paints itself in `paint_figure`, and so can be copied and exported."""

    text_scale: float | None = None
    """The size of its text, if not that of the interface."""

    def __init__(self, name: str = "") -> None:
        super().__init__(accessibleName=name)
        if self.text_scale:
            self.setFont(theme.glyph_font(self.text_scale))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(60, 60)
        make_exportable(self)

    def paint_figure(self, painter: QPainter) -> None:
        """Paint over `self.rect()`, with colours from `theme.colours()`."""
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            self.paint_figure(painter)


def draw_text(painter: QPainter, box: QRectF, text: str, colour: str, align: int = CENTRE) -> None:
    painter.setPen(QColor(colour))
    painter.drawText(box, align, text)


def elided(painter: QPainter, text: str, width: float) -> str:
    return painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(width))


def draw_tile(
    painter: QPainter, box: QRectF, fill: str | QColor, radius: float = 5, edge: QPen | None = None
) -> None:
    painter.setPen(edge or Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(box, radius, radius)


def add_action(widget: QWidget, text: str, slot: Callable[[], object], keys: Any = None) -> QAction:
    """An entry in a widget's context menu, with a shortcut while the widget has the focus."""
    action = QAction(text, widget, shortcutContext=Qt.ShortcutContext.WidgetWithChildrenShortcut)
    if keys:
        action.setShortcut(QKeySequence(keys))
    action.triggered.connect(lambda: slot())
    widget.addAction(action)
    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
    return action


def make_exportable(widget: QWidget) -> None:
    """Give Copy and Export to a widget that has a `paint_figure(painter)` method."""

    def copy(report: Report) -> None:
        width = min(2 * _sheet(widget).size.width(), _WIDEST_COPY)
        QGuiApplication.clipboard().setImage(figure_image(widget, width, report=report))

    add_action(
        widget,
        "Copy picture",
        partial(wait_for, widget, "Copying", copy),
        QKeySequence.StandardKey.Copy,
    )
    add_action(widget, "Export picture…", lambda: ask_and_export(widget), "Ctrl+Shift+E")


def ask_and_export(widget: QWidget) -> None:
    path = dialogs.ask_save(widget, "Export picture", "figure.png", KINDS)
    if path is None:
        return
    prompt = f"Width in millimetres (a PNG has {DPI} dots an inch):"
    width, agreed = QInputDialog.getInt(widget, "Export picture", prompt, 160, 20, 600)
    if agreed:
        wait_for(widget, "Exporting", partial(export_figure, widget, path, width))


def figure_image(
    widget: QWidget, width: int, sheet: Sheet | None = None, report: Report = silent
) -> QImage:
    sheet = sheet or _sheet(widget)
    whole = sheet.size
    height = max(round(width * whole.height() / whole.width()), 1)
    image = QImage(width, height, QImage.Format.Format_RGB32)
    # Text is sized in points, so it keeps its proportions only at the screen's resolution.
    image.setDotsPerMeterX(round(widget.logicalDpiX() / 0.0254))
    image.setDotsPerMeterY(image.dotsPerMeterX())
    _paint(widget, sheet, image, width, report)
    return image


def export_figure(widget: QWidget, path: Path, millimetres: float, report: Report = silent) -> None:
    if (kind := path.suffix.lower()) not in (".png", ".svg", ".pdf"):
        raise UserError(f"End the name {path.name} in .png, .svg or .pdf.")
    with _laid_out(widget, millimetres) as sheet:
        if kind == ".png":
            pixels = round(millimetres / 25.4 * DPI)
            image = figure_image(widget, pixels, sheet, span(report, 0, _PAINTED))
        else:
            content = _drawing(widget, sheet, kind, millimetres, report)
    if kind == ".png":
        content = _png(image, span(report, _PAINTED, 1))
    with writing(path) as stream:
        stream.write(content)


@contextmanager
def _laid_out(widget: QWidget, millimetres: float) -> Iterator[Sheet]:
    """Where scaling down would make its text too small, it is laid out for a narrower space."""
    smallest = theme.glyph_font(_SMALLEST_SCALE).pointSizeF()
    dots = max(millimetres, _NARROWEST) / 25.4 * widget.logicalDpiX()
    width = int(dots * smallest / SMALLEST_POINTS)
    shown, least = widget.size(), widget.minimumSize()
    if hasattr(widget, "sheet_within"):
        yield widget.sheet_within(width)
    elif width >= shown.width():
        yield _sheet(widget)
    else:
        height = max(shown.height() * width // shown.width(), min(shown.height(), width * 4 // 5))
        try:
            widget.setMinimumSize(1, 1)
            widget.resize(width, height)
            yield _sheet(widget)
        finally:
            widget.setMinimumSize(least)
            widget.resize(shown)


def _png(image: QImage, report: Report) -> bytes:
    """Compressing takes longer than painting, and needs no Qt, so another thread does it."""
    size, pixels, stream = (image.width(), image.height()), image.constBits(), io.BytesIO()

    def compress() -> None:
        Image.frombytes("RGB", size, pixels, "raw", "BGRX").save(stream, "PNG", dpi=(DPI, DPI))

    with ThreadPoolExecutor(1) as pool:
        compressing = pool.submit(compress)
        while wait([compressing], timeout=0.01).not_done:
            report(0)
    compressing.result()
    return stream.getvalue()


def _drawing(widget: QWidget, sheet: Sheet, kind: str, millimetres: float, report: Report) -> bytes:
    whole = sheet.size
    size = QSizeF(millimetres, millimetres * whole.height() / whole.width())
    dots = widget.logicalDpiX()
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    if kind == ".svg":
        drawing = QSvgGenerator()
        drawing.setOutputDevice(buffer)
        drawing.setTitle(widget.accessibleName())
        drawing.setDescription("")
        drawing.setResolution(dots)
        drawing.setSize((size * dots / 25.4).toSize())
        drawing.setViewBox(QRectF(0, 0, whole.width(), whole.height()))
        _paint(widget, sheet, drawing, whole.width(), report)
    else:
        document = QPdfWriter(buffer)
        document.setResolution(dots)
        exact = QPageSize.SizeMatchPolicy.ExactMatch
        document.setPageSize(QPageSize(size, QPageSize.Unit.Millimeter, "", exact))
        document.setPageMargins(QMarginsF())
        _paint(widget, sheet, document, millimetres / 25.4 * dots, report)
    return bytes(buffer.data().data())


def _sheet(widget: Any) -> Sheet:
    if hasattr(widget, "sheet"):
        return widget.sheet()
    return Sheet(widget.size(), [widget.paint_figure])


def _paint(
    widget: QWidget, sheet: Sheet, device: QPaintDevice, width: float, report: Report
) -> None:
    size, parts = sheet
    with QPainter(device) as painter:
        painter.setRenderHints(SMOOTH | QPainter.RenderHint.LosslessImageRendering)
        painter.scale(width / size.width(), width / size.width())
        painter.fillRect(0, 0, size.width() + 1, size.height() + 1, Qt.GlobalColor.white)
        painter.setFont(widget.font())
        for done, paint in enumerate(parts):
            if done:
                report(done / len(parts))
            with theme.on_paper():
                paint(painter)
