"""What the class looks at during one step."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from glyphstudio.gui.panels.shares.lesson.examples import Examples
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import button, column, label, literal, row
from glyphstudio.translation import Phrases


@dataclass(frozen=True)
class Props:
    say: Phrases
    examples: Examples
    session: Session


class Scene(QWidget):
    """It is made when its step comes, and thrown away after it."""

    fills_screen = Signal(bool)
    """Whether it wants the room of the title and the words too."""

    def __init__(self, props: Props) -> None:
        super().__init__()
        self.props = props
        self.keys: dict[str, Callable[[], object]] = {}
        """Its own, by names such as "Return" and "Ctrl+R"."""
        self.outcome = centred(role="outcome")

    def arrange(self, picture: QWidget, *controls: QWidget) -> None:
        column((picture, 1), self.outcome, row(None, *controls, None), into=self, gap=6)

    def control(
        self, text: str, action: Callable[[], object], key: str, *, stays_down: bool = False
    ) -> QPushButton:
        made = button(literal(text), action, key.replace("Return", "Enter"))
        made.setCheckable(stays_down)
        self.keys[key] = made.click
        return made

    def turn_page(self, by: int) -> bool:
        """Whether it had a page of its own that way, so that the step stays."""
        return False

    def leave(self) -> None:
        """Stop any work."""


def centred(text: str = "", role: str | None = None) -> QLabel:
    made = label(text, role, wrap=True)
    made.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return made
