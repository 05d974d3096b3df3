"""The only scene with the project's slides. It draws none of them until the teacher says so."""

import numpy as np

from glyphstudio.arrays import Bools
from glyphstudio.compute.sharing.slides import SlideSet
from glyphstudio.gui.panels.shares.lesson.board import Board, Exhibit
from glyphstudio.gui.panels.shares.lesson.scene import Props, Scene, centred
from glyphstudio.gui.widgets.basics import column
from glyphstudio.gui.widgets.editors import view_choice
from glyphstudio.project.stages.shares import SHARES

_MARGIN = 0.06
"""What is kept round the ink, as a share of the slide's shorter side."""


class Reveal(Scene):
    def __init__(self, props: Props) -> None:
        super().__init__(props)
        say, self.board, self._cover = props.say, Board(), centred(role="point")
        self._sets: tuple[SlideSet, ...] = ()
        self._page, self._turns = 1, 0
        self.groups = view_choice(say("Next group"), {}, self._conceal)
        self.groups.setMinimumContentsLength(12)
        self._next = self.control(say("Next group"), self._next_group, "G")
        self._reveal = self.control(say("Reveal"), self._show, "Ctrl+R", stays_down=True)
        self._clean = self.control(say("Without the noise"), self._show, "C", stays_down=True)
        self._turn = self.control(say("Turn"), self._turn_round, "T")
        controls = self.groups, self._next, self._reveal, self._clean, self._turn
        self.arrange(column(self._cover, self.board), *controls)
        props.session.changed.connect(self._follow)
        self._offer(self._dealt())

    def turn_page(self, by: int) -> bool:
        if not self._reveal.isChecked() or not 1 <= self._page + by <= self._slides.pages:
            return False
        self._page += by
        self._show()
        return True

    @property
    def _slides(self) -> SlideSet:
        return self._sets[self.groups.currentIndex()]

    def _dealt(self) -> tuple[SlideSet, ...]:
        shares = self.props.session.result(SHARES)
        return shares.sets if shares else ()

    def _follow(self) -> None:
        if (sets := self._dealt()) != self._sets:
            self._offer(sets)

    def _offer(self, sets: tuple[SlideSet, ...]) -> None:
        say, self._sets = self.props.say, sets
        self.groups.set_choices(
            {n: slides.title or say("Group {number}", number=n) for n, slides in enumerate(sets, 1)}
        )
        for control in self.groups, self._next:
            control.setHidden(len(sets) < 2)
        self._reveal.setEnabled(bool(sets))
        self._cover.setText(
            say("The message is hidden. Teacher: choose Reveal, or press Ctrl+R.")
            if sets
            else say("There are no slides to reveal. Make some after the lesson.")
        )
        self._conceal()

    def _next_group(self) -> None:
        if self._sets:
            self.groups.setCurrentIndex((self.groups.currentIndex() + 1) % len(self._sets))
            self._conceal()

    def _conceal(self) -> None:
        self._page, self._turns = 1, 0
        self._reveal.setChecked(False)
        self._show()

    def _turn_round(self) -> None:
        self._turns -= 1
        self._show()

    def _show(self) -> None:
        say, is_shown = self.props.say, self._reveal.isChecked()
        self.board.display([], Exhibit("", self._picture()) if is_shown else None)
        self.board.setVisible(is_shown)
        self._cover.setHidden(is_shown)
        for control in self._clean, self._turn:
            control.setEnabled(is_shown)
        pages = self._slides.pages if is_shown else 1
        self.outcome.setText(say("Page {page} of {pages}", page=self._page, pages=pages))
        self.outcome.setHidden(pages == 1)
        self.fills_screen.emit(is_shown)

    def _picture(self) -> Bools:
        slides, ink = self._slides, self._slides.secret(self._page)
        if self._clean.isChecked():
            toner = ink != slides.ink_is_lit
        else:
            toner = np.any([slides.toner(n, self._page) for n in slides.least_group()], axis=0)
        return np.rot90(toner[_around(ink)], self._turns)


def _around(ink: Bools) -> tuple[slice, ...]:
    margin = round(_MARGIN * min(ink.shape))
    return tuple(
        slice(max(at.min() - margin, 0), at.max() + 1 + margin) if at.size else slice(None)
        for at in ink.nonzero()
    )
