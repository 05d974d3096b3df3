"""The hash methods behind one set of parameters and one interface."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, Protocol, Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from pydantic import model_validator

from glyphstudio.arrays import Bytes, Floats
from glyphstudio.compute.hashing import disc, keys, matching, modes, whole
from glyphstudio.compute.hashing.nmf import SIDE, BlockHash
from glyphstudio.compute.parallel import in_parallel
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.errors import UserError
from glyphstudio.params import Params, param
from glyphstudio.progress import Report, batches, silent, tracked

Method = Literal["disc", "nmf", "nmf-restricted"]
Hashes = NDArray[Any]
"""(N, length): floats, or bits packed into bytes. A row of zeros is a flat picture."""

NEVER = 1e9
"""The block hash's distance to a flat picture: finite, and beyond any real one."""
OWN = "own"
"""The name of a user's own hash function in the bench."""
_BATCH_PIXELS = 2**20
_MOST_BITS = 1024
"""Of a hash that is given as a whole number."""


class Pictures(Protocol):
    """Grey (H, W) pictures of any shapes, which may be read only as they are asked for."""

    def __len__(self) -> int: ...
    def __getitem__(self, row: int, /) -> Bytes: ...
    def __iter__(self) -> Iterator[Bytes]: ...


_BLOCK_HASH = {"method": ("nmf", "nmf-restricted")}


def _key(default: str | None, title: str, help: str) -> Any:
    when = None if default else _BLOCK_HASH
    return param(
        default,
        title,
        help,
        advanced=default is None,
        secret=True,
        when=when,
        coerce_numbers_to_str=True,
    )


class HashSettings(Params):
    """The keys and sizes of every method."""

    key: str = _key(
        "glyphstudio", "Key", "Any text. Only hashes with the same key can be compared."
    )
    bits: bool = param(
        False,
        "Disc hash as 256 bits",
        "Keep the central disc alone, in 32 bytes. It misses deep crops, and takes strangers "
        "in one frame for the same.",
        when={"method": ("disc",)},
        advanced=True,
    )
    radius: int = param(
        100,
        "Circle radius",
        f"Restricted blocks lie within this circle, in a picture resized to {SIDE} px.",
        unit="px",
        when={"method": ("nmf-restricted",)},
        ge=8,
        le=182,
    )
    blocks: int = param(
        10, "Blocks", "The paper's p.", when=_BLOCK_HASH, advanced=True, ge=1, le=64
    )
    block_size: int = param(
        100,
        "Block size",
        "The paper's m.",
        when=_BLOCK_HASH,
        advanced=True,
        unit="px",
        ge=8,
        le=SIDE,
    )
    first_rank: int = param(
        1, "Rank of blocks", "The paper's r₁.", when=_BLOCK_HASH, advanced=True, ge=1, le=8
    )
    second_rank: int = param(
        1, "Second rank", "The paper's r₂.", when=_BLOCK_HASH, advanced=True, ge=1, le=8
    )
    length: int = param(
        64, "NMF hash length", "The paper's M.", when=_BLOCK_HASH, advanced=True, ge=1, le=512
    )
    key2: str | None = _key(None, "Shuffle key", "The paper's k₂. Default: the key.")
    key3: str | None = _key(None, "Weight key", "The paper's k₃. Default: the key.")

    @model_validator(mode="after")
    def _second_rank_fits(self) -> Self:
        if self.second_rank > (columns := 2 * self.blocks * self.first_rank):
            raise ValueError(f"Second rank should be at most 2 x blocks x rank, here {columns}.")
        return self

    def block_hash(self, restricted: bool) -> BlockHash:
        second, third = (self.key if key is None else key for key in (self.key2, self.key3))
        return BlockHash(
            (self.key, second, third),
            self.blocks,
            self.block_size,
            self.first_rank,
            self.second_rank,
            self.length,
            self.radius if restricted else None,
        )


