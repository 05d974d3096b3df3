"""Synthetic handwriting: printed glyphs traced with a round pen by imagined writers."""

from functools import partial

import numpy as np
from scipy import ndimage

from glyphstudio.arrays import Bytes, Floats
from glyphstudio.compute.distortion import random_moves, warp
from glyphstudio.compute.features.cells import in_batches
from glyphstudio.compute.features.structure import dissect
from glyphstudio.compute.pixels import Images, boxes, crop, rescale
from glyphstudio.compute.recognition.survey import take_survey
from glyphstudio.compute.recognition.twins import MARK
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.glyphs.glyphset import GlyphSet, check_room
from glyphstudio.progress import Report, batches, silent, span

SIDE = 40
FINE = 64
"""The side at which strokes are traced."""
REACH = 8
"""How far from a stroke its distance is kept, in pixels of the tracing."""
FILL = 0.68
"""The share of its cell that a glyph takes, which leaves room to bend."""
SAME_SHAPE, OTHER_SIZE, OTHER_HEIGHT = 0.985, 0.15, 0.3
"""Glyphs keep their sizes and places if two have shapes with this cosine and sizes with this log
ratio, as o and O do, or if two marks lie this share of the cell apart, as , and ' do."""
STEADY = 0.5
"""Writers then distort this much less, or chance would make an o as large as an O."""
BATCH = 200


@one_blas_thread()
def handwrite(glyphs: GlyphSet, writers: int, seed: int = 0, report: Report = silent) -> GlyphSet:
    """Every glyph once from each of `writers`, at 40 px.

    A writer has a pen, a slant and a way of bending that all their glyphs share, and each glyph
    has some of its own. Bending the distance to the skeleton, rather than the ink, keeps the pen's
    width even.
    """
    check_room(len(glyphs) * writers, SIDE, SIDE)
    random = np.random.default_rng(seed)
    in_place = _size_or_place_matters(glyphs.images, span(report, 0, 0.05))
    trace = partial(_nearness, in_place=in_place)
    nearness = in_batches(trace, glyphs.images, span(report, 0.05, 0.2))
    habits = random_moves(writers, (SIDE, SIDE), random, tilt=0.09, wobble=0.018)
    pens = random.uniform(0.9, 1.6, writers).astype(np.float32)
    images = np.empty((writers * len(glyphs), SIDE, SIDE), np.uint8)
    for batch in batches(len(images), BATCH, span(report, 0.2, 1)):
        writer, glyph = np.divmod(np.arange(batch.start, batch.stop), len(glyphs))
        moves = habits[:, writer] + random_moves(len(glyph), (SIDE, SIDE), random, 0.07, 0.035)
        moves *= STEADY if in_place else 1
        distance = (REACH - warp(nearness[glyph], moves)) * (SIDE / FINE)
        images[batch] = 255 * np.clip(pens[writer, None, None] + 0.7 - distance, 0, 1)
    names = [f"synthetic {number:0{len(str(writers))}}" for number in range(1, writers + 1)]
    return GlyphSet(
        images,
        glyphs.labels * writers,
        writers=tuple(name for name in names for _ in glyphs.labels),
        fonts=tuple(f"{font} as synthetic handwriting" for font in glyphs.fonts),
        notes=(*glyphs.notes, "Synthetic handwriting: printed glyphs, distorted at random."),
        labelled=glyphs.labelled,
        checksums=None if glyphs.checksums is None else np.tile(glyphs.checksums, writers),
    )


def _size_or_place_matters(images: Bytes, report: Report) -> bool:
    if not np.ptp(images, axis=(1, 2)).any():
        return False
    survey = take_survey(images, np.zeros(len(images), int), report)
    sizes, heights, _ = survey.frames.T
    one, other = np.nonzero(survey.shapes @ survey.shapes.T > SAME_SHAPE)
    marks = heights[sizes < MARK]
    are_apart = len(marks) > 1 and np.ptp(marks) > OTHER_HEIGHT
    return bool(are_apart or (sizes[one] - sizes[other] > OTHER_SIZE).any())


def _nearness(images: Images, in_place: bool) -> Floats:
    """(N, 40, 40): `REACH` on the skeleton, falling to 0. Glyphs are brought to one size, which
    gives small loops room, unless they are to stay `in_place` in their cells."""
    box = boxes(np.ones_like(images, bool) if in_place else images > 0)
    reach = np.diff(box).max(axis=1, keepdims=True) / (1 if in_place else FILL) * [-0.5, 0.5]
    skeletons = dissect(crop(images, box.mean(axis=2, keepdims=True) + reach, FINE)).skeleton
    distances = [
        ndimage.distance_transform_edt(~skeleton)
        if skeleton.any()
        else np.full((FINE, FINE), REACH)
        for skeleton in skeletons
    ]
    return rescale(np.maximum(REACH - np.array(distances), 0), (SIDE, SIDE))
