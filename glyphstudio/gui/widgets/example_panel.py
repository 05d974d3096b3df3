"""A panel that opens on an example of its own, and can turn to the user's glyphs."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer

from glyphstudio.gui.panel import Panel
from glyphstudio.gui.session import Session
from glyphstudio.project.recipe import Section


class ExamplePanel(Panel):
    def __init__(self, session: Session, choice: Section[Any]) -> None:
        """`choice` has parameters that extend `DataChoice`."""
        super().__init__(session)
        self._choice = choice
        self.add_form(choice, "data")
        if "example" in choice.params.model_fields:
            self.add_form(choice, "example")

    def take_files(self, paths: list[Path]) -> bool:
        """Dropped files become the glyph set as usual, and this panel comes back to show them."""
        self.session.edit(self._choice, data="glyphs")
        name = self.session.project.panel
        QTimer.singleShot(0, self, lambda: self.session.panel_wanted.emit(name))
        return False
