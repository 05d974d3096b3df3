"""Comparing whole hashes: cheap tests of every pair choose the few that get the costly ones.

A glance at the discs chooses those that are searched, and an index of the landmarks those that are
voted on. Both propose poses, which the sketches then confirm or refute.
"""

from functools import partial

import numpy as np

from glyphstudio.arrays import Bools, Bytes, Floats, Ints
from glyphstudio.compute.hashing import disc, sketch, sweep, whole
from glyphstudio.compute.hashing.disc import SAME_PICTURE, Alignment
from glyphstudio.compute.hashing.glance import Glance
from glyphstudio.compute.hashing.pairs import Pairs, Records, from_discs, tested
from glyphstudio.compute.hashing.search import Discs
from glyphstudio.compute.hashing.voting import Index, Landmarks, Proposed, joined, leading, propose
from glyphstudio.compute.parallel import mapped
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.progress import Report, batches, silent, span

_SEARCHED = 32
"""How many of a query's likest discs are searched in full, for a pose to propose. This bounds the
work in a gallery of look-alikes, such as handwritten digits."""
_SWEPT_EACH, _VOTED_ON_EACH = 16, 4
"""So many times as many are swept to choose those, and are voted on."""
_SMALL = 512
"""A gallery of up to so many is swept and voted on in full, since that is cheap."""
_CROWDED, _WIDER = 0.75, 4
"""A query is tried again, with 4 times the reach, if this share of its search was crowded."""
_NEARLY_SAME = 0.115
"""Pictures that are no copies, but closer than this, have discs that hardly tell them apart."""
_DISC_PROPOSES = 0.228
"""The distance of two discs below which their pose is tested."""
_PAIRS_AT_ONCE, _SEARCHES_AT_ONCE = 2**19, 2**11

Reframed = tuple[Floats, Alignment]
"""What the discs found in other framings of the queries."""


@one_blas_thread()
def compare(
    queries: Floats | Bytes,
    gallery: Floats | Bytes,
    key: str,
    report: Report = silent,
    reframed: Reframed | None = None,
) -> tuple[Floats, Alignment]:
    """(Q, G) distances. If either side has discs alone, the discs decide."""
    if not (whole.is_whole(queries) and whole.is_whole(gallery)):
        discs = whole.discs_of(queries), whole.discs_of(gallery)
        return reframed or disc.compare(*discs, key, report)
    (asked, query_of), (known, item_of) = distinct(queries), distinct(gallery)
    queries, gallery = queries[asked], gallery[known]
    reframed = reframed and (reframed[0][np.ix_(asked, known)], reframed[1].take(asked))
    sides = whole.unpacked(queries, key), whole.unpacked(gallery, key)
    distances, fitted = search(*sides, key, report, reframed)
    identical = _identical(queries, gallery)
    distances[identical.query, identical.item] = 0
    alignment = nearest_alignment(distances, joined([identical, fitted])).take(query_of)
    has_repeats = distances.shape != (len(query_of), len(item_of))
    return distances[np.ix_(query_of, item_of)] if has_repeats else distances, alignment


def distinct(hashes: Floats | Bytes) -> tuple[Ints, Ints]:
    """The rows where each hash first comes, and for each of the N rows, which of those it is.

    Only those are searched, since n identical pictures would take n² full comparisons.
    """
    numbers: dict[bytes, int] = {}
    which = np.array([numbers.setdefault(row.tobytes(), len(numbers)) for row in hashes])
    return np.unique(which, return_index=True)[1], which


def _identical(queries: Floats | Bytes, gallery: Floats | Bytes) -> Pairs:
    """The pairs of equal hashes, given a gallery of `distinct` ones. They need no search, which
    could not place a lone dot or line."""
    item = distinct(np.vstack([gallery, queries], dtype=np.uint8))[1][len(gallery) :]
    query = np.flatnonzero((item < len(gallery)) & queries.any(axis=1))
    misfit, still = np.zeros(len(query)), np.zeros(len(query), complex)
    return Pairs(query, item[query], misfit, np.zeros(len(query), np.bool_), still + 1, still)


