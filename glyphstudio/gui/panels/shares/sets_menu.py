"""Dealing a group again, and the sets that the project keeps because they were printed."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QMessageBox, QWidget

from glyphstudio.errors import counted, listed
from glyphstudio.gui.session import Session
from glyphstudio.project.project import Kept
from glyphstudio.project.stages.shares import SHARES, SLIDE_SHEETS


class SetsMenu(QMenu):
    def __init__(self, parent: QWidget, session: Session, group: Callable[[], int]) -> None:
        """`group` gives the one that is on the table."""
        super().__init__(parent)
        self._session, self._group = session, group
        self.aboutToShow.connect(self._fill)

    def deal_again(self, *codes: str) -> None:
        """An edit like any other, so undo brings the sets back."""
        params, shares = self._session[SHARES], self._session.result(SHARES)
        groups = list(params.class_list)
        for number, code in enumerate(shares.codes if shares and params.by_class else ()):
            groups[number] = groups[number].reseated() if code in codes else groups[number]
        changes = {"retired": (*params.retired, *codes), "class_list": groups}
        self._session.set_recipe(self._session.project.recipe.edit(SHARES, **changes))

    def bring_back(self, kept: Kept) -> None:
        """Its message, settings and slides, as they were when it was printed."""
        project, shares = self._session.project, kept.result
        recipe = project.recipe.set(SHARES, shares.params).set(SLIDE_SHEETS, shares.sheets.whole)
        project.snapshot(recipe).give(SHARES, shares)
        self._session.set_recipe(recipe)
        self._session.changed.emit()

    def remove(self, kept: Kept) -> None:
        question = f"Remove {_sets_of(kept)}? Lost slides could then never be printed again."
        if QMessageBox.question(self, "Remove", question) == QMessageBox.StandardButton.Yes:
            self._session.discard(kept)

    def _fill(self) -> None:
        self.clear()
        if shares := self._session.result(SHARES):
            if several := len(shares.sets) > 1:
                code = shares.group(self._group()).code
                self.addAction(f"Deal group {self._group()} again", partial(self.deal_again, code))
            everything = "Deal every group again" if several else "Deal again"
            self.addAction(everything, partial(self.deal_again, *shares.codes))
        self.addSeparator()
        for kept in reversed(self._session.project.kept):
            menu = self.addMenu(f"{kept.why}: {_sets_of(kept)}")
            menu.addAction("Bring back to the table", partial(self.bring_back, kept))
            menu.addAction("Remove from the project…", partial(self.remove, kept))
        if not self._session.project.kept:
            self.addAction("Sets that you print or export are kept here").setEnabled(False)


def _sets_of(kept: Kept) -> str:
    codes = kept.result.codes
    return f"{counted(len(codes), 'set')}, {listed(codes, 3, ', ')}"
