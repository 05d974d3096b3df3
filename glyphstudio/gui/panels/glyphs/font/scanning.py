"""The third step: filled-in pages come in, a few at a time."""

from functools import partial
from pathlib import Path

from glyphstudio.commands.scan import Scan
from glyphstudio.errors import counted
from glyphstudio.glyphs.font_making.written import Written
from glyphstudio.glyphs.source_paths import holds_images
from glyphstudio.gui.panel import Panel
from glyphstudio.gui.panels.glyphs.adding_scans import SCANS, add_scans
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card, button, label
from glyphstudio.gui.widgets.dialogs import open_button
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.project.stages.font import WRITTEN
from glyphstudio.project.stages.font_form import is_own_work
from glyphstudio.project.stages.glyphs import GLYPHS

_ADVICE = (
    "Scan or photograph the pages, and drop them on this window, in any order and a few at a time. "
    "If a character goes wrong, cross it out from corner to corner: it comes back on the next "
    "form. If you write one twice, the later page counts."
)


class ScanningStep(Panel):
    command = Scan

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.grid = Grid(largest=90)
        self.set_picture(Card("Written", self.grid))
        self.add_setting(label(_ADVICE, "muted", wrap=True))
        self.add_setting(self.make_form(WRITTEN, "trust"))  # in view, as its notes name it
        self.editors["trust"].setPlaceholderText("Not crossed out")
        review = partial(session.panel_wanted.emit, "handwriting")
        tip = "Relabel or exclude boxes, or describe someone else's form."
        self.add_buttons(button("Correct boxes…", review, tip))
        self.add_buttons(open_button("Add pages…", SCANS, partial(add_scans, self), role="primary"))
        self.watch(WRITTEN, self._show)

    def take_files(self, paths: list[Path]) -> bool:
        if are_scans := all(map(holds_images, paths)):
            add_scans(self, *paths)
        return are_scans

    def _show(self, written: Written) -> None:
        glyphs = written.glyphs
        self.grid.show_pictures(glyphs.images, glyphs.labels.__getitem__)
        count, again = counted(len(glyphs), "character"), len(written.empty + written.spoiled)
        if not is_own_work(self.session[GLYPHS]):
            self.sentence.setText(f"No pages yet. Until you add some, {count} in print stand in.")
        else:
            self.sentence.setText(f"{count} written." + f" {again:,} to write again." * bool(again))
        self.tell_notes(written.notes)