@one_blas_thread()
def search(
    queries: Records,
    gallery: Records,
    key: str,
    report: Report,
    reframed: Reframed | None = None,
    own_rows: Ints | None = None,
) -> tuple[Floats, Pairs]:
    """(Q, G) distances, and the pairs whose sketches had a say in them.

    Queries that are of the gallery give their `own_rows`, so as not to be their own copies.
    """
    prepared, reach = _Gallery(gallery, key), _SEARCHED
    distances, pairs = prepared.compare(queries, reach, report, reframed)
    while True:
        if own_rows is not None:
            distances[np.arange(len(queries)), own_rows] = 1
        is_crowded = _is_crowded(distances, reach)
        if reach >= len(gallery) or not is_crowded.any():
            return distances, pairs
        rows, reach = np.flatnonzero(is_crowded), reach * _WIDER
        again = reframed and (reframed[0][rows], reframed[1].take(rows))
        distances[rows], more = prepared.compare(queries[rows], reach, span(report, 1, 1), again)
        kept = pairs.take(~is_crowded[pairs.query])
        pairs = joined([kept, more._replace(query=rows[more.query])])


def _is_crowded(distances: Floats, reach: int) -> Bools:
    """(Q,): whether copies took most places of a query's search, so that there may be more.
    If it has no copy, whether variants of one template did, among which a copy can hide."""
    has_copy = distances.min(axis=1, keepdims=True) < SAME_PICTURE
    crowd = distances < np.where(has_copy, SAME_PICTURE, _NEARLY_SAME).astype(np.float32)
    return crowd.sum(axis=1) >= _CROWDED * reach


