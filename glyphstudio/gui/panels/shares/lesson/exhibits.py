"""Scenes to look at: example slides on a light table, the attack on one, and the summary."""

from PySide6.QtGui import QResizeEvent

from glyphstudio.gui.panels.shares.lesson.board import Board, Exhibit
from glyphstudio.gui.panels.shares.lesson.scene import Props, Scene
from glyphstudio.gui.panels.shares.slide_film import SlideFilm, SlideTable
from glyphstudio.gui.widgets.basics import column, label, row
from glyphstudio.printing.page import Mark, corner_marks
from glyphstudio.printing.slides import STRIP, Slide, slide_side


class _Unlabelled(Slide):
    """So that no pupil goes looking for its set code."""

    def frame(self, width: float, height: float) -> list[Mark]:
        inset = STRIP / 2
        return [*corner_marks(inset, inset, width - inset, height - inset, 2.2)]


class Films(Scene):
    def __init__(self, props: Props, example: str, *, stacked: bool = False) -> None:
        super().__init__(props)
        say, shares, self._stacked = props.say, props.examples.sets[example], stacked
        self.table = SlideTable()
        self.table.setAccessibleName(say("Two slides"))
        slide = _Unlabelled(shares.group(), 1)
        self.table.show_film(SlideFilm(slide, slide_side(shares.params.slide)))
        self.table.lay([2, 1] if example == "character" else [1, 2])  # 口 is on 2
        self.arrange(self.table, self.control(say("Stack or separate"), self._swap, "Return"))
        self.outcome.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.table.spread(at_once=True)
        if self._stacked:
            self.table.stack()

    def _swap(self) -> None:
        self._stacked = not self.table.is_stacked
        self.table.stack() if self._stacked else self.table.spread()


class Attacked(Scene):
    def __init__(self, props: Props, example: str) -> None:
        super().__init__(props)
        say, attack, board = props.say, props.examples.attacks[example], Board(sign="→")
        slide = props.examples.sets[example].group().toner(1)
        board.display(
            [Exhibit(say("Slide {number}", number=1), slide)],
            Exhibit(say("The computer's guess"), attack.picture),
        )
        counts = {"right": attack.right.sum(), "count": len(attack.right)}
        self.outcome.setText(say("Characters guessed right: {right} of {count}", **counts))
        self.arrange(board)


class Summary(Scene):
    def __init__(self, props: Props) -> None:
        super().__init__(props)
        say = props.say
        points = [
            say("Pieces of a message give it away. Coin tosses do not."),
            say("One sealed slide fits every message, so it tells nothing."),
            say("Every new message needs new slides."),
            say("A rule decides who can read the message together."),
            say("Slides keep a secret, but do not prove that it is true."),
        ]
        lines = [label(f"{n}.  {text}", "point", wrap=True) for n, text in enumerate(points, 1)]
        row(None, (column(None, *lines, None, gap=24), 14), None, into=self)
