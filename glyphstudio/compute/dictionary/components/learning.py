"""Learning components from pixels alone, and writing new glyphs with them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from typing import Self
from weakref import WeakKeyDictionary

import numpy as np

from glyphstudio.arrays import Bools, Bytes, Floats, Ints
from glyphstudio.compute.dictionary.components.cuts import despeckle
from glyphstudio.compute.dictionary.components.fitting import as_templates
from glyphstudio.compute.dictionary.components.forest import (
    BRISK,
    FULL,
    MOST_PARTS,
    THOROUGH,
    USUAL,
    Forest,
    Parser,
    grow,
)
from glyphstudio.compute.dictionary.components.hierarchy import NO_MARKS, recognise
from glyphstudio.compute.dictionary.components.inventory import FEWEST_GLYPHS, first_atoms
from glyphstudio.compute.dictionary.components.lexicon import NO_SHAPES, Lexicon
from glyphstudio.compute.dictionary.components.matching import Match, Own, match, refine
from glyphstudio.compute.dictionary.components.outline import outline
from glyphstudio.compute.dictionary.components.overlap import shares_parts
from glyphstudio.compute.dictionary.components.relations import as_uses, with_plain_atoms
from glyphstudio.compute.dictionary.components.shapes import LENGTH, describe_all
from glyphstudio.compute.dictionary.levels import Levels, usage_of
from glyphstudio.compute.dictionary.model import Dictionary, distinct_glyphs, wrong_pixels
from glyphstudio.compute.dictionary.placements import Placements
from glyphstudio.compute.labels import rows_by_class
from glyphstudio.compute.parallel import on_threads
from glyphstudio.compute.pixels import batch_size, rescale
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.errors import UserError
from glyphstudio.progress import Preview, Report, batches, silent, span, split_report

MOST_EXAMPLES = 8000
"""Atoms are learned from a random sample of this many glyphs. The rest are written with them."""
GLYPHS_AT_ONCE = 4000
"""The most in a chunk. Chunks are of one size, as a few glyphs left over would be cut less well."""
BRISK_GLYPHS = 3000
"""With so many and no rank, most pieces get an atom of their own. Fewer are then cut again, and one
vote is enough."""
SCARCE_RANK = 1024
"""With fewer atoms, even a common side may get none, so every large one is cut again."""
VOTING_ROUNDS, MOST_VOTERS = 2, 12
"""An atom's pixels are voted on so many times, by up to so many of its uses."""
PREVIEW_SIZE = 100


@dataclass(frozen=True)
class Encoder:
    """What it takes to write a glyph with a dictionary."""

    templates: Bytes
    shapes: Floats
    lexicon: Floats
    levels: Levels | None

    @classmethod
    def of(cls, dictionary: Dictionary) -> "Encoder":
        """Atoms that stay in place become templates, and are their own lexicon."""
        if dictionary not in _encoders:
            _encoders[dictionary] = cls._made_of(dictionary)
        return _encoders[dictionary]

    @classmethod
    def _made_of(cls, dictionary: Dictionary) -> Self:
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
        return cls(templates, shapes, entries.astype(np.float32), dictionary.levels)

    def _forests(
        self, ink: Bools, glyphs: Ints, fewest: int, most: int, report: Report
    ) -> Iterator[tuple[Ints, Parser, Lexicon, Report]]:
        chunks = max(ceil(len(glyphs) / GLYPHS_AT_ONCE), 1)
        for chunk in batches(len(glyphs), ceil(len(glyphs) / chunks)):
            step = span(report, chunk.start / len(glyphs), chunk.stop / len(glyphs))
            growing, rest = split_report(step, 7, 3)
            # If none is blank or a copy, they are in order, and need not be copied.
            some = ink[chunk] if len(glyphs) == len(ink) else ink[glyphs[chunk]]
            forest, lexicon = grow(some, self.lexicon, fewest, most, growing)
            yield glyphs[chunk], Parser(forest, fewest, most), lexicon, rest

    def match_chunks(
        self, ink: Bools, glyphs: Ints, fewest: int, most: int, report: Report
    ) -> Iterator[tuple[Ints, Forest, Match, Report]]:
        """The given glyphs matched, a chunk at a time, each with a report for what comes next."""
        for some, parser, _, step in self._forests(ink, glyphs, fewest, most, report):
            matching, rest = split_report(step, 2, 1)
            yield (
                some,
                parser.forest,
                match(parser, self.templates, self.shapes, matching, drawn=False),
                rest,
            )

    def place(
        self, ink: Bools, glyphs: Ints, parts: int, report: Report
    ) -> tuple[Placements, Placements]:
        """The atoms that the given glyphs are stacked from, and those that they hold."""
        stacked, held = ([Placements.unused(self.templates)] for _ in range(2))
        kinds = self.levels and self.levels.kinds
        plain = np.setdiff1d(np.arange(len(self.shapes)), kinds.atom if kinds else [])
        lent = np.flatnonzero(self.levels.lent) if self.levels else plain
        for some, parser, lexicon, step in self._forests(ink, glyphs, 1, parts, report):
            outlining, sorting, matching, refining = split_report(step, 3, 1, 2, 2)
            tree = outline(parser.forest, lexicon, outlining, inner_repeats=1)
            marks = recognise(tree, kinds, sorting) if kinds else NO_MARKS
            own = Own(marks.of_pieces(tree, len(parser.forest.packed)), lent)
            found = match(parser, self.templates, self.shapes, matching, own)
            uses, _, _ = refine(parser.forest, found.pieces, found.uses, refining, vote=False)
            stacked.append(replace(uses, glyph=some[uses.glyph]))
            uses = as_uses(tree, with_plain_atoms(tree, marks, self.shapes, plain), self.templates)
            held.append(replace(uses, glyph=some[uses.glyph]))
        return Placements.join(stacked), Placements.join(held)


