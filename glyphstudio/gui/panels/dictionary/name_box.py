"""A box for the name of whatever is chosen."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit

from glyphstudio.dictionaries.given_names import LONGEST_NAME
from glyphstudio.gui.panels.dictionary.signs import legible


class NameBox(QLineEdit):
    """It renames when the typing is finished, since a name on the way might merge two things."""

    def __init__(self, rename: Callable[[str], object]) -> None:
        super().__init__(placeholderText="No name", maxLength=LONGEST_NAME)
        self._rename = rename
        self.editingFinished.connect(self._finish)

    def show_name(self, name: str) -> None:
        self.setText(legible(name))

    def _finish(self) -> None:
        if self.isModified():
            self.setModified(False)
            self._rename(" ".join(self.text().split()))
