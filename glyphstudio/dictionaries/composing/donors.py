"""The real characters that lend their parts. Each is drawn and cut when it is first wanted."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from scipy.ndimage import binary_dilation

from glyphstudio.arrays import Bools, Bytes, Floats
from glyphstudio.dictionaries.true_parts import Part, true_parts
from glyphstudio.errors import UserError
from glyphstudio.glyphs.curves import Bounds, Outline
from glyphstudio.glyphs.decomposition import components, is_hangul, split_of
from glyphstudio.glyphs.draw import draw_characters
from glyphstudio.glyphs.existing import usual
from glyphstudio.glyphs.fonts import fonts_for
from glyphstudio.glyphs.glyphset import Drawing, GlyphSet, Typeface
from glyphstudio.glyphs.ids import Ids
from glyphstudio.glyphs.outlines import Outlines
from glyphstudio.glyphs.shaping import shape_each
from glyphstudio.progress import Report, silent

CELL = 128
"""Pixels at which a font's characters are cut. Smaller, and a Song face loses its hairlines."""
FULL = "国國永한"
"""A font that can lend parts has one of these. They set the frame for all its characters."""
MOST_CANDIDATES = 12
"""Characters that are looked at for one component in one role."""


@dataclass(frozen=True, eq=False)
class Sample:
    """A component as one real character has it."""

    character: str
    part: Part
    outlines: Outlines
    row: int
    image: Bytes
    """Of the whole character."""

    @cached_property
    def outline(self) -> Outline:
        return self.outlines.part(self.row, self.part.ink)

    @cached_property
    def whole(self) -> Outline:
        return self.outlines.whole(self.row)

    @cached_property
    def box(self) -> Bounds:
        y, x = np.nonzero(self.part.ink)
        return Bounds(x.min(), y.min(), x.max() + 1, y.max() + 1)

    @cached_property
    def busyness(self) -> float:
        return busyness(self.part.ink, self.box.size)

    @cached_property
    def flaw(self) -> float:
        """The doubt in its cut, and more if that went through ink. About 0.3 for a good one."""
        rest = (self.image > 127) & ~self.part.ink
        seam = (binary_dilation(self.part.ink) & rest).sum() / len(self.image)
        return self.part.doubt + 0.1 * (seam > 0) + float(seam)


def busyness(ink: Bools, size: Floats) -> float:
    """The logarithm of how many strokes a line through it meets, across and down together. That
    stays the same however a component is stretched."""
    across, down = ((np.diff(ink, axis=a, prepend=False) & ink).sum() for a in (1, 0))
    return float(np.log(max(across / size[1] + down / size[0], 1)))


Cut = tuple[Sample, Sample]


