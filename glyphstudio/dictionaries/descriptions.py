"""What each piece of a cut glyph is called, and the ideographic description that those make."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Self

from glyphstudio.compute.dictionary.components import Decomposition
from glyphstudio.dictionaries.naming import Named, describe_cuts
from glyphstudio.dictionaries.recutting import Pieces, sides_of
from glyphstudio.dictionaries.search import is_description
from glyphstudio.glyphs.charsets import graphemes
from glyphstudio.glyphs.ids import UNKNOWN, Split
from glyphstudio.progress import Report, silent

SIMPLE_SHAPES = frozenset(
    "一丨丿丶乚亅乙㇆㇇㇏㇀二十丁丆卜⺊八丷儿几了亠冖冂凵匚勹厂⺁厶龴匕丩乂⺈𠂉𠂇𠃊𠃌ㅡㅣㄱㄴㅇㅅ"
)
"""Components of a stroke or two. Any script has shapes like them."""
LEAST_FAMILIARITY = 0.35
"""The mean confidence in a set's names, with simple shapes counted as none, from which it is taken
for Han or Hangul. Printed and neatly written Han have 0.6 or more, and Latin, Thai and digits about
0.2 or less."""


@dataclass(frozen=True)
class Piece:
    name: str = UNKNOWN
    confidence: float = 0
    layout: str = ""
    """Of its sides. It is blank if it has none, or they are only fragments of one component."""


@dataclass(frozen=True)
class Description:
    pieces: Mapping[int, Piece]
    """By slot, as in a `Decomposition`."""

    def ids(self, slot: int = 0) -> str:
        """Such as ⿰氵⿰古月. A name of several signs is in braces, so that it stays one part."""
        piece = self.pieces[slot]
        if piece.layout:
            return piece.layout + "".join(map(self.ids, sides_of(slot)))
        is_one = len(graphemes(piece.name)) <= 1 or is_description(piece.name)
        return piece.name if is_one else f"{{{piece.name}}}"

    @property
    def is_named(self) -> bool:
        return any(piece.confidence for piece in self.pieces.values())

    def is_fragment(self, slot: int) -> bool:
        above = (slot - 1) // 2
        return slot > 0 and (not self.pieces[above].layout or self.is_fragment(above))

    def unnamed(self) -> Self:
        return type(self)({slot: Piece(layout=piece.layout) for slot, piece in self.pieces.items()})

    def with_name(self, slot: int, name: str, cut: Pieces) -> Self:
        """With the user's name for a part, which is then no mere fragment of a piece above it."""
        pieces = {**self.pieces, slot: Piece(name or UNKNOWN, 1)}
        while slot:
            slot = (slot - 1) // 2
            pieces[slot] = replace(pieces[slot], layout=pieces[slot].layout or cut.layout(slot))
        return type(self)(pieces)


def is_familiar(names: Collection[tuple[str, float]]) -> bool:
    """Whether the shapes that got these names, with these confidences, are Han or Hangul."""
    telling = sum(confidence for name, confidence in names if name not in SIMPLE_SHAPES)
    return telling >= LEAST_FAMILIARITY * len(names)


def describe_glyphs(
    found: Decomposition, *, familiar: bool = False, report: Report = silent
) -> list[Description]:
    """From pixels alone. A set that is not like Han or Hangul gets layouts, and no names, unless
    it is known to be `familiar`."""
    trees = describe_cuts(found, report)
    descriptions = [Description(dict(_pieces(tree))) for tree in trees]
    parts = [part for tree in trees if tree.ids for part in tree.walk() if not part.sides]
    if familiar or is_familiar([(str(part.name), part.confidence) for part in parts]):
        return descriptions
    return [description.unnamed() for description in descriptions]


def _pieces(named: Named, slot: int = 0) -> Iterator[tuple[int, Piece]]:
    ids = named.ids
    is_split = isinstance(ids, Split) and ids[1:] == tuple(side.ids for side in named.sides)
    name = str(named.name) if ids else ""
    yield slot, Piece(name, round(named.confidence, 3), ids[0] if is_split else "")
    for side, below in zip(named.sides, sides_of(slot), strict=False):
        yield from _pieces(side, below)
