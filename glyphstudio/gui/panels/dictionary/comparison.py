"""Two runs of learning side by side."""

from functools import partial

import numpy as np

from glyphstudio.commands._call import Call
from glyphstudio.commands.learn import Learn
from glyphstudio.commands.sweep import Sweep
from glyphstudio.compute.dictionary.methods import FIELD_ORDER
from glyphstudio.dictionaries.learned import Learned
from glyphstudio.gui.panel import Panel
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card, column, label, row
from glyphstudio.gui.widgets.editors import Number, title_of
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.gui.widgets.plot import Plot
from glyphstudio.gui.widgets.table import Table
from glyphstudio.project.stages.comparison import COMPARISON, RIVAL, Comparison
from glyphstudio.project.stages.dictionary import DICTIONARY


def _title(method: object) -> str:
    return title_of(method, DICTIONARY.params.model_fields["method"])


class ComparisonPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = Table()
        self.table.setFixedHeight(3 * self.table.verticalHeader().defaultSectionSize() + 6)
        legible = "Legible: the share of stacks that are nearest to their own character"
        figures = Card("Figures", self.table, remark=legible)
        self.sentence.setText("Two runs on the same glyphs: the atoms of each, and how they stack.")
        self.plot = Plot("Seed", "Wrong pixels (%)")
        self.plot.legend.anchor((1, 0.5), (1, 0.5))
        self._by_seed = Card("By seed", self.plot)
        self._by_seed.hide()
        self.seeds = self.add_form(COMPARISON, "seeds")["seeds"]
        halves = []
        for stage, name in ((DICTIONARY, "First run"), (RIVAL, "Second run")):
            atoms, stacks = Grid(40, 90), Grid(40, 90)
            card = Card(f"{name}: atoms", atoms)
            halves.append(column((card, 2), (Card("Stacked", stacks), 3)))
            self.add_heading(name)
            self.add_setting(label(name, "heading"), advanced=True)
            rank = self.add_form(stage, *FIELD_ORDER)["rank"]
            self.watch(stage, partial(self._show_run, rank, card, atoms, stacks), halves[-1])
        runs = row(*((each, 1) for each in (*halves, self._by_seed)))
        self.set_picture(column((runs, 1), figures))
        self.add_primary("Compare", lambda: session.start(COMPARISON))
        self.watch(COMPARISON, self._show, figures, self._by_seed)

    def calls(self) -> list[Call]:
        project, recipe = self.session.project, self.session.project.recipe
        first = Learn.call(project)
        if (file := recipe[DICTIONARY].dictionary) and (opened := project.result(DICTIONARY)):
            first = Call("learn", (file,), opened.params.in_use().changed())
        rival = recipe.set(DICTIONARY, DICTIONARY.params(**dict(recipe[RIVAL])))
        return Sweep.calls(
            first, Learn.call(project.snapshot(rival)), seeds=recipe[COMPARISON].seeds
        )

    def _show_run(self, rank: Number, card: Card, atoms: Grid, stacks: Grid, run: Learned) -> None:
        rank.show_automatic(len(run.atoms))
        card.remark.setText(_title(run.params.method))
        atoms.show_pictures(run.atoms)
        stacks.show_pictures(run.reconstruction)

    def _show(self, comparison: Comparison) -> None:
        header, rows = comparison.table()
        self.table.show_rows(header, [[_title(method), *figures] for method, *figures in rows])
        lines = {}
        for name, scores in zip(("First", "Second"), comparison.scores, strict=True):
            seeds, wrong = np.array([(s.seed, 100 * s.wrong_pixels) for s in scores]).T
            lines[f"{name}: {_title(scores[0].method)}"] = seeds, wrong
        self.plot.show_lines(lines)
        self.plot.item.getAxis("bottom").setTickSpacing(-(-len(seeds) // 10), len(seeds))
        self._by_seed.setVisible(len(comparison.scores[0]) > 1)
