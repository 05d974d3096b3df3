"""The page that the window opens on: five doors and the recent projects. It computes nothing."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from glyphstudio.gui import theme
from glyphstudio.gui.recent import RecentProjects
from glyphstudio.gui.widgets import dialogs
from glyphstudio.gui.widgets.basics import button, column, label, row
from glyphstudio.gui.widgets.dialogs import LABELLED_FOLDER, Request, any_of
from glyphstudio.inputs import PAGE_SUFFIXES

if TYPE_CHECKING:
    from glyphstudio.gui.panel import Panel
    from glyphstudio.gui.window import Window

Ways = dict[str, Callable[[], object]]

_IMAGES = Request("Choose images", any_of("Images and scans", PAGE_SUFFIXES), several=True)
_WIDEST = 1240


class StartPage(QScrollArea):
    def __init__(self, window: "Window") -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.recent = RecentProjects(window.documents, window.session.worker)
        welcome = column(
            label("Glyph Studio", "banner"),
            label("Hide messages in slides, take characters apart, and make fonts.", "muted"),
            gap=0,
        )
        manual = button("Read the manual", window.show_manual, "F1.", "link")
        doors = row(*[(door, 1) for door in _doors(window)], gap=14)
        content = column(row((welcome, 1), manual), doors, self.recent, gap=14)
        content.setMaximumWidth(_WIDEST)
        page = column(None, row(None, (content, _WIDEST), None), None, None, margins=(20, 4, 20, 0))
        page.setProperty("role", "plain")
        self.setWidget(page)


def _doors(window: "Window") -> list["_Door"]:
    def panel(name: str) -> Callable[[], object]:
        return partial(window.show_panel, name)

    def take(*paths: Path) -> None:
        window.show_panel("glyphs", then=lambda panel: panel.take_files(list(paths)))

    def files(request: Request) -> Callable[[], object]:
        return partial(request.ask, window, take)

    def start_font() -> None:
        window.show_panel("font", then=lambda tab: tab.show_step("choosing"))

    message, font = partial(window.show_panel, "message"), partial(_open_font, window)
    return [
        _Door(
            "teach",
            "Teach secret sharing",
            "A lesson for the projector, with slides for every pupil, a handout and its answers.",
            {
                "Start the lesson": lambda: message(then=lambda panel: panel.lesson.begin()),
                "Prepare a class": lambda: message(then=lambda panel: panel.show_class_list()),
            },
        ),
        _Door(
            "share",
            "Share a secret",
            "Split a message or a picture into slides that show it only when they are stacked.",
            {"Write a message": message, "Make a deck of cards": panel("deck")},
        ),
        _Door(
            "apart",
            "Take characters apart",
            "See the parts that a character is made of, learned from nothing but its pixels.",
            {"Take one apart": panel("parts"), "Browse the components": panel("components")},
        ),
        _Door(
            "font",
            "Make a font",
            "Write an alphabet, or 750 Chinese characters, and get a whole font in your own hand.",
            {"Start a font": start_font, "Review scans": panel("handwriting")},
        ),
        _Door(
            "explore",
            "Explore my own data",
            "Bring a font, images or scanned handwriting, then map them or find their parts.",
            {"Open images…": files(_IMAGES), "A folder…": files(LABELLED_FOLDER), "A font…": font},
        ),
    ]


def _open_font(window: "Window") -> None:
    """As a glyph set of its own, on characters that the font has."""
    from glyphstudio.glyphs.fonts import FONT_SUFFIXES
    from glyphstudio.glyphs.specimen import specimen

    def read(panel: "Panel") -> None:
        session = panel.session
        panel.run(
            "Reading the font",
            partial(specimen, str(font)),
            lambda params: session.set_recipe(session.with_glyphs(params, exact=True)),
        )

    if font := dialogs.ask_open(window, "Choose a font", any_of("Fonts", FONT_SUFFIXES)):
        window.show_panel("glyphs", then=read)


class _Door(QFrame):
    """A card with a button for each way in. A click anywhere else on it takes the first."""

    def __init__(self, picture: str, title: str, words: str, ways: Ways) -> None:
        super().__init__()
        self.setProperty("role", "door")
        self.setAccessibleName(title)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._first, *others = [button(text, action) for text, action in ways.items()]
        self._first.setProperty("role", "primary")
        column(
            _Picture(f"door-{picture}"),
            label(title, "subtitle", wrap=True),
            label(words, "muted", wrap=True),
            None,
            self._first,
            row(*others, gap=6),
            into=self,
            margins=(12, 12, 12, 12),
            gap=8,
        )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        inside = self.rect().contains(event.position().toPoint())
        if inside and event.button() == Qt.MouseButton.LeftButton:
            self._first.click()


class _Picture(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._name, self._drawn_in, self._drawing = name, theme.colours(), theme.drawing(name)
        self.setFixedHeight(170)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._drawn_in is not theme.colours():
            self._drawn_in, self._drawing = theme.colours(), theme.drawing(self._name)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.colours().tint))
            painter.drawRoundedRect(self.rect(), 6, 6)
            self._drawing.render(painter, QRectF(self.rect()).adjusted(0, 5, 0, -5))
