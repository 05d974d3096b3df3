"""A panel that opens on an example of its own, and can turn to the user's glyphs."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer

from glyphstudio.gui.panel import Panel
from glyphstudio.gui.session import Session
from glyphstudio.project.recipe import Section


class ExamplePanel(Panel):
    tab: str
    """Its name in the rail."""

    def __init__(self, session: Session, choice: Section[Any]) -> None:
        """`choice` has parameters that extend `DataChoice`."""
        super().__init__(session)
        self._choice = choice
        self.editors = self.add_form(choice, "data")

    def take_files(self, paths: list[Path]) -> bool:
        """Dropped files become the glyph set as usual, and this panel comes back to show them."""
        self.session.edit(self._choice, data="glyphs")
        QTimer.singleShot(0, self, lambda: self.session.panel_wanted.emit(self.tab))
        return False
