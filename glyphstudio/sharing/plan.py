"""From a secret and its settings, the pages that a stack should show."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import regex

from glyphstudio.arrays import Bools
from glyphstudio.compute.sharing.sealed import Design
from glyphstudio.errors import UserError
from glyphstudio.glyphs.images import read_pages
from glyphstudio.glyphs.lettering import Area, Lettering, draw_page, fit_picture, fit_text
from glyphstudio.glyphs.typeset import Typesetter
from glyphstudio.printing.slides import area_room
from glyphstudio.progress import Report, silent
from glyphstudio.sharing.settings import MOST_CHARACTERS, ShareParams, is_picture

if TYPE_CHECKING:
    from glyphstudio.dictionaries.learned import Learned

_LEAST_EM = {"Hani": 34, "Hang": 32, "Thai": 30, "Arab": 32, "Latn": 24, "Zyyy": 24, "": 28}
"""Cells to the em at which each script reads well in 2 of 2. Grainier stacks need more."""
_LARGEST_EM = 114
"""The most that any grain asks for: one character across a sheet of 1.5 mm cells."""
_BOLD = {"Hani": 0.017, "Hang": 0.03, "Thai": 0.034, "Arab": 0.055, "Latn": 0.045, "": 0.035}
"""Ems added to each script's strokes in 2 of 2."""
_MOST_STRETCH = 2.2
"""How many times its own height a letter may be drawn, in the grainiest stacks."""
_PARTS_SCALE = 3
"""How many times more cells a letter takes as parts, whose cells are much finer."""
_COVERS = ("SUN", "CAT", "TEA", "OAK", "JOY")


@dataclass(frozen=True)
class Plan:
    """The geometry of a set, which the settings decide without a look at the secret."""

    params: ShareParams
    design: Design | None
    """None for parts."""
    cell: float
    known: "Learned | None" = None
    """For parts: the dictionary that cuts the characters, unless it is the bundled one."""

    @cached_property
    def area(self) -> Area:
        down, across = self.design.block if self.design else (1, 1)
        width, height = (int(length / self.cell + 1e-9) for length in area_room(self.params.slide))
        return Area(height - height % down, width - width % across, (down, across))

    def lettering(self, text: str, report: Report = silent) -> Lettering:
        paragraphs = self._typesetter("the message").paragraphs(text)
        scripts = {script for paragraph in paragraphs for script in paragraph.scripts}
        least = max(map(self._least_em, scripts), default=1)
        smaller = {script: self._least_em(script) / least for script in scripts}
        stretch = min(self.design.grain**0.7, _MOST_STRETCH) if self.design else 1
        return fit_text(
            paragraphs,
            self.area,
            least,
            self.area.columns,
            report,
            stretch=stretch,
            smaller=smaller,
        )

    def _least_em(self, script: str) -> float:
        """Square characters grow faster with the grain: they have more detail, and no words to
        split."""
        growth = 0.8 if script in ("Hani", "Hang") else 0.7
        scale = self.design.grain**growth if self.design else _PARTS_SCALE
        return min(scale * _LEAST_EM.get(script, _LEAST_EM[""]), _LARGEST_EM)

    def picture(self, path: str, name: str = "the picture") -> Bools:
        """Ink, one pixel a block. Its file's name may give it away, so no error has that."""
        try:
            grey = next(read_pages(path, at_least=2000))
        except UserError as error:
            unnamed = regex.sub(rf"(?<!\S){regex.escape(path)}(?=[: ])", name, str(error), count=1)
            raise UserError(unnamed[0].upper() + unnamed[1:]) from None
        tone = self.params.tone
        return fit_picture(grey, self.area, None if tone is None else tone == "halftone")

    @cached_property
    def covers(self) -> Bools | None:
        """(n, ...) pixels, the same on every page, or None if the slides wear no disguise."""
        if self.params.scheme != "disguised":
            return None
        chosen, holders = self.params.cover, self.params.holders
        if len(chosen) > holders:
            raise UserError(f"There are {len(chosen)} covers for {holders} slides.")
        covers = (*chosen, *_COVERS[len(chosen) : holders])
        return np.array([self._cover(cover, f"cover {n}") for n, cover in enumerate(covers, 1)])

    def _cover(self, cover: str, name: str) -> Bools:
        if is_picture(cover):
            return self.picture(cover, name)
        paragraphs = self._typesetter(name).paragraphs(cover[:MOST_CHARACTERS])
        text = fit_text(paragraphs, self.area, _LEAST_EM["Latn"], self.area.columns)
        if len(text.pages) > 1:
            raise UserError(f"{name.capitalize()} is too long for one slide. Use a word or two.")
        return draw_page(text.pages[0], self.area)

    def _typesetter(self, name: str) -> Typesetter:
        weight = self.params.weight * min(self.design.grain, 2) ** 0.6 if self.design else 0
        return Typesetter(self.params.drawing, {s: weight * b for s, b in _BOLD.items()}, name)
