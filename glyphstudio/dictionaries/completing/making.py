"""The characters that were not written, from the parts of those that were."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import numpy as np
import regex

from glyphstudio.arrays import Floats
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.dictionaries.completing.choosing import completing
from glyphstudio.dictionaries.completing.completion import Completion, Edit, Loan, Made
from glyphstudio.dictionaries.composing.composer import Composer, Piece, Wishes
from glyphstudio.dictionaries.composing.donors import ROUGHEST, Donors
from glyphstudio.dictionaries.known_shapes import ALONE, known_shapes
from glyphstudio.dictionaries.naming import looks_of
from glyphstudio.errors import UserError
from glyphstudio.glyphs.curves import Outline
from glyphstudio.glyphs.decomposition import is_everyday, spelled
from glyphstudio.glyphs.glyphset import INK_LEVEL, GlyphSet
from glyphstudio.progress import Report, batches, silent, split_report

_PIECE = 0.4
"""Of the cost of its worst piece, in the doubt of a character."""
_TRY_AGAIN, MOST_DOUBT = 0.25, 0.5
"""Of those in more doubt than the second, about half are wrong, in a Kai face and a pen face."""
_SQUARE = regex.compile(r"[\p{Han}\p{Hangul}]")
"""Other letters lend nothing, and would mislead as to size and place."""
_CHECKED_AT = 64
"""Pixels, as for the known shapes."""
_TOGETHER = 32
"""Characters that are laid out and checked at once."""


class _Try(NamedTuple):
    character: str
    doubt: float
    pieces: list[Piece]


class Maker:
    """Keep one for a set, on one thread at a time: it cuts each donor once, and then makes any
    one character in milliseconds."""

    @one_blas_thread()
    def __init__(self, glyphs: GlyphSet, report: Report = silent) -> None:
        rows = np.flatnonzero([bool(_SQUARE.fullmatch(label)) for label in glyphs.labels])
        donors = Donors(glyphs.subset(rows), report=report)
        self.composer, self._cell = Composer(donors), np.array(glyphs.images.shape[:0:-1])
        self.written = {c for c, ink in zip(glyphs.labels, glyphs.ink, strict=True) if ink.any()}
        wholes = donors.wholes
        unlike = _unlikeness([w.character for w in wholes], [w.look for w in wholes])
        self._usual = min(float(np.median([u for u in unlike if u is not None] or [0])), ROUGHEST)

    def make(self, character: str, edits: Sequence[Edit] = ()) -> Made | None:
        """None if it cannot be made rightly. Edits of other characters are passed over, and one
        that has been edited is the user's to judge."""
        edits = [edit for edit in edits if edit.character == character]
        if (best := self._best([character]).get(character)) is None:
            return None
        _, doubt, pieces = best
        if asked := {edit.place: edit.donor for edit in edits if edit.donor}:
            # The other pieces stay as they were.
            kept = {
                piece.place: piece.sample.character
                for piece in pieces
                if not any(_is_within(piece.place, p) or _is_within(p, piece.place) for p in asked)
            }
            [(_, doubt, pieces)] = self._tried([(character, Wishes(kept | asked))])
        if doubt > MOST_DOUBT and not edits:
            return None
        for edit in edits:
            pieces = self._edited(pieces, edit)
        return _made(pieces, doubt)

    @one_blas_thread()
    def complete(self, wanted: Collection[str], report: Report = silent) -> Completion:
        """Those of `wanted` that the set lacks."""
        making, choosing = split_report(report, 20, 1)
        missing = [c for c in dict.fromkeys(wanted) if c not in self.written]
        made = {
            character: _made(pieces, doubt)
            for batch in batches(len(missing), _TOGETHER, making)
            for character, doubt, pieces in self._best(missing[batch]).values()
            if doubt <= MOST_DOUBT
        }
        left_out = tuple(c for c in missing if c not in made)
        return Completion.of(made, left_out, completing(left_out, self.composer.has, choosing))

    def _best(self, characters: Sequence[str]) -> dict[str, _Try]:
        """If a first try is in doubt, it is made again without each of its pieces in turn."""
        self.composer.layouts.prepare(characters)
        best = {first.character: first for first in self._tried((c, Wishes()) for c in characters)}
        for again in self._tried(
            (first.character, Wishes(barred=[piece.sample]))
            for first in best.values()
            if first.doubt > _TRY_AGAIN
            for piece in first.pieces
        ):
            if again.doubt < best[again.character].doubt:
                best[again.character] = again
        return best

    def _tried(self, orders: Iterable[tuple[str, Wishes]]) -> list[_Try]:
        """Those for which there are donors."""
        characters, composed = [], []
        for character, wishes in orders:
            with suppress(UserError):
                composed.append(self.composer.compose(character, wishes))
                characters.append(character)
        if not composed:
            return []
        small = (_outline(pieces).scaled(_CHECKED_AT / self._cell.max()) for pieces in composed)
        images = np.array([outline.image(_CHECKED_AT, _CHECKED_AT) for outline in small])
        unlike = _unlikeness(characters, looks_of(images >= INK_LEVEL))
        return [*map(self._judged, characters, composed, unlike)]

    def _judged(self, character: str, pieces: list[Piece], unlike: float | None) -> _Try:
        """By its worst piece, and by how it looks as a whole."""
        amiss = 0 if unlike is None else unlike - self._usual
        return _Try(character, max(amiss + _PIECE * max(p.cost for p in pieces), 0), pieces)

    def _edited(self, pieces: list[Piece], edit: Edit) -> list[Piece]:
        own = [piece for piece in pieces if _is_within(piece.place, edit.place)]
        middle, scale = _outline(own).bounds.middle, np.array([edit.wider, edit.taller])
        shift = middle * (1 - scale) + self._cell * [edit.right, edit.down]
        return [piece.moved(scale, shift) if piece in own else piece for piece in pieces]


def _unlikeness(characters: list[str], looks: Floats | list[Floats]) -> list[float | None]:
    """Of each to the character in several faces, if that is known. It is more for one that is more
    like another character."""
    expected = known_shapes().expect([(c, ALONE) for c in characters], finely=True)
    looks = np.reshape(looks, expected.shape)
    own, nearest = np.vecdot(expected, looks), (looks @ _characters().T).max(axis=1)
    unlike = 1 - own + np.maximum(nearest - own, 0)
    return [float(u) if known.any() else None for u, known in zip(unlike, expected, strict=True)]


@cache
def _characters() -> Floats:
    """The looks of the known ones that a reader might take another for."""
    known = known_shapes()
    is_rival = [len(name) == 1 and is_everyday(name) for name in known.names]
    return known.fine.forms[(known.roles == ALONE) & is_rival]


def _is_within(place: tuple[int, ...], outer: tuple[int, ...]) -> bool:
    return place[: len(outer)] == outer


def _outline(pieces: list[Piece]) -> Outline:
    return Outline.of(piece.outline for piece in pieces)


def _made(pieces: list[Piece], doubt: float) -> Made:
    return Made(_outline(pieces), min(doubt, 1), tuple(map(_loan, pieces)))


def _loan(piece: Piece) -> Loan:
    donor, (left, top, right, bottom) = piece.sample.character, piece.outline.bounds
    others = tuple(other for other in piece.offers if other != donor)
    return Loan(piece.place, spelled(piece.sample.name), donor, (left, top, right, bottom), others)
