"""What is read off the light table: how well its slides line up, and what they give away."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from glyphstudio.compute.sharing.alignment import Meter, Pose
from glyphstudio.compute.sharing.attack import Attack
from glyphstudio.compute.sharing.slides import SlideSet
from glyphstudio.gui.panels.shares.slide_film import SlideTable
from glyphstudio.gui.panels.shares.wording import (
    enough_or_not,
    shows_secret,
    slide_title,
    what_it_bears,
)
from glyphstudio.gui.widgets.basics import Card, button, column, label, row, tooltip
from glyphstudio.gui.widgets.editors import Number, view_choice
from glyphstudio.gui.widgets.pictures import Strip
from glyphstudio.gui.widgets.table import Table
from glyphstudio.gui.worker import Job, Latest, Worker
from glyphstudio.printing.slides import Slide
from glyphstudio.sharing.shares import Shares

_ERRORS = {
    "x": ("Right", "mm", 5000, "How far the top slide is to the right of its place."),
    "y": ("Down", "mm", 5000, "How far it is below its place."),
    "turn": ("Turn", "°", 360, "Clockwise, about its middle."),
    "scale": ("Scale", "%", 20, "Too large or small. “Fit to page” makes A4 6% small on Letter."),
}
_HELD = {"top": "Top slide", "all": "All on table"}
_INVITATION = (
    "Let the computer try to read the message from one slide, or from those on the table. "
    "It knows the font, and tries every character."
)
_READING_MS = 60


class Enough(QLabel):
    """Whether the slides on the table are enough, and what to do if they are not."""

    def __init__(self, table: SlideTable) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._table = table
        self._asked: object = None
        table.moved.connect(self._read)

    def _read(self) -> None:
        film, held = self._table.film, set(self._table.poses)
        if film and (film.slide, held) != self._asked:
            self._asked = film.slide, held
            self.setText(enough_or_not(film.slide, held))


class Alignment(Card):
    """The top slide's errors as numbers, and the contrast that they leave."""

    def __init__(self, table: SlideTable, worker: Worker) -> None:
        boxes, self.errors = QWidget(), dict[str, Number]()
        grid = QGridLayout(boxes)
        grid.setContentsMargins(0, 0, 0, 0)
        for place, (name, (title, unit, most, tip)) in enumerate(_ERRORS.items()):
            box = self.errors[name] = Number(-most, most, whole=False, optional=False, unit=unit)
            box.setStepType(box.StepType.DefaultStepType)
            box.setSingleStep(0.1)
            box.setAccessibleName(title)
            box.setToolTip(tooltip(tip))
            box.edited.connect(lambda name=name, box=box: table.move_top(**{name: box.value()}))
            grid.addWidget(label(title), place // 2, 2 * (place % 2))
            grid.addWidget(box, place // 2, 2 * (place % 2) + 1)
            grid.setColumnStretch(2 * (place % 2) + 1, 1)
        self.bears = label(role="muted", wrap=True)
        super().__init__("Alignment", column(boxes, self.bears))
        self._table, self._measuring = table, Latest(worker, "Measuring")
        self._slide: Slide | None = None
        self._soon = QTimer(self, singleShot=True, interval=_READING_MS)
        self._soon.timeout.connect(self._read)
        table.moved.connect(self.refresh)

    def refresh(self) -> None:
        if not self._soon.isActive():
            self._soon.start()

    def _read(self) -> None:
        table = self._table
        if table.film is None:
            return
        if (slide := table.film.slide) != self._slide:
            meter = Meter(slide.of, slide.page)
            self._slide, self._meter = slide, meter
            self._measuring.ask(lambda _: meter.tolerance(), partial(self._show, slide.of))
        self.title.setText(slide_title(slide.of, table.top, 14) if table.top else "Alignment")
        for name, box in self.errors.items():
            box.show_value(getattr(table.poses.get(table.top, Pose()), name))
        if not shows_secret(slide, table.poses):
            self.remark.clear()
            return
        passes = table.viewing.passes(table.optics)
        now = max(self._meter.contrast(table.poses, *passes), 0)  # chance can take it below
        best = self._meter.contrast(dict.fromkeys(table.poses, Pose()), *passes)
        kept = f", {round(100 * now / best)}% of its best" if best > 0 else ""
        self.remark.setText(f"Contrast {round(100 * now)}%{kept}")

    def _show(self, slides: SlideSet, job: Job) -> None:
        if job.result:
            self.bears.setText(what_it_bears(slides, job.result))


class Giveaway(Card):
    """The attack, on the top slide or on all that are on the table."""

    def __init__(self, table: SlideTable, worker: Worker) -> None:
        self.picture = Strip("The best guesses, in their places")
        self.guesses, self.verdict = Table("The guesses for each character"), label(wrap=True)
        self.verdict.setMinimumHeight(2 * self.verdict.fontMetrics().lineSpacing() + 4)
        self.held = view_choice("The slides that the attacker holds", _HELD, self.refresh)
        self.held.setMinimumContentsLength(8)
        self._findings = column((row((self.picture, 1), (self.guesses, 1)), 1), self.verdict)
        self.ask = button("Attack it", self._fold, "Try to read the message from too few.", "link")
        self._invitation = label(_INVITATION, "muted", wrap=True)
        content = column(self._invitation, (self._findings, 1))
        super().__init__("What does this give away?", content, self.held, self.ask)
        self._findings.hide()
        self.held.hide()
        self._table, self._attacking = table, Latest(worker, "Attacking")
        self.shares: Shares | None = None
        self.attack: Attack | None = None
        self._asked: object = None
        table.moved.connect(self.refresh)

    def _fold(self) -> None:
        is_open = self._findings.isHidden()
        self._findings.setVisible(is_open)
        self._invitation.setVisible(not is_open)
        self.held.setVisible(is_open)
        self.ask.setText("Hide" if is_open else "Attack it")
        self.title.setText("Attack" if is_open else "What does this give away?")
        self.refresh()

    def refresh(self) -> None:
        if self._findings.isHidden():
            return
        shares, film, numbers = self.shares, self._table.film, list(self._table.poses)
        slide = film.slide if film else None
        held = sorted(numbers[-1:] if self.held.current() == "top" else numbers)
        if shares is None or slide is None or (slide, held) == self._asked:
            return
        self._asked, self.attack = (slide, held), None
        self._attacking.cancel()
        self.picture.show_items(list)
        self.guesses.show_rows(["Guess", "Or"], [])
        self.verdict.setText("Matching against the font…" if held else "Put a slide on the table.")
        if held and shares.params.image is None and shares.params.qr is None:
            work = partial(shares.attack, held, slide.page, slide.group or 1)
            self._attacking.ask(work, partial(self._show, held))

    def _show(self, held: list[int], job: Job) -> None:
        found = self.attack = job.result
        if found is None:
            self.verdict.setText(job.error or "")
            return
        self.verdict.setText(found.describe(held))
        self.picture.show_items(lambda: [("Best guesses", found.picture)])
        rows = [
            (f"{'✓' if right else '✗'} \u2068{best}\u2069", " ".join(others))
            for (best, *others), right in zip(found.guesses, found.right, strict=True)
        ]
        self.guesses.show_rows(["Guess", "Or"], rows)
