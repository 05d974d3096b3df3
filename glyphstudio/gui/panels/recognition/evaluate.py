"""Methods side by side, their confusion matrices, and the glyphs behind each figure."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from glyphstudio.commands._call import Call
from glyphstudio.commands.evaluate import Evaluate
from glyphstudio.commands.review import Review
from glyphstudio.compute.recognition.methods import TITLES, MethodParams
from glyphstudio.errors import counted
from glyphstudio.gui.panels.recognition.comparison import Comparison
from glyphstudio.gui.panels.recognition.confusion import Confusion
from glyphstudio.gui.panels.recognition.corrections import Corrections, Doubt, Origin, captioned
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card, button, column, row
from glyphstudio.gui.widgets.dialogs import Request, open_button
from glyphstudio.gui.widgets.editors import Switch, view_choice
from glyphstudio.gui.widgets.example_panel import ExamplePanel
from glyphstudio.gui.widgets.pictures import Picture
from glyphstudio.gui.widgets.table import Table
from glyphstudio.project.stages.evaluated import Evaluated
from glyphstudio.project.stages.evaluation import EVALUATION
from glyphstudio.project.stages.samples import SAMPLES
from glyphstudio.project.stages.suspects import SUSPECTS, Suspects

_TEST_SET = Request("Choose a test set", "Images, tables, archives or arrays (*)")
_WRITTEN = "accuracy.csv", "predictions.csv", "leaks.csv", "confusion*", "regions.*"
_VIEWS = {
    "mistakes": "All mistakes",
    "cell": "Chosen cell",
    "copies": "Copies",
    "suspects": "Wrong labels",
}
MOST_SUSPECTS = 5000
"""More than anyone reviews at a sitting. The next search leaves out those that were decided."""


class EvaluatePanel(ExamplePanel):
    command = Evaluate
    exports = EVALUATION, replace(Evaluate.out, folder=_WRITTEN)
    wrote = "Wrote the report to {path}."

    def __init__(self, session: Session) -> None:
        super().__init__(session, SAMPLES)
        self.result: Evaluated | None = None
        self._cells: dict[tuple[str, str], list[int]] = {}
        self._cell = "", ""
        self.suspects: Suspects | None = None
        self._origin: Origin | None = None
        self._suspects_origin: Origin | None = None
        self.table, self.confusion, self.corrections = Table(), Confusion(), Corrections(session)
        self.samples, self.comparison = self.corrections.grid, Comparison()
        self.view = view_choice("Show glyphs", _VIEWS, self._change_view)
        self.view.setMinimumWidth(116)
        self.matrix_card = Card("Confusion", self.confusion)
        self.samples_card = Card("Glyphs", self.corrections, self.view)
        self.methods_card = Card("Methods", self.table)
        self.comparison.hide()
        below = row((self.matrix_card, 4), (self.comparison, 2), (self.samples_card, 3))
        self.set_picture(column((self.methods_card, 2), (below, 5)))
        self.samples.picked.connect(self._compare)
        self.table.itemSelectionChanged.connect(self._show_method)
        self.confusion.picked.connect(self._pick_cell)

        self.add_form(EVALUATION, "test", "folds", "folds_by", *MethodParams.model_fields)
        self.editors["test"].setPlaceholderText("None: use folds")
        self.editors["folds_by"].setPlaceholderText("writer")
        self.add_heading("Compare with")
        self.rivals = {name: Switch(title) for name, title in TITLES.items()}
        self.add_setting(column(*self.rivals.values(), gap=2))
        for switch in self.rivals.values():
            switch.edited.connect(self._choose_rivals)
        tip = "Write the tables and figures to a folder."
        self.add_buttons(
            open_button("Test set…", _TEST_SET, self._test_on, "Choose a set to test on."),
            self.export_button("Export…", "Export the report", tip),
        )
        tip = "Rank the glyphs by how likely their label is wrong."
        self.review_button = button("Find wrong labels", self.find_suspects, tip)
        self.add_buttons(self.review_button, needs=SAMPLES)
        self.add_start(EVALUATION, "Evaluate", "Evaluate with a new seed")
        self.watch(EVALUATION, self._show, self.methods_card, self.matrix_card)

    @property
    def is_reviewing(self) -> bool:
        return self.view.current() == "suspects"

    def calls(self) -> list[Call]:
        return [Review.call(self.session.project)] if self.is_reviewing else super().calls()

    def find_suspects(self) -> None:
        """The list then stays in its order while the user works through it."""
        project, origin = self.session.project.snapshot(), Origin.of(self.session)

        def found(suspects: Suspects) -> None:
            if project.recipe.key(SUSPECTS) == self.session.project.recipe.key(SUSPECTS):
                self.session.project.give(SUSPECTS, suspects)
            self.suspects, self._suspects_origin = suspects, origin
            self.view.show_value("suspects")
            self._show_samples()
            self.samples.setFocus()

        self.run(SUSPECTS.doing, partial(project.compute, SUSPECTS), found)

    def refresh(self) -> None:
        self.corrections.refresh()
        if self.suspects and not self.corrections.is_current(self._suspects_origin):
            self.suspects = None
            if self.is_reviewing:
                self.view.show_value("mistakes")
                self._show_samples()
        params = self.session[EVALUATION]
        for name, switch in self.rivals.items():
            switch.show_value(name in params.compare)
            switch.setVisible(name != params.method)

    def _test_on(self, path: Path) -> None:
        self.session.edit(EVALUATION, test=path)

    def _choose_rivals(self) -> None:
        chosen = tuple(name for name, switch in self.rivals.items() if switch.current())
        self.session.edit(EVALUATION, compare=chosen)

    def _show(self, result: Evaluated) -> None:
        self.result = result
        self._origin = Origin.of(self.session, is_test=bool(self.session[EVALUATION].test))
        self.table.blockSignals(True)
        self.table.show_rows(*result.table())
        self.table.selectRow(max(self.table.currentRow(), 0))
        self.table.blockSignals(False)
        self._show_method()

    def _show_method(self) -> None:
        assert self.result is not None
        score = self.result.scores[max(self.table.currentRow(), 0)]
        self._cells = self.result.evaluation.confusion(score)
        labels, counts = self.result.confusion(score)
        self.confusion.show_counts(labels, counts)
        whole = counts.sum() == self.result.evaluation.counted.sum()
        self.matrix_card.title.setText(score.title)
        self.matrix_card.remark.setText(
            "Rows are true labels. Click a cell." if whole else "The most confused labels"
        )
        if self.view.current() == "cell":
            self.view.show_value("mistakes")
        if not (self.is_reviewing or self.corrections.is_in_use()):
            self._show_samples()

    def _pick_cell(self, true: str, read: str) -> None:
        self._cell = true, read
        self.view.show_value("cell")
        self._show_samples()

    def _change_view(self) -> None:
        if self.is_reviewing and self.suspects is None:
            self.find_suspects()
        self._show_samples()

    def _show_samples(self) -> None:
        self.methods_card.setVisible(not self.is_reviewing)
        self.matrix_card.setVisible(not self.is_reviewing)
        self.comparison.setVisible(self.is_reviewing)
        if self.is_reviewing and self.suspects:
            self._show_suspects(self.suspects)
        elif self.is_reviewing or self.result is None:
            self.corrections.show_doubts((), None)
            self.samples.show_pictures([])
        else:
            self.sentence.setText(" ".join([f"{self.result.describe()}.", *self.result.cautions]))
            show = self._show_copies if self.view.current() == "copies" else self._show_mistakes
            show(self.result)

    def _show_suspects(self, found: Suspects) -> None:
        count = min(int((found.scores > 0).sum()), MOST_SUSPECTS)
        doubts = list(map(Doubt, found.rows[:count].tolist(), found.labels, found.suggested))
        advice = "Enter accepts a suggestion, and Delete keeps the label."
        self.sentence.setText(f"{found.describe()}. {advice}")
        self.samples_card.title.setText("Most doubtful first")
        self.corrections.show_doubts(doubts, self._suspects_origin)
        self._compare()

    def _compare(self) -> None:
        if self.is_reviewing and self.suspects and self._suspects_origin:
            images = self._suspects_origin.whole.images
            self.comparison.compare(self.corrections.current(), self.suspects, images)

    def _show_mistakes(self, result: Evaluated) -> None:
        """Those that were read by group cannot be corrected, since a group is no label."""
        wrong = sorted((c for c in self._cells if c[0] != c[1]), key=lambda c: -len(self._cells[c]))
        cells = [self._cell] if self.view.current() == "cell" else wrong
        shown = [(cell, glyph) for cell in cells for glyph in self._cells.get(cell, [])]
        self.samples_card.title.setText(counted(len(shown), "glyph"))
        labels, rows = result.tested.labels, result.tested_rows.tolist()
        is_by_label = result.evaluation.truth == labels
        doubts = [Doubt(rows[glyph], labels[glyph], read) for (_, read), glyph in shown]
        origin = self._origin if is_by_label else None
        self.corrections.show_doubts(doubts, origin)
        if origin is None:
            images = result.tested.images
            self.samples.show_items(
                len(shown), lambda n: images[shown[n][1]], lambda n: captioned(*shown[n][0])
            )

    def _show_copies(self, result: Evaluated) -> None:
        self.corrections.show_doubts((), None)
        split = result.evaluation.split
        rows = np.flatnonzero(split.twin >= 0)

        def picture(place: int) -> Picture:
            glyph = rows[place // 2]
            if place % 2:
                return result.glyphs.images[split.twin[glyph]]
            return result.tested.images[glyph]

        def caption(place: int) -> str:
            glyph = rows[place // 2]
            kind = "its copy" if split.exact[glyph] else "near copy"
            return kind if place % 2 else f"row {result.tested_rows[glyph]}"

        self.samples_card.title.setText(counted(len(rows), "pair"))
        self.samples.show_items(2 * len(rows), picture, caption)
