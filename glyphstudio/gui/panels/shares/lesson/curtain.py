"""What stands in for a panel from the start of a lesson until the teacher lifts it."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QWidget

from glyphstudio.gui.panels.shares.lesson.scene import centred
from glyphstudio.gui.widgets.basics import append, button, column, row
from glyphstudio.translation import Phrases

_EDITS = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo


class Curtain(QFrame):
    """The panel's parts are hidden, not just covered, so no key or tooltip reaches them."""

    def __init__(self, panel: QWidget, resume: Callable[[], object]) -> None:
        super().__init__(panel)
        self._panel, self._hidden = panel, list[QWidget]()
        self.setProperty("role", "card")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._title, self._advice = centred(role="title"), centred(role="muted")
        self.resume_button = button("", resume, "F5", "primary")
        self.lift_button = button("", self.lift, "Ctrl+L")
        buttons = self.resume_button, self.lift_button
        for each in buttons:
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # a remote may send Space or Enter
        column(None, self._title, self._advice, row(None, *buttons, None), None, into=self, gap=16)
        self.hide()

    def draw(self, say: Phrases, *spared: QWidget) -> None:
        self._title.setText(say("The message is behind this curtain"))
        self._advice.setText(say("Turn the projector off before you lift it (Ctrl+L)."))
        self.resume_button.setText(say("Back to the lesson"))
        self.resume_button.setShortcut("F5")  # after the text, which clears it
        self.lift_button.setText(say("Lift the curtain"))
        self.lift_button.setShortcut("Ctrl+L")
        for part in self._panel.children():
            if isinstance(part, QWidget) and part not in (self, *spared) and not part.isHidden():
                self._hidden.append(part)
                part.hide()
        append(self._panel, (self, 1))
        self.show()
        self.setFocus()

    def event(self, event: QEvent) -> bool:
        """Undo would change the slides unseen."""
        is_edit = isinstance(event, QKeyEvent) and any(map(event.matches, _EDITS))
        if is_edit and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)

    def lift(self) -> None:
        self.hide()
        while self._hidden:
            self._hidden.pop().show()
