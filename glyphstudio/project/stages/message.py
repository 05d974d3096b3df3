"""A secret and the scheme that shares it, and from those the pages that a stack should show."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
import regex

from glyphstudio.arrays import Bools
from glyphstudio.compute.sharing.sealed import MOST_HOLDERS, Design, choose_design
from glyphstudio.errors import UserError
from glyphstudio.glyphs.glyphset import Drawing, Typeface
from glyphstudio.glyphs.images import read_pages
from glyphstudio.glyphs.lettering import Area, Lettering, draw_page, fit_picture, fit_text
from glyphstudio.glyphs.typeset import Typesetter
from glyphstudio.params import param
from glyphstudio.printing.slides import SlideSize, area_room
from glyphstudio.progress import Report, silent

Scheme = Literal["sealed", "parts", "disguised"]
PICTURE_SUFFIXES = {".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".gif", ".webp", ".avif"}
MOST_CHARACTERS, MOST_GROUPS = 2000, 60

_LEAST_EM = {"Hani": 34, "Hang": 32, "Thai": 30, "Arab": 32, "Latn": 24, "Zyyy": 24, "": 28}
"""Cells to the em at which each script reads well in 2 of 2. Grainier stacks need more."""
_LARGEST_EM = 114
"""The most that any grain asks for: one character across a sheet of 1.5 mm cells."""
_BOLD = {"Hani": 0.017, "Hang": 0.03, "Thai": 0.034, "Arab": 0.055, "Latn": 0.045, "": 0.035}
"""Ems added to each script's strokes in 2 of 2."""
_MOST_STRETCH = 2.2
"""How many times its own height a letter may be drawn, in the grainiest stacks."""
_CELL, _FAINT_CELL = 1.5, 1
"""Millimetres. In a faint stack of the larger cells, words are hard to read."""
_PARTS_CELL, _PARTS_SCALE = 0.25, 3
_COVERS = ("SUN", "CAT", "TEA", "OAK", "JOY")
_NOISY = {"scheme": ("sealed", "disguised")}
_PARTS = {"scheme": ("parts",)}


class ShareParams(Typeface):
    message: str = param(
        "你好\nHello",
        "Message",
        "Text in any script. In a class set, a line of --- starts the next group's message.",
        max_length=MOST_CHARACTERS,
        repr=False,
    )
    image: str | None = param(None, "Picture", "A picture to share, in place of text.", repr=False)
    scheme: Scheme = param(
        "sealed",
        "Scheme",
        "sealed: too few slides hold no information. parts: a puzzle whose pieces are visible. "
        "disguised: sealed, and each slide shows a cover of its own.",
        labels={"parts": "Parts (a puzzle)"},
    )
    holders: int = param(2, "Holders", "How many slides a set has.", ge=2, le=MOST_HOLDERS)
    needed: int = param(
        2, "Needed", "How many slides show the secret.", when=_NOISY, ge=2, le=MOST_HOLDERS
    )
    cover: tuple[str, ...] = param(
        (),
        "Covers",
        "What a disguised slide shows alone: a word, or a picture file. Give one for each slide.",
        when={"scheme": ("disguised",)},
    )
    pieces: Literal["cut", "atoms"] = param(
        "cut",
        "Pieces",
        "cut: each character's own ink. atoms: the dictionary's atoms, as in the paper.",
        labels={"cut": "Exact cuts", "atoms": "Atoms (paper)"},
        when=_PARTS,
    )
    dictionary: str | None = param(
        None,
        "Dictionary",
        "For parts: a file that learn wrote. Default: the bundled dictionary.",
        when=_PARTS,
    )
    keep_parts: bool = param(
        False,
        "Never slice to even out the ink",
        "Keep components whole, even if one holder then gets more ink than another.",
        advanced=True,
        when=_PARTS | {"pieces": ("cut",)},
    )
    groups: int | None = param(
        None,
        "Groups",
        "How many sets to deal, each afresh. Default: one for each message.",
        ge=1,
        le=MOST_GROUPS,
    )
    slide: SlideSize = param(
        "sheet",
        "Slide size",
        "Smaller slides save film, and hold less.",
        labels={"sheet": "Whole sheet", "half": "2 to a sheet", "quarter": "4 to a sheet"},
    )
    cell: float | None = param(
        None,
        "Cell",
        "The side of a cell in millimetres. Larger ones line up more easily; smaller hold more. "
        f"Default: {_CELL}, or {_FAINT_CELL} for a faint stack such as 3 of 4.",
        unit="mm",
        advanced=True,
        when=_NOISY,
        ge=0.25,
        le=10,
    )
    weight: float = param(
        1,
        "Stroke weight",
        "How much strokes are thickened to show through the noise. Use 0 for a bold font.",
        advanced=True,
        when=_NOISY,
        ge=0,
        le=3,
    )
    tone: Literal["threshold", "halftone"] | None = param(
        None,
        "Picture tones",
        "threshold suits drawings, and halftone photographs. Default: chosen for the picture.",
        advanced=True,
    )
    read_at: float = param(0, "Read at", "When a file was chosen: a new time deals again.")

    @property
    def drawing(self) -> Drawing:
        return Drawing(**dict(Typeface.of(self)))

    def in_use(self) -> dict[str, Any]:
        """The changed settings that this scheme uses, without the secret."""
        hints: dict[str, Any] = {k: f.json_schema_extra for k, f in type(self).model_fields.items()}
        return {
            name: value
            for name, value in self.changed().items()
            if name not in ("message", "image", "read_at")
            and self.scheme in hints[name]["when"].get("scheme", (self.scheme,))
        }

    def messages(self) -> list[str]:
        """One for each group. With more groups than messages, they take turns."""
        texts = [t for t in regex.split(r"(?m)^\s*---\s*$", self.message) if t.strip()]
        if self.image:
            texts = [""]
        elif not texts:
            raise UserError("There is no message. Type one, or choose a picture with --image.")
        count = self.groups or min(len(texts), MOST_GROUPS)
        if count < len(texts):
            raise UserError(f"There are {len(texts)} messages, but --groups is {count}.")
        return [texts[group % len(texts)] for group in range(count)]


@dataclass(frozen=True)
class Plan:
    """The geometry of a set, which the settings decide without a look at the secret."""

    params: ShareParams
    design: Design | None
    """None for parts."""
    cell: float
    area: Area

    @classmethod
    def of(cls, params: ShareParams) -> "Plan":
        design, cell, (down, across) = None, _PARTS_CELL, (1, 1)
        if params.scheme != "parts":
            design = choose_design(params.needed, params.holders, params.scheme == "disguised")
            cell = params.cell or (_FAINT_CELL if design.is_faint else _CELL)
            down, across = design.block
        width, height = (int(length / cell + 1e-9) for length in area_room(params.slide))
        area = Area(height - height % down, width - width % across, (down, across))
        return cls(params, design, cell, area)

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
        if Path(cover).suffix.lower() in PICTURE_SUFFIXES:
            return self.picture(cover, name)
        paragraphs = self._typesetter(name).paragraphs(cover[:MOST_CHARACTERS])
        text = fit_text(paragraphs, self.area, _LEAST_EM["Latn"], self.area.columns)
        if len(text.pages) > 1:
            raise UserError(f"{name.capitalize()} is too long for one slide. Use a word or two.")
        return draw_page(text.pages[0], self.area)

    def _typesetter(self, name: str) -> Typesetter:
        weight = self.params.weight * min(self.design.grain, 2) ** 0.6 if self.design else 0
        return Typesetter(self.params.drawing, {s: weight * b for s, b in _BOLD.items()}, name)
