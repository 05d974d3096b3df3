"""Which glyphs of a book are the same character, and what print suggests that each group is."""

import numpy as np

from glyphstudio.arrays import Bytes, Floats
from glyphstudio.compute.features.gradient import gradient_features, unit_rows
from glyphstudio.compute.labels import sums_by_class
from glyphstudio.compute.linkage import link
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.dictionaries.print_reader import print_reader
from glyphstudio.dictionaries.suggestions import suggest
from glyphstudio.dictionaries.transcripts import Groups
from glyphstudio.progress import Report, silent, split_report

_SMALL = 0.66
"""Characters fill their cells. A glyph that spans less than this share is likely punctuation."""


@one_blas_thread()
def group_glyphs(
    images: Bytes, strictness: float = 0.5, among: str | None = None, report: Report = silent
) -> Groups:
    """`among` is the name of a built-in set, or the characters that may be suggested."""
    embedding, tracing, linking, naming = split_report(report, 6, 1, 2, 2)
    read = print_reader().model.embedder.of_images(images, embedding)
    views = [_centred(read), _centred(gradient_features(images, tracing))]
    numbers = link(unit_rows(np.hstack(views)), strictness, linking)
    sizes = np.bincount(numbers)
    centres = sums_by_class(read, numbers, len(sizes))
    extents = np.maximum(*(images.any(axis=axis).mean(axis=1) for axis in (1, 2)))
    is_small = np.bincount(numbers, extents) / sizes < _SMALL
    best = suggest(unit_rows(centres), sizes, is_small, among, naming)
    pairs = zip(best.tolist(), np.abs(centres).sum(axis=1) > 0, strict=True)
    return Groups(numbers, tuple(tuple(own) if has_ink else () for own, has_ink in pairs))


def _centred(vectors: Floats) -> Floats:
    """Without what the book's glyphs all have, which a few of them tell only poorly."""
    return unit_rows(vectors - vectors.sum(axis=0) / (len(vectors) + 20))
