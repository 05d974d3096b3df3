"""A secret, and how it is to be shared."""

import unicodedata
from pathlib import Path
from typing import Literal

import regex

from glyphstudio.compute.sharing.sealed import MOST_HOLDERS
from glyphstudio.errors import UserError
from glyphstudio.glyphs.glyphset import Drawing, Typeface
from glyphstudio.inputs import IMAGE_SUFFIXES
from glyphstudio.params import File, Params, param
from glyphstudio.printing.slides import SlideSize

SchemeName = Literal["sealed", "parts", "disguised"]
MOST_CHARACTERS, MOST_GROUPS = 2000, 60
CELL, FAINT_CELL = 1.5, 1
"""Millimetres. In a faint stack of the larger cells, words are hard to read."""
_NOISY = {"scheme": ("sealed", "disguised")}
_PARTS = {"scheme": ("parts",)}


def is_picture(name: str) -> bool:
    return Path(name).suffix.lower() in IMAGE_SUFFIXES


class ShareParams(Typeface):
    message: str = param(
        "你好\nHello",
        "Message",
        "Text in any script. In a class set, a line of --- starts the next group's message.",
        max_length=MOST_CHARACTERS,
        secret=True,
    )
    image: File | None = param(
        None, "Picture", "A picture to share, in place of text.", secret=True
    )
    scheme: SchemeName = param(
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
    dictionary: File | None = param(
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
        f"Default: {CELL}, or {FAINT_CELL} for a faint stack such as 3 of 4.",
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
    retired: tuple[str, ...] = param(
        (), "Retired", "The codes of sets that the user has had dealt again.", flag=False
    )

    @property
    def drawing(self) -> Drawing:
        return Drawing(**dict(Typeface.of(self)))

    def applies(self, name: str, *beside: Params) -> bool:
        has_picture = self.image or any(map(is_picture, self.cover))
        return super().applies(name, *beside) and (name != "tone" or bool(has_picture))

    def files_named(self) -> list[str]:
        return [*super().files_named(), *filter(is_picture, self.cover)]

    def messages(self) -> list[str]:
        """One for each group. With more groups than messages, they take turns."""
        typed = regex.split(r"(?m)^\s*---\s*$", unicodedata.normalize("NFC", self.message))
        texts = [text.strip() for text in typed if text.strip()]
        if self.image:
            texts = [""]
        elif not texts:
            raise UserError("There is no message. Type one, or choose a picture with --image.")
        count = self.groups or min(len(texts), MOST_GROUPS)
        if count < len(texts):
            raise UserError(f"There are {len(texts)} messages, but --groups is {count}.")
        return [texts[group % len(texts)] for group in range(count)]
