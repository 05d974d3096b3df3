"""The default hash: a picture's central disc, its landmarks and its sketch, in 2,012 bytes.

The disc and the landmarks each propose how two pictures lie on each other. The sketches decide
whether they are then the same.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache, partial

import numpy as np

from glyphstudio.arrays import Bytes, Floats
from glyphstudio.compute.hashing import disc, keys, landmarks, modes, sketch
from glyphstudio.compute.hashing.disc import SAME_PICTURE, Alignment
from glyphstudio.compute.threads import one_blas_thread, thread_pool
from glyphstudio.progress import Report, batches, silent, span, tracked, with_reports

RECORD = np.dtype(
    [
        ("disc", "<f2", modes.LENGTH),
        ("radius", "<f2"),  # of the disc, in sides
        ("view", "<f2", 3),  # of the part that is sketched: its centre's x and y and its side
        ("shape", "<u2", 2),
        ("sketch", "u1", sketch.BYTES),
        ("landmarks", landmarks.RECORD, landmarks.MOST),
    ]
)

_FLAT = 2
"""Grey levels that a picture with an empty disc must exceed to be hashed."""
_DISC_PROPOSES = 0.25
"""The distance of two discs below which their pose is tested."""
_LEAST_VOTES, _SURE_VOTES, _SHORTLIST = 3, 15, 8
"""A pose that few landmarks agree on is tested only if it is among a query's best. Strokes are
so alike that most pairs of glyphs have one."""
_PAIRS_AT_ONCE = 2**18

Proposal = tuple[bool, complex, complex]
"""Whether the query is mirrored, then spin and shift as `sketch.Fit` has them."""
Frames = tuple[float, complex, float]
"""The disc's radius, then the centre and side of the view, in sides of the picture."""


def hash_pictures(pictures: Sequence[Bytes], key: str) -> Bytes:
    """(N, 2012), from grey pictures of any shape. A flat one gives zeros."""
    records = np.zeros(len(pictures), RECORD)
    records["disc"] = disc.hash_pictures(pictures, key)
    for record, picture in zip(records, pictures, strict=True):
        small = sketch.reduced(picture)
        if record["disc"].any() or np.ptp(small) > _FLAT:
            record["radius"] = disc.diameter_in(picture) / 2 / math.sqrt(picture.size)
            record["view"] = 0, 0, 1
            if part := sketch.subject(picture, small):
                y, x = (
                    (s.start + s.stop - n) / 2 for s, n in zip(part, picture.shape, strict=True)
                )
                side = math.sqrt(picture[part].size)
                record["view"] = np.array([x, y, side]) / math.sqrt(picture.size)
                small = sketch.reduced(picture[part])
            record["shape"] = np.array(small.shape) // 2
            record["sketch"], record["landmarks"] = sketch.encode(small), landmarks.find(small)
    return _masked(records.view(np.uint8).reshape(len(pictures), RECORD.itemsize), key)


@lru_cache(maxsize=8)
def _mask(key: str) -> Bytes:
    mask = np.zeros(1, RECORD).view(np.uint8)
    keyed = mask[RECORD.fields["sketch"][1] :]  # type: ignore[index]
    keyed[:] = keys.uniform(key, "landmarks", len(keyed)) * 256
    return mask


def _masked(rows: Bytes, key: str) -> Bytes:
    """Put the key on the sketch and the landmarks, or take it off. The disc has its own."""
    return np.ascontiguousarray(rows ^ _mask(key) * rows.any(axis=1, keepdims=True))


def is_whole(hashes: Floats | Bytes) -> bool:
    """Otherwise they are discs alone: as bits, or from a hash file of version 1."""
    return hashes.dtype == np.uint8 and hashes.shape[1:] == (RECORD.itemsize,)


def is_sound(hashes: Bytes) -> bool:
    """Whether every row that is not flat has finite numbers and a sketch that fits its bytes."""
    records = np.ascontiguousarray(hashes[hashes.any(axis=1)]).view(RECORD)[:, 0]
    shapes = records["shape"].astype(int)
    fits = (shapes >= sketch.NARROWEST).all() and (shapes.prod(axis=1) <= 2 * sketch.BYTES).all()
    finite = all(np.isfinite(records[name]).all() for name in ("disc", "radius", "view"))
    return bool(
        fits and finite and (records["radius"] > 0).all() and (records["view"][:, 2] > 0).all()
    )


def discs_of(hashes: Floats | Bytes) -> Floats | Bytes:
    if not is_whole(hashes):
        return hashes
    return np.ascontiguousarray(hashes).view(RECORD)["disc"][:, 0].astype(np.float32)


class _Side:
    """The queries or the gallery, unpacked."""

    def __init__(self, hashes: Floats | Bytes, key: str) -> None:
        self.records = _masked(hashes.view(np.uint8), key).view(RECORD)[:, 0]
        self.discs = discs_of(hashes)
        self.sketch = lru_cache(maxsize=4096)(self._sketch)

    def _sketch(self, row: int) -> Floats:
        return sketch.decode(self.records["sketch"][row], *self.records["shape"][row].tolist())

    def frames(self, row: int) -> Frames:
        x, y, side = self.records["view"][row].tolist()
        return float(self.records["radius"][row]), complex(x, y), side

    @cached_property
    def landmarks(self) -> landmarks.Landmarks:
        return landmarks.Landmarks.of(
            self.records["landmarks"], self.records["shape"] / sketch.SIDE
        )


