"""Methods, perplexities or features side by side, with one selection and the scores of each."""

from functools import partial

from PySide6.QtCore import QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter
from PySide6.QtWidgets import QGridLayout, QWidget

from glyphstudio.commands._call import Call
from glyphstudio.gui import theme
from glyphstudio.gui.panels.maps.base import MapsPanel
from glyphstudio.gui.panels.maps.legend import Legend
from glyphstudio.gui.panels.maps.view import MapView
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import GAP, Card, button, column
from glyphstudio.gui.widgets.figure import Figure, ask_and_export
from glyphstudio.gui.widgets.table import Table
from glyphstudio.project.recipe import AnyStage
from glyphstudio.project.stages.map_comparison import (
    COMPARISON,
    MOST_MAPS,
    Comparison,
    ComparisonParams,
)
from glyphstudio.project.stages.maps import FEATURES, MAP
from glyphstudio.project.stages.placing import PLACING


class _Key(Figure):
    """The legend that the maps share."""

    chosen = Signal(object)

    def __init__(self, view: MapView) -> None:
        super().__init__("Legend")
        self._view = view
        self.setFont(view.font())
        self.setFixedWidth(110)

    def legend(self) -> Legend | None:
        colouring = self._view.scene and self._view.scene.colouring
        return Legend(colouring, self.fontMetrics(), QRectF(self.rect())) if colouring else None

    def paint_figure(self, painter: QPainter) -> None:
        if legend := self.legend():
            legend.paint(painter)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        legend, scene = self.legend(), self._view.scene
        if scene and legend and (number := legend.class_at(event.position())) is not None:
            self.chosen.emit(scene.classes == number)


class _Sheet(QWidget):
    """The maps two by two, which are exported as one figure."""

    def __init__(self, views: list[MapView]) -> None:
        super().__init__(accessibleName="Maps side by side")
        self.cards = {view: Card("Map", view) for view in views}
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(GAP)
        for number, card in enumerate(self.cards.values()):
            line, place = divmod(number, 2)
            layout.addWidget(card, line, place)
            layout.setRowStretch(line, 1)
            layout.setColumnStretch(place, 1)
        self.key = _Key(views[0])
        layout.addWidget(self.key, 0, 2, 2, 1)

    def paint_figure(self, painter: QPainter) -> None:
        for view, card in self.cards.items():
            if view.isVisible():
                painter.save()
                painter.translate(view.mapTo(self, QPoint()))
                heading = f"{card.title.text()}: {card.remark.text()}"
                above = QRectF(0, -28, view.width(), 26)
                painter.setPen(QColor(theme.colours().text))
                painter.drawText(above, Qt.AlignmentFlag.AlignVCenter, heading)
                painter.setFont(view.font())
                view.paint_figure(painter)
                painter.restore()
        painter.translate(self.key.pos())
        painter.setFont(self.key.font())
        self.key.paint_figure(painter)


class CompareMapsPanel(MapsPanel):
    def __init__(self, session: Session) -> None:
        views = [MapView(legend=False) for _ in range(MOST_MAPS)]
        super().__init__(session, views)
        self.comparison: Comparison | None = None
        self.sheet, self.table = _Sheet(views), Table("Scores")
        self.sheet.key.chosen.connect(self.select)
        self.table.setFixedHeight(140)
        self.set_picture(column(self.toolbar(), (self.sheet, 1)))

        self.add_form(COMPARISON, *ComparisonParams.model_fields)
        self.add_colour_choice(self.count)
        self.add_heading("Among 10 neighbours")
        self.add_setting(self.table)
        figure = button("Figure…", partial(ask_and_export, self.sheet), "As PNG, SVG or PDF.")
        self.add_buttons(figure, needs=COMPARISON)
        self.add_start(COMPARISON, "Compare", "Compare with a new seed")
        self.watch(COMPARISON, self._show, self.sheet, self.table)

    def calls(self) -> list[Call]:
        """For the map whose row is chosen in the table."""
        project = self.session.project
        variants = self.session[COMPARISON].variants(self.session[FEATURES])
        features, params = variants[min(max(self.table.currentRow(), 0), len(variants) - 1)]
        recipe = project.recipe.set(FEATURES, features).set(MAP, params)
        return [self.command.call(project.snapshot(recipe.set(PLACING, PLACING.params())))]

    def redraw(self) -> None:
        if self.comparison:
            self.show_scenes([self.scene_of(mapped) for mapped in self.comparison.maps])
            self.sheet.key.update()

    def is_finished(self, stage: AnyStage) -> bool:
        made = self.session.result(COMPARISON)
        wanted = len(self.session[COMPARISON].variants(self.session[FEATURES]))
        return made is not None and sum(m.chart.recall is not None for m in made.maps) == wanted

    def _show(self, comparison: Comparison) -> None:
        self.comparison, maps = comparison, comparison.maps
        self.introduce(maps[0], "A selection in one map shows in all. Higher scores are better.")
        names = [comparison.title(mapped).replace("perplexity ", "") for mapped in maps]
        for number, card in enumerate(self.sheet.cards.values()):
            card.setVisible(number < len(maps))
            if number < len(maps):
                card.title.setText(names[number])
                card.remark.setText(maps[number].chart.scores().removeprefix("neighbour "))
        scores = [(mapped.chart.accuracy, mapped.chart.recall) for mapped in maps]
        rows = [[name, *map(_percent, pair)] for name, pair in zip(names, scores, strict=True)]
        self.table.show_rows(["Map", "Accuracy", "Recall"], rows)
        self.redraw()


def _percent(share: float | None) -> str:
    return "" if share is None else f"{share:.1%}"
