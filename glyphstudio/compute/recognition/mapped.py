"""The recogniser of Husnain et al. (2021): a network on a glyph's two coordinates in a map."""

from dataclasses import dataclass

import numpy as np

from glyphstudio.arrays import Bytes, Floats, Ints
from glyphstudio.compute.embedding.maps import GlyphMap, MapParams, make_map, place
from glyphstudio.compute.features.mix import FeatureParams, Space, describe_glyphs, describe_more
from glyphstudio.compute.recognition.classifiers import Network, train_network
from glyphstudio.progress import Preview, Report, silent, split_report


@dataclass(frozen=True, eq=False)
class MappedModel:
    """The map is of training glyphs alone. A new glyph is placed on it without moving it."""

    spaces: tuple[Space, ...]
    known: Floats
    """The training glyphs' features, which t-SNE needs to place another. Otherwise empty."""
    chart: GlyphMap
    network: Network

    def probabilities(self, images: Bytes) -> Floats:
        vectors = describe_more(images, self.spaces)
        return self.network.probabilities(place(vectors, self.known, self.chart))


def train_mapped(
    images: Bytes,
    classes: Ints,
    features: FeatureParams,
    params: MapParams,
    random: np.random.Generator,
    report: Report = silent,
) -> MappedModel:
    """The paper calls its network a CNN, but over two numbers a convolution is a dense layer."""
    describing, mapping, training = split_report(report, 1, 3, 1)

    def without_preview(fraction: float, preview: Preview | None = None) -> None:
        mapping(fraction)  # an unfinished map is no preview of a recogniser

    described = describe_glyphs(images, features, report=describing)
    labels = classes.astype(str).tolist()
    chart = make_map(described.vectors, labels, params, without_preview)
    points = chart.coordinates
    network = train_network(
        points, classes, random, training, hidden=(128, 128), noise=0.01, least_steps=2000
    )
    known = described.vectors[:0] if chart.encoder else described.vectors
    return MappedModel(described.spaces, known, chart, network)
