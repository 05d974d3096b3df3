"""The characters that were not written, from the parts of those that were."""

from collections.abc import Sequence

import numpy as np

from glyphstudio.dictionaries.completing.choosing import choose
from glyphstudio.dictionaries.completing.completion import Completion, Edit, Loan, Made
from glyphstudio.dictionaries.composing.composer import Composer
from glyphstudio.dictionaries.composing.donors import Donors
from glyphstudio.errors import UserError
from glyphstudio.glyphs.curves import Bounds, Outline
from glyphstudio.glyphs.decomposition import spelled, split_of
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.weight import resized
from glyphstudio.progress import Report, silent, tracked


class Maker:
    """Keep one for a set, on one thread at a time: it cuts each donor once, and then makes any
    one character in milliseconds."""

    def __init__(self, glyphs: GlyphSet, report: Report = silent) -> None:
        self._composer, self._side = Composer(Donors.of_set(glyphs)), glyphs.images.shape[1]
        self.written = {c for c, ink in zip(glyphs.labels, glyphs.ink, strict=True) if ink.any()}

    def make(self, character: str, edits: Sequence[Edit] = ()) -> Made | None:
        """None if it cannot be made rightly. Edits of other characters are passed over."""
        try:
            pieces = self._composer.compose(split_of(character) or character)
        except UserError:
            return None
        outlines, loans = [], []
        for piece in pieces:
            outline = piece.outline
            for edit in edits:
                if (edit.character, edit.place) == (character, piece.place):
                    middle = outline.bounds.middle + np.array([edit.right, edit.down]) * self._side
                    size = outline.bounds.size * [edit.wider, edit.taller]
                    outline = resized(outline, Bounds.around(middle, size))
            outlines.append(outline)
            name, donor = spelled(piece.sample.part.name), piece.sample.character
            loans.append(Loan(piece.place, name, donor, outline.bounds, ()))
        return Made(Outline.of(outlines), min(max(p.sample.flaw for p in pieces), 1), tuple(loans))


def complete(
    glyphs: GlyphSet, wanted: Sequence[str], edits: Sequence[Edit] = (), report: Report = silent
) -> Completion:
    """Those of `wanted` that the set lacks."""
    maker = Maker(glyphs)
    missing = [c for c in dict.fromkeys(wanted) if c not in maker.written]
    made = {c: found for c in tracked(missing, report) if (found := maker.make(c, edits))}
    left_out = tuple(c for c in missing if c not in made)
    choice = choose(left_out, len(left_out))
    return Completion.of(made, left_out, choice.characters[: (choice.coverage < 1).sum() + 1])
