"""The dictionary that comes with the program, learned from the bundled font."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from glyphstudio.arrays import Bools, Floats
from glyphstudio.assets import asset
from glyphstudio.compute.dictionary.methods import LearnParams
from glyphstudio.compute.dictionary.model import Dictionary
from glyphstudio.compute.dictionary.placements import Placements
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.glyphs.draw import draw_characters
from glyphstudio.glyphs.glyphset import Drawing
from glyphstudio.progress import Report, silent, span
from glyphstudio.project.stages.dictionary import Learned
from glyphstudio.records import Format

SHIPPED_FILE = Format("shipped dictionary", version=1)
SHIPPED_PATH = asset("dictionary.npz")


@dataclass(frozen=True, eq=False)
class Shipped:
    """A `Learned` without what can be drawn again. packaging/build_dictionary.py writes it."""

    characters: str
    drawing: Drawing
    params: LearnParams
    atoms: Bools
    placements: Placements
    lexicon: Floats


@cache
def _shipped() -> Shipped:
    return SHIPPED_FILE.read(SHIPPED_PATH, Shipped)


@cache
def shipped_dictionary() -> Dictionary:
    """The atoms, their templates and the lexicon, with no glyphs: enough to take any apart."""
    found = _shipped()
    usage, stacks = np.zeros((0, len(found.atoms)), np.bool_), found.atoms[:0]
    unused = Placements.unused(found.placements.templates)
    return Dictionary(found.atoms, usage, stacks, placements=unused, lexicon=found.lexicon)


@one_blas_thread()
def shipped_learned(report: Report = silent) -> Learned:
    """The same with the characters that it was learned from, drawn and stacked afresh."""
    found = _shipped()
    glyphs = draw_characters(list(found.characters), found.drawing, report=span(report, 0, 0.4))
    uses = found.placements
    stacks = uses.stack(glyphs.images.shape, span(report, 0.4, 1))
    dictionary = Dictionary(found.atoms, uses.usage(len(glyphs)), stacks, {}, uses, found.lexicon)
    return Learned(glyphs, dictionary, found.params, seconds=0)
