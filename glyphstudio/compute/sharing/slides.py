"""One set of slides, whichever scheme dealt it."""

import hashlib
import secrets
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from glyphstudio.arrays import Bools, Bytes
from glyphstudio.errors import UserError


def fresh_code() -> str:
    """A name for a set, which says nothing of what it holds. No two of its signs look alike."""
    return "".join(secrets.choice("ACDEFHJKLMNPRTUVWXY34679") for _ in range(6))


@dataclass(frozen=True, eq=False)
class SlideSet:
    """P pages for each of n holders, of H x W square cells. Rows are packed eight cells a byte."""

    needed: int
    cell: float
    """The side of a cell in millimetres."""
    columns: int
    toner_bits: Bytes = field(repr=False)
    """(P, n, H, W / 8)."""
    secret_bits: Bytes = field(repr=False)
    """(P, H, W / 8): the ink that a stack shows."""
    code: str = field(default_factory=fresh_code)
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        pages, _, rows, _ = self.toner_bits.shape
        if self.secret_bits.shape != (pages, rows, -(-self.columns // 8)):
            raise UserError("The slides do not fit their secret.")

    @property
    def pages(self) -> int:
        return len(self.toner_bits)

    @property
    def holders(self) -> int:
        return self.toner_bits.shape[1]

    @cached_property
    def secret_digest(self) -> bytes:
        return hashlib.sha256(self.secret_bits.tobytes()).digest()

    @property
    def size(self) -> tuple[float, float]:
        """The width and height of the area in millimetres."""
        return self.columns * self.cell, self.toner_bits.shape[2] * self.cell

    def toner(self, slide: int, page: int = 1) -> Bools:
        """(H, W). Slides and pages count from 1, as they do in print."""
        if not 1 <= slide <= self.holders:
            raise UserError(f"There is no slide {slide}: the set has {self.holders}.")
        return self._unpacked(self.toner_bits[:, slide - 1], page)

    def secret(self, page: int = 1) -> Bools:
        return self._unpacked(self.secret_bits, page)

    def _unpacked(self, pages: Bytes, page: int) -> Bools:
        if not 1 <= page <= self.pages:
            raise UserError(f"There is no page {page}: the set has {self.pages}.")
        return np.unpackbits(pages[page - 1], axis=-1, count=self.columns).view(np.bool_)
