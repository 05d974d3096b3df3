"""The few characters of a font that are worth cutting up for one description."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from glyphstudio.dictionaries.composing.composer import Composer, Piece
from glyphstudio.dictionaries.composing.donors import CELL, Donors
from glyphstudio.errors import UserError
from glyphstudio.glyphs.decomposition import component_count, components, is_everyday, split_of
from glyphstudio.glyphs.draw import draw_characters
from glyphstudio.glyphs.existing import real_characters, usual
from glyphstudio.glyphs.fonts import fonts_for
from glyphstudio.glyphs.glyphset import Drawing, Typeface
from glyphstudio.glyphs.ids import UNKNOWN, Ids, Split, leaves
from glyphstudio.glyphs.shaping import shape_each
from glyphstudio.progress import Report, silent, span, tracked

FULL = "国國永한"
"""A font that can lend parts has one of these. They set the frame for all its characters."""
MOST_COMPONENTS = 16
"""In one description. With more, the strokes run together."""
_IN_ROLE, _ELSEWHERE, _TYPICAL = 8, 2, 12
"""Characters that are cut: with a component in its role, in each other role, and for a layout."""


class Lenders:
    """The characters of a font, by the parts that they could lend."""

    def __init__(self, typeface: Typeface, report: Report = silent) -> None:
        self._drawing = Drawing(**dict(Typeface.of(typeface)), size=CELL)
        font = next(fonts_for(self._drawing))
        self.name = font.face.name
        self._characters = {chr(code) for code in font.shaper.face.unicodes}
        full = [c for c in FULL if c in self._characters]
        if not full or not any(shape_each(full, self._drawing)):
            raise UserError(f"{self.name} has no Chinese or Korean characters to lend parts.")
        self._first = draw_characters(full, self._drawing, skip_missing=True)
        self._layouts: dict[str, list[str]] = defaultdict(list)
        self._users: dict[Ids, dict[tuple[str, int], list[str]]] = defaultdict(dict)
        for character in tracked(sorted(self._characters), span(report, 0, 0)):
            if split := split_of(character):
                self._layouts[split.layout].append(character)
                for n in (0, 1):
                    roles = self._users[usual(split[1 + n])]
                    roles.setdefault((split.layout, n), []).append(character)

    def compose(self, ids: Ids, report: Report = silent) -> list[Piece]:
        """A real character is composed like any other, and lends nothing to itself. One component
        is drawn as it is."""
        if (count := len([*leaves(ids)])) > MOST_COMPONENTS:
            raise UserError(f"A character can have {MOST_COMPONENTS} components, not {count}.")
        if UNKNOWN in leaves(ids):
            raise UserError(f"{UNKNOWN} stands for a part with no name. Put a component there.")
        barred = real_characters(ids, report) if isinstance(ids, Split) else []
        if isinstance(ids := usual(ids), Split):
            ids = Split(ids.layout, self._named(ids.first), self._named(ids.second))
            wanted = [*self._for_sides(ids)]
        else:
            wanted = [ids] if ids in self._characters else [*self._anywhere(ids)]
        wanted = [c for c in dict.fromkeys(wanted) if c not in barred]
        # One that it has leads, so that there is something to draw.
        drawn = draw_characters(
            [self._first.labels[0], *wanted],
            self._drawing,
            skip_missing=True,
            frame=self._first.frame,
            clip=True,
        )
        is_deep = any(name not in self._users and not split_of(name) for name in components(ids))
        glyphs = drawn.subset(np.arange(1, len(drawn)))
        donors = Donors(glyphs, self.name, depth=3 if is_deep else 1, report=report)
        return Composer(donors).compose(ids)

    def _named(self, ids: Ids) -> Ids:
        """⿰古月 is 胡, which other characters can lend whole."""
        if isinstance(ids, str):
            return ids
        real = (c for c in real_characters(ids) if c in self._users or c in self._characters)
        return next(real, Split(ids.layout, self._named(ids.first), self._named(ids.second)))

    def _for_sides(self, split: Split) -> Iterator[str]:
        yield from spread(self._layouts[split.layout], _TYPICAL)
        for n, (name, partner) in enumerate([split[1:], split[:0:-1]]):
            users = spread(self._users.get(name, {}).get((split.layout, n), []), 12 * _IN_ROLE)
            yield from _like_partnered(users, 1 - n, partner)[:_IN_ROLE]
            if len(users) < _ELSEWHERE:
                yield from self._anywhere(name)

    def _anywhere(self, name: Ids) -> Iterator[str]:
        """It alone or in any role, or failing that its own parts, or deep within a character."""
        found = [c for each in self._users.get(name, {}).values() for c in spread(each, _ELSEWHERE)]
        yield from found
        if isinstance(name, str) and name in self._characters:
            yield name
        elif split := split_of(name):
            yield from self._for_sides(split)
        elif not found:
            every = (c for characters in self._layouts.values() for c in characters)
            yield from spread((c for c in every if name in components(c)), _IN_ROLE)


def _like_partnered(characters: list[str], side: int, partner: Ids) -> list[str]:
    """First those in which that side is about as involved as `partner`."""

    def unlikeness(character: str) -> int:
        split = split_of(character)
        assert split is not None
        return abs(component_count(split[1 + side]) - component_count(partner))

    return sorted(characters, key=unlikeness)


def spread(characters: Iterable[str], count: int) -> list[str]:
    """Up to so many, from all along the list. Rare ones are taken only where there are too few
    everyday ones, which a reader knows and a font draws with more care."""
    kinds: tuple[list[str], list[str]] = [], []
    for character in characters:
        kinds[is_everyday(character)].append(character)
    rare, everyday = kinds
    return [
        *everyday[:: max(len(everyday) // count, 1)],
        *sorted(rare, key=lambda character: not "一" <= character <= "鿿"),
    ][:count]