class _Gallery:
    """Whole hashes, laid out to be searched."""

    def __init__(self, records: Records, key: str) -> None:
        self._key, self._records, self._landmarks = key, records, _landmarks(records)
        self._index = Index(self._landmarks) if len(records) > _SMALL else None
        values = disc.unmixed(records["disc"], key)
        self._glance, self._discs = Glance(values), Discs(values, disc.FLOAT_NOISE)

    def compare(
        self, ours: Records, reach: int, report: Report, reframed: Reframed | None = None
    ) -> tuple[Floats, Pairs]:
        """(Q, G) distances, and the pairs whose sketches had a say in them."""
        theirs = self._records
        distances = np.empty((len(ours), len(theirs)), np.float32)
        blocks = batches(len(ours), min(_PAIRS_AT_ONCE // len(theirs), _SEARCHES_AT_ONCE // reach))
        proposing = partial(self._propose, ours, reach, distances)
        proposed = mapped(proposing, list(blocks), span(report, 0, 0.6))
        *upright, mirrored = map(joined, zip(*proposed, strict=True))
        if reframed:
            upright.insert(0, from_discs(_by_framing(*reframed, distances), ours, theirs))
        pairs = tested(ours, theirs, upright, mirrored, span(report, 0.6, 1))

        apart = distances[pairs.query, pairs.item]
        distances *= 1 - SAME_PICTURE
        distances += SAME_PICTURE
        np.minimum.at(distances, (pairs.query, pairs.item), _distance(pairs.misfit, apart))
        return distances, pairs

    def _propose(self, queries: Records, reach: int, apart: Floats, rows: slice) -> list[Proposed]:
        """For some rows: the poses of the discs, of the landmarks, and of their mirror images.

        It also fills those rows of `apart` with the discs' distances.
        """
        ours = queries[rows]
        values, landmarks = disc.unmixed(ours["disc"], self._key), _landmarks(ours)
        upright, mirrored = (self._vote(each, reach) for each in (landmarks, landmarks.mirrored()))
        evidence, close = self._search(values, reach, upright)
        apart[rows] = disc.distance_of(evidence)
        found = from_discs(close, ours, self._records), upright, mirrored
        return [each._replace(query=each.query + rows.start) for each in found]

    def _search(self, values: Floats, reach: int, voted: Proposed) -> tuple[Floats, Proposed]:
        """The (Q, G) evidence of the discs, and the poses of the close ones.

        A pair that only its rank or its votes put forward keeps the evidence of the glance, unless
        it proves alike. So the distance of two unlike pictures seldom depends on any others.
        """
        evidence = self._glance.evidence(values)
        thresholds = sweep.thresholds(values)
        is_worth = evidence > thresholds[:, None]
        items = leading(evidence, _SWEPT_EACH * reach)
        is_swept = np.take_along_axis(is_worth, items, axis=1)
        is_swept[:, : _SEARCHED if self._index else _SMALL] = True
        swept = np.zeros(items.shape, np.float32)
        swept[is_swept] = self._discs.sweep(values, is_swept.nonzero()[0], items[is_swept])

        chosen = np.zeros_like(is_worth)
        best = np.arange(len(values))[:, None], leading(swept, reach)
        chosen[best[0], items[best]] = is_swept[best]
        chosen[voted.query, voted.item] = True
        query, item = np.divmod(np.flatnonzero(chosen), chosen.shape[1])
        searched, (spin, shift) = self._discs.search(values, query, item)
        is_close = disc.distance_of(searched) < _DISC_PROPOSES
        counts = is_worth[query, item] | (searched > thresholds[query])
        evidence[query[counts], item[counts]] = searched[counts]
        return evidence, Proposed._make(each[is_close] for each in (query, item, spin, shift))

    def _vote(self, queries: Landmarks, reach: int) -> Proposed:
        if self._index:
            items = leading(self._index.likeness(queries), _VOTED_ON_EACH * reach)
        else:
            items = np.tile(np.arange(len(self._records)), (len(queries.counts), 1))
        return propose(queries, self._landmarks, items)


def _landmarks(records: Records) -> Landmarks:
    return Landmarks.of(records["landmarks"], records["shape"] / sketch.SIDE)


def _by_framing(apart: Floats, found: Alignment, distances: Floats) -> Proposed:
    """Each query's best pose in other framings. It lowers the discs' `distances` to theirs."""
    query = np.flatnonzero(~np.isnan(found.angle) & (apart.min(axis=1) < 1))
    distances[query] = np.minimum(distances[query], apart[query])
    return Proposed(query, apart[query].argmin(axis=1), *found.poses.take(query))


def _distance(misfit: Floats, of_discs: Floats) -> Floats:
    """Below `SAME_PICTURE` only if the sketches agree. Like discs then rank look-alikes."""
    alike = SAME_PICTURE * (1 + misfit)
    return np.where(misfit < 1, np.minimum(of_discs, alike / 2), alike).astype(np.float32)


def nearest_alignment(distances: Floats, pairs: Pairs) -> Alignment:
    """Of each query's nearest pair among those fitted.

    A mirrored query is told as the gallery's picture flipped left to right, and then turned.
    """
    order = np.lexsort((pairs.item, distances[pairs.query, pairs.item]))
    query, first = np.unique(pairs.query[order], return_index=True)
    mirrored = np.zeros(len(distances), np.bool_)
    spin, shift = np.full((2, len(distances)), complex(np.nan, np.nan))
    nearest = distances[query, pairs.item[order[first]]] == distances.min(axis=1)[query]
    query, best = query[nearest], order[first][nearest]
    mirrored[query], spin[query], shift[query] = (each[best] for each in pairs[3:])
    spin, shift = np.where(mirrored, -spin, spin.conj()), np.where(mirrored, shift.conj(), shift)
    offset = np.column_stack([shift.real, shift.imag])
    return Alignment(np.degrees(np.angle(spin)), abs(spin), offset, mirrored)
