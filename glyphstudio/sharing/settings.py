"""A secret, and how it is to be shared."""

import unicodedata
from pathlib import Path
from typing import Any, Literal

import regex
from pydantic import field_validator

from glyphstudio.compute.sharing.designs import MOST_HOLDERS
from glyphstudio.compute.sharing.pictures import WHOLE, Crop, Tone
from glyphstudio.compute.sharing.rules import Rule, parse_rule
from glyphstudio.errors import UserError
from glyphstudio.glyphs.glyphset import Drawing, Typeface
from glyphstudio.inputs import IMAGE_SUFFIXES
from glyphstudio.params import File, Params, param
from glyphstudio.printing.slides import SlideSize

SchemeName = Literal["sealed", "parts", "disguised"]
MOST_CHARACTERS, MOST_GROUPS = 2000, 60
_NOISY = {"scheme": ("sealed", "disguised")}
_COUNTED = _NOISY | {"rule": (None,)}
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
    qr: str | None = param(
        None,
        "QR code",
        "A text or a link that the stack shows as a QR code, in place of letters.",
        max_length=MOST_CHARACTERS,
        secret=True,
    )
    scheme: SchemeName = param(
        "sealed",
        "Scheme",
        "sealed: too few slides hold no information. parts: a puzzle whose pieces are visible. "
        "disguised: sealed, and each slide shows a cover of its own.",
        labels={"parts": "Parts (a puzzle)"},
    )
    holders: int = param(
        2, "Holders", "How many slides a set has.", when={"rule": (None,)}, ge=2, le=MOST_HOLDERS
    )
    needed: int = param(
        2, "Needed", "How many slides show the secret.", when=_COUNTED, ge=2, le=MOST_HOLDERS
    )
    rule: str | None = param(
        None,
        "Rule",
        "Who may see the secret, as in: Teacher and 2 of (Ann, Ben, Chen). Each name gets a slide.",
        when=_NOISY,
        max_length=5000,
    )
    look: Literal["light", "textbook"] = param(
        "light",
        "Look",
        "light: light letters on black, which bear being out of line. textbook: dark letters on "
        "grey, which take less toner but must line up exactly.",
        labels={"light": "Light on black", "textbook": "Textbook"},
        advanced=True,
        when=_NOISY,
    )
    tolerance: float = param(
        0.5,
        "Lined up to",
        "How exactly the slides can be lined up, in millimetres: the calibration page finds it. "
        "A larger value gives larger cells and wider guard bands, so a slide holds less.",
        unit="mm",
        when=_NOISY,
        ge=0.1,
        le=3,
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
        "The side of a cell in millimetres. Default: as the tolerance asks.",
        unit="mm",
        advanced=True,
        when=_NOISY,
        ge=0.25,
        le=10,
    )
    weight: float = param(
        1,
        "Stroke weight",
        "How much the strokes of an outline font are thickened. Use 0 for a bold font.",
        advanced=True,
        when=_NOISY,
        ge=0,
        le=3,
    )
    tone: Tone | None = param(
        None,
        "Picture tones",
        "threshold suits drawings, and halftone photographs. Default: chosen for the picture.",
        advanced=True,
    )
    crop: Crop = param(
        WHOLE, "Crop", "The part of the picture to keep: left, top, right and bottom, in percent."
    )
    brightness: int = param(
        0, "Brightness", "Lighten or darken the picture.", slider=True, ge=-100, le=100
    )
    retired: tuple[str, ...] = param(
        (), "Retired", "The codes of sets that the user has had dealt again.", flag=False
    )

    @property
    def drawing(self) -> Drawing:
        return Drawing(**dict(Typeface.of(self)))

    @field_validator("crop")
    @classmethod
    def _inside(cls, crop: Crop) -> Crop:
        if not (0 <= crop[0] < crop[2] <= 100 and 0 <= crop[1] < crop[3] <= 100):
            raise ValueError("Crop is left, top, right and bottom, in percent, as in 10 0 90 50.")
        return crop

    def chosen(self, name: str) -> tuple[Any, ...]:
        return (None,) if name == "rule" and self.scheme == "parts" else super().chosen(name)

    def applies(self, name: str, *beside: Params) -> bool:
        has_picture = self.image or (name == "tone" and any(map(is_picture, self.cover)))
        is_for_pictures = name in ("tone", "crop", "brightness")
        return super().applies(name, *beside) and (bool(has_picture) or not is_for_pictures)

    @property
    def access(self) -> Rule:
        if self.rule is not None:
            return parse_rule(self.rule)
        if self.needed > self.holders:
            raise UserError(
                f"--needed is {self.needed}, but there are only {self.holders} holders."
            )
        return Rule.threshold(self.needed, self.holders)

    def files_named(self) -> list[str]:
        return [*super().files_named(), *filter(is_picture, self.cover)]

    def messages(self) -> list[str]:
        """One for each group. With more groups than messages, they take turns."""
        whole = unicodedata.normalize("NFC", self.message) if self.qr is None else self.qr
        typed = regex.split(r"(?m)^\s*---\s*$", whole)
        texts = [text.strip() for text in typed if text.strip()]
        if self.image:
            texts = [""]
        elif not texts:
            raise UserError("There is no message. Type one, or choose a picture with --image.")
        count = self.groups or min(len(texts), MOST_GROUPS)
        if count < len(texts):
            raise UserError(f"There are {len(texts)} messages, but --groups is {count}.")
        return [texts[group % len(texts)] for group in range(count)]
