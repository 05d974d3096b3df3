"""Two runs of learning side by side."""

from functools import partial
from typing import Any

from glyphstudio.compute.dictionary.methods import FIELD_ORDER, LearnParams
from glyphstudio.gui.panel import Panel
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card, button, column, label, row
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.gui.widgets.table import Table
from glyphstudio.project.calls import Call
from glyphstudio.project.stages.comparison import COMPARISON, RIVAL, Comparison
from glyphstudio.project.stages.dictionary import DICTIONARY, Learned
from glyphstudio.project.stages.glyphs import GLYPHS


class ComparisonPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = Table()
        self.table.setFixedHeight(3 * self.table.verticalHeader().defaultSectionSize() + 6)
        figures = Card("Figures", self.table)
        figures.remark.setText(
            "Legible: the share of stacks that are nearest to their own character"
        )
        self.sentence.setText("Two runs on the same glyphs: the atoms of each, and how they stack.")
        self.editors, halves = {}, []
        for stage, name in ((DICTIONARY, "First run"), (RIVAL, "Second run")):
            atoms, stacks = Grid(40, 90), Grid(40, 90)
            card = Card(f"{name}: atoms", atoms)
            halves.append(column((card, 2), (Card("Stacked", stacks), 3)))
            self.add_heading(name)
            self.add_setting(label(name, "heading"), advanced=True)
            self.editors[stage] = self.add_form(stage, *FIELD_ORDER)
            self.watch(
                stage, partial(self._show_run, self.editors[stage], card, atoms, stacks), halves[-1]
            )
        self.set_picture(column((row(*((half, 1) for half in halves)), 1), figures))
        self.add_buttons(button("Compare", lambda: session.start(COMPARISON), role="primary"))
        self.watch(COMPARISON, self._show, figures)

    def as_call(self) -> Call:
        return Call.on(
            "learn", self.session[GLYPHS], LearnParams.of(self.session[RIVAL]), out="second.npz"
        )

    def _show_run(
        self, editors: dict[str, Any], card: Card, atoms: Grid, stacks: Grid, run: Learned
    ) -> None:
        editors["rank"].show_automatic(len(run.atoms))
        card.remark.setText(run.params.method)
        atoms.show_items(len(run.atoms), run.atoms.__getitem__)
        stacks.show_items(len(run.glyphs), run.reconstruction.__getitem__)

    def _show(self, comparison: Comparison) -> None:
        self.table.show_rows(*comparison.table())
