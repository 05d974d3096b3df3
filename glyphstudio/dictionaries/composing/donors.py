"""The real characters that lend their parts: each cut once, and each part checked."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from PIL import Image
from scipy.ndimage import binary_dilation, label

from glyphstudio.arrays import Bools, Floats
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.dictionaries.composing.habits import bent, sketch
from glyphstudio.dictionaries.composing.roles import Form, sides_of
from glyphstudio.dictionaries.known_shapes import ALONE, known_shapes
from glyphstudio.dictionaries.naming import looks_of
from glyphstudio.dictionaries.true_parts import Part, true_parts
from glyphstudio.glyphs.curves import Outline
from glyphstudio.glyphs.existing import usual
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.ids import Ids
from glyphstudio.glyphs.outlines import Outlines
from glyphstudio.glyphs.spacing import edge_of
from glyphstudio.glyphs.weight import Elastic
from glyphstudio.progress import Report, batches, silent, span, split_report, tracked

CELL = 128
"""The most pixels at which characters are cut. At much less, a Song face loses its hairlines."""
EDGE_STEP = 1 / 80
"""Of the cell, between the points by which parts are kept apart."""
ROUGHEST = 0.5
"""No hand is taken to be less like print than this, as a rule. A brush is at 0.43, and Kai 0.2."""
_MOST_DOUBT = 0.85
"""Of a cut. A brush is far from print even where it is cut well, so nearly every cut is made, and
then judged against the writer's others."""
_MENDING_DOUBT = 0.35
"""Only a cut in more doubt is searched for again. That search is most of the time of cutting,
and seldom changes a cut that is in less."""
_UNKNOWN = 0.1
"""The flaw of a component of whose looks nothing is known."""
_CRUMB = 1.5
"""In squares of a stroke's width. A real dot is larger."""
_SEAM = 0.04
"""The flaw of a cut for each stroke that it severs."""
_SIBLING, _INHERITED = 0.5, 0.5
"""What one side lacks, the other has too much of, and the parts of either may have it too. So a
part takes on these shares of what is amiss with the other side, and with what it was cut from."""
_FELLOWS, _TRUST, _OTHER_ROLE = 12, 0.2, 0.3
"""So many samples show a writer's habit. One counts e times less for so much flaw, and this share
if it has another role."""
_MOST_INK = 0.62
"""Strokes cover no more than this share of a part's box, so that their gaps stay open."""
_TOGETHER, _LOOKED_AT = 384, 56
"""Characters that are cut, and parts that are described, at once."""

Frames = Floats
"""(2, 2, 2): two measures of some ink, each a middle and the logarithm of a spread, across and
down. The first weighs all the ink, and hardly moves with the tip of one stroke. The second is of
its box, as if that were evenly filled. A writer goes by both."""
EVEN = 12**0.5
"""A box that is evenly filled is so many spreads wide."""


@dataclass(eq=False)
class Sample:
    """A component as one real character has it."""

    character: str
    name: Ids
    role: int
    ink: Bools
    frames: Frames
    donors: "Donors"
    row: int
    sides: list["Sample"] = field(default_factory=list)
    look: Floats = field(init=False)
    flaw: float = 0
    """How much less like its component it looks than this writer's parts usually do, and more for
    a doubtful cut. About 0 for a good one, and 0.3 for one with a stroke too many."""

    @property
    def form(self) -> Form:
        return self.name, self.role

    @property
    def width(self) -> float:
        """Of the strokes of its character."""
        return float(self.donors.widths[self.row])

    @cached_property
    def length(self) -> float:
        """Of its own strokes."""
        return int(np.count_nonzero(self.ink)) / self.width

    @cached_property
    def outline(self) -> Outline:
        """Bent towards the writer's other samples of it, if there are any."""
        outline = self.donors.outlines.part(self.row, self.ink)
        fellows = self.donors.named[usual(self.name)]
        if len(fellows) < 2 or not outline:
            return outline
        votes = np.exp([-max(each.flaw, 0) / _TRUST for each in fellows])
        votes *= [1 if each.role == self.role else _OTHER_ROLE for each in fellows]
        most = np.argsort(-votes)[:_FELLOWS]
        mean = np.average([fellows[n].sketch for n in most], axis=0, weights=votes[most])
        return bent(outline, self.frames[0], self.sketch, mean)

    @cached_property
    def room(self) -> Floats:
        """How many times as thick its strokes may get, across and down."""
        size = self.outline.bounds.size
        is_lone = size < 2.5 * self.width  # one stroke has no gaps to keep open
        return np.where(is_lone, np.inf, max(_MOST_INK * size.prod() / self.outline.area, 1))

    @cached_property
    def sketch(self) -> Floats:
        return sketch(self.ink, self.frames[0])

    @cached_property
    def elastic(self) -> Elastic:
        return Elastic(self.outline)

    @cached_property
    def edge(self) -> Floats:
        return edge_of(self.outline, EDGE_STEP * self.donors.side)