_encoders: WeakKeyDictionary[Dictionary, Encoder] = WeakKeyDictionary()


def check_parts(parts: int) -> None:
    if not 1 <= parts <= MOST_PARTS:
        raise UserError(f"A glyph can have 1 to {MOST_PARTS} parts, not {parts}.")


def _usual_places(uses: Placements, seeds: Bools, report: Report) -> Bools:
    """(R, H, W): each atom as its most typical use has it, or as its seed if it has no use."""
    typical = []
    for own in (rows[:200] for rows in rows_by_class(uses.atom) if len(rows)):
        apart = np.abs(uses.box[own, None] - uses.box[own]).sum((2, 3))
        typical.append(own[np.sqrt(apart).sum(1).argmin()])
    cards = seeds.copy()

    def draw(batch: slice) -> None:
        chosen = uses.take(np.array(typical[batch]))
        drawn = despeckle(chosen.draw(cards.shape[1:]))
        inked = drawn.any((1, 2))
        cards[chosen.atom[inked]] = drawn[inked]

    on_threads(draw, len(typical), batch_size(cards.shape), report)
    return cards


def _dictionary(
    ink: Bools,
    original: Ints,
    uses: Placements,
    levels: Levels | None,
    atoms: Bools,
    report: Report = silent,
) -> Dictionary:
    """The dictionary in which each glyph has the uses of its `original`."""
    uses = uses.copied(original)
    if levels:
        levels = replace(
            levels, held=replace(levels.held, templates=uses.templates).copied(original)
        )
    usage, stacks = usage_of(len(ink), uses, levels), uses.stack(ink.shape, report)
    return Dictionary(atoms, usage, stacks, placements=uses, levels=levels)


def _most_used_first(found: Dictionary) -> Dictionary:
    """By stacked uses, since single strokes are what most glyphs hold."""
    assert found.placements and found.levels
    order = np.lexsort((-found.usage.sum(0), -found.stacked.sum(0)))
    uses, levels = found.placements.reordered(order), found.levels.reordered(order)
    levels = replace(levels, held=replace(levels.held, templates=uses.templates))
    atoms, usage = found.atoms[order], found.usage[:, order]
    return replace(found, atoms=atoms, usage=usage, placements=uses, levels=levels)


def _voters(atoms: Ints) -> Ints:
    return np.concatenate([uses[:MOST_VOTERS] for uses in rows_by_class(atoms)])


