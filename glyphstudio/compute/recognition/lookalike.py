"""The second and third phases of Inkeaw et al. (2019): HOG, supervised LPP and a classifier."""

from dataclasses import dataclass

import numpy as np

from glyphstudio.arrays import Bytes, Floats, Ints
from glyphstudio.compute.features.cells import in_batches
from glyphstudio.compute.features.gradient import normalised, unit_rows
from glyphstudio.compute.pixels import batch_size
from glyphstudio.compute.recognition.classifiers import CLASSIFIERS, Classifier, ClassifierName
from glyphstudio.compute.recognition.hog import region_hog, whole_hog
from glyphstudio.compute.recognition.ink import upright
from glyphstudio.compute.recognition.projection import (
    Projection,
    learn_projection,
    locality_preserving,
)
from glyphstudio.compute.recognition.regions import Regions
from glyphstudio.progress import Report, batches, silent, span, split_report

AXES, SHRINKAGE = 60, 0.5
"""The axes that LPP keeps, and its ridge as a share of the mean eigenvalue."""
WHOLE_WEIGHT = 1.5
"""The weight of a block of the whole image, against that of a region."""


@dataclass(frozen=True, eq=False)
class LookAlikeModel:
    regions: Regions
    projection: Projection
    classifier: Classifier

    def probabilities(self, ink: Floats) -> Floats:
        features = _features(normalised(ink), self.regions)
        return self.classifier.probabilities(self.projection.apply(features))


def train_look_alike(
    images: Bytes,
    classes: Ints,
    regions: Regions,
    classifier: ClassifierName,
    random: np.random.Generator,
    report: Report = silent,
) -> LookAlikeModel:
    """Every glyph is described by the regions of every set, since its own set is not known."""

    def learn(features: Floats, known: Ints, step: Report) -> Projection:
        return locality_preserving(features, known, AXES, SHRINKAGE, step)

    order = random.permutation(len(images))
    each = (order[batch] for batch in batches(len(order), batch_size(images.shape)))
    described = ((classes[rows], _features(upright(images[rows]), regions)) for rows in each)
    projecting, training = split_report(report, 7, 3)
    projection, vectors, targets = learn_projection(described, len(images), learn, projecting)
    trained = CLASSIFIERS[classifier](vectors, targets, random, training)
    return LookAlikeModel(regions, projection, trained)


def _features(ink: Floats, regions: Regions) -> Floats:
    parts = [WHOLE_WEIGHT * whole_hog(ink)]
    if len(regions.centres):
        parts.append(region_hog(ink, regions.centres, regions.side))
    return np.hstack(parts)


@dataclass(frozen=True, eq=False)
class HogModel:
    """The baseline: HOG of the whole normalised glyph, straight into the classifier."""

    centre: Floats
    classifier: Classifier

    def probabilities(self, ink: Floats) -> Floats:
        return self.classifier.probabilities(unit_rows(whole_hog(normalised(ink)) - self.centre))


def train_hog(
    images: Bytes,
    classes: Ints,
    classifier: ClassifierName,
    random: np.random.Generator,
    report: Report = silent,
) -> HogModel:
    features = in_batches(lambda batch: whole_hog(upright(batch)), images, span(report, 0, 0.3))
    centre = features.mean(axis=0)
    vectors = unit_rows(features - centre)
    return HogModel(centre, CLASSIFIERS[classifier](vectors, classes, random, span(report, 0.3, 1)))
