"""Deciding what the atoms are: the components of a set, then plain atoms to draw the rest."""

from dataclasses import replace

import numpy as np

from glyphstudio.arrays import Bools, Floats
from glyphstudio.compute.dictionary.components.fitting import as_templates
from glyphstudio.compute.dictionary.components.forest import Parser
from glyphstudio.compute.dictionary.components.hierarchy import (
    NO_MARKS,
    find_components,
    mean_shapes,
)
from glyphstudio.compute.dictionary.components.lexicon import Lexicon
from glyphstudio.compute.dictionary.components.matching import Own
from glyphstudio.compute.dictionary.components.nearby import nearest
from glyphstudio.compute.dictionary.components.outline import outline
from glyphstudio.compute.dictionary.components.relations import as_uses, relate, with_plain_atoms
from glyphstudio.compute.dictionary.components.selection import choose, examples, misfit
from glyphstudio.compute.dictionary.levels import Levels
from glyphstudio.progress import Report, split_report

FEWEST_GLYPHS = 150
"""Fewer are too few to find components by counting, so all their atoms are plain."""
MOST_COMPONENTS, MOST_PLAIN, MOST_ALONE = 640, 384, 512
"""With no rank: the most components, the most plain atoms beside them, and without them."""
LEAST_SAVING, LEAST_SAVING_ALONE = 0.02, 0.07
"""With no rank, a plain atom must save this times glyphs ^ 0.3. Raising it gives fewer atoms."""
MANY_GLYPHS = 1500
"""Among so many, a piece whose shape comes only once is not cut further, which bounds the work."""
COMPONENT_SHARE = 0.6
"""The most of a given rank that goes to components. More leaves too few to draw rare shapes."""
LENT_SHARE = 0.5
"""If the rank leaves components out, one with less than this share of its pieces at the top level
is a simple shape such as 口, and also stands in for others."""


def first_atoms(
    parser: Parser, lexicon: Lexicon, rank: int | None, shared: bool, report: Report
) -> tuple[Bools, Floats, Own, Levels]:
    """Each atom's (R, H, W) example and its shape, who may use it, and the levels."""
    outlining, finding, choosing, seeding = split_report(report, 4, 5, 4, 1)
    forest, glyphs = parser.forest, len(parser.forest.slots)
    is_large = glyphs >= FEWEST_GLYPHS
    tree = outline(forest, lexicon, outlining, inner_repeats=1 + (glyphs >= MANY_GLYPHS))
    most = int(COMPONENT_SHARE * rank) if rank else MOST_COMPONENTS
    kinds, marks = find_components(tree, most, finding) if shared and is_large else (None, NO_MARKS)
    shapes, pieces = mean_shapes(tree, marks)

    own = Own(marks.of_pieces(tree, len(forest.packed)), pieces[:0])
    likeness, lent = own.likeness(forest.shapes, shapes), np.zeros(len(shapes), np.bool_)
    if rank and len(shapes) == most:
        at_top = np.bincount(marks.atom, tree.is_side[marks.place])
        lent = at_top < LENT_SHARE * np.bincount(marks.atom)
    if lent.any():
        likeness = np.maximum(likeness, nearest(forest.shapes, shapes[lent], 1)[1][:, 0])
    count, saving = (MOST_PLAIN, LEAST_SAVING) if len(shapes) else (MOST_ALONE, LEAST_SAVING_ALONE)
    count, saving = (rank - len(shapes), 1e-6) if rank else (count, saving * glyphs**0.3)
    chosen = choose(parser, count, misfit(likeness), saving, choosing)

    plain = len(shapes) + np.arange(len(chosen))
    shapes, lent = np.concatenate([shapes, chosen]), np.append(lent, plain >= 0)
    seeds = tree.forest.ink(np.concatenate([pieces, examples(forest, chosen, seeding)]))
    seeding(1)
    marks = with_plain_atoms(tree, marks, shapes, plain)
    held = as_uses(tree, marks, as_templates(seeds))
    seeding(1)
    levels = Levels(held, *relate(tree, marks, len(shapes)), lent, kinds)
    return seeds, shapes, replace(own, lent=np.flatnonzero(lent)), levels
