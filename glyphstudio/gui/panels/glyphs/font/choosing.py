"""The first step: what to write, and how much of the set that gives."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from glyphstudio.commands._call import Call
from glyphstudio.glyphs.font_making.characters import has_parts
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.gui.panel import Panel
from glyphstudio.gui.panels.glyphs.font.target import add_target
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card, button, column, label
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.gui.widgets.plot import Plot
from glyphstudio.project.stages.choosing import WritingList
from glyphstudio.project.stages.font import WANTED
from glyphstudio.project.stages.font_form import PROMPTS, TO_WRITE, is_own_work
from glyphstudio.project.stages.glyphs import GLYPHS

_ADVICE = (
    "Write some characters, and the others are made from their parts. You need not write them all "
    "at once: the most useful come first, and the font improves with each page."
)


class ChoosingStep(Panel):
    def __init__(self, session: Session, go_on: Callable[[], object]) -> None:
        super().__init__(session)
        self.grid = Grid(smallest=40, largest=64)
        self.curve = Plot("Characters written", "Written or made, %")
        listing = Card("To write", self.grid, remark="most useful first")
        self._coverage = Card("How much of the set that gives", self.curve)
        self.set_picture(column((listing, 3), (self._coverage, 2)))
        add_target(self)
        self.add_form(TO_WRITE, "count", "asked")
        self.add_setting(label(_ADVICE, "muted", wrap=True))
        tip = "The glyph set in use is no handwriting to add to. It stays in the project."
        self.afresh = button("Start a new font", self._start_afresh, tip)
        self.add_buttons(self.afresh)
        self.add_primary("Make a form for these", go_on, needs=TO_WRITE)
        self.watch(TO_WRITE, self._show, self._coverage)
        self.watch(PROMPTS, self._show_prompts, listing)

    def refresh(self) -> None:
        is_stuck = self.session.error(TO_WRITE) is not None and is_own_work(self.session[GLYPHS])
        self.afresh.setVisible(is_stuck)

    def take_files(self, paths: list[Path]) -> bool:
        if is_text := paths[0].suffix.lower() == ".txt":
            self.session.edit(WANTED, complete=paths[0])
        return is_text

    def calls(self) -> list[Call]:
        options = {"count": self.session[TO_WRITE].count, "prose": True, "out": "list.txt"}
        return [Call("choose", (self.session[WANTED].complete or "gb2312",), options)]

    def _start_afresh(self) -> None:
        self.session.set_recipe(self.session.with_glyphs(GlyphParams(), exact=True))

    def _show(self, to_write: WritingList) -> None:
        counts = to_write.done + np.arange(len(to_write.characters)) + 1.0
        if has_curve := bool(to_write.wanted) and any(map(has_parts, to_write.characters)):
            self.curve.show_lines({"Coverage": (counts, 100 * to_write.coverage)})
            self.curve.item.setYRange(0, 100)
        self._coverage.setVisible(has_curve)
        self.sentence.setText(f"{to_write.describe()}.")
        if not to_write.characters:
            self.grid.show_pictures([])

    def _show_prompts(self, prompts: GlyphSet) -> None:
        self.grid.show_pictures(prompts.images)
        self.tell_notes(prompts.notes)