class Donors:
    def __init__(
        self,
        name: str,
        characters: Iterable[str],
        draw: Callable[[list[str]], GlyphSet],
        report: Report,
    ) -> None:
        """`draw` gives the glyphs of any of the characters that it has, all in one frame."""
        self.name, self._draw, self._report = name, draw, report
        self.users: dict[tuple[str, int, Ids], list[str]] = defaultdict(list)
        """For a layout, a side of it and a component: the characters that have it there."""
        self._layouts: dict[str, list[str]] = defaultdict(list)
        self._samples: dict[tuple[str, int], list[Sample]] = {}
        for character in characters:
            if split := split_of(character):
                self._layouts[split.layout].append(character)
                for side in (0, 1):
                    self.users[split.layout, side, usual(split[1 + side])].append(character)

    @staticmethod
    def of_set(glyphs: GlyphSet, report: Report = silent) -> "Donors":
        rows = {label: row for row, label in enumerate(glyphs.labels) if glyphs.ink[row].any()}
        return Donors(
            "The set",
            rows,
            lambda wanted: glyphs.subset([rows[c] for c in wanted if c in rows]),
            report,
        )

    @staticmethod
    def of_font(typeface: Typeface, report: Report = silent) -> "Donors":
        drawing = Drawing(**dict(Typeface.of(typeface)), size=CELL)
        font = next(fonts_for(drawing))
        characters = [chr(code) for code in sorted(font.shaper.face.unicodes)]
        full = [c for c in FULL if c in characters]
        if not full or not any(shape_each(full, drawing)):
            raise UserError(f"{font.face.name} has no Chinese or Korean characters to lend parts.")
        first = draw_characters(full, drawing, skip_missing=True)

        def draw(wanted: list[str]) -> GlyphSet:
            # One that it has leads, so that there is something to draw.
            drawn = draw_characters(
                [first.labels[0], *wanted], drawing, skip_missing=True, frame=first.frame, clip=True
            )
            return drawn.subset(np.arange(1, len(drawn)))

        return Donors(font.face.name, characters, draw, report)

    def cuts(self, characters: Sequence[str]) -> list[Cut]:
        """The two sides of those that can be cut cleanly."""
        found = self._cut(characters, 1)
        return [(samples[1], samples[2]) for samples in found if len(samples) == 3]

    def in_role(self, name: Ids, layout: str, side: int, partner: Ids) -> list[str]:
        """Characters with the component in that role, beside one about as involved as `partner`."""

        def unlikeness(character: str) -> int:
            split = split_of(character)
            assert split is not None
            return abs(_count(split[2 - side]) - _count(partner))

        users = self.users.get((layout, side, name), [])
        return sorted(_spread(users, 8 * MOST_CANDIDATES), key=unlikeness)[:MOST_CANDIDATES]

    def typical(self, layout: str) -> list[str]:
        return _spread(self._layouts[layout], MOST_CANDIDATES)

    def anywhere(self, name: Ids) -> list[Sample]:
        """The component alone or in any role, or failing that, deep within a character."""
        roles = ((layout, side, name) for layout in self._layouts for side in (0, 1))
        users = [c for role in roles for c in _spread(self.users.get(role, []), 3)]
        found = [*self._cut([name] if isinstance(name, str) else [], 0), *self._cut(users, 1)]
        samples = [s for each in found for s in each if usual(s.part.name) == name]
        if not samples and not split_of(name):
            every = (c for characters in self._layouts.values() for c in characters)
            found = self._cut(_spread([c for c in every if name in components(c)], 6), 3)
            samples = [s for each in found for s in each if s.part.name == name]
        return samples

    def _cut(self, characters: Sequence[str], depth: int) -> list[list[Sample]]:
        self._report(0.5)
        if new := [c for c in dict.fromkeys(characters) if (c, depth) not in self._samples]:
            self._samples |= {(character, depth): [] for character in new}
            if len(glyphs := self._draw(new)):
                outlines, trees = (
                    Outlines(glyphs),
                    true_parts(glyphs.ink, glyphs.labels, depth=depth),
                )
                for row, (label, tree) in enumerate(zip(glyphs.labels, trees, strict=True)):
                    self._samples[label, depth] = [
                        Sample(label, part, outlines, row, glyphs.images[row])
                        for part in tree.walk()
                        if part.ink.any()
                    ]
        return [self._samples[character, depth] for character in characters]


def _count(ids: Ids) -> int:
    return sum(1 for _ in components(ids))


def _spread(characters: list[str], count: int) -> list[str]:
    """Up to so many, from all along the list. Rare ones are taken only where there are too few
    everyday ones, which a reader knows and a font draws with more care."""
    rare, everyday = ([c for c in characters if _is_everyday(c) == kind] for kind in (False, True))
    return [
        *everyday[:: max(len(everyday) // count, 1)],
        *sorted(rare, key=_is_basic, reverse=True),
    ][:count]


@cache
def _is_everyday(character: str) -> bool:
    return any(character.encode(codec, "ignore") for codec in ("gb2312", "shift_jis")) or (
        is_hangul(character) and len(character.encode("euc_kr", "ignore")) == 2
    )


def _is_basic(character: str) -> bool:
    return "一" <= character <= "鿿"
