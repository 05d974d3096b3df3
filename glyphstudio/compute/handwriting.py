"""Synthetic handwriting: printed glyphs traced with a round pen by imagined writers."""

import numpy as np
from scipy import ndimage

from glyphstudio.arrays import Floats
from glyphstudio.compute.distortion import random_moves, warp
from glyphstudio.compute.features.cells import in_batches
from glyphstudio.compute.features.structure import dissect
from glyphstudio.compute.pixels import Images, boxes, crop, rescale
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
    nearness = in_batches(_nearness, glyphs.images, span(report, 0, 0.2))
    habits = random_moves(writers, (SIDE, SIDE), random, tilt=0.09, wobble=0.018)
    pens = random.uniform(0.9, 1.6, writers).astype(np.float32)
    images = np.empty((writers * len(glyphs), SIDE, SIDE), np.uint8)
    for batch in batches(len(images), BATCH, span(report, 0.2, 1)):
        writer, glyph = np.divmod(np.arange(batch.start, batch.stop), len(glyphs))
        moves = habits[:, writer] + random_moves(len(glyph), (SIDE, SIDE), random, 0.07, 0.035)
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


def _nearness(images: Images) -> Floats:
    """(N, 40, 40): `REACH` on the skeleton, falling to 0. Glyphs are brought to one size."""
    box = boxes(images > 0)
    reach = np.diff(box).max(axis=1, keepdims=True) / FILL * [-0.5, 0.5]
    skeletons = dissect(crop(images, box.mean(axis=2, keepdims=True) + reach, FINE)).skeleton
    distances = [
        ndimage.distance_transform_edt(~skeleton)
        if skeleton.any()
        else np.full((FINE, FINE), REACH)
        for skeleton in skeletons
    ]
    return rescale(np.maximum(REACH - np.array(distances), 0), (SIDE, SIDE))
