"""The poses on which the landmarks of queries and of a gallery agree.

An index of their looks ranks the gallery for each query. Only the landmarks of the best pictures
are then paired up to vote.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from glyphstudio.arrays import Bools, Bytes, Floats, Ints
from glyphstudio.compute.hashing import landmarks
from glyphstudio.compute.parallel import mapped

Columns = TypeVar("Columns", bound=tuple[Any, ...])

_MOST_UNLIKE = 17
"""Bits of 64 by which two views of a landmark may differ."""
_SLACK = 0.22
"""The relative error of the pose that one pair of landmarks proposes."""
_LEAST_VOTES, _SURE_VOTES, _SHORTLIST = 3, 15, 8
"""A pose that few landmarks agree on is proposed only if it is among a query's best such. Strokes
are so alike that most pairs of glyphs have one."""
_WAVES = np.arange(64)
_DRAWERS = [_WAVES[n:48:3] for n in range(3)] + [_WAVES[n : n + 16] for n in (4, 20, 36)]
"""A landmark is filed under each of these sets of its bits. Two views of it mostly share one."""
_MEETINGS = 6
"""How many filed landmarks a query meets, for each picture of the gallery. Its commonest looks,
which tell least and cost most, are left out to keep to that."""
_WORTHS = np.maximum(_MOST_UNLIKE + 1 - np.arange(65, dtype=np.float32), 0) ** 2
"""Of a meeting, by its unlike bits."""


@dataclass(frozen=True, eq=False)
class Landmarks:
    """Those of N pictures: (N, MOST) arrays, of which the first `counts` in each row are real."""

    looks: Ints
    angles: Bytes
    frames: Floats
    counts: Ints

    @classmethod
    def of(cls, records: NDArray[np.void], extents: Floats) -> Self:
        """`extents` are (N, 2) heights and widths, in sides."""
        frames, counts = landmarks.frames_of(records, extents), (records["size"] > 0).sum(axis=1)
        return cls(records["looks"].copy(), records["angle"].copy(), frames, counts)

    def mirrored(self) -> "Landmarks":
        """Of the same pictures, upside down."""
        frames = self.frames * np.array([1, -1, 1, -1], np.float32)
        return Landmarks(self.looks ^ landmarks.MIRROR, -self.angles, frames, self.counts)

    @property
    def real(self) -> Bools:
        return np.arange(landmarks.MOST) < self.counts[:, None]


def _drawer(looks: Ints, waves: Ints) -> Ints:
    """Some bits of the looks, stirred into 16."""
    chosen = looks & np.packbits(np.isin(_WAVES, waves)).view("<u8")
    chosen *= np.uint64(0x9E3779B97F4A7C15)
    return chosen[..., None].view("<u2")[..., 3].copy()


class Proposed(NamedTuple):
    """Each query shows at spin·p + shift what its item shows at p."""

    query: Ints
    item: Ints
    spin: Floats
    shift: Floats


def joined(parts: Sequence[Columns]) -> Columns:
    """Named tuples of arrays, such as `Proposed`, end to end."""
    return type(parts[0])(*map(np.concatenate, zip(*parts, strict=True)))


class Index:
    """The landmarks of a gallery, filed by their looks."""

    def __init__(self, gallery: Landmarks) -> None:
        self._count, real = len(gallery.counts), gallery.real
        owners = np.arange(self._count, dtype=np.uint32).repeat(gallery.counts)
        columns: list[Ints] = [gallery.looks[real], gallery.angles[real], owners]
        filed = [np.empty((len(_DRAWERS), len(each)), each.dtype) for each in columns]

        def file(number: int) -> Ints:
            drawer = _drawer(columns[0], _DRAWERS[number])
            order = drawer.argsort(kind="stable")
            for column, out in zip(columns, filed, strict=True):
                column.take(order, out=out[number], mode="clip")
            return np.bincount(drawer, minlength=2**16)

        counts = np.concatenate(mapped(file, range(len(_DRAWERS))))
        self._starts = np.cumulative_sum(counts, include_initial=True).astype(np.uint32)
        self._filed = [each.ravel() for each in filed]

    def likeness(self, queries: Landmarks) -> Floats:
        """(Q, G): how many like landmarks agree on a turn. Those with rare looks count for more."""
        from glyphstudio.compute.hashing import pair_loops

        drawers = np.hstack(
            [_drawer(queries.looks, waves) + np.int64(n << 16) for n, waves in enumerate(_DRAWERS)]
        )
        looks, angles, real = (
            np.tile(each, len(_DRAWERS)) for each in (queries.looks, queries.angles, queries.real)
        )
        runs = self._starts[drawers[..., None] + np.arange(2)] * real[..., None].astype(np.bool_)
        lengths = np.diff(runs)[..., 0]
        rarest = lengths.argsort(kind="stable")
        spent = np.take_along_axis(lengths, rarest, axis=1).cumsum(axis=1)
        runs[np.take_along_axis(spent, rarest.argsort(), axis=1) > _MEETINGS * self._count] = 0
        weights = ((lengths + 1.0) ** -0.25).astype(np.float32)
        scores = np.zeros((len(looks), self._count), np.float32)
        by_turn = np.empty((16, self._count), np.float32)
        pair_loops.tally(looks, angles, runs, weights, *self._filed, _WORTHS, by_turn, scores)
        return scores


def propose(queries: Landmarks, gallery: Landmarks, items: Ints) -> Proposed:
    """From a vote on each query's own of (Q, K) items."""
    from glyphstudio.compute.hashing import pair_loops

    rows, sums = np.arange(len(items)).repeat(items.shape[1]), np.zeros((items.size, 8))
    looks = np.pad(queries.looks, ((0, 0), (0, pair_loops.ROOM - landmarks.MOST)))
    sides = looks, queries.frames, queries.counts, gallery.looks, gallery.frames, gallery.counts
    tolerance, scratch = np.float32(_SLACK**2), np.empty(pair_loops.ROOM, np.int64)
    pair_loops.vote(*sides, rows, items.ravel(), _MOST_UNLIKE, tolerance, scratch, sums)

    (votes, squares), (ours, theirs, products) = sums[:, :2].T, sums[:, 2:].view(complex).T
    count = votes.clip(1)
    spread = squares - abs(theirs) ** 2 / count
    spin = (products - ours * theirs.conj() / count) / spread.clip(1e-6)  # by least squares
    is_pose = (spread > 1e-6) & (spin != 0) & (votes >= _LEAST_VOTES)
    is_kept = (votes >= _SURE_VOTES).reshape(items.shape)
    unsure = (votes * is_pose).reshape(items.shape) * ~is_kept
    np.put_along_axis(is_kept, leading(unsure.astype(np.float32), _SHORTLIST), True, axis=1)
    at = np.flatnonzero(is_kept.ravel() & is_pose)
    return Proposed(rows[at], items.take(at), spin[at], ((ours - spin * theirs) / count)[at])


def leading(scores: Floats, most: int) -> Ints:
    """(Q, at most `most`): the columns of the highest of (Q, G) float32 scores, none negative.

    They come best first, and ties go to the earlier column.
    """
    most, last = min(most, scores.shape[1]), scores.shape[1] - 1
    keys = np.empty((*scores.shape, 2), "<u4")
    keys[..., 0], keys[..., 1] = last - np.arange(last + 1), scores.view(np.uint32)
    wide = keys.view("<i8")[..., 0]
    wide.partition(-most)
    return last - (np.sort(wide[:, -most:])[:, ::-1] & 0xFFFFFFFF)
