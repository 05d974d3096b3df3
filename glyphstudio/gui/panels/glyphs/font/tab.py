"""The tab that holds the four steps, and stands for the one in view."""

from pathlib import Path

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


class FontTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.choosing, self.printing = ChoosingStep(session), PrintingStep(session)
        self.scanning, self.trying = ScanningStep(session), TryingStep(session)
        self._steps: dict[Panel, str] = {
            self.choosing: "1  Choose",
            self.printing: "2  Print the form",
            self.scanning: "3  Scan",
            self.trying: "4  Try the font",
        }
        self._stack, self._bar = QStackedWidget(), QTabBar(drawBase=False, expanding=False)
        self._bar.setAccessibleName("Steps")
        for step, title in self._steps.items():
            self._stack.addWidget(step)
            self._bar.addTab(title)
        self._bar.currentChanged.connect(self._turn_to)
        self.onward = button("Next step", self._go_on, role="link")
        column(row(self._bar, self.onward, None), (self._stack, 1), into=self, gap=6)
        session.opened.connect(self._resume)
        self._resume()

    @property
    def step(self) -> Panel:
        return [*self._steps][self._bar.currentIndex()]

    def show_step(self, step: Panel) -> None:
        self._bar.setCurrentIndex(self._stack.indexOf(step))

    def show_form_for_the_set(self) -> None:
        self.session.edit(SUBJECT, subject="glyphs")
        self.show_step(self.printing)

    # What the window asks of a panel

    def take_files(self, paths: list[Path]) -> bool:
        if not all(map(holds_images, paths)):
            return self.step.take_files(paths)
        if self.step is not self.trying:
            self.show_step(self.scanning)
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
            self.show_step(self.printing)
        else:
            self.show_step(self.trying if is_own_work(self.session[GLYPHS]) else self.choosing)

    def _go_on(self) -> None:
        self._bar.setCurrentIndex(self._bar.currentIndex() + 1)

    def _turn_to(self, number: int) -> None:
        self._stack.setCurrentIndex(number)
        self.onward.setVisible(self.step is not self.trying)
