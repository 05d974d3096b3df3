"""Where similar characters differ, and whether looking there helps."""

from functools import lru_cache

from glyphstudio.commands._call import Call
from glyphstudio.commands.evaluate import Evaluate
from glyphstudio.compute.recognition.regions import LookAlikes, RegionParams
from glyphstudio.compute.recognition.similar import FOUND, sets_text
from glyphstudio.errors import counted
from glyphstudio.gui import theme
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card, button, column, row
from glyphstudio.gui.widgets.editors import Paragraph
from glyphstudio.gui.widgets.example_panel import ExamplePanel
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.gui.widgets.pictures import Picture, Strip
from glyphstudio.gui.widgets.table import Table
from glyphstudio.gui.worker import Latest
from glyphstudio.printing.regions import overlay
from glyphstudio.project.stages.evaluated import Evaluated
from glyphstudio.project.stages.evaluation import CONTROLS, EVALUATION
from glyphstudio.project.stages.look_alikes import LOOK_ALIKES, SETS, Differences
from glyphstudio.project.stages.samples import SAMPLES

_overlay = lru_cache(128)(overlay)


class LookAlikesPanel(ExamplePanel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, SAMPLES)
        self.sets, self.strip, self.table = Grid(smallest=64), Strip(), Table()
        self._drawing = Latest(session.worker, "Drawing")
        key = "Orange is where they differ. Boxes are the regions that are read."
        self.detail = Card("One set", self.strip, remark=key)
        self.sets_card = Card("Sets", self.sets)
        self.controls = Card("Do the regions help?", self.table)
        self.set_picture(
            column((self.detail, 1), (row((self.sets_card, 5), (self.controls, 4)), 1))
        )
        self.sets.picked.connect(self._pick)

        self.add_heading("Look-alike sets")
        self.add_form(SETS, *RegionParams.model_fields, sets=Paragraph(lines=4))
        self.edit_button = button("Edit these", self._edit, "Start from the sets that are shown.")
        self.find_button = button("Find from data", self._find, "Group the closest mean shapes.")
        self.add_setting(row(self.edit_button, self.find_button))
        self.needs(LOOK_ALIKES, self.edit_button)
        self.add_form(CONTROLS, "classifier")
        self.add_start(CONTROLS, "Test the regions", "Test with a new seed")
        self.watch(LOOK_ALIKES, self._show, self.detail, self.sets_card)
        self.watch(CONTROLS, self._show_controls, self.controls)

    def calls(self) -> list[Call]:
        project, params = self.session.project, EVALUATION.params(**dict(self.session[CONTROLS]))
        return [Evaluate.call(project.snapshot(project.recipe.set(EVALUATION, params)))]

    def _edit(self) -> None:
        self.session.edit(SETS, sets=self.editors["sets"].placeholderText() or None)
        self.editors["sets"].setFocus()

    def _find(self) -> None:
        self.session.edit(SETS, sets=FOUND)

    def _show(self, found: Differences) -> None:
        self.found, sets = found, found.regions.sets
        self.sentence.setText(
            f"{counted(len(sets), 'set')} of look-alikes in {found.samples}. "
            + ("Click a set." if sets else "A set needs two labels.")
        )
        self.editors["sets"].setPlaceholderText(sets_text(tuple(group.labels for group in sets)))
        self.sets.show_items(
            len(sets),
            lambda place: self._picture(sets[place], 0, zoom=4),
            lambda place: " ".join(sets[place].labels),
        )
        self._drawing.cancel()
        self.strip.show_items(list)
        if sets:
            self.sets.pick(self.sets.current or 0)

    def _pick(self, place: int) -> None:
        group = self.found.regions.sets[place]
        self.detail.title.setText("  ".join(group.labels)[:40])

        def members() -> list[tuple[str, Picture]]:
            return [(label, self._picture(group, at, 8)) for at, label in enumerate(group.labels)]

        # Once a worker has drawn them, `_overlay` has them at hand.
        self._drawing.ask(lambda _: members(), lambda _: self.strip.show_items(members))

    def _picture(self, group: LookAlikes, member: int, zoom: int) -> Picture:
        colours = theme.colours()
        inks = colours.text, colours.series[1], colours.series[0]
        return _overlay(group, member, self.found.regions.side, inks, zoom)

    def _show_controls(self, result: Evaluated) -> None:
        header, rows = result.table()
        self.table.show_rows(header[:3], [line[:3] for line in rows])
        self.controls.remark.setText(result.protocol)
