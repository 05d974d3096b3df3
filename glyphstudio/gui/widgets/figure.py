"""Copying and exporting any picture: PNG, SVG or PDF, on white, at a chosen width."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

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
from PySide6.QtWidgets import QInputDialog, QMessageBox, QWidget

from glyphstudio.errors import UserError
from glyphstudio.files import writing
from glyphstudio.gui import theme
from glyphstudio.gui.widgets import dialogs
from glyphstudio.printing.charts import SMALLEST_POINTS

DPI = 300
KINDS = dialogs.one_of(".png", ".svg", ".pdf")
SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
_ANY_LINE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip  # some scripts are very tall
CENTRE = _ANY_LINE | Qt.AlignmentFlag.AlignHCenter
LEFT = _ANY_LINE | Qt.AlignmentFlag.AlignLeft
RIGHT = _ANY_LINE | Qt.AlignmentFlag.AlignRight
_WIDEST_COPY = 4096
_SMALLEST_SCALE = 0.82
"""Of any figure's text, as a share of the interface's."""
_NARROWEST = 80
"""Millimetres, below which a figure has no room for its text and is scaled down whole."""


class Sheet(NamedTuple):
    """What is copied or exported. A widget that shows only part of its picture has a `sheet()`.
    One that needs more than a resize to keep its text readable has a `sheet_within(width)`."""

    size: QSize
    paint: Callable[[QPainter], None]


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

    def copy() -> None:
        width = min(2 * _sheet(widget).size.width(), _WIDEST_COPY)
        QGuiApplication.clipboard().setImage(figure_image(widget, width))

    add_action(widget, "Copy picture", copy, QKeySequence.StandardKey.Copy)
    add_action(widget, "Export picture…", lambda: ask_and_export(widget), "Ctrl+Shift+E")


def ask_and_export(widget: QWidget) -> None:
    path = dialogs.ask_save(widget, "Export picture", "figure.png", KINDS)
    if path is None:
        return
    prompt = f"Width in millimetres (a PNG has {DPI} dots an inch):"
    width, agreed = QInputDialog.getInt(widget, "Export picture", prompt, 160, 20, 600)
    if agreed:
        write_or_warn(widget, lambda: export_figure(widget, path, width))


def write_or_warn(widget: QWidget, write: Callable[[], object]) -> None:
    QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        write()
    except UserError as error:
        box = QMessageBox(QMessageBox.Icon.Warning, "Export", str(error), parent=widget)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.open()
    finally:
        QGuiApplication.restoreOverrideCursor()


def figure_image(widget: QWidget, width: int, sheet: Sheet | None = None) -> QImage:
    sheet = sheet or _sheet(widget)
    whole = sheet.size
    height = max(round(width * whole.height() / whole.width()), 1)
    image = QImage(width, height, QImage.Format.Format_RGB32)
    # Text is sized in points, so it keeps its proportions only at the screen's resolution.
    image.setDotsPerMeterX(round(widget.logicalDpiX() / 0.0254))
    image.setDotsPerMeterY(image.dotsPerMeterX())
    _paint(widget, sheet, image, width)
    return image


def export_figure(widget: QWidget, path: Path, millimetres: float) -> None:
    """Where scaling down would make its text too small, it is laid out for a narrower space."""
    smallest = theme.glyph_font(_SMALLEST_SCALE).pointSizeF()
    dots = max(millimetres, _NARROWEST) / 25.4 * widget.logicalDpiX()
    width = int(dots * smallest / SMALLEST_POINTS)
    shown, least = widget.size(), widget.minimumSize()
    if hasattr(widget, "sheet_within"):
        _export(widget, widget.sheet_within(width), path, millimetres)
        return
    if width >= shown.width():
        _export(widget, _sheet(widget), path, millimetres)
        return
    try:
        widget.setMinimumSize(1, 1)
        widget.resize(
            width, max(shown.height() * width // shown.width(), min(shown.height(), width * 4 // 5))
        )
        _export(widget, _sheet(widget), path, millimetres)
    finally:
        widget.setMinimumSize(least)
        widget.resize(shown)


def _export(widget: QWidget, sheet: Sheet, path: Path, millimetres: float) -> None:
    whole = sheet.size
    size = QSizeF(millimetres, millimetres * whole.height() / whole.width())
    dots = widget.logicalDpiX()
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    match path.suffix.lower():
        case ".png":
            image = figure_image(widget, round(millimetres / 25.4 * DPI), sheet)
            image.setDotsPerMeterX(round(DPI / 0.0254))
            image.setDotsPerMeterY(image.dotsPerMeterX())
            image.save(buffer, "PNG")  # type: ignore[call-overload]
        case ".svg":
            drawing = QSvgGenerator()
            drawing.setOutputDevice(buffer)
            drawing.setTitle(widget.accessibleName())
            drawing.setDescription("")
            drawing.setResolution(dots)
            drawing.setSize((size * dots / 25.4).toSize())
            drawing.setViewBox(QRectF(0, 0, whole.width(), whole.height()))
            _paint(widget, sheet, drawing, whole.width())
        case ".pdf":
            document = QPdfWriter(buffer)
            document.setResolution(dots)
            exact = QPageSize.SizeMatchPolicy.ExactMatch
            document.setPageSize(QPageSize(size, QPageSize.Unit.Millimeter, "", exact))
            document.setPageMargins(QMarginsF())
            _paint(widget, sheet, document, millimetres / 25.4 * dots)
        case _:
            raise UserError(f"End the name {path.name} in .png, .svg or .pdf.")
    with writing(path) as stream:
        stream.write(buffer.data().data())


def _sheet(widget: Any) -> Sheet:
    return widget.sheet() if hasattr(widget, "sheet") else Sheet(widget.size(), widget.paint_figure)


def _paint(widget: QWidget, sheet: Sheet, device: QPaintDevice, width: float) -> None:
    size, paint = sheet
    with theme.on_paper(), QPainter(device) as painter:
        painter.setRenderHints(SMOOTH | QPainter.RenderHint.LosslessImageRendering)
        painter.scale(width / size.width(), width / size.width())
        painter.fillRect(0, 0, size.width() + 1, size.height() + 1, Qt.GlobalColor.white)
        painter.setFont(widget.font())
        paint(painter)