class Donors:
    """Keep one for a set, on one thread at a time."""

    @one_blas_thread()
    def __init__(
        self,
        glyphs: GlyphSet,
        name: str = "The set",
        *,
        depth: int = 3,
        mending: bool = True,
        report: Report = silent,
    ) -> None:
        self.name, self.glyphs = name, _reduced(_one_of_each(glyphs))
        self.side = max(self.glyphs.images.shape[1:])
        self.zoom = max(glyphs.images.shape[1:]) / self.side
        """From the pixels of the samples to those of the set."""
        self.outlines = Outlines(self.glyphs)
        self.samples: list[Sample] = []
        self.wholes: list[Sample] = []
        ink, labels = self.glyphs.ink, self.glyphs.labels
        self.widths = np.array([2 * each.sum() / _border(each, ~each) for each in ink])
        """(N,): of each glyph's strokes."""
        for batch in batches(len(labels), _TOGETHER):
            step = span(report, batch.start / len(labels), batch.stop / len(labels))
            cutting, adding, looking = split_report(step, 12 if mending else 3, 1, 1)
            trees = true_parts(
                ink[batch],
                labels[batch],
                depth=depth,
                most_doubt=_MOST_DOUBT,
                mending_doubt=_MENDING_DOUBT if mending else np.inf,
                report=cutting,
            )
            done = len(self.samples)
            for row, tree in enumerate(tracked(trees, adding), batch.start):
                self.wholes.append(self._add(tree, row, ALONE))
            for some in batches(len(self.samples) - done, _LOOKED_AT, looking):
                new = self.samples[done:][some]
                for sample, look in zip(new, looks_of(np.stack([s.ink for s in new])), strict=True):
                    sample.look = look
        self.named: dict[Ids, list[Sample]] = defaultdict(list)
        for sample in self.samples:
            self.named[usual(sample.name)].append(sample)
        self._judge()

    def _add(self, part: Part, row: int, role: int) -> Sample:
        frames = _frames(part.ink, self.widths[row])
        sample = Sample(self.glyphs.labels[row], part.name, role, part.ink, frames, self, row)
        self.samples.append(sample)
        forms = sides_of(sample.form, to_cut=True)
        inks = _tidied([side.ink & part.ink for side in part.sides], part.ink, self.widths[row])
        sample.sides = [
            self._add(replace(part.sides[n], ink=ink), row, forms[n][1])
            for n, ink in enumerate(inks)
        ]
        return sample

    def _judge(self) -> None:
        """Against how unlike their components this writer's parts look, as a rule."""
        if not self.samples:
            return
        expected = known_shapes().expect([s.form for s in self.samples], finely=True)
        unlike = 1 - (expected * [s.look for s in self.samples]).sum(axis=1)
        is_known = expected.any(axis=1)
        rule = min(float(np.median(unlike[is_known])), ROUGHEST) if is_known.any() else 0
        amiss = dict(zip(self.samples, np.where(is_known, unlike - rule, _UNKNOWN), strict=True))
        for sample in self.samples:  # each comes before its sides
            sample.flaw += amiss[sample]
            if sample.sides:
                seam = _border(*(side.ink for side in sample.sides)) / sample.width
                for side, other in zip(sample.sides, sample.sides[::-1], strict=True):
                    side.flaw = _SEAM * min(seam, 4) + _SIBLING * max(amiss[other], 0)
                    side.flaw += _INHERITED * max(sample.flaw, 0)


def _frames(ink: Bools, width: float) -> Frames:
    points = np.array(np.divmod(np.flatnonzero(ink), ink.shape[1])[::-1]) + 0.5
    low, high = points.min(axis=1), points.max(axis=1)
    variances = np.array([points.var(axis=1), ((high - low + 1) / EVEN) ** 2]) + width**2 / 2
    return np.stack([[points.mean(axis=1), (low + high) / 2], np.log(variances) / 2], axis=1)


def _tidied(sides: list[Bools], whole: Bools, width: float) -> list[Bools]:
    """The two sides of a cut, or none if it leaves one empty. A crumb that the cut broke off goes
    back to its stroke, or it would turn up as a stray dot."""
    if not sides:
        return []
    first = sides[0]
    for is_first in (True, False):
        own = first if is_first else whole & ~first
        blobs, count = label(own, np.ones((3, 3)))
        is_crumb = np.bincount(blobs[own]) < _CRUMB * width**2
        if count > 1 and is_crumb[1:].any():
            touching = np.bincount(blobs[binary_dilation(whole & ~own)], minlength=count + 1)
            first = first ^ ((is_crumb & (touching > 0))[blobs] & own)
    return [first, whole & ~first] if first.any() and (first != whole).any() else []


def _border(one: Bools, other: Bools) -> int:
    """Its length in pixels."""
    pairs = [(one, other), (other, one), (one.T, other.T), (other.T, one.T)]
    return sum(int(np.count_nonzero(a[1:] & b[:-1])) for a, b in pairs)


def _one_of_each(glyphs: GlyphSet) -> GlyphSet:
    """For each label, its first glyph that is neither blank nor solid, and whole if any is."""
    rows: dict[str, int] = {}
    clipped = np.zeros(len(glyphs), bool) if glyphs.clipped is None else glyphs.clipped
    for row in np.argsort(clipped, kind="stable").tolist():
        if glyphs.ink[row].any() and not glyphs.ink[row].all():
            rows.setdefault(glyphs.labels[row], row)
    return glyphs.subset(np.array(sorted(rows.values()), int))


def _reduced(glyphs: GlyphSet) -> GlyphSet:
    height, width = glyphs.images.shape[1:]
    if (factor := CELL / max(height, width)) >= 1 or not len(glyphs):
        return glyphs
    size = max(round(width * factor), 1), max(round(height * factor), 1)
    images = [Image.fromarray(i).resize(size, Image.Resampling.BILINEAR) for i in glyphs.images]
    return _one_of_each(replace(glyphs, images=np.array(images)))
