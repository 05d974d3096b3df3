"""Every method under every attack, over the whole set."""

from collections.abc import Iterator

from glyphstudio.commands import robustness
from glyphstudio.compute.hashing.attacks import parse_attacks, working_copy
from glyphstudio.compute.hashing.bench import Bench, Score, attacked
from glyphstudio.compute.hashing.methods import NEVER, TITLES
from glyphstudio.compute.hashing.scenes import Staged
from glyphstudio.gui.panels.robustness.base import HashingPanel
from glyphstudio.gui.panels.robustness.blocks import shown
from glyphstudio.gui.panels.robustness.chart import LinesPlot
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card, column, label, row
from glyphstudio.gui.widgets.editors import Choice, view_choice
from glyphstudio.gui.widgets.pictures import Strip, StripItem
from glyphstudio.gui.widgets.table import Table
from glyphstudio.gui.worker import Job, Latest
from glyphstudio.printing.robustness import angle_chart, histogram_chart, percent, roc_chart
from glyphstudio.progress import Report
from glyphstudio.project.stages.pictures import PICTURES
from glyphstudio.project.stages.robustness import BENCH, Robustness

_MEASURES = {"equal_error": "Equal error rate", "true_accepts": "True accepts at 0.1% false"}
_VIEWS = {"histograms": "Histograms", "loose": "By angle, loose", "crop": "By angle, crop"}
_COLUMNS = ["Attack", *(title.replace(", ", "\n") for title in TITLES.values())]


class BenchPanel(HashingPanel):
    command = robustness.Robustness
    wrote = "Wrote the tables and charts in {path}."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.bench: Bench | None = None
        self.score: Score | None = None
        self.table, self.pairs, self.pair = Table(), Table(), Strip()
        self._reading = Latest(session.worker, "Reading pictures")
        self.roc, self.distances = LinesPlot(), LinesPlot()

    def finish_building(self) -> Iterator[None]:
        self.measure = view_choice("What the table shows", _MEASURES, self._fill_table)
        self.view = view_choice("Which chart", _VIEWS, self._show_distances)
        for choice in self.measure, self.view:
            choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.table.setSelectionBehavior(Table.SelectionBehavior.SelectItems)

        self.roc_card = Card("ROC", self.roc)
        self.distances_card = Card("Distance", self.distances, self.view)
        self.pairs_card = Card("Worst pairs", row((self.pairs, 1), (self.pair, 1)))
        tables = column((Card("Errors", self.table, self.measure), 2), (self.pairs_card, 1))
        self.set_picture(
            row((tables, 4), (column((self.roc_card, 1), (self.distances_card, 1)), 3))
        )
        self.table.currentCellChanged.connect(self._show_score)
        self.pairs.currentCellChanged.connect(self._show_pair)

        self.add_form(BENCH, "attacks")
        examples = "Such as: standard, deep, rotate-loose 30 + jpeg 50"
        self.add_setting(label(examples, "muted", wrap=True))
        self.add_form(BENCH, "scene", "seed")
        self.add_hash_settings()
        self.add_buttons(
            self.export_button("Export tables and charts…", "Export tables and charts")
        )
        self.add_primary("Run the bench", lambda: self.session.start(BENCH))
        self.watch(BENCH, self._show)
        self.sentence.setText("Each picture is attacked, then told from the others by each hash.")
        yield

    def _show(self, measured: Robustness) -> None:
        assert measured.bench is not None
        self.bench = measured.bench
        self.sentence.setText(
            f"{self.bench.describe()}: how often each hash misses a copy or accepts a stranger. "
            "Pick a cell for its curves and worst pairs."
        )
        self._fill_table()
        self._show_score()
        self.tell_notes(measured.notes)

    def _fill_table(self) -> None:
        if bench := self.bench:
            rates = {a: [score.rates for score in bench.under(a).values()] for a in bench.attacks}
            measure = self.measure.current()
            rows = [[a, *(percent(getattr(each, measure)) for each in rates[a])] for a in rates]
            self.table.show_rows(_COLUMNS, rows)
            if self.table.currentRow() < 0:
                self.table.setCurrentCell(0, 1)

    def _show_distances(self) -> None:
        if self.bench and self.score:
            if (view := self.view.current()) == "histograms":
                self.distances.show_chart(histogram_chart(self.score))
                self.distances_card.remark.setText(TITLES[self.score.method])
            else:
                self.distances.show_chart(angle_chart(self.bench, loose=view == "loose"))
                self.distances_card.remark.clear()

    def _show_score(self) -> None:
        if self.bench is None or not 0 <= self.table.currentRow() < len(self.bench.attacks):
            return
        attack = self.bench.attacks[self.table.currentRow()]
        method = list(TITLES)[max(self.table.currentColumn() - 1, 0)]
        score = self.score = self.bench.under(attack)[method]
        self.roc.show_chart(roc_chart(self.bench, attack))
        self.roc_card.remark.setText(attack)
        self.session.worker.later(self._show_distances)
        rows = [
            [
                "Far copy" if pair.is_copy else "Near stranger",
                f"{pair.distance:.3g}" if pair.distance < NEVER else "flat",
            ]
            for pair in score.worst
        ]
        self.pairs.show_rows(["Pair", "Distance"], rows)
        if self.pairs.currentRow() < 0:
            self.pairs.selectRow(0)
        else:
            self._show_pair()

    def _show_pair(self) -> None:
        pictures, score, row = self.session.result(PICTURES), self.score, self.pairs.currentRow()
        measured = self.session.result(BENCH)
        if not (pictures and score and measured and self.bench and 0 <= row < len(score.worst)):
            return
        pair, seed = score.worst[row], self.bench.seed
        staged = Staged(pictures, self.bench.scene)

        def read(report: Report) -> list[StripItem]:
            changed = attacked(staged, pair.changed, parse_attacks(pair.attack)[0], seed)
            both = (pair.changed, changed), (pair.original, working_copy(staged[pair.original]))
            return [(pictures.items[n], shown(grey, pictures.is_ink)) for n, grey in both]

        def show(job: Job) -> None:
            self.pair.show_items(lambda: job.result or [])
            self.pairs_card.remark.setText(
                job.error or f"{TITLES[score.method]}, after {pair.attack}"
            )

        self._reading.ask(read, show)
