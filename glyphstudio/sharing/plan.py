"""From a secret and its settings, the pages that a stack should show."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import regex
from PIL import Image

from glyphstudio.arrays import Bools
from glyphstudio.compute.sharing.designs import Design
from glyphstudio.compute.sharing.pictures import WHOLE, Crop, cropped, fit_picture, fit_qr_code
from glyphstudio.errors import UserError
from glyphstudio.glyphs.images import read_colour
from glyphstudio.glyphs.lettering import Legibility, Lettering, Shape, fit_text
from glyphstudio.printing.slides import area_room
from glyphstudio.progress import Report, silent
from glyphstudio.sharing.class_list import is_picture
from glyphstudio.sharing.settings import MOST_CHARACTERS, ShareParams

if TYPE_CHECKING:
    from glyphstudio.dictionaries.learned import Learned

Secret = Lettering | Bools
"""Text as it is set on its pages, or the dark pixels of a picture."""

_COVERS = ["SUN", "CAT", "TEA", "OAK", "JOY", "SKY", "MAP", "OWL"]
_ENOUGH = 2000
"""A JPEG with twice this many pixels on its shorter side is read at half size."""


@dataclass(frozen=True)
class Plan:
    """The geometry of a set, which the settings decide without a look at the secret."""

    params: ShareParams
    design: Design | None
    """None for parts."""
    cell: float
    band: float
    """Millimetres, as in `SlideSet`."""
    needs: Legibility
    known: "Learned | None" = None
    """For parts: the dictionary that cuts the characters, unless it is the bundled one."""

    @property
    def holders(self) -> int:
        return len(self.design.rule.names) if self.design else self.params.holders

    @cached_property
    def block(self) -> Shape:
        """The rows and columns of cells that make one pixel."""
        return self.design.layout.shape if self.design else (1, 1)

    @cached_property
    def shape(self) -> Shape:
        width, height = (int(length / self.cell + 1e-9) for length in area_room(self.params.slide))
        return height // self.block[0], width // self.block[1]

    @property
    def aspect(self) -> float:
        return self.block[0] / self.block[1]

    def cells(self, pixels: Bools) -> Bools:
        return pixels.repeat(self.block[0], axis=-2).repeat(self.block[1], axis=-1)

    def secret(self, text: str, report: Report = silent) -> Secret:
        params = self.params
        if min(self.shape) < 3:
            raise UserError("The slide is too small for such cells. Choose a smaller --tolerance.")
        if params.image:
            picture = read_picture(params.image, params.crop)
            margins = self.band > 0
            return fit_picture(
                picture, self.shape, self.aspect, params.tone, params.brightness, margins
            )
        if params.qr is not None:
            return self._qr_code(text)
        return self.lettering(text, report)

    def lettering(self, text: str, report: Report = silent) -> Lettering:
        needs = replace(self.needs, aspect=self.aspect)
        return fit_text(text, self.params.drawing, self.shape, needs, report=report)

    def _qr_code(self, text: str) -> Bools:
        """A module is a block. Parts have no blocks, so theirs is 4 mm."""
        zoom = 1 if self.design else round(4 / self.cell)
        modules = fit_qr_code(text, (self.shape[0] // zoom, self.shape[1] // zoom))
        dark = modules.repeat(zoom, axis=0).repeat(zoom, axis=1)
        return np.pad(dark, [(0, side % zoom) for side in self.shape])

    @cached_property
    def covers(self) -> Bools | None:
        """(n, ...) pixels, the same on every page, or None if the slides wear no disguise."""
        if self.design is None or not self.design.windows.size:
            return None
        chosen, holders = self.params.cover, self.holders
        if len(chosen) > holders:
            raise UserError(f"There are {len(chosen)} covers for {holders} slides.")
        covers = (*chosen, *(_COVERS[n % len(_COVERS)] for n in range(len(chosen), holders)))
        return np.array([self._cover(cover, f"cover {n}") for n, cover in enumerate(covers, 1)])

    def _cover(self, cover: str, name: str) -> Bools:
        if is_picture(cover):
            return fit_picture(
                read_picture(cover, name=name), self.shape, self.aspect, self.params.tone
            )
        needs = Legibility(aspect=self.aspect, weight=1.5)
        text = fit_text(cover[:MOST_CHARACTERS], self.params.drawing, self.shape, needs, name)
        if len(text.pages) > 1:
            raise UserError(f"{name.capitalize()} is too long for one slide. Use a word or two.")
        return text.draw(0)


def read_picture(path: str, crop: Crop = WHOLE, name: str = "the picture") -> Image.Image:
    """Its file's name may give it away, so no error has that."""
    try:
        return cropped(read_colour(path, 0, _ENOUGH, clear=True), crop)
    except UserError as error:
        unnamed = regex.sub(rf"(?<!\S){regex.escape(path)}(?=[: ])", name, str(error), count=1)
        raise UserError(unnamed[0].upper() + unnamed[1:]) from None
