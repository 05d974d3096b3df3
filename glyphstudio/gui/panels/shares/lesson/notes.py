"""The presenter's notes: on a screen of their own where there is one, or else under the step."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QScreen
from PySide6.QtWidgets import QApplication, QFrame, QWidget

from glyphstudio.gui.widgets.basics import column, label


def other_screen(than: QScreen) -> QScreen | None:
    return next((screen for screen in QApplication.screens() if screen is not than), None)


class Notes(QFrame):
    def __init__(self, lesson: QWidget) -> None:
        super().__init__(lesson)
        self._lesson = lesson
        self.setProperty("role", "notice")
        self.text, self.coming = label(wrap=True), label(role="muted", wrap=True)
        column(self.text, self.coming, into=self, margins=(14, 8, 14, 8), gap=2)
        self.hide()

    def toggle(self) -> None:
        if not self.isHidden():
            self.hide()
            return
        screen = other_screen(self._lesson.screen())
        self.setWindowFlag(Qt.WindowType.Window, screen is not None)
        if screen:
            room = screen.availableGeometry()
            self.setScreen(screen)
            self.resize(room.width() * 2 // 3, room.height() // 3)
            self.move(room.center() - self.rect().center())
        self.show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """So that a remote still works after a click on the notes."""
        QApplication.sendEvent(self._lesson, event)
