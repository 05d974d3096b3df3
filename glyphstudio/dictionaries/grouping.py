"""Which glyphs of a book are the same character, and what print suggests that each group is."""

import unicodedata

import numpy as np
from numpy.typing import NDArray

from glyphstudio.arrays import Bytes, Floats, Ints
from glyphstudio.compute.features.gradient import gradient_features, unit_rows
from glyphstudio.compute.linkage import link
from glyphstudio.compute.recognition.printed import SHARPNESS
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.dictionaries.print_reader import print_reader
from glyphstudio.dictionaries.transcripts import SUGGESTED, Groups
from glyphstudio.errors import UserError
from glyphstudio.glyphs.charsets import BUILT_IN, distinct_characters
from glyphstudio.progress import Report, batches, silent, split_report

_DARKER = np.minimum(np.arange(256) * 1.8, 255).astype(np.uint8)
"""Print has no faint strokes, so the hairlines of a scan are darkened before they are read."""


@one_blas_thread()
def group_glyphs(
    images: Bytes, strictness: float = 0.5, among: str | None = None, report: Report = silent
) -> Groups:
    """`among` is the name of a built-in set, or the characters that may be suggested."""
    reader = print_reader()
    wanted = BUILT_IN[among].characters() if among in BUILT_IN else distinct_characters(among or "")
    places = np.unique(reader.places(list(wanted) or reader.labels))
    if not len(places := places[places >= 0]):
        raise UserError("None of the characters given as --among is in a built-in set.")
    embedding, tracing, linking, naming = split_report(report, 6, 1, 2, 1)
    images = _DARKER[images]
    read = reader.model.embedder.of_images(images, embedding)
    views = [_centred(read), _centred(gradient_features(images, tracing))]
    numbers = link(unit_rows(np.hstack(views)), strictness, linking)
    centres = np.zeros((numbers.max() + 1, read.shape[1]), np.float32)
    np.add.at(centres, numbers, read)
    names = np.array(reader.labels)[places]
    best = _likeliest(
        unit_rows(centres), np.bincount(numbers), reader.model.units[places], names, naming
    )
    pairs = zip(names[best].tolist(), np.abs(centres).sum(axis=1) > 0, strict=True)
    return Groups(numbers, tuple(tuple(own) if has_ink else () for own, has_ink in pairs))


def _centred(vectors: Floats) -> Floats:
    """Without what the book's glyphs all have, which a few of them tell only poorly."""
    return unit_rows(vectors - vectors.sum(axis=0) / (len(vectors) + 20))


def _likeliest(
    centres: Floats, sizes: Ints, known: Floats, names: NDArray[np.str_], report: Report
) -> Ints:
    """(G, K) rows of `known`. A script is the likelier the more of the book is read as it, so that
    a worn 十 among Han characters does not become a plus sign."""
    titles = [unicodedata.name(name[0], "?").split()[0] for name in names.tolist()]
    scripts = np.unique(titles, return_inverse=True)[1]
    parts = list(batches(len(centres), 256))
    firsts = np.concatenate([(centres[rows] @ known.T).argmax(axis=1) for rows in parts])
    shares = np.bincount(scripts[firsts], sizes, scripts.max() + 1) / sizes.sum()
    prior = 1.5 * np.log(shares + 0.005)[scripts]
    count, best = min(SUGGESTED, len(names)), []
    for rows in batches(len(centres), 256, report):
        costs = -SHARPNESS * centres[rows] @ known.T - prior
        few = costs.argpartition(count - 1)[:, :count]
        best.append(np.take_along_axis(few, np.take_along_axis(costs, few, 1).argsort(), 1))
    return np.concatenate(best)
