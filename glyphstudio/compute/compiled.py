"""Loops that numba compiles."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from numba import njit
from numpy import int64
from numpy import uint64 as u64


def kernel(function: Callable[..., Any]) -> Any:
    """Compiled when first called, and cached if numba has anywhere to write."""
    compiled = njit(nogil=True, fastmath=True, error_model="numpy")(function)
    with suppress(RuntimeError):
        compiled.enable_caching()
    return compiled


@kernel
def set_bits(word: u64) -> int64:
    """How many, within a compiled loop. The compiler makes one instruction of this idiom."""
    word -= (word >> u64(1)) & u64(0x5555555555555555)
    word = (word & u64(0x3333333333333333)) + ((word >> u64(2)) & u64(0x3333333333333333))
    word = (word + (word >> u64(4))) & u64(0x0F0F0F0F0F0F0F0F)
    return int64((word * u64(0x0101010101010101)) >> u64(56))
