"""Which glyphs of a set deserve a second look: the empty, the clipped and the duplicate."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from glyphstudio.arrays import Bools, Bytes, Floats, Ints
from glyphstudio.glyphs.glyphset import INK_LEVEL, GlyphSet
from glyphstudio.progress import Report, silent, span
from glyphstudio.results import Result

FLAGS = ("empty", "clipped", "duplicate")
_SKETCH = 20
_SAME_GLYPH = 0.997
_SAME_SHEET = 0.95
"""Likeness that proves nothing of one glyph, but does of many by the same two writers."""
_BATCH = 256


@dataclass(frozen=True, eq=False)
class Review(Result):
    glyphs: GlyphSet
    empty: Bools
    clipped: Bools
    original: Ints
    """(N,): the earlier row that a glyph duplicates, or -1."""

    @property
    def duplicate(self) -> Bools:
        return self.original >= 0

    @property
    def flags(self) -> dict[str, Bools]:
        return dict(zip(FLAGS, (self.empty, self.clipped, self.duplicate), strict=True))

    def facts(self) -> dict[str, int]:
        return {name: int(flagged.sum()) for name, flagged in self.flags.items()}

    def describe(self) -> str:
        """`2 empty, 1 clipped`."""
        counts = [f"{count:,} {name}" for name, count in self.facts().items() if count]
        return ", ".join(counts) or "none empty, clipped or duplicate"


def review_glyphs(glyphs: GlyphSet, report: Report = silent) -> Review:
    images = glyphs.images
    empty = images.max(axis=(1, 2)) < INK_LEVEL // 4
    clipped = _touch_the_edge(images) if glyphs.clipped is None else glyphs.clipped
    first = first_identical([images], span(report, 0, 0.3))
    original = np.where(empty | (first == np.arange(len(glyphs))), -1, first)
    classes = defaultdict(list)
    for row in np.flatnonzero(~empty).tolist():
        classes[glyphs.labels[row]].append(row)

    alike = list(_nearest_earlier(images, list(classes.values()), span(report, 0.3, 1)))
    writers = glyphs.writers or ("",) * len(glyphs)
    written = Counter(writer for writer, blank in zip(writers, empty, strict=True) if not blank)
    shared = Counter((writers[row], writers[other]) for row, other, _ in alike)
    for row, other, likeness in alike:
        a, b = writers[row], writers[other]
        rescanned = a != b and shared[a, b] >= max(5, written[a] / 3)
        copied = likeness > _SAME_GLYPH and _cosine(images[row], images[other]) > _SAME_GLYPH
        if original[row] < 0 and (copied or rescanned):
            original[row] = other
    return Review(glyphs, empty, clipped, original)


def first_identical(stacks: Sequence[Bytes], report: Report = silent) -> Ints:
    """For each image of several (N, H, W) `stacks` in a row, the first with the same pixels."""
    seen: dict[bytes, int] = {}
    first = np.empty(sum(map(len, stacks)), np.intp)
    for row, image in enumerate(image for stack in stacks for image in stack):
        if row % _BATCH == 0:
            report(row / len(first))
        first[row] = seen.setdefault(hashlib.sha1(image.tobytes()).digest(), row)
    return first


def _cosine(a: Bytes, b: Bytes) -> float:
    """At full size, where one small blot differs from another."""
    u, v = a.ravel().astype(float), b.ravel().astype(float)
    return float(u @ v / np.sqrt((u @ u) * (v @ v)))


def _touch_the_edge(images: Bytes) -> Bools:
    """In a set that is cropped to its ink, that is no fault."""
    edges = images[:, [0, -1]].max(axis=(1, 2)), images[:, :, [0, -1]].max(axis=(1, 2))
    touching = np.maximum(*edges) >= INK_LEVEL
    return touching & (touching.mean() < 0.25)


def _nearest_earlier(
    images: Bytes, classes: list[list[int]], report: Report
) -> Iterator[tuple[int, int, float]]:
    """Each row that is much like an earlier one of its class, with that row and their cosine."""
    done = 0
    for rows in (rows for rows in classes if len(rows) > 1):
        sketches = np.empty((len(rows), _SKETCH**2), np.float32)
        for start in range(0, len(rows), _BATCH):
            report((done + start) / len(images))
            batch = rows[start : start + _BATCH]
            end = start + len(batch)
            sketches[start:end] = _sketch(images[batch])
            likeness = sketches[start:end] @ sketches[:end].T
            likeness[:, start:] = np.tril(likeness[:, start:], -1)
            for row, other, cosine in zip(batch, likeness.argmax(1), likeness.max(1), strict=True):
                if cosine > _SAME_SHEET:
                    yield row, rows[other], float(cosine)
        done += len(rows)


def _sketch(images: Bytes) -> Floats:
    """(N, D): small blurred copies, about their means, as unit vectors."""

    def blur(side: int) -> Floats:
        apart = (np.arange(side) + 0.5) * _SKETCH / side - np.arange(_SKETCH)[:, None] - 0.5
        return np.exp(-(apart**2)).astype(np.float32)

    small = (blur(images.shape[1]) @ images @ blur(images.shape[2]).T).reshape(len(images), -1)
    small -= small.mean(axis=1, keepdims=True)
    return small / (np.linalg.norm(small, axis=1, keepdims=True) + 1e-9)
