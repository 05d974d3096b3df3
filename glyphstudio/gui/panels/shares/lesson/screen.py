"""The lesson's window: it turns the steps, and leaves a curtain behind."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QResizeEvent, QScreen
from PySide6.QtWidgets import QApplication, QPushButton, QWidget

from glyphstudio.errors import UserError
from glyphstudio.gui.panels.shares.lesson.curtain import Curtain
from glyphstudio.gui.panels.shares.lesson.examples import Examples, prepare_examples
from glyphstudio.gui.panels.shares.lesson.notes import Notes, other_screen
from glyphstudio.gui.panels.shares.lesson.scene import Props, Scene, centred
from glyphstudio.gui.panels.shares.lesson.steps import STEPS, YOUR_TURN
from glyphstudio.gui.panels.shares.lesson.style import projector_style
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Notice, append, button, column, label, literal, row
from glyphstudio.gui.worker import Job, Latest
from glyphstudio.project.stages.shares import SLIDE_SHEETS
from glyphstudio.translation import ENGLISH, phrase, phrases


class Lesson(QWidget):
    def __init__(self, panel: QWidget, session: Session) -> None:
        """`panel` is the row of widgets that the curtain hides. The session is only read."""
        super().__init__(panel, Qt.WindowType.Window)
        self._panel, self._session, self._say = panel, session, ENGLISH
        self._preparing = Latest(session.worker, "Preparing the lesson")
        self._examples: Examples | None = None
        self.number = 0
        self.scene: Scene | None = None
        self.curtain, self.notes, self.notice = Curtain(panel, self.resume), Notes(self), Notice()
        self.title, self.words = centred(role="title"), centred(role="words")
        self._waiting, self._count = centred(role="muted"), label()
        self._stage = column(self._waiting)
        self._keys: dict[str, Callable[[], object]] = {"Home": lambda: self.go(0)}
        self._captions: dict[QPushButton, str] = {}
        foot = row(
            self._control(phrase("Close"), self.close, "Esc"),
            self._control(phrase("Notes"), self.notes.toggle, "N"),
            swap := self._control(phrase("Other screen"), self._swap_screens, "S"),
            self._control(phrase("Skip to my slides"), self._skip, "End"),
            None,
            self._count,
            back := self._control(phrase("Back"), lambda: self._turn(-1), "Left", "Up", "PgUp"),
            on := self._control(
                phrase("Next"), lambda: self._turn(1), "Right", "Down", "PgDown", "Space"
            ),
        )
        on.setProperty("role", "primary")
        on.setMinimumWidth(100)
        self._swap, self._back, self._next = swap, back, on
        parts = self.notice, self.title, (self._stage, 1), self.words, self.notes, foot
        column(*parts, into=self, margins=(24, 10, 24, 12), gap=8)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        for change in app.screenAdded, app.screenRemoved:
            change.connect(self._offer_swap)
        self._offer_swap()

    def begin(self) -> None:
        """On the screen that is likeliest to be the projector: any but the main one."""
        screen, self.number = self._panel.screen(), 0
        is_main = screen is QApplication.primaryScreen()
        self._open((is_main and other_screen(screen)) or screen)

    def resume(self) -> None:
        self._open(self.screen())

    def _open(self, screen: QScreen) -> None:
        self._choose_language()
        self.curtain.draw(self._say, self)
        self._fill(screen)
        self.go(self.number)
        if not self._examples:
            self._preparing.ask(prepare_examples, self._prepared)

    def go(self, number: int) -> None:
        self.number = min(max(number, 0), len(STEPS) - 1)
        say, step, coming = self._say, STEPS[self.number], STEPS[self.number + 1 :]
        self.title.setText(say(step.title))
        self.words.setText(say(step.words))
        self.notes.text.setText(say(step.notes))
        self.notes.coming.setText(
            say("Next step: {title}", title=say(coming[0].title)) if coming else ""
        )
        self._count.setText(f"{self.number + 1} / {len(STEPS)}")
        self._back.setEnabled(self.number > 0)
        self._next.setEnabled(bool(coming))
        self._strike()
        self._restyle()  # the message fonts may have come since the last step
        self._waiting.setHidden(self._examples is not None)
        if self._examples:
            self.scene = step.scene(Props(say, self._examples, self._session))
            self.scene.fills_screen.connect(self._make_room)
            append(self._stage, self.scene)
            self.scene.show()
        typing = self.scene.focusProxy() if self.scene else None
        for child in self.findChildren(QWidget):  # so that a presenter's keys always turn the page
            if child is not typing and child.window() is self:
                child.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        (typing or self).setFocus()

    def _control(self, caption: str, action: Callable[[], object], *keys: str) -> QWidget:
        made = button("", action, ", ".join(keys))
        self._captions[made] = caption
        self._keys |= dict.fromkeys(keys, action)
        return made

    def _choose_language(self) -> None:
        self.notice.hide()
        try:
            self._say = phrases(self._session[SLIDE_SHEETS].pupil_language)
        except UserError as error:
            self._say = ENGLISH
            self.notice.tell(str(error), error=True, dismiss=True)
        say = self._say
        for control, caption in self._captions.items():
            control.setText(literal(say(caption)))
        self.setWindowTitle(say("Lesson"))
        self.notes.setWindowTitle(say("Notes"))
        self._waiting.setText(say("Getting ready…"))

    def _prepared(self, job: Job) -> None:
        self._examples = job.result
        if job.error:
            self._waiting.setText(job.error)
        elif self.isVisible():
            self.go(self.number)

    def _turn(self, by: int) -> None:
        is_paging = self.scene and self.scene.turn_page(by)
        if not is_paging and 0 <= self.number + by < len(STEPS):
            self.go(self.number + by)

    def _skip(self) -> None:
        self.go(STEPS.index(YOUR_TURN))

    def _strike(self) -> None:
        if self.scene:
            self.scene.leave()
            self.scene.hide()
            self.scene.deleteLater()
        self.scene = None
        self._make_room(False)

    def _make_room(self, is_wanted: bool) -> None:
        for text in self.title, self.words:
            text.setHidden(is_wanted)

    def _fill(self, screen: QScreen) -> None:
        self.notes.hide()  # they may be on that very screen
        self.setWindowState(Qt.WindowState.WindowNoState)
        self.setScreen(screen)
        self.setGeometry(screen.geometry())
        self.showFullScreen()
        self.activateWindow()

    def _offer_swap(self) -> None:
        self._swap.setVisible(len(QApplication.screens()) > 1)

    def _swap_screens(self) -> None:
        if screen := other_screen(self.screen()):
            self._fill(screen)

    def _restyle(self) -> None:
        if (style := projector_style(self.size())) != self.styleSheet():
            self.setStyleSheet(style)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._restyle()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        held = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        name = QKeySequence(held.value | event.key()).toString().replace("Enter", "Return")
        if action := (self._keys | (self.scene.keys if self.scene else {})).get(name):
            action()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.notes.hide()
        self._strike()
