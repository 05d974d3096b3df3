"""Learning components from pixels alone, and writing new glyphs with them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np

from glyphstudio.arrays import Bools, Bytes, Floats, Ints
from glyphstudio.compute.dictionary.components.cuts import despeckle
from glyphstudio.compute.dictionary.components.fitting import as_templates
from glyphstudio.compute.dictionary.components.forest import MOST_PARTS, Forest, Parser, grow
from glyphstudio.compute.dictionary.components.lexicon import NO_SHAPES
from glyphstudio.compute.dictionary.components.matching import Match, match, refine
from glyphstudio.compute.dictionary.components.selection import choose, examples
from glyphstudio.compute.dictionary.components.shapes import LENGTH, describe_all
from glyphstudio.compute.dictionary.model import Dictionary, distinct_glyphs, wrong_pixels
from glyphstudio.compute.dictionary.placements import Placements
from glyphstudio.compute.pixels import batch_size, rescale
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.errors import UserError
from glyphstudio.progress import Preview, Report, batches, silent, span, split_report

MOST_EXAMPLES = 8000
"""Atoms are learned from a random sample of this many glyphs. The rest are written with them."""
GLYPHS_AT_ONCE = 4000
VOTING_ROUNDS = 2
PREVIEW_SIZE = 100


@dataclass(frozen=True)
class Encoder:
    """What it takes to write a glyph with a dictionary."""

    templates: Bytes
    shapes: Floats
    lexicon: Floats

    @classmethod
    def of(cls, dictionary: Dictionary) -> Self:
        """Atoms that stay in place become templates, and are their own lexicon."""
        if not dictionary.atoms.any():
            raise UserError(
                "This dictionary's atoms are blank. Learn it again, with other settings."
            )
        placed = dictionary.placements
        templates = as_templates(dictionary.atoms) if placed is None else placed.templates
        shapes = describe_all(dictionary.atoms)
        entries = dictionary.lexicon
        if entries is None:
            entries = np.insert(shapes, LENGTH, 0, axis=1)
        if len(templates) != len(shapes) or entries.shape[1:] != NO_SHAPES.shape[1:]:
            raise UserError("This dictionary is damaged, or from another version. Learn it again.")
        return cls(templates, shapes, entries.astype(np.float32))

    def match_chunks(
        self, ink: Bools, glyphs: Ints, fewest: int, most: int, report: Report
    ) -> Iterator[tuple[Ints, Forest, Match, Report]]:
        """The given glyphs matched, a chunk at a time, each with a report for what comes next."""
        for chunk in batches(len(glyphs), GLYPHS_AT_ONCE):
            step = span(report, chunk.start / len(glyphs), chunk.stop / len(glyphs))
            growing, matching, rest = split_report(step, 7, 2, 1)
            forest, _ = grow(ink[glyphs[chunk]], self.lexicon, fewest, most, growing)
            found = match(Parser(forest, fewest, most), self.templates, self.shapes, matching)
            yield glyphs[chunk], forest, found, rest

    def place(self, ink: Bools, glyphs: Ints, parts: int, report: Report) -> list[Placements]:
        placed = []
        for some, forest, found, step in self.match_chunks(ink, glyphs, 1, parts, report):
            uses, _, _ = refine(forest, found.pieces, found.uses, step, vote=False)
            placed.append(replace(uses, glyph=some[uses.glyph]))
        return placed


def check_parts(parts: int) -> None:
    if not 1 <= parts <= MOST_PARTS:
        raise UserError(f"A glyph can have 1 to {MOST_PARTS} parts, not {parts}.")


def _usual_places(uses: Placements, seeds: Bools) -> Bools:
    """(R, H, W): each atom as its most typical use has it, or as its seed if it has no use."""
    typical = []
    for atom in np.unique(uses.atom):
        own = np.flatnonzero(uses.atom == atom)[:200]
        apart = np.abs(uses.box[own, None] - uses.box[own]).sum((2, 3))
        typical.append(own[np.sqrt(apart).sum(1).argmin()])
    cards = seeds.copy()
    for batch in batches(len(typical), batch_size(cards.shape)):
        chosen = uses.take(np.array(typical[batch]))
        drawn = despeckle(chosen.draw(cards.shape[1:]))
        inked = drawn.any((1, 2))
        cards[chosen.atom[inked]] = drawn[inked]
    return cards


def _dictionary(
    ink: Bools, original: Ints, uses: Placements, atoms: Bools, report: Report = silent
) -> Dictionary:
    """The dictionary in which each glyph has the uses of its `original`."""
    uses = uses.take(np.argsort(uses.glyph, kind="stable"))
    first, last = np.searchsorted(uses.glyph, [original, original + 1])
    glyph, nth = np.nonzero(np.arange(MOST_PARTS) < (last - first)[:, None])
    uses = replace(uses.take(first[glyph] + nth), glyph=glyph)
    return Dictionary(atoms, uses.usage(len(ink)), uses.stack(ink.shape, report), placements=uses)


def _most_used_first(dictionary: Dictionary) -> Dictionary:
    assert dictionary.placements is not None
    uses, order = dictionary.placements, np.argsort(-dictionary.usage.sum(0), kind="stable")
    uses = replace(uses, templates=uses.templates[order], atom=np.argsort(order)[uses.atom])
    return replace(
        dictionary, atoms=dictionary.atoms[order], usage=dictionary.usage[:, order], placements=uses
    )


def _preview(ink: Bools, glyphs: Ints, rank: int | None, parts: int, report: Report) -> Dictionary:
    """A dictionary of a few of the glyphs, to show while there are no atoms yet."""

    def waiting(fraction: float, preview: Preview | None = None) -> None:
        report(0)

    rank = min(rank or PREVIEW_SIZE, PREVIEW_SIZE)
    found = learn(ink[glyphs], rank=rank, parts=parts, report=waiting)
    assert found.placements is not None
    uses = replace(found.placements, glyph=glyphs[found.placements.glyph])
    return _dictionary(ink, np.arange(len(ink)), uses, found.atoms)


@one_blas_thread()
def learn(
    ink: Bools,
    *,
    rank: int | None = None,
    parts: int = MOST_PARTS,
    seed: int = 0,
    report: Report = silent,
) -> Dictionary:
    """Atoms that write (N, H, W) glyphs in up to `parts` parts each, every use in its own box.

    Glyphs are cut into trees of pieces, `rank` shapes are chosen among the pieces, and each
    becomes a template that is fitted to its uses and voted on by them. With no rank, it takes the
    atoms that save enough. There are fewer than `rank` only if the glyphs have no use for more.
    """
    check_parts(parts)
    glyphs, original = distinct_glyphs(ink)
    if not len(glyphs):
        raise UserError("Every glyph is blank, so there is nothing to learn. Choose other glyphs.")
    sample, rest = np.split(np.random.default_rng(seed).permutation(glyphs), [MOST_EXAMPLES])
    growing, choosing, matching, *refining, placing, stacking = split_report(
        report, 50, 12, 8, *[6] * (VOTING_ROUNDS + 1), 50 * len(rest) / len(sample), 3
    )
    if len(sample) > 5 * PREVIEW_SIZE:
        report(0, partial(_preview, ink, glyphs[:PREVIEW_SIZE], rank, parts, report))
    forest, lexicon = grow(ink[sample], NO_SHAPES, 1, parts, growing)
    parser = Parser(forest, 1, parts)
    shapes = choose(parser, rank, span(choosing, 0, 0.9))
    seeds = forest.ink(examples(forest, shapes, span(choosing, 0.9, 1)))
    found = match(parser, as_templates(seeds), shapes, matching)
    errors: list[float] = []

    def result(placed: list[Placements], report: Report = silent) -> Dictionary:
        atoms = _usual_places(placed[0], seeds)
        written = _dictionary(ink, original, Placements.join(placed), atoms, report)
        curve = np.array([*errors[:-1], wrong_pixels(ink, written.reconstruction)])
        entries = lexicon.entries.astype(np.float16)
        return replace(_most_used_first(written), history={"Wrong pixels": curve}, lexicon=entries)

    uses, total = found.uses, np.bitwise_count(forest.packed[: len(sample)]).sum()
    for step in refining:
        last = step is refining[-1]
        uses, templates, wrong = refine(forest, found.pieces, uses, step, vote=not last)
        errors.append(wrong / total)
        placed = [replace(uses, glyph=sample[uses.glyph])]
        step(1, partial(result, placed))
        uses = replace(uses, templates=templates)
    encoder = Encoder(placed[0].templates, shapes, lexicon.entries)
    return result(placed + encoder.place(ink, rest, parts, placing), stacking)


@one_blas_thread()
def encode(
    ink: Bools, dictionary: Dictionary, *, parts: int = MOST_PARTS, report: Report = silent
) -> Dictionary:
    """(N, H, W) glyphs of any size and font, written with a dictionary's atoms, in their order."""
    check_parts(parts)
    encoder = Encoder.of(dictionary)
    glyphs, original = distinct_glyphs(ink)
    placing, stacking = split_report(report, 9, 1)
    placed = encoder.place(ink, glyphs, parts, placing)
    uses = Placements.join([Placements.unused(encoder.templates), *placed])
    atoms = rescale(dictionary.atoms, ink.shape[1:]) > 0.5
    return replace(_dictionary(ink, original, uses, atoms, stacking), lexicon=dictionary.lexicon)
