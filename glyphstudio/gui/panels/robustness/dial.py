"""One picture on a dial: both modes of rotation, the blocks, and every method's distance."""

from functools import partial

from glyphstudio.commands._call import Call
from glyphstudio.commands.robustness import Robustness
from glyphstudio.compute.hashing import disc
from glyphstudio.compute.hashing.dial import DialDistances, Sample, read_dial
from glyphstudio.gui.panels.robustness.base import HashingPanel
from glyphstudio.gui.panels.robustness.blocks import TurnedPicture, shown
from glyphstudio.gui.panels.robustness.gauges import Gauges
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card, column, label, row
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.gui.widgets.table import Table
from glyphstudio.gui.worker import Job, Latest
from glyphstudio.project.stages.inspection import DIAL, DIAL_VIEW, SAMPLE, Dial
from glyphstudio.project.stages.pictures import PICTURES
from glyphstudio.project.stages.robustness import BENCH


class DialPanel(HashingPanel):
    one_picture = DIAL

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.dial: Dial | None = None
        self._rows: tuple[int, ...] = ()
        self._asked: tuple[Dial, int] | None = None
        self._measuring = Latest(session.worker, "Measuring", interim=True)

        self.views = [TurnedPicture(loose) for loose in (True, False)]
        self.cards = [Card("Loose", self.views[0]), Card("Crop", self.views[1])]
        self.gauges, self.table, self.grid = Gauges(), Table(), Grid(46, 64)
        key = "A mark turns red once another picture is as close"
        distances = Card("Distance from the original", self.gauges, remark=key)
        self.set_picture(column((row(*((card, 1) for card in self.cards)), 5), (distances, 2)))
        for view in self.views:
            view.turned.connect(lambda angle: session.edit(DIAL_VIEW, angle=angle))
        self.table.currentCellChanged.connect(self._show_block)
        self.grid.picked.connect(lambda n: session.edit(DIAL, row=self._rows[n], file=None))
        self.grid.setFixedHeight(106)
        self.grid.setAccessibleName("Pictures of the set")

        self.add_setting(self.grid)
        self.add_form(DIAL_VIEW, "angle", "restricted")
        self.add_hash_settings()
        self.table.setAccessibleName("Public pixels")
        self.table.setToolTip("The share of each block's pixels that stay in it after the turn.")
        self.table.setFixedHeight(180)
        self.add_figure(column(label("Public pixels", "heading"), self.table, gap=2))
        self.add_buttons(self.picture_button("Turn a picture of your own…"))
        self.add_primary("Test the whole set", self._test_all)
        self.watch(SAMPLE, self._show_sample, self.grid)
        self.watch(DIAL, self._show)
        self.sentence.setText(
            "Drag a picture to turn it. The disc hash sees the blue circle. The block hash sees "
            "the orange blocks, inside the green circle. Yellow pixels stay in their block, and "
            "padding starts at the dots."
        )

    def refresh(self) -> None:
        super().refresh()
        if self.dial is None:
            return
        turning, picked = self.session[DIAL_VIEW], self.dial.picked
        method = self.dial.settings.block_hash(turning.restricted)
        for view in self.views:
            view.angle, view.method = turning.angle, method
            view.update()
        turns = [view.turn for view in self.views]
        ratios = [
            [block, *(f"{turn.public_ratio(centre, method.block_size):.1%}" for turn in turns)]
            for block, centre in enumerate(method.centres, 1)
        ]
        self.table.show_rows(["Block", "Loose", "Crop"], ratios)
        if self.table.currentRow() < 0:
            self.table.selectRow(0)
        self.grid.highlight(self._rows.index(picked.row) if picked.row in self._rows else None)
        if (self.dial, turning.angle) != self._asked:
            self._asked = self.dial, turning.angle
            work = partial(read_dial, picked.picture, turning.angle, self.dial.settings)
            self._measuring.ask(work, self._show_reading)

    def calls(self) -> list[Call]:
        angle = self.session[DIAL_VIEW].angle
        attacks = f"rotate-loose {angle}, rotate-crop {angle}"
        return [Robustness.call(self.session.project, attacks=attacks)]

    def _test_all(self) -> None:
        self.session.start(BENCH)
        self.session.panel_wanted.emit("bench")

    def _show_reading(self, job: Job) -> None:
        if job.error:
            self.complain(job.error)
            return
        reading: DialDistances = job.result
        self.gauges.copies = reading.distances
        self.gauges.update()
        for mode, card in enumerate(self.cards):
            same = reading.distances["disc"][mode] < disc.SAME_PICTURE
            found = f"it {reading.found.describe(mode)}" if same else "no match"
            card.remark.setText(f"Disc finds {found}")

    def _show_sample(self, sample: Sample) -> None:
        pictures, self._rows = self.session.result(PICTURES), sample.rows
        assert pictures is not None
        self.grid.show_items(
            len(sample.rows), lambda n: shown(sample.thumbnails[n], pictures.is_ink)
        )
        self.tell_notes(pictures.notes)

    def _show(self, dial: Dial) -> None:
        self.dial = dial
        self._measuring.cancel()
        self.gauges.unrelated, self.gauges.copies = dial.unrelated, {}
        for view in self.views:
            view.picture = shown(dial.picked.picture, dial.picked.is_ink)

    def _show_block(self, block: int) -> None:
        for view in self.views:
            view.block = max(block, 0)
            view.update()
