"""One picture at one angle: how far each method finds it from itself, and from other pictures."""

from dataclasses import dataclass

import numpy as np

from glyphstudio.arrays import Bytes, Floats
from glyphstudio.compute.hashing import disc, matching
from glyphstudio.compute.hashing.attacks import rotation, working_copy
from glyphstudio.compute.hashing.bench import evenly
from glyphstudio.compute.hashing.methods import (
    NEVER,
    TITLES,
    Hashes,
    HashSettings,
    Pictures,
    hasher,
)
from glyphstudio.progress import Report, silent, span, tracked

_SAMPLE_SIZE = 200
_THUMBNAIL_SIDE = 100


@dataclass(frozen=True, eq=False)
class Sample:
    """Some pictures of a set, evenly spaced, to stand for unrelated ones."""

    rows: tuple[int, ...]
    thumbnails: tuple[Bytes, ...]
    hashes: dict[str, Hashes]


@dataclass(frozen=True, eq=False)
class DialDistances:
    distances: dict[str, Floats]
    """By method: from the picture to its turned copy, in loose mode and in crop mode."""
    found: disc.Alignment
    """What the disc hash makes of the two copies, without being told."""


def take_sample(pictures: Pictures, settings: HashSettings, report: Report = silent) -> Sample:
    rows = evenly(np.arange(len(pictures)), _SAMPLE_SIZE)
    chosen = [working_copy(pictures[row]) for row in tracked(rows, span(report, 0, 0.8))]
    hashes = {name: hasher(name, settings).hash(chosen, span(report, 0.8, 0.8)) for name in TITLES}
    thumbnails = tuple(working_copy(each, _THUMBNAIL_SIDE) for each in chosen)
    return Sample(tuple(rows), thumbnails, hashes)


def unrelated_distances(
    picture: Bytes, row: int | None, sample: Sample, settings: HashSettings, report: Report = silent
) -> dict[str, Floats]:
    """By method: from a picture to those of the sample, leaving out its own row and flat ones."""
    others, spreads = np.array([each != row for each in sample.rows]), {}
    for name, hashes in sample.hashes.items():
        method = hasher(name, settings)
        distances = method.distances(method.hash([picture]), hashes, span(report, 0, 0))[0]
        spreads[name] = distances[others & (distances < NEVER)]
    return spreads


def read_dial(
    picture: Bytes, angle: float, settings: HashSettings, report: Report
) -> DialDistances:
    versions = [picture, *(rotation(angle, loose)(picture) for loose in (True, False))]
    distances = {}
    for name in TITLES:
        method = hasher(name, settings)
        hashes = method.hash(versions, report)
        if name == "disc":
            apart, found = matching.compare(hashes[1:], hashes[:1], settings.key)
        else:
            apart = method.distances(hashes[1:], hashes[:1], report)
        distances[name] = apart[:, 0]
    return DialDistances(distances, found)