@dataclass(frozen=True)
class Hasher:
    """A hash as the bench sees it, whether ours or a peer's."""

    name: str
    hash_batch: Callable[[Sequence[Bytes]], Hashes]
    distances: Callable[[Hashes, Hashes, Report], Floats]
    """(Q, G), from Q and G hashes. Smaller is closer."""
    batch: int = 64
    threaded: bool = False
    """Whether to read and hash several batches at once."""

    @one_blas_thread()
    def hash(self, pictures: Pictures, report: Report = silent) -> Hashes:
        """Hash any number of pictures, holding only a few at a time."""

        def hash_rows(rows: range, step: Report) -> Hashes:
            parts = picture_batches((pictures[row] for row in tracked(rows, step)), self.batch)
            return np.concatenate([*map(self.hash_batch, parts)])

        every = range(len(pictures))
        if not self.threaded:
            return hash_rows(every, report)
        pieces = [every[rows] for rows in batches(len(every), self.batch)]
        return np.concatenate([*in_parallel(hash_rows, pieces, report)])


def picture_batches(pictures: Iterable[Bytes], most: int) -> Iterator[list[Bytes]]:
    """Of `most` pictures each, or fewer if they are large."""
    batch, pixels = [], 0
    for picture in pictures:
        batch.append(picture)
        pixels += picture.size
        if len(batch) == most or pixels >= _BATCH_PIXELS:
            yield batch
            batch, pixels = [], 0
    if batch:
        yield batch


def _disc_hasher(name: str, settings: HashSettings) -> Hasher:
    def hash_bits(pictures: Sequence[Bytes]) -> Hashes:
        return disc.to_bits(disc.hash_pictures(pictures, settings.key))

    def distances(queries: Hashes, gallery: Hashes, report: Report) -> Floats:
        return matching.compare(queries, gallery, settings.key, report)[0]

    if settings.bits:
        return Hasher(name, hash_bits, distances)
    hash_batch = partial(whole.hash_pictures, key=settings.key)
    return Hasher(name, hash_batch, distances, batch=16, threaded=True)


def _imagehash_hasher(name: str, settings: HashSettings) -> Hasher:
    import imagehash

    def hash_batch(pictures: Sequence[Bytes]) -> Hashes:
        peer = getattr(imagehash, name)
        return np.array([peer(Image.fromarray(picture)).hash.ravel() for picture in pictures])

    return Hasher(name, hash_batch, hamming)


