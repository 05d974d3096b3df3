"""Figures 8 to 11 of Xiang and Yang (2012), measured on the pictures in use."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from glyphstudio.commands import robustness
from glyphstudio.commands._call import Call
from glyphstudio.commands._command import Output
from glyphstudio.compute.hashing.figures import CAPTIONS, FigureParams, Number
from glyphstudio.errors import counted
from glyphstudio.gui.panels.robustness.base import HashingPanel
from glyphstudio.gui.panels.robustness.chart import LinesPlot
from glyphstudio.gui.widgets.basics import Card, button, column, row
from glyphstudio.gui.widgets.table import Table
from glyphstudio.printing.robustness import figure_charts
from glyphstudio.project.recipe import AnyStage
from glyphstudio.project.stages.robustness import FIGURE, Robustness

_BUTTONS: dict[Number, str] = {
    8: "Loose rotation",
    9: "Crop rotation",
    10: "Distance from the centre",
    11: "Block size",
}


class PaperFiguresPanel(HashingPanel):
    command = robustness.Robustness
    wrote = "Wrote the table and chart in {path}."

    def finish_building(self) -> Iterator[None]:
        self.plots, self.table = list[LinesPlot](), Table()
        for _ in range(4):
            self.plots.append(LinesPlot())
            yield
        self.table.setFixedHeight(136)
        self.cards = [Card("ROC", plot) for plot in self.plots]
        upper, self._lower = (row(*((card, 1) for card in self.cards[n : n + 2])) for n in (0, 2))
        self.set_picture(column((upper, 1), (self._lower, 1), Card("Equal error rate", self.table)))

        self.buttons = {
            number: button(f"Figure {number}: {name}", partial(self.draw, number), CAPTIONS[number])
            for number, name in _BUTTONS.items()
        }
        for each in self.buttons.values():
            each.setCheckable(True)
            self.add_setting(each)
        self.add_form(FIGURE, "key_count")
        self.add_hash_settings(without=("bits",))
        self.add_buttons(self.export_button("Export table and chart…", "Export", role="primary"))
        self.watch(FIGURE, self._show)
        self.sentence.setText("The paper's study of its block hash under rotation.")
        yield

    def draw(self, number: Number) -> None:
        self.session.edit(FIGURE, number=number)
        self.session.start(FIGURE)

    def refresh(self) -> None:
        super().refresh()
        for number, each in self.buttons.items():
            each.setChecked(number == self.session[FIGURE].number)

    def calls(self) -> list[Call]:
        choice = self.session[FIGURE]
        keys = FigureParams.of(choice).changed()
        return [self.command.call(self.session.project, figures=[choice.number], **keys)]

    @property
    def exports(self) -> tuple[AnyStage, Output]:
        return FIGURE, replace(
            self.command.out, folder=(f"figure-{self.session[FIGURE].number}.*",)
        )

    def _show(self, measured: Robustness) -> None:
        (figure,) = measured.figures
        charts, keys = figure_charts(figure), len(figure.curves[0].equal_errors)
        self.sentence.setText(
            f"Figure {figure.number}. {CAPTIONS[figure.number]}. Lower is better. Each curve is "
            f"the mean over {counted(keys, 'key')}, in a band of one standard deviation."
        )
        for card, plot, chart in zip(self.cards, self.plots, charts, strict=False):
            plot.show_chart(chart)
            card.remark.setText(chart.title)
        self.cards[1].setVisible(len(charts) > 1)
        self._lower.setVisible(len(charts) > 1)
        rows: dict[str, list[str]] = {}
        for curve in figure.curves:
            errors = curve.equal_errors
            rows.setdefault(curve.label, [curve.label]).append(
                f"{errors.mean():.1%} ± {errors.std():.1%}"
            )
        self.table.show_rows(["Blocks", *(chart.title for chart in charts)], list(rows.values()))
