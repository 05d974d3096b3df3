"""The tab that holds the four steps, and stands for the one in view."""

from functools import cached_property
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from glyphstudio.commands._call import Call
from glyphstudio.glyphs.source_paths import holds_images
from glyphstudio.gui.panel import Panel
from glyphstudio.gui.panels.glyphs.font.choosing import ChoosingStep
from glyphstudio.gui.panels.glyphs.font.printing import PrintingStep
from glyphstudio.gui.panels.glyphs.font.scanning import ScanningStep
from glyphstudio.gui.panels.glyphs.font.trying import TryingStep
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import button, column, row
from glyphstudio.project.stages.font_form import SUBJECT, is_own_work
from glyphstudio.project.stages.glyphs import GLYPHS

P = TypeVar("P", bound=Panel)

_STEPS = {
    "choosing": "1  Choose",
    "printing": "2  Print the form",
    "scanning": "3  Scan",
    "trying": "4  Try the font",
}


class FontTab(QWidget):
    """Each step is built when it is first needed."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._stack, self._bar = QStackedWidget(), QTabBar(drawBase=False, expanding=False)
        self._bar.setAccessibleName("Steps")
        for title in _STEPS.values():
            self._bar.addTab(title)
        self._bar.currentChanged.connect(self._turn_to)
        self.onward = button("Next step", self._go_on, role="link")
        column(row(self._bar, self.onward, None), (self._stack, 1), into=self, gap=6)
        session.opened.connect(self._resume)
        self._resume()
        self._turn_to()

    @cached_property
    def choosing(self) -> ChoosingStep:
        return self._added(ChoosingStep(self.session, self._go_on))

    @cached_property
    def printing(self) -> PrintingStep:
        return self._added(PrintingStep(self.session))

    @cached_property
    def scanning(self) -> ScanningStep:
        return self._added(ScanningStep(self.session))

    @cached_property
    def trying(self) -> TryingStep:
        return self._added(TryingStep(self.session))

    @property
    def step(self) -> Panel:
        step: Panel = getattr(self, self._name)
        return step

    def show_step(self, name: str) -> None:
        self._bar.setCurrentIndex([*_STEPS].index(name))

    def show_form_for_the_set(self) -> None:
        self.session.edit(SUBJECT, subject="glyphs")
        self.show_step("printing")

    # What the window asks of a panel

    def take_files(self, paths: list[Path]) -> bool:
        if not all(map(holds_images, paths)):
            return self.step.take_files(paths)
        if self._name != "trying":
            self.show_step("scanning")
        return self.scanning.take_files(paths)

    def calls(self) -> list[Call]:
        return self.step.calls()

    def stop(self) -> None:
        self.step.stop()

    def tell(self, text: str) -> None:
        self.step.tell(text)

    def complain(self, text: str) -> None:
        self.step.complain(text)

    def _resume(self) -> None:
        if self.session[SUBJECT].subject == "glyphs":
            self.show_step("printing")
        else:
            self.show_step("trying" if is_own_work(self.session[GLYPHS]) else "choosing")

    def _go_on(self) -> None:
        self._bar.setCurrentIndex(self._bar.currentIndex() + 1)

    def _turn_to(self) -> None:
        self._stack.setCurrentWidget(self.step)
        self.onward.setVisible(self._name != "trying")

    @property
    def _name(self) -> str:
        return [*_STEPS][self._bar.currentIndex()]

    def _added(self, step: P) -> P:
        self._stack.addWidget(step)
        return step
