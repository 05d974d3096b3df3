"""A row of buttons for the panels that share one tab."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from glyphstudio.gui.widgets.basics import append, button, row


class ViewSwitch(QWidget):
    def __init__(self, show: Callable[[str], object]) -> None:
        super().__init__(accessibleName="Views of this tab")
        self._show = show
        self.buttons: dict[str, QPushButton] = {}
        row(into=self, gap=2)

    def offer(self, titles: Mapping[str, str], current: str) -> None:
        """By name. A single view needs no switch."""
        for name, title in titles.items():
            if len(titles) > 1 and name not in self.buttons:
                self.buttons[name] = button(title, partial(self._show, name))
                self.buttons[name].setCheckable(True)
                append(self, self.buttons[name])
        for name, each in self.buttons.items():
            each.setVisible(name in titles)
            each.setChecked(name == current)
