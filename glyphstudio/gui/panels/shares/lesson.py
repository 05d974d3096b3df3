"""A full-screen lesson for the projector, which ends on the user's own slides."""

from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from glyphstudio.compute.sharing.attack import Attack
from glyphstudio.gui.panels.shares.slide_film import SlideFilm, SlideTable
from glyphstudio.gui.widgets.basics import button, column, label, row
from glyphstudio.gui.widgets.pictures import Strip
from glyphstudio.gui.worker import Job, Latest, Worker
from glyphstudio.printing.slides import Slide, slide_side
from glyphstudio.progress import Report, span
from glyphstudio.sharing.dealing import deal_shares
from glyphstudio.sharing.settings import ShareParams
from glyphstudio.sharing.shares import Shares

_SECRET = "图书馆\nat noon"
_EXAMPLES: dict[str, dict[str, Any]] = {
    "character": {"message": "吱", "scheme": "parts", "keep_parts": True, "slide": "quarter"},
    "parts": {"message": _SECRET, "scheme": "parts"},
    "sealed": {"message": _SECRET, "look": "textbook", "cell": 1},
    "blocks": {"message": "T", "look": "textbook", "cell": 3, "slide": "half"},
    "bands": {"message": "T", "tolerance": 1.2, "slide": "half"},
}


@dataclass(frozen=True)
class Step:
    title: str
    words: str
    example: str = ""
    """One of `_EXAMPLES`, or else the user's own slides."""
    shows: str = "apart"
    """Apart, stacked, or attack: the first slide, and what the attack reads in it."""


STEPS = [
    Step(
        "Two slides",
        "One says 口, a mouth. The other says 支, a branch. What will they say together?",
        "character",
    ),
    Step(
        "口 + 支 = 吱",
        "A squeak! Film lets light through only where every slide is clear, so stacking adds ink.",
        "character",
        "stacked",
    ),
    Step(
        "A message in pieces",
        "Each of two friends keeps a piece of every character. Is the message safe from either?",
        "parts",
    ),
    Step(
        "One slide gives it away",
        "A computer tries every character of the font against the pieces.",
        "parts",
        "attack",
    ),
    Step(
        "Sealed slides",
        "The same message, shared by tossing coins. Each slide is pure noise.",
        "sealed",
    ),
    Step(
        "Now the attack fails",
        "No computer could do better: the message is not on this slide.",
        "sealed",
        "attack",
    ),
    Step(
        "Yet together…",
        "…they show it, with no computer at all. Drag one aside, and it is gone.",
        "sealed",
        "stacked",
    ),
    Step(
        "How it works",
        "Half of each block is black, by chance. The second slide copies the first, except where "
        "the message is. Can you find the blocks that differ?",
        "blocks",
    ),
    Step(
        "Opposites make black",
        "Matching blocks stay half clear. Opposite blocks shut out all the light.",
        "blocks",
        "stacked",
    ),
    Step(
        "Light on black",
        "Now the blocks match only in the message. A black rim round each clear cell keeps stray "
        "light out when a hand slips.",
        "bands",
        "stacked",
    ),
    Step("Your turn", "Find who has your set code, and line up the crosses. What do you read?"),
    Step("The answer", "", shows="stacked"),
]
_Examples = dict[str, tuple[Shares, Attack]]


def _deal_examples(report: Report) -> _Examples:
    step = span(report, 0, 0)
    dealt = {
        name: deal_shares(ShareParams(**values), report=step) for name, values in _EXAMPLES.items()
    }
    return {name: (shares, shares.attack([1], report=step)) for name, shares in dealt.items()}


