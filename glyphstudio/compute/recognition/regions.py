"""Where look-alikes differ: the first phase of the method of Inkeaw et al. (2019)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from glyphstudio.arrays import Bytes, Floats
from glyphstudio.compute.features.gradient import SIDE
from glyphstudio.compute.labels import numbered, rows_by_class
from glyphstudio.compute.recognition.ink import upright
from glyphstudio.compute.recognition.lasso import fused_lasso
from glyphstudio.compute.recognition.similar import evenly, similar_sets
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.params import Params, param
from glyphstudio.progress import Report, silent, span, split_report

SAMPLES_PER_CLASS = 200


_REGIONAL = {"method": ("look-alike", "random-regions")}


class RegionParams(Params):
    """Which characters look alike, and how the regions that tell them apart are found."""

    sets: str | None = param(
        None,
        "Look-alike sets",
        "As in “กถภ ขฃ” or “baa, paa; seen, sheen”, or “found” to find them from the data. "
        "Default: the built-in sets for Thai, Tai Tham and Urdu, or else found ones.",
        max_length=10_000,
    )
    regions: int = param(
        2, "Regions", "How many regions each set gets.", advanced=True, when=_REGIONAL, ge=0, le=6
    )
    region_size: int = param(
        12,
        "Region size",
        "The side of a region, of 32.",
        unit="px",
        advanced=True,
        when=_REGIONAL,
        ge=6,
        le=24,
    )
    sparsity: float = param(
        0.1,
        "Sparsity",
        "The L1 penalty, as a share of the least that leaves a map empty.",
        advanced=True,
        when=_REGIONAL,
        ge=0,
        le=0.9,
    )
    fusion: float = param(
        0.1,
        "Fusion",
        "The penalty on differences between neighbouring pixels, on the same scale.",
        advanced=True,
        when=_REGIONAL,
        ge=0,
        le=2,
    )


@dataclass(frozen=True, eq=False)
class LookAlikes:
    """One set of K similar characters, in the normalised cell of 32 px."""

    labels: tuple[str, ...]
    typical: Floats
    """(K, 32, 32): the sample of each that is closest to its mean."""
    map: Floats
    """(32, 32), from 0 to 1: how much each pixel tells them apart."""
    centres: Floats
    """(R, 2): the row and column of each region, strongest first."""


@dataclass(frozen=True, eq=False)
class Regions:
    sets: tuple[LookAlikes, ...]
    side: int

    @property
    def centres(self) -> Floats:
        return np.vstack([np.zeros((0, 2)), *(group.centres for group in self.sets)])

    def at_random(self, random: np.random.Generator) -> "Regions":
        """The control: as many regions of the same size, anywhere within the cell."""
        low, high = self.side / 2, SIDE - self.side / 2
        moved = (replace(s, centres=random.uniform(low, high, s.centres.shape)) for s in self.sets)
        return Regions(tuple(moved), self.side)


@one_blas_thread()
def find_regions(
    images: Bytes, labels: Sequence[str], params: RegionParams, report: Report = silent
) -> Regions:
    """A fused Lasso for each pair in a set; the maps merged; regions at the merged map's maxima.

    Each pair's |w| is scaled to the same sum before merging, so that an easy pair, whose weights
    grow large, does not hide a hard one.
    """
    sets = similar_sets(params.sets, images, labels, span(report, 0, 0.2))
    names, classes = numbered(labels)
    rows = dict(zip(names, rows_by_class(classes), strict=True))
    found = []
    for group, step in zip(sets, split_report(span(report, 0.2, 1), *map(len, sets)), strict=True):
        samples = []
        for label in group:
            step(0)
            samples.append(upright(images[evenly(rows[label], SAMPLES_PER_CLASS)]))
        owner = np.repeat(range(len(group)), [len(own) for own in samples])
        pairs = combinations(range(len(group)), 2)
        signs = np.array([1 * (owner == a) - (owner == b) for a, b in pairs], np.float32)
        soft = _blurred(np.concatenate(samples), 0.8)
        weights = np.abs(fused_lasso(soft, signs, params.sparsity, params.fusion, report=step))
        merged = (weights / (weights.sum(axis=(1, 2), keepdims=True) + 1e-12)).sum(axis=0)
        typical = np.array([_most_typical(own) for own in samples])
        centres = _maxima(merged, params.regions, params.region_size / 2)
        found.append(LookAlikes(group, typical, merged / (merged.max() + 1e-12), centres))
    return Regions(tuple(found), params.region_size)


def _blurred(ink: Floats, sigma: float) -> Floats:
    apart = np.subtract.outer(*[np.arange(SIDE, dtype=np.float32)] * 2) / sigma
    kernel = np.exp(-np.minimum(apart**2, 40) / 2) / np.float32(sigma * np.sqrt(2 * np.pi))
    return kernel @ ink @ kernel


def _most_typical(ink: Floats) -> Floats:
    soft = _blurred(ink, 1.5)
    return ink[((soft - soft.mean(axis=0)) ** 2).sum(axis=(1, 2)).argmin()]


def _maxima(merged: Floats, count: int, apart: float) -> Floats:
    """The highest points of the smoothed map, at least `apart` from each other and the edges."""
    heights = _blurred(merged, 2).ravel()
    places = np.indices(merged.shape).reshape(2, -1).T + 0.5
    centres = np.empty((count, 2))
    for rank in range(count):
        centres[rank] = places[heights.argmax()]
        heights[np.linalg.norm(places - centres[rank], axis=1) < apart] = -1
    return centres.clip(apart, SIDE - apart)
