"""Methods side by side, their confusion matrices, and the glyphs behind each figure."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from glyphstudio.commands.evaluate import Evaluate
from glyphstudio.compute.recognition.methods import TITLES, MethodParams
from glyphstudio.errors import counted
from glyphstudio.gui.panels.recognition.confusion import Confusion
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card, column, row
from glyphstudio.gui.widgets.dialogs import Request, open_button
from glyphstudio.gui.widgets.editors import Switch, view_choice
from glyphstudio.gui.widgets.example_panel import ExamplePanel
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.gui.widgets.pictures import Picture
from glyphstudio.gui.widgets.table import Table
from glyphstudio.project.stages.evaluated import Evaluated
from glyphstudio.project.stages.evaluation import EVALUATION
from glyphstudio.project.stages.recognition import SAMPLES

_TEST_SET = Request("Choose a test set", "Images, tables, archives or arrays (*)")
_WRITTEN = "accuracy.csv", "predictions.csv", "leaks.csv", "confusion*", "regions.*"
_VIEWS = {"mistakes": "All mistakes", "cell": "Chosen cell", "copies": "Copies"}


class EvaluatePanel(ExamplePanel):
    command = Evaluate
    exports = EVALUATION, replace(Evaluate.out, folder=_WRITTEN)
    wrote = "Wrote the report to {path}."

    def __init__(self, session: Session) -> None:
        super().__init__(session, SAMPLES)
        self.result: Evaluated | None = None
        self._cells: dict[tuple[str, str], list[int]] = {}
        self._cell = "", ""
        self.table, self.confusion, self.samples = Table(), Confusion(), Grid(60, 96)
        self.view = view_choice("Show glyphs", _VIEWS, self._show_samples)
        self.view.setMinimumWidth(116)
        self.matrix_card = Card("Confusion", self.confusion)
        self.samples_card = Card("Glyphs", self.samples, self.view)
        below = row((self.matrix_card, 4), (self.samples_card, 3))
        self.set_picture(column((Card("Methods", self.table), 2), (below, 5)))
        self.table.itemSelectionChanged.connect(self._show_method)
        self.confusion.picked.connect(self._pick_cell)

        self.add_form(EVALUATION, "test", "folds", "folds_by", *MethodParams.model_fields)
        self.editors["test"].setPlaceholderText("None: use folds")
        self.editors["folds_by"].setPlaceholderText("writer")
        self.add_heading("Compare with")
        self.rivals = {name: Switch(title) for name, title in TITLES.items()}
        self.add_setting(column(*self.rivals.values()))
        for switch in self.rivals.values():
            switch.edited.connect(self._choose_rivals)
        tip = "Write the tables and figures to a folder."
        self.add_buttons(
            open_button("Test set…", _TEST_SET, self._test_on, "Choose a set to test on."),
            self.export_button("Export…", "Export the report", tip),
        )
        self.add_start(EVALUATION, "Evaluate", "Evaluate with a new seed")
        self.watch(EVALUATION, self._show)

    def refresh(self) -> None:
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
        self.sentence.setText(" ".join([f"{result.describe()}.", *result.cautions]))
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
        self._show_samples()

    def _pick_cell(self, true: str, read: str) -> None:
        self._cell = true, read
        self.view.show_value("cell")
        self._show_samples()

    def _show_samples(self) -> None:
        if self.result is None:
            return
        images, view = self.result.tested.images, self.view.current()
        if view == "copies":
            self._show_copies(self.result)
            return
        wrong = sorted((c for c in self._cells if c[0] != c[1]), key=lambda c: -len(self._cells[c]))
        cells = [self._cell] if view == "cell" else wrong
        shown = [(cell, glyph) for cell in cells for glyph in self._cells.get(cell, [])]
        self.samples_card.title.setText(counted(len(shown), "glyph"))
        self.samples.show_items(
            len(shown),
            lambda place: images[shown[place][1]],
            # The marks keep the arrow pointing from the true label in right-to-left scripts too.
            lambda place: "\u200e" + "\u200e → ".join(dict.fromkeys(shown[place][0])),
        )

    def _show_copies(self, result: Evaluated) -> None:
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
