"""Which labels are wrong: each glyph is set beside the others of its label, or beside print."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from glyphstudio.arrays import Bytes, Floats, Ints
from glyphstudio.compute.features.cells import by_rows
from glyphstudio.compute.features.gradient import unit_rows
from glyphstudio.compute.labels import class_means, numbered
from glyphstudio.compute.pca import principal_axes
from glyphstudio.compute.recognition.embedder import Embedder
from glyphstudio.compute.recognition.ink import tidied
from glyphstudio.compute.recognition.printed import PrintReader
from glyphstudio.compute.recognition.projection import discriminant
from glyphstudio.compute.recognition.views import stroke_features
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.progress import Report, batches, silent, span, split_report, with_reports

COMPONENTS, SAMPLE = 300, 3000
"""Features are cut down to so many principal components, learned from so many glyphs."""
FOLDS, MOST_AXES, SPARE_AXES, SHRINKAGE = 5, 100, 20, 0.5
"""Fisher's axes are learned without the glyphs that they judge: one for each label, and a few."""
EVEN_ODDS, STEP = 0.27, 0.06
"""A label is as likely wrong as right when another's cosine is greater by `EVEN_ODDS`, and each
`STEP` more adds one to the log odds. Set on Thai, Urdu and digits with 5% of labels made wrong."""
USUAL_LEAD = 0.2
"""The median by which right labels lead in those sets. Where they lead by less, as with few glyphs
to a label, a rival needs that much more."""
LONE_QUANTILE = 0.05
"""A label with one glyph is taken to fit it as poorly as this share of the other labels do."""
FEW, LEGIBLE = 4, 0.1
"""Labels with fewer glyphs than `FEW` are checked against print, if the reader can read the set:
if half of those glyphs come within `LEGIBLE` of their labels."""


@one_blas_thread()
def doubt_labels(
    images: Bytes, labels: Sequence[str], reader: PrintReader, report: Report = silent
) -> tuple[NDArray[np.object_], Floats]:
    """For each glyph, the likeliest other label, and from 0 to 1 how much its own is in doubt.
    One that is blank, or has nothing to be compared with, gets an empty label and 0."""
    suggested, margins = np.full(len(images), "", object), np.full(len(images), -np.inf)
    if not len(inked := np.flatnonzero(np.ptp(images, axis=(1, 2)))):
        return suggested, expit(margins)
    names, classes = numbered([labels[row] for row in inked.tolist()])
    places, counts = reader.places(names)[classes], np.bincount(classes)
    few = np.flatnonzero((counts[classes] < FEW) & (places >= 0))
    has_peers = len(names) > 1 and counts.max() > 1
    describing, comparing, reading = split_report(
        report, has_peers * len(inked), has_peers * len(inked) / 8, 2 * len(few)
    )
    if has_peers:
        vectors = _described(images, inked, reader.model.embedder, describing)
        rivals, margins[inked] = _against_peers(vectors, classes, comparing)
        suggested[inked] = np.array(names, object)[rivals]
    if len(few):
        vectors = reader.model.embedder.of_images(images[inked[few]], span(reading, 0, 0.8))
        rivals, best, own = _rivals(vectors, reader.model.units, places[few], span(reading, 0.8, 1))
        if np.median(best - own) < LEGIBLE:
            suggested[inked[few]] = np.array(reader.labels, object)[rivals]
            margins[inked[few]] = best - own
    return np.where(np.isfinite(margins), suggested, ""), expit((margins - EVEN_ODDS) / STEP)


def _described(images: Bytes, rows: Ints, embedder: Embedder, report: Report) -> Floats:
    def features(batch: Ints) -> Floats:
        ink = tidied(images[batch])
        return np.hstack([stroke_features(ink), embedder.of_ink(ink)])

    order = np.random.default_rng(0).permutation(len(rows))
    sample, rest = np.split(rows[order], [SAMPLE])
    first, learning, others = split_report(report, len(sample), 500, len(rest))
    raw = by_rows(features, sample, images, first)
    axes = principal_axes(raw, COMPONENTS, learning).directions.T
    parts: list[Floats] = [raw @ axes]
    if len(rest):
        parts.append(by_rows(lambda batch: features(batch) @ axes, rest, images, others))
    return np.concatenate(parts)[order.argsort()]


def _against_peers(vectors: Floats, classes: Ints, report: Report) -> tuple[Ints, Floats]:
    """Each glyph's likeliest other class, and by how much that fits better than its own."""
    rivals, (best, own) = np.zeros(len(classes), int), np.full((2, len(classes)), -np.inf)
    if not vectors.shape[1]:
        return rivals, best
    shuffled = np.random.default_rng(0).permutation(len(classes))
    folds = np.lexsort((shuffled, classes)).argsort() % FOLDS  # each class is dealt in turn
    has_peer = np.bincount(classes)[classes] > 1
    shared, places = np.unique(classes[has_peer]), np.full(len(classes), -1)
    places[has_peer] = np.searchsorted(shared, classes[has_peer])
    count = min(len(shared) + SPARE_AXES, MOST_AXES)
    for fold, step in with_reports(np.unique(folds), report):
        known, tested = has_peer & (folds != fold), folds == fold
        axes = discriminant(vectors[known], places[known], count, SHRINKAGE, span(step, 0, 0.5))
        centres = unit_rows(class_means(axes.apply(vectors[known]), places[known]))
        found = _rivals(axes.apply(vectors[tested]), centres, places[tested], span(step, 0.5, 1))
        rivals[tested], best[tested], own[tested] = found
    own[~has_peer] = np.quantile(own[has_peer], LONE_QUANTILE)
    return shared[rivals], best - own - np.clip(np.median(best - own) + USUAL_LEAD, 0, USUAL_LEAD)


def _rivals(
    vectors: Floats, centres: Floats, places: Ints, report: Report
) -> tuple[Ints, Floats, Floats]:
    """The nearest centre but each vector's own, its cosine, and that of the own. A place of -1
    stands for having none."""
    rivals, (best, own) = np.zeros(len(places), int), np.zeros((2, len(places)), np.float32)
    for rows in batches(len(vectors), 500, report):
        cosines = vectors[rows] @ centres.T
        cells = np.arange(len(cosines)), places[rows]
        own[rows] = cosines[cells]
        cosines[cells] = np.where(places[rows] >= 0, -np.inf, own[rows])
        rivals[rows], best[rows] = cosines.argmax(axis=1), cosines.max(axis=1)
    return rivals, best, own