@one_blas_thread()
def compare(
    queries: Floats | Bytes,
    gallery: Floats | Bytes,
    key: str,
    report: Report = silent,
    reframed: tuple[Floats, Alignment] | None = None,
) -> tuple[Floats, Alignment]:
    """(Q, G) distances. If either side has discs alone, the discs decide.

    `reframed` is what the discs found in other framings of the queries.
    """
    if not (is_whole(queries) and is_whole(gallery)):
        return reframed or disc.compare(discs_of(queries), discs_of(gallery), key, report)
    ours, theirs = _Side(queries, key), _Side(gallery, key)
    distances = np.empty((len(queries), len(gallery)), np.float32)
    poses = np.full((3, len(queries)), complex(np.nan, np.nan))
    with thread_pool() as pool:  # landmarks vote on other cores, while this one compares discs
        voted = pool.map(
            partial(_by_landmarks, ours.landmarks, theirs.landmarks), range(len(queries))
        )
        for query, apart, of_discs, step in _disc_rows(ours.discs, theirs.discs, key, report):
            if reframed and not np.isnan(reframed[1].angle[query]):
                apart = np.minimum(apart, reframed[0][query])
                of_discs.append((int(reframed[0][query].argmin()), *reframed[1].pose(query)))
            row, frames = distances[query], ours.frames(query)
            row[:] = SAME_PICTURE + (1 - SAME_PICTURE) * apart
            proposals = next(voted)
            for item, spin, shift in of_discs:
                proposals[item].insert(0, _by_discs(spin, shift, frames, theirs.frames(item)))
            for item in tracked(list(proposals), step):
                if tested := _test(ours.sketch(query), theirs.sketch(item), proposals[item]):
                    row[item] = min(row[item], _distance(tested[1].misfit, apart[item]))
                    if row[item] == row.min():
                        poses[:, query] = _of_pictures(*tested, frames, theirs.frames(item))
    return distances, _alignment(*poses)


def _disc_rows(
    queries: Floats | Bytes, gallery: Floats | Bytes, key: str, report: Report
) -> Iterator[tuple[int, Floats, list[tuple[int, complex, complex]], Report]]:
    """Each query, its (G,) distances by the discs, the poses of the close ones, and its report."""
    for rows in batches(len(queries), max(_PAIRS_AT_ONCE // len(gallery), 1)):
        step = span(report, rows.start / len(queries), rows.stop / len(queries))
        found = disc.search_discs(queries[rows], gallery, key, span(step, 0, 0.2), keep_close=True)
        apart, close = disc.distance_of(found.evidence), found.close or {}
        for n, part in with_reports(range(len(apart)), span(step, 0.2, 1)):
            near = np.flatnonzero(apart[n] < _DISC_PROPOSES).tolist()
            poses = [(item, *close[n, item]) for item in near if (n, item) in close]
            part(0)
            yield rows.start + n, apart[n], poses, part


def _by_discs(spin: complex, shift: complex, ours: Frames, theirs: Frames) -> Proposal:
    """A pose between two discs, which have y up, as one between the views."""
    (radius, centre, side), (their_radius, their_centre, their_side) = ours, theirs
    spin, shift = spin.conjugate() * radius / their_radius, shift.conjugate() * radius
    return False, spin * their_side / side, (spin * their_centre + shift - centre) / side


def _of_pictures(mirrored: bool, fit: sketch.Fit, ours: Frames, theirs: Frames) -> Proposal:
    """A pose between two views, as one between the whole pictures."""
    (_, centre, side), (_, their_centre, their_side) = ours, theirs
    spin, centre = fit.spin * side / their_side, centre.conjugate() if mirrored else centre
    return mirrored, spin, centre + side * fit.shift - spin * their_centre


def _by_landmarks(
    ours: landmarks.Landmarks, theirs: landmarks.Landmarks, query: int
) -> dict[int, list[Proposal]]:
    proposals: dict[int, list[Proposal]] = defaultdict(list)
    for mirrored in False, True:
        votes, poses = ours.poses_in(query, theirs, mirrored, _LEAST_VOTES)
        best = np.argsort(-votes, kind="stable")[: max(_SHORTLIST, (votes >= _SURE_VOTES).sum())]
        for item in best[votes[best] >= _LEAST_VOTES].tolist():
            spin, shift = poses[item].tolist()
            proposals[item].append((mirrored, spin, shift))
    return proposals


def _test(query: Floats, other: Floats, proposed: list[Proposal]) -> tuple[bool, sketch.Fit] | None:
    """The first proposal under which the sketches agree, or else the best."""
    fits = []
    for mirrored, spin, shift in proposed:
        if fit := sketch.fit(query[::-1].copy() if mirrored else query, other, spin, shift):
            fits.append((mirrored, fit))
            if fit.misfit < 1:
                break
    return min(fits, key=lambda each: each[1].misfit, default=None)


def _distance(misfit: float, of_discs: float) -> float:
    """Below `SAME_PICTURE` only if the sketches agree. Like discs then rank look-alikes."""
    if misfit < 1:
        return min(of_discs, SAME_PICTURE * (1 + misfit) / 2)
    return SAME_PICTURE * (1 + misfit)


def _alignment(flipped: Floats, spin: Floats, shift: Floats) -> Alignment:
    """A mirrored query is told as the gallery's picture flipped left to right, and then turned."""
    mirrored = flipped == 1
    spin, shift = np.where(mirrored, -spin, spin.conj()), np.where(mirrored, shift.conj(), shift)
    offset = np.column_stack([shift.real, shift.imag])
    return Alignment(np.degrees(np.angle(spin)), abs(spin), offset, mirrored)