def own_hasher(function: Callable[[Bytes], Any]) -> Hasher:
    """Around a function of one grey picture. Booleans, bytes, hex digits, a whole number and an
    `ImageHash` are compared bit by bit, and other arrays by Euclidean distance."""
    shapes = set()

    def hash_one(picture: Bytes) -> Hashes:
        value = function(picture.copy())
        if isinstance(value, int | np.integer) and 0 <= int(value) < 2**_MOST_BITS:
            value = int(value).to_bytes(_MOST_BITS // 8)
        elif isinstance(value, str) and re.fullmatch("([0-9a-fA-F]{2})+", value):
            value = bytes.fromhex(value)
        if isinstance(value, bytes):
            value = np.unpackbits(np.frombuffer(value, np.uint8)).astype(bool)
        row = np.ravel(getattr(value, "hash", value))
        shapes.add(row.shape)
        if (
            row.dtype.kind not in "biuf"
            or len(row) < 2
            or len(shapes) > 1
            or not np.isfinite(row).all()
        ):
            raise UserError(
                "The hash function should give bytes, hex digits, a whole number, an ImageHash, or "
                "an array of booleans or finite numbers, of one length for every picture."
            )
        return row

    def distances(queries: Hashes, gallery: Hashes, report: Report) -> Floats:
        return (hamming if queries.dtype == bool else euclidean)(queries, gallery, report)

    return Hasher(OWN, lambda pictures: np.array([*map(hash_one, pictures)]), distances)


def block_hasher(name: str, block_hash: BlockHash) -> Hasher:
    pixels = block_hash.blocks * block_hash.block_size**2
    effort = pixels if block_hash.first_rank == 1 else 40 * pixels
    return Hasher(name, block_hash.hash_pictures, euclidean, batch=max(8_000_000 // effort, 1))


@one_blas_thread()
def euclidean(queries: Hashes, gallery: Hashes, report: Report = silent) -> Floats:
    """The paper's distance, with flat pictures kept apart from everything."""
    distances = np.empty((len(queries), len(gallery)), np.float32)
    wide = gallery.astype(np.float64)
    squares = np.vecdot(wide, wide)
    for batch in batches(len(queries), 2**19 // len(gallery), report):
        rows = queries[batch].astype(np.float64)
        apart = np.vecdot(rows, rows)[:, None] - 2 * rows @ wide.T + squares
        distances[batch] = np.sqrt(np.maximum(apart, 0))
    distances[~queries.any(axis=1)] = distances[:, squares == 0] = NEVER
    return distances


def hamming(queries: Hashes, gallery: Hashes, report: Report = silent) -> Floats:
    """The number of unlike bits, from rows of 0 and 1."""
    q, g = queries.astype(np.float32), gallery.astype(np.float32)
    return q @ (1 - g).T + (1 - q) @ g.T


@dataclass(frozen=True)
class HashMethod:
    title: str
    make_hasher: Callable[[str, HashSettings], Hasher]
    keys: Callable[[HashSettings], tuple[str, ...]] = lambda settings: (settings.key,)
    sizes: tuple[str, ...] = ()
    """The settings, keys apart, that two of its hashes must share to be compared."""
    floats: int | None = None
    """The length of a hash of floats, unless the `length` setting decides it."""
    packed_bytes: int | None = None
    """The length of a hash as bits, if it can be kept so."""


def _block_method(title: str, restricted: bool) -> HashMethod:
    sizes = ("blocks", "block_size", "first_rank", "second_rank", "length")
    return HashMethod(
        title,
        lambda name, settings: block_hasher(name, settings.block_hash(restricted)),
        keys=lambda settings: settings.block_hash(restricted).keys,
        sizes=(*sizes, "radius") if restricted else sizes,
    )


METHODS = {
    "disc": HashMethod("Disc", _disc_hasher, floats=modes.LENGTH, packed_bytes=modes.LENGTH // 2),
    "nmf": _block_method("NMF, plain", restricted=False),
    "nmf-restricted": _block_method("NMF, restricted", restricted=True),
    "phash": HashMethod("pHash", _imagehash_hasher),
    "dhash": HashMethod("dHash", _imagehash_hasher),
}
"""The bench compares them all. Those that `Method` names can also be chosen, stored and matched."""
TITLES = {name: method.title for name, method in METHODS.items()}


def title_of(name: str) -> str:
    return "Your own" if name == OWN else TITLES[name]


def hasher(name: str, settings: HashSettings) -> Hasher:
    return METHODS[name].make_hasher(name, settings)


class MethodChoice(Params):
    method: Method = param(
        "disc",
        "Method",
        "disc matches at any angle and in part; nmf is the paper's baseline, and nmf-restricted "
        "its proposal.",
        labels=TITLES,
    )


class HashParams(HashSettings, MethodChoice):
    """One method, with its keys and sizes."""

    def key_check(self) -> str:
        return keys.key_check(*METHODS[self.method].keys(self))

    def sizes(self) -> dict[str, int]:
        return {name: getattr(self, name) for name in METHODS[self.method].sizes}

    def can_have_made(self, hashes: Hashes) -> bool:
        method = METHODS[self.method]
        if self.method == "disc" and whole.is_whole(hashes):
            return whole.is_sound(hashes)
        if hashes.dtype == np.uint8:
            return hashes.shape[1:] == (method.packed_bytes,)
        is_real = hashes.dtype.kind == "f" and float(abs(hashes).max()) < NEVER
        return is_real and hashes.shape[1:] == (method.floats or self.length,)
