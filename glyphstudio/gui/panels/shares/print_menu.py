"""The menu of all that can be printed: slides, one lost slide, and the pages that go with them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from glyphstudio.gui.panels.shares.wording import slide_title
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import literal
from glyphstudio.project.stages.shares import SHARES, SLIDE_SHEETS


class PrintMenu(QMenu):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        group: Callable[[], int],
        print_: Callable[..., None],
        export: Callable[..., None],
    ) -> None:
        """`group` gives the one on the table. `print_` and `export` take a slide as `only`."""
        super().__init__(parent)
        self._session, self._group = session, group
        self._on_film = self.addAction("Slides, on film…", partial(print_, "film"))
        self._on_paper = self.addAction("", partial(print_, "paper"))
        self.addSeparator()
        self._lost: list[tuple[QMenu, str, Callable[..., None]]] = [
            (self.addMenu(""), "", partial(print_, "film")),
            (self.addMenu(""), ", to a file", export),
        ]
        self.addSeparator()
        self.addAction("Calibration page…", partial(print_, "calibration"))
        self.addAction("Handout…", partial(print_, "handout"))
        self.addAction("Answer key…", partial(print_, "answer_key"))
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        if (shares := self._session.result(SHARES)) is None:
            return
        slides = shares.group(self._group())
        whose = literal(f" of group {slides.title or self._group()}") * (len(shares.sets) > 1)
        titles = [literal(slide_title(slides, n)) for n in range(1, slides.holders + 1)]
        is_hunt = shares.params.hunt
        titles = ["Key", "Clue"] if is_hunt else titles
        first = "Clues" if is_hunt else "Slide 1" if slides.names else titles[0]
        self._on_film.setText("Key, on film…" if is_hunt else "Slides, on film…")
        self._on_paper.setText(f"{first}, on paper…")
        self._on_paper.setVisible(is_hunt or self._session[SLIDE_SHEETS].base_on_paper)
        for menu, where, action in self._lost:
            menu.setTitle(f"A lost slide{whose}{where}")
            menu.clear()
            for number, title in enumerate(titles, 1):
                menu.addAction(f"{title}…", partial(action, only=number))
