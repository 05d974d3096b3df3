"""Scenes that the class plays with."""

import secrets
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy

from glyphstudio.arrays import Bools
from glyphstudio.compute.sharing.rules import parse_rule
from glyphstudio.gui.panels.shares.lesson.board import Board, Exhibit
from glyphstudio.gui.panels.shares.lesson.examples import (
    HEADS,
    PAGE,
    flipped,
    lettered,
    partner,
    shared,
)
from glyphstudio.gui.panels.shares.lesson.scene import Props, Scene
from glyphstudio.gui.worker import Job, Latest

_LETTER = ["       ", " ##### ", "   #   ", "   #   ", "   #   ", "       "]
_MOST_TYPED = 40


class _Pair(Scene):
    """Two slides and their stack."""

    def __init__(self, props: Props, grid: int = 0) -> None:
        super().__init__(props)
        self.board = Board(grid=grid)

    def show_pair(
        self, first: Bools, second: Bools, *, covered: bool = False, marked: Bools | None = None
    ) -> None:
        say, (one, two) = self.props.say, self.captions()
        self.board.display(
            [Exhibit(one, first), Exhibit(two, second, marked=marked)],
            Exhibit(say("Stacked"), first | second, is_covered=covered),
        )

    def captions(self) -> list[str]:
        say = self.props.say
        return [say("Slide {number}", number=number) for number in (1, 2)]


class CoinToss(_Pair):
    def __init__(self, props: Props) -> None:
        super().__init__(props, grid=2)
        say, self._tosses = props.say, list[bool]()
        self._light = self.control(say("Light pixel"), self._show, "1", stays_down=True)
        dark = self.control(say("Dark pixel"), self._show, "2", stays_down=True)
        toss = self.control(say("Toss the coin"), self._toss, "Return")
        self.arrange(self.board, self._light, dark, toss)
        for choice in self._light, dark:
            choice.setAutoExclusive(True)
        self._light.setChecked(True)
        self._toss()

    def _toss(self) -> None:
        self._tosses.append(secrets.choice([True, False]))
        self._show()

    def _show(self) -> None:
        say, first = self.props.say, HEADS if self._tosses[-1] else ~HEADS
        self.show_pair(first, partner(first, np.array([[self._light.isChecked()]])))
        heads, tails = self._tosses.count(True), self._tosses.count(False)
        self.outcome.setText(say("Heads: {heads}. Tails: {tails}.", heads=heads, tails=tails))

    def captions(self) -> list[str]:
        say = self.props.say
        return [
            say("Slide 1: heads") if self._tosses[-1] else say("Slide 1: tails"),
            say("Slide 2: the same") if self._light.isChecked() else say("Slide 2: the opposite"),
        ]


class Blocks(_Pair):
    def __init__(self, props: Props) -> None:
        super().__init__(props, grid=2)
        say = props.say
        self._slides = shared(np.array([list(line) for line in _LETTER]) == "#")
        self._stack = self.control(say("Stack"), self._show, "Return", stays_down=True)
        self.arrange(self.board, self._stack)
        self._show()

    def _show(self) -> None:
        self.show_pair(*self._slides, covered=not self._stack.isChecked())