def _preview(ink: Bools, glyphs: Ints, rank: int | None, parts: int, report: Report) -> Dictionary:
    """A dictionary of a few of the glyphs, to show while there are no atoms yet."""

    def waiting(fraction: float, preview: Preview | None = None) -> None:
        report(0)

    rank = min(rank or PREVIEW_SIZE, PREVIEW_SIZE)
    found = learn(ink[glyphs], rank=rank, parts=parts, report=waiting)
    assert found.placements is not None
    uses = replace(found.placements, glyph=glyphs[found.placements.glyph])
    return _dictionary(ink, np.arange(len(ink)), uses, None, found.atoms)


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

    Glyphs are cut into trees of pieces. The pieces that recur become atoms, and more are chosen to
    draw the rest. Each is a template that is fitted to its uses and voted on by them. There are
    fewer than `rank` only if the glyphs have no use for more.
    """
    check_parts(parts)
    glyphs, original = distinct_glyphs(ink)
    if not len(glyphs):
        raise UserError("Every glyph is blank, so there is nothing to learn. Choose other glyphs.")
    sample, rest = np.split(np.random.default_rng(seed).permutation(glyphs), [MOST_EXAMPLES])
    brisk = not rank and len(sample) >= BRISK_GLYPHS
    growing, choosing, matching, *refining, placing, stacking = split_report(
        report, 40, 35, 8, *[6] * (VOTING_ROUNDS + 1 - brisk), 50 * len(rest) / len(sample), 3
    )
    if len(sample) > 5 * PREVIEW_SIZE:
        report(0, partial(_preview, ink, glyphs[:PREVIEW_SIZE], rank, parts, report))
    is_large = len(sample) >= FEWEST_GLYPHS
    near = BRISK if brisk else USUAL
    if rank and is_large:
        near = FULL if rank < SCARCE_RANK else THOROUGH
    forest, lexicon = grow(ink[sample], NO_SHAPES, 1, parts, growing, near)
    parser = Parser(forest, 1, parts, freely=is_large)
    shared = shares_parts(forest)
    seeds, shapes, own, levels = first_atoms(parser, lexicon, rank, shared, choosing)
    levels = replace(levels, held=replace(levels.held, glyph=sample[levels.held.glyph]))
    found = match(parser, levels.held.templates, shapes, matching, own)
    errors: list[float] = []

    def result(placed: Placements, levels: Levels, report: Report = silent) -> Dictionary:
        atoms = _usual_places(placed, seeds, span(report, 0, 0))
        written = _dictionary(ink, original, placed, levels, atoms, report)
        curve = np.array([*errors[:-1], wrong_pixels(ink, written.reconstruction)])
        written = replace(written, history={"Wrong pixels": curve}, shares_parts=shared)
        return replace(_most_used_first(written), lexicon=lexicon.entries.astype(np.float16))

    uses, areas = found.uses, np.bitwise_count(forest.packed[found.pieces]).sum(1)
    for step in refining:
        last = step is refining[-1]
        some = np.arange(len(areas)) if last else _voters(uses.atom)
        uses, templates, wrong = refine(forest, found.pieces, uses, step, some, vote=not last)
        errors.append(wrong / areas[some].sum())
        placed = replace(uses, glyph=sample[uses.glyph])
        step(1, partial(result, placed, levels))
        uses = replace(uses, templates=templates)
    encoder = Encoder(placed.templates, shapes, lexicon.entries, levels)
    stacked, held = encoder.place(ink, rest, parts, placing)
    levels = replace(levels, held=Placements.join([levels.held, held]))
    return result(Placements.join([placed, stacked]), levels, stacking)


@one_blas_thread()
def encode(
    ink: Bools, dictionary: Dictionary, *, parts: int = MOST_PARTS, report: Report = silent
) -> Dictionary:
    """(N, H, W) glyphs of any size and font, written with a dictionary's atoms, in their order."""
    check_parts(parts)
    encoder = Encoder.of(dictionary)
    glyphs, original = distinct_glyphs(ink)
    placing, stacking = split_report(report, 9, 1)
    uses, held = encoder.place(ink, glyphs, parts, placing)
    levels = dictionary.levels and replace(dictionary.levels, held=held)
    atoms = rescale(dictionary.atoms, ink.shape[1:]) > 0.5
    written = _dictionary(ink, original, uses, levels, atoms, stacking)
    return replace(written, lexicon=dictionary.lexicon)
