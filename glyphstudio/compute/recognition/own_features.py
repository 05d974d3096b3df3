"""A classifier for features that came with a set, whatever their units."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from glyphstudio.arrays import Floats
from glyphstudio.compute.labels import numbered
from glyphstudio.compute.recognition.classifiers import Network, train_network
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.progress import Report, silent

NOISE = 0.1
"""In standard deviations. The usual half would blur classes that only a few features part."""


@dataclass(frozen=True, eq=False)
class FeatureModel:
    labels: tuple[str, ...]
    mean: Floats
    spread: Floats
    network: Network

    @one_blas_thread()
    def recognise(self, features: Floats, report: Report = silent) -> tuple[list[str], Floats]:
        chances = self.network.probabilities((features - self.mean) / self.spread)
        return [self.labels[best] for best in chances.argmax(axis=1)], chances.max(axis=1)


@one_blas_thread()
def train_on_features(
    features: Floats, labels: Sequence[str], seed: int, report: Report = silent
) -> FeatureModel:
    """A dense network on (N, D) standardised features."""
    names, classes = numbered(labels)
    mean, varies = features.mean(axis=0), np.ptp(features, axis=0) > 0
    spread = np.where(varies, features.std(axis=0), np.inf).astype(np.float32)
    random = np.random.default_rng(seed)
    network = train_network((features - mean) / spread, classes, random, report, noise=NOISE)
    return FeatureModel(names, mean, spread, network)
