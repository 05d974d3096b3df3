"""The default hash: a picture's central disc, its landmarks and its sketch, in 2,012 bytes.

The disc and the landmarks each propose how two pictures lie on each other. The sketches decide
whether they are then the same. That is the work of `matching`.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from glyphstudio.arrays import Bytes, Floats
from glyphstudio.compute.hashing import disc, keys, landmarks, modes, sketch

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


def hash_pictures(pictures: Sequence[Bytes], key: str) -> Bytes:
    """(N, 2012), from grey pictures of any shape. A flat one gives zeros."""
    records = np.zeros(len(pictures), RECORD)
    records["disc"] = disc.hash_pictures(pictures, key)
    by_shape: dict[tuple[int, ...], dict[int, Floats]] = defaultdict(dict)
    for row, picture in enumerate(pictures):
        if (small := _view(picture, records[row])) is not None:
            by_shape[small.shape][row] = small
    for shape, views in by_shape.items():  # threads hinder each other less in fewer, longer steps
        rows, stack = list(views), np.array(list(views.values()))
        records["shape"][rows] = np.array(shape) // 2
        records["sketch"][rows] = sketch.encode(stack)
        records["landmarks"][rows] = landmarks.find(stack)
    return _masked(records.view(np.uint8).reshape(len(pictures), RECORD.itemsize), key)


def _view(picture: Bytes, record: np.void) -> Floats | None:
    """The part to sketch, reduced, or None if flat. It fills in the record's radius and view."""
    small = sketch.reduced(picture)
    if not record["disc"].any() and np.ptp(small) <= _FLAT:
        return None
    side = math.sqrt(picture.size)
    record["radius"], record["view"] = disc.diameter_in(picture) / 2 / side, (0, 0, 1)
    if part := sketch.subject(picture, small):
        y, x = ((s.start + s.stop - n) / 2 for s, n in zip(part, picture.shape, strict=True))
        record["view"] = x / side, y / side, math.sqrt(picture[part].size) / side
        small = sketch.reduced(picture[part])
    return small


@lru_cache(maxsize=8)
def _mask(key: str) -> Bytes:
    mask = np.zeros(1, RECORD).view(np.uint8)
    keyed = mask[RECORD.fields["sketch"][1] :]  # type: ignore[index]
    keyed[:] = keys.uniform(key, "landmarks", len(keyed)) * 256
    return mask


def _masked(rows: Bytes, key: str) -> Bytes:
    """Put the key on the sketch and the landmarks, or take it off. The disc has its own."""
    masked = np.bitwise_xor(rows, _mask(key), order="C")
    masked[~rows.any(axis=1)] = 0
    return masked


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


def unpacked(hashes: Floats | Bytes, key: str) -> NDArray[np.void]:
    """(N,) of `RECORD`."""
    return _masked(hashes.view(np.uint8), key).view(RECORD)[:, 0]
