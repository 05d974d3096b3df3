"""New characters from learned components: the answer to the closing question of the eigen blog.

A real character lends its layout, and one of its parts gives way to a component that fills the
same place in another character. The result counts as new if the font has nothing much like it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy import ndimage

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.dictionary.model import Dictionary
from glyphstudio.compute.dictionary.placements import Placements
from glyphstudio.compute.features.gradient import gradient_features
from glyphstudio.progress import Report, silent

SAME = 0.96
"""The cosine of gradient features from which two glyphs count as one character.

Of the compositions from GB2312 that happen to be real characters, 98% reach it.
"""
MOST_OFFSET = 0.08
"""How far an edge of a part's box may move to take another's place, as a share of the cell."""
LEAST_SHARE = 0.32
"""Of the ink, for either side of a swap. With a smaller one, the rest still reads as its source."""
SMALL_SET = 100
"""A set of no more glyphs than this has too few parts to be choosy about them."""
TRIES_PER_CHARACTER = 100


@dataclass(frozen=True, eq=False)
class Compositions:
    """M new characters of H x W pixels."""

    kept: Bools
    """(M, H, W): the parts that stay from the host."""
    added: Bools
    """(M, H, W): the part from the donor."""
    hosts: Ints
    donors: Ints
    """(M,): rows of the set."""
    likest: Ints
    """(M,): the most similar of the known characters."""

    @property
    def ink(self) -> Bools:
        return self.kept | self.added


def compose(
    ink: Bools,
    dictionary: Dictionary,
    known: Floats,
    count: int,
    seed: int,
    report: Report = silent,
) -> Compositions:
    """Up to `count` characters from a dictionary of (N, H, W) `ink`.

    `known` holds the gradient features of every character that exists.
    """
    uses, cell = dictionary.placements, ink.shape[1:]
    assert uses is not None
    seen = {frozenset(np.flatnonzero(row).tolist()) for row in dictionary.usage}
    made: list[tuple[Bools, Bools, int, int, int]] = []
    made_features: list[Floats] = []
    least = LEAST_SHARE if len(ink) > SMALL_SET else 0
    swaps = _swaps(ink, dictionary, uses, least, np.random.default_rng(seed))
    for _, (old, new) in zip(range(TRIES_PER_CHARACTER * count), swaps, strict=False):
        report(len(made) / count)
        staying = uses.take((uses.glyph == uses.glyph[old]) & (np.arange(len(uses.glyph)) != old))
        atoms = frozenset([*staying.atom.tolist(), int(uses.atom[new])])
        if atoms in seen:
            continue
        seen.add(atoms)
        kept = staying.draw(cell).max(axis=0)
        added = replace(uses.take(np.array([new])), box=uses.box[[old]]).draw(cell)[0]
        if (ndimage.binary_dilation(kept) & added).any():
            continue
        if not least <= added.sum() / max((kept | added).sum(), 1) <= 1 - least:
            continue
        features = gradient_features((kept | added)[None])[0]
        likeness = known @ features
        if likeness.max() < SAME and all(other @ features < SAME for other in made_features):
            made_features.append(features)
            made.append((kept, added, uses.glyph[old], uses.glyph[new], int(likeness.argmax())))
        if len(made) == count:
            break
    kept, added = (np.array([row[n] for row in made], bool).reshape(-1, *cell) for n in (0, 1))
    hosts, donors, likest = np.array([row[2:] for row in made], int).reshape(-1, 3).T
    return Compositions(kept, added, hosts, donors, likest)


def _swaps(
    ink: Bools, dictionary: Dictionary, uses: Placements, least: float, random: np.random.Generator
) -> Iterator[tuple[int, int]]:
    """Pairs of uses in nearly the same box, from the half of the glyphs that are written best.

    Each has about `least` of its glyph's ink or more, and leaves as much to the rest.
    """
    wrong = (ink != dictionary.reconstruction).sum(axis=(1, 2)) / ink.sum(axis=(1, 2)).clip(1)
    split = np.bincount(uses.glyph, minlength=len(ink)) > 1
    if not split.any():
        return
    clean = split & (wrong <= np.quantile(wrong[split], 0.5 if split.sum() > SMALL_SET else 1))
    area = uses.templates.mean(axis=(1, 2))[uses.atom] * np.diff(uses.box).prod(axis=(1, 2))
    share = area / np.bincount(uses.glyph, area)[uses.glyph].clip(1)
    balanced = np.minimum(share, 1 - share) > 0.9 * least  # saves drawing hopeless ones
    pool = np.flatnonzero(clean[uses.glyph] & balanced & (np.bincount(uses.atom)[uses.atom] > 1))
    for old in random.permutation(np.tile(pool, 40)):
        apart = np.abs(uses.box[pool] - uses.box[old]).max(axis=(1, 2))
        near = apart < MOST_OFFSET * max(ink.shape[1:])
        if len(fitting := pool[near & (uses.atom[pool] != uses.atom[old])]):
            yield old, random.choice(fitting)
