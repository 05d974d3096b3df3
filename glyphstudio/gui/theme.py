"""Colours, icons and the style sheet, in light and dark."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QFontInfo,
    QGuiApplication,
    QIcon,
    QPainter,
    QPalette,
    QPixmap,
)
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from glyphstudio.assets import asset, bundled_fonts
from glyphstudio.printing.palette import SERIES


@dataclass(frozen=True)
class Colours:
    window: str
    surface: str
    raised: str
    line: str
    text: str
    muted: str
    accent: str
    on_accent: str
    tint: str
    """A wash of the accent, behind what is selected."""
    danger: str
    danger_tint: str
    series: tuple[str, ...]


LIGHT = Colours(
    *("#f3f2ef", "#ffffff", "#f6f5f2", "#dddbd5", "#1e2126", "#646a73"),
    *("#1f5fbf", "#ffffff", "#e3ecfa", "#a8321f", "#fbe9e4"),
    SERIES,
)
DARK = Colours(
    *("#17191d", "#212429", "#2b2f35", "#3a3f47", "#e8e9eb", "#9ba2ac"),
    *("#7db0ff", "#0e1a2d", "#273750", "#ff9d8a", "#422622"),
    ("#56b4e9", "#f28e4a", "#2fc79b", "#e49bc4", "#f0e442", "#8f9dff", "#c9a2eb", "#bbbbbb"),
)

_current = LIGHT
_choice = "system"


def colours() -> Colours:
    """Ask at the moment of painting, so that a change of theme, or an export, takes effect."""
    return _current


def wash(colour: str, opacity: float) -> QColor:
    mixed = QColor(colour)
    mixed.setAlphaF(opacity)
    return mixed


@contextmanager
def on_paper() -> Iterator[None]:
    """Paint in the light colours, as exported figures are, whatever the theme."""
    global _current
    before, _current = _current, LIGHT
    try:
        yield
    finally:
        _current = before


def apply_theme(choice: str | None = None) -> None:
    """`choice` is "system", "light" or "dark"; None keeps the last."""
    global _current, _choice
    _choice = choice or _choice
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    c = _current = DARK if _choice == "dark" or (_choice == "system" and system_is_dark) else LIGHT
    role, palette = QPalette.ColorRole, QPalette(QColor(c.raised), QColor(c.window))
    for roles, colour in {
        (role.Base, role.ToolTipBase): c.surface,
        (role.AlternateBase,): c.raised,
        (role.Text, role.WindowText, role.ButtonText, role.ToolTipText): c.text,
        (role.PlaceholderText,): c.muted,
        (role.Highlight, role.Accent, role.Link): c.accent,
        (role.HighlightedText,): c.on_accent,
    }.items():
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(c.muted))
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    styled = in_colours("style.qss")
    if styled != app.styleSheet():
        if not app.styleSheet():
            app.setStyle("Fusion")
            _back_with_bundled_fonts()
        app.setStyleSheet("")  # replacing one sheet by another takes five times as long
        app.setPalette(palette)
        app.setStyleSheet(styled)


def icon(name: str, colour: str) -> QIcon:
    """A bundled line icon, in one colour."""
    svg = asset("icons", f"{name}.svg").read_bytes().replace(b"currentColor", colour.encode())
    picture = QPixmap(96, 96)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        QSvgRenderer(QByteArray(svg)).render(painter)
    return QIcon(picture)


def drawing(name: str) -> QSvgRenderer:
    """A bundled picture that names its colours as the style sheet does."""
    renderer = QSvgRenderer(QByteArray(in_colours("icons", f"{name}.svg").encode()))
    renderer.setAspectRatioMode(Qt.AspectRatioMode.KeepAspectRatio)
    return renderer


def in_colours(*parts: str) -> str:
    """A bundled text, with the theme's colours in place of `$accent` and the like."""
    template = Template(asset(*parts).read_text(encoding="utf-8"))
    return template.substitute(asdict(_current), icons=asset("icons").as_posix())


def glyph_font(scale: float = 1) -> QFont:
    """The interface font at another size."""
    font = QApplication.font()
    font.setPointSizeF(font.pointSizeF() * scale)
    return font


def _back_with_bundled_fonts() -> None:
    """So that no glyph's label shows as a box."""
    numbers = [QFontDatabase.addApplicationFont(str(path)) for path in bundled_fonts()]
    bundled = [family for n in numbers for family in QFontDatabase.applicationFontFamilies(n)]
    font = QApplication.font()
    font.setFamilies([QFontInfo(font).family(), *bundled])
    QApplication.setFont(font)
