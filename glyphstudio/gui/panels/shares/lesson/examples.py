"""The lesson's own slides, which have nothing to do with the project's.

A picture says which pixels are lit, and a slide which cells are toner.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from glyphstudio.arrays import Bools
from glyphstudio.compute.sharing.attack import Attack
from glyphstudio.compute.sharing.designs import choose_design
from glyphstudio.compute.sharing.rules import parse_rule
from glyphstudio.compute.sharing.sealed import deal
from glyphstudio.glyphs.glyphset import Drawing
from glyphstudio.glyphs.lettering import Legibility, Shape, fit_text
from glyphstudio.progress import Report, span
from glyphstudio.sharing.dealing import deal_shares
from glyphstudio.sharing.settings import ShareParams
from glyphstudio.sharing.shares import Shares

HEADS = np.eye(2, dtype=np.bool_)
"""One block of 2 of 2. Its opposite is tails."""
PAGE = 48, 64
"""Pixels few enough for the back row to see."""
_SECRET = "图书馆\nat noon"
_SETS: dict[str, dict[str, Any]] = {
    "character": {"message": "吱", "scheme": "parts", "keep_parts": True, "slide": "quarter"},
    "parts": {"message": _SECRET, "scheme": "parts", "slide": "half"},
    "sealed": {"message": _SECRET, "slide": "half"},
    "bands": {"message": "OK", "tolerance": 1.2, "slide": "half"},
}
_PICTURES: dict[str, Shape] = {
    "12:30": (30, 64),
    "B7": (24, 64),
    **dict.fromkeys("017", (48, 22)),
    "42": (32, 48),
}


@dataclass(frozen=True)
class Examples:
    sets: dict[str, Shares]
    attacks: dict[str, Attack]
    """On slide 1."""
    pictures: dict[str, Bools]
    """By their text."""


def prepare_examples(report: Report) -> Examples:
    step = span(report, 0, 0)
    sets = {name: deal_shares(ShareParams(**values), report=step) for name, values in _SETS.items()}
    return Examples(
        sets,
        {name: sets[name].attack([1], report=step) for name in ("parts", "sealed")},
        {text: lettered(text, shape, step) for text, shape in _PICTURES.items()},
    )


def lettered(text: str, shape: Shape, report: Report) -> Bools:
    """Blank if the text does not fit across one page."""
    if text.strip():
        found = fit_text(text, Drawing(), shape, Legibility(1, (8, 0), True), report=report)
        if len(found.pages) == 1 and not found.is_sideways:
            return found.draw(0)
    return np.zeros(shape, np.bool_)


def shared(picture: Bools, rule: str = "A and B") -> Bools:
    """(n, H, W): a slide for each name in the rule."""
    return deal(choose_design(parse_rule(rule)), picture)


def flipped(slide: Bools, pixels: Bools) -> Bools:
    """A slide of 2 of 2, with the opposite block at each of these pixels."""
    return slide ^ pixels.repeat(2, axis=0).repeat(2, axis=1)


def partner(slide: Bools, picture: Bools) -> Bools:
    """The slide that shows this picture on top of that one."""
    return flipped(slide, ~picture)
