"""A secret, and how it is to be shared."""

from typing import Any, Literal

import regex
from pydantic import field_validator

from glyphstudio.compute.sharing.designs import MOST_HOLDERS
from glyphstudio.compute.sharing.pictures import WHOLE, Crop, Tone
from glyphstudio.compute.sharing.rules import Rule, parse_rule
from glyphstudio.dictionaries.corrections import FixedCuts
from glyphstudio.errors import UserError
from glyphstudio.glyphs.charsets import composed
from glyphstudio.glyphs.glyphset import Drawing, Typeface
from glyphstudio.params import File, Params, param
from glyphstudio.printing.slides import SlideSize
from glyphstudio.sharing.class_list import Group, is_picture

SchemeName = Literal["sealed", "parts", "disguised"]
MOST_CHARACTERS, MOST_GROUPS = 2000, 60
DECIDED_BY_CLASS = {"message", "image", "qr", "groups", "rule"}
DECIDED_BY_HUNT = {"scheme", "holders", "needed", "rule", "slide"}
_NOISY = {"scheme": ("sealed", "disguised")}
_COUNTED = _NOISY | {"rule": (None,)}
_PARTS = {"scheme": ("parts",)}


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
    class_list: tuple[Group, ...] = param(
        (), "Class list", "Named groups, each with a secret of its own.", secret=True, flag=False
    )
    by_class: bool = param(False, "By class", "Whether the class list is in force.", flag=False)
    hunt: bool = param(
        False,
        "Treasure hunt",
        "Each group's message is a clue to post on paper, and one key film opens them all.",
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
    corrected: FixedCuts = param(
        FixedCuts(), "Corrected cuts", "Those of the message's characters.", flag=False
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
        labels={
            "sheet": "Whole sheet",
            "half": "2 to a sheet",
            "quarter": "4 to a sheet",
            "sixth": "6 to a sheet",
            "eighth": "8 to a sheet",
        },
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
        if name in self._decided or (name == "rule" and self.scheme == "parts"):
            return (type(self).model_fields[name].default,)
        return super().chosen(name)

    def applies(self, name: str, *beside: Params) -> bool:
        if name in self._decided:
            return False
        has_picture = self.image or (name == "tone" and any(map(is_picture, self.cover)))
        is_for_pictures = name in ("tone", "crop", "brightness")
        return super().applies(name, *beside) and (bool(has_picture) or not is_for_pictures)

    @property
    def _decided(self) -> set[str]:
        """The settings that a hunt or a class list takes the place of."""
        decided = {*DECIDED_BY_HUNT} if self.hunt else set()
        if not self.by_class:
            return decided | {"class_list"}
        if all(group.holders for group in self.class_list):
            decided.add("holders")
        return decided | DECIDED_BY_CLASS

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
        return [*super().files_named(), *filter(is_picture, self.cover), *self.pictures()]

    def pictures(self) -> list[str]:
        """Those that are secrets."""
        return [*filter(None, [self.image, *(group.image for group in self.class_list)])]

    def for_group(self, group: Group) -> "ShareParams":
        """The settings of its slides alone. A group of too few needs all of them."""
        if not self.by_class:
            return self
        if not (group.message.strip() or group.image):
            raise UserError("There is no message.")
        holders = 2 if self.hunt else len(group.holders) or self.holders
        if not 2 <= holders <= MOST_HOLDERS:
            raise UserError(f"It needs 2 to {MOST_HOLDERS} holders, and has {holders}.")
        own = {"message": group.message, "image": group.image, "class_list": (), "by_class": False}
        return self.replace(**own, holders=holders, needed=min(self.needed, holders))

    def each_group(self) -> list[Group]:
        """Without a class list they have no names, and take turns at the messages."""
        if self.by_class:
            if not self.class_list:
                raise UserError("The class list has no groups yet.")
            if len(self.class_list) > MOST_GROUPS:
                raise UserError(f"The class list is over the limit of {MOST_GROUPS} groups.")
            return list(self.class_list)
        whole = composed(self.message) if self.qr is None else self.qr
        typed = regex.split(r"(?m)^\s*---\s*$", whole)
        texts = [text.strip() for text in typed if text.strip()]
        if self.image:
            texts = [""]
        elif not texts:
            raise UserError("There is no message. Type one, or choose a picture with --image.")
        count = self.groups or min(len(texts), MOST_GROUPS)
        if count < len(texts):
            raise UserError(f"There are {len(texts)} messages, but --groups is {count}.")
        return [Group(message=texts[n % len(texts)], image=self.image) for n in range(count)]
