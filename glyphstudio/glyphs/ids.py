"""Ideographic description sequences, such as ⿰氵⿰古月: a layout, and then what fills it."""

from collections.abc import Iterator
from typing import NamedTuple

from glyphstudio.errors import UserError
from glyphstudio.glyphs.charsets import graphemes

ACROSS, DOWN, OVERLAID = "⿰", "⿱", "⿻"
ENCLOSURES = "⿴⿵⿶⿷⿸⿹⿺"
LAYOUTS = ACROSS + DOWN + ENCLOSURES + OVERLAID
UNKNOWN = "？"
"""Stands for a component that has no character."""
MOST_SIGNS = 64
"""In one description. The most involved real characters take about 30."""

_THREEFOLD = {"⿲": ACROSS, "⿳": DOWN}


class Split(NamedTuple):
    layout: str
    first: "Ids"
    """The left, top or outer side."""
    second: "Ids"

    def __str__(self) -> str:
        return f"{self.layout}{self.first}{self.second}"


Ids = str | Split
"""One component, or two in a layout."""


def parse(text: str) -> Ids:
    """Three in a row are read as one beside two: ⿲彳圭亍 is ⿰彳⿰圭亍."""
    signs = graphemes("".join(text.split()))
    if len(signs) > MOST_SIGNS:
        raise UserError(f"A description can have {MOST_SIGNS} signs, and this has {len(signs):,}.")
    example = "Give a layout and then its two parts, such as ⿰木青."
    unread = iter(signs)

    def read() -> Ids:
        sign = next(unread, None)
        if sign is None:
            raise UserError(f"“{text}” lacks a part. {example}")
        if layout := _THREEFOLD.get(sign):
            return Split(layout, read(), Split(layout, read(), read()))
        return Split(sign, read(), read()) if sign in tuple(LAYOUTS) else sign

    found = read()
    if rest := "".join(unread):
        raise UserError(f"“{text}” has no place for {rest}. {example}")
    return found


def leaves(ids: Ids) -> Iterator[str]:
    """The components, in writing order."""
    if isinstance(ids, str):
        yield ids
    else:
        yield from leaves(ids.first)
        yield from leaves(ids.second)
