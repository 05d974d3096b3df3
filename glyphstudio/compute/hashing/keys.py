"""Keyed random numbers that are the same on every machine and in every release.

They come from SHAKE-256, which a standard fixes, and never from a library's generator, whose
stream may change. Editing this module changes every stored hash.
"""

import hashlib
import math
import unicodedata

import numpy as np

from glyphstudio.arrays import Floats, Ints


def _secret(key: str) -> bytes:
    """The key's bytes, alike whether its accents were typed composed or decomposed."""
    return unicodedata.normalize("NFC", key).encode(errors="surrogatepass")


def uniform(key: str, purpose: str, *shape: int) -> Floats:
    """Numbers strictly between 0 and 1. Each purpose has a stream of its own."""
    stream = hashlib.shake_256(purpose.encode() + b"\0" + _secret(key))
    words = np.frombuffer(stream.digest(4 * math.prod(shape)), "<u4")
    return ((words + 0.5) / 2**32).reshape(shape)


def normal(key: str, purpose: str, *shape: int) -> Floats:
    """Standard normal numbers, by the Box-Muller transform."""
    radius, turn = uniform(key, purpose, 2, *shape)
    return np.sqrt(-2 * np.log(radius)) * np.cos(2 * np.pi * turn)


def permutation(key: str, purpose: str, length: int) -> Ints:
    return np.argsort(uniform(key, purpose, length), kind="stable")


def orthogonal(key: str, purpose: str, size: int) -> Floats:
    """A uniformly drawn orthogonal matrix. A positive diagonal in R makes the QR factors unique."""
    q, r = np.linalg.qr(normal(key, purpose, size, size))
    return q * np.sign(np.diag(r))


def key_check(*keys: str) -> str:
    """Sixteen hex digits that tell whether two hashes share their keys, without storing them."""
    digests = b"".join(hashlib.sha256(_secret(key)).digest() for key in keys)
    return hashlib.sha256(b"key check\0" + digests).hexdigest()[:16]