class _Typing(QLineEdit):
    """It leaves the arrows to a presenter's remote."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            event.ignore()
        else:
            super().keyPressEvent(event)


class AnyMessage(_Pair):
    def __init__(self, props: Props) -> None:
        super().__init__(props)
        say, self._drawing = props.say, Latest(props.session.worker, "Drawing")
        self._first, second = shared(np.zeros(PAGE, np.bool_))
        self.typed = _Typing(maxLength=_MOST_TYPED, placeholderText=say("Type a short message"))
        self.typed.setAccessibleName(self.typed.placeholderText())
        self.typed.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.typed.textChanged.connect(self._draw)
        self.typed.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setFocusProxy(self.typed)
        self.arrange(self.board, self.typed)
        self.show_pair(self._first, second)
        self.typed.setText("ABC")
        self.typed.selectAll()  # so that typing replaces it

    def leave(self) -> None:
        self._drawing.cancel()

    def _draw(self, text: str) -> None:
        self._drawing.ask(partial(lettered, text, PAGE), self._drawn)

    def _drawn(self, job: Job) -> None:
        say, picture = self.props.say, np.zeros(PAGE, np.bool_) if job.error else job.result
        self.show_pair(self._first, partner(self._first, picture))
        fits = picture.any() or not self.typed.text().strip()
        self.outcome.setText("" if fits else say("That does not fit. Try fewer or other letters."))

    def captions(self) -> list[str]:
        say = self.props.say
        return [say("Slide 1: never changes"), say("Slide 2: made to fit")]


class Reuse(_Pair):
    def __init__(self, props: Props) -> None:
        super().__init__(props)
        say, pictures = props.say, props.examples.pictures
        monday, tuesday = np.zeros((2, *PAGE), np.bool_)
        top, bottom = pictures["12:30"], pictures["B7"]
        monday[: len(top)], tuesday[-len(bottom) :] = top, bottom
        kept, self._monday = shared(monday)
        self._reused, self._fresh = partner(kept, tuesday), shared(tuesday)[1]
        self._stack = self.control(say("Stack"), self._show, "Return", stays_down=True)
        self._anew = self.control(say("Use a new slide 1"), self._show, "1", stays_down=True)
        self.arrange(self.board, self._stack, self._anew)
        self._show()

    def _show(self) -> None:
        say, is_new, is_stacked = self.props.say, self._anew.isChecked(), self._stack.isChecked()
        tuesday = self._fresh if is_new else self._reused
        self.show_pair(self._monday, tuesday, covered=not is_stacked)
        seen = say("Only noise.") if is_new else say("Both messages show, without slide 1!")
        self.outcome.setText(seen if is_stacked else "")

    def captions(self) -> list[str]:
        say = self.props.say
        return [say("Monday's slide 2"), say("Tuesday's slide 2")]


class Cheat(_Pair):
    def __init__(self, props: Props) -> None:
        super().__init__(props)
        say, pictures = props.say, props.examples.pictures
        true, false = (np.hstack([pictures[digit] for digit in prize]) for prize in ("100", "700"))
        self._first, self._honest = shared(true)
        self._forged = flipped(self._honest, true ^ false)
        self._cheat = self.control(say("Cheat"), self._show, "Return", stays_down=True)
        self.arrange(self.board, self._cheat)
        self._show()

    def _show(self) -> None:
        say, cheats = self.props.say, self._cheat.isChecked()
        second = self._forged if cheats else self._honest
        self.show_pair(self._first, second, marked=second != self._honest)
        told = say("The orange blocks were swapped for their opposites. Slide 1 is untouched.")
        self.outcome.setText(told if cheats else "")


class Holders(Scene):
    """The class chooses whose slides go in the stack."""

    def __init__(self, props: Props, rule: str) -> None:
        super().__init__(props)
        say, self._rule, self.board = props.say, parse_rule(rule), Board()
        self._slides = shared(props.examples.pictures["42"], rule)
        self._names = [
            say("Teacher") if name == "Teacher" else say("Pupil {letter}", letter=name)
            for name in self._rule.names
        ]
        self._choices = [
            self.control(name, self._show, str(number), stays_down=True)
            for number, name in enumerate(self._names, 1)
        ]
        self._choices[-1].setChecked(True)
        self.arrange(self.board, *self._choices)
        self._show()

    def _show(self) -> None:
        say, chosen = self.props.say, [choice.isChecked() for choice in self._choices]
        holders = zip(self._names, self._slides, chosen, strict=True)
        self.board.display(
            [Exhibit(name, slide, is_faded=not is_in) for name, slide, is_in in holders],
            Exhibit(say("Stacked"), np.logical_or.reduce(self._slides[chosen])),
        )
        allowed = self._rule.allows({self._rule.names[n] for n in np.flatnonzero(chosen)})
        self.outcome.setText(say("Enough: the message shows.") if allowed else say("Not enough."))