class Lesson(QWidget):
    def __init__(self, parent: QWidget, worker: Worker, own: SlideTable) -> None:
        """`own` is the table whose slides the last steps show."""
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Lesson – Glyph Studio")
        self._preparing, self._own = Latest(worker, "Preparing the lesson"), own
        self._examples: _Examples = {}
        self.number = 0
        self.table, self.guesses = SlideTable(), Strip("The attack's best guesses")
        self.table.setAccessibleName("Slides")
        self.title, self.words, self._count = label(), label(wrap=True), label(role="muted")
        self._back = button("Back", lambda: self.go(self.number - 1), "Left arrow.")
        self._next = button("Next", lambda: self.go(self.number + 1), "Right arrow.", "primary")
        self._next.setMinimumWidth(100)
        own_slides = button("Skip to my slides", lambda: self.go(len(STEPS) - 2), "End.", "link")
        close = button("Close", self.close, "Esc.")
        foot = row(close, own_slides, None, self._count, self._back, self._next)
        middle = row((self.table, 1), (self.guesses, 1))
        column(
            self.title, (middle, 1), self.words, foot, into=self, margins=(24, 10, 24, 12), gap=6
        )
        for text in (self.title, self.words):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        for child in self.findChildren(QWidget):  # so that a presenter's keys always turn the page
            child.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def begin(self) -> None:
        self.setScreen(self._own.screen())
        self.showFullScreen()
        self.go(0)
        if not self._examples:
            self._preparing.ask(_deal_examples, self._prepared)

    def go(self, number: int) -> None:
        """Past the last step come the answer's further pages."""
        own = self._own.film
        pages = own.slide.of.pages if own else 1
        last = len(STEPS) + pages - 2
        self.number = min(max(number, 0), last)
        step, table = STEPS[min(self.number, len(STEPS) - 1)], self.table
        page = max(self.number - len(STEPS) + 2, 1)
        film = SlideFilm(replace(own.slide, page=page), own.size) if own else None
        self.title.setText(step.title)
        self.words.setText(step.words)
        self._count.setText(f"{self.number + 1} of {last + 1}")
        self._back.setEnabled(self.number > 0)
        self._next.setEnabled(self.number < last)
        self.guesses.setVisible(step.shows == "attack")
        table.optics = self._own.optics
        table.viewing = table.viewing.replace(lighting=self._own.viewing.lighting)
        if step.example:
            film = None
            if step.example in self._examples:
                shares, attack = self._examples[step.example]
                film = SlideFilm(Slide(shares.group(), 1), slide_side(shares.params.slide))
                self.guesses.show_items(lambda: [("", attack.picture)])
                if step.shows == "attack":
                    self.words.setText(f"{step.words} {attack.describe([1])}")
        table.setVisible(film is not None)
        if film is None:
            return
        numbers = [1] if step.shows == "attack" else film.slide.of.least_group()
        is_new = not table.film or film.slide != table.film.slide or {*numbers} != {*table.poses}
        table.show_film(film)
        table.lay([2, 1] if step.example == "character" else numbers)  # 口 is on 2
        self._arrange()
        if is_new or step.shows != "stacked":  # the answer must not flash by
            table.spread(at_once=True)
        if step.shows == "stacked":
            table.stack()

    def _arrange(self) -> None:
        for box in (self, self.table.parentWidget()):
            if box and (layout := box.layout()):
                layout.activate()

    def _prepared(self, job: Job) -> None:
        self._examples = job.result or {}
        self.go(self.number)
        if job.error:
            self.words.setText(job.error)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.title.setStyleSheet(f"font-size: {self.height() // 20}px; font-weight: 600")
        self.words.setStyleSheet(f"font-size: {self.height() // 32}px")
        self.words.setFixedHeight(self.height() // 10)
        self.go(self.number)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key
        steps: dict[int, int] = {key.Key_Home: 0, key.Key_End: len(STEPS) - 2}
        steps |= dict.fromkeys([key.Key_Right, key.Key_PageDown, key.Key_Space], self.number + 1)
        steps |= dict.fromkeys([key.Key_Left, key.Key_PageUp], self.number - 1)
        if event.key() in steps:
            self.go(steps[event.key()])
        elif event.key() == key.Key_Escape:
            self.close()
