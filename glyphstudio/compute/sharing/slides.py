"""One set of slides, whichever scheme dealt it."""

import hashlib
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from glyphstudio.arrays import Bools, Bytes
from glyphstudio.compute.sharing.rules import Rule, parse_rule
from glyphstudio.errors import UserError

SHARED = " / "
"""Between the names of holders who have copies of one slide."""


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
    band: float = 0
    """Millimetres of toner along each side of a clear cell, inside it."""
    ink_is_lit: bool = False
    """Whether a stack shows the secret's ink light on black, and not black on grey."""
    rule: str = ""
    """Who may see the secret, unless it is any `needed` holders."""
    title: str = ""
    names: tuple[str, ...] = ()
    """Of the group and its holders, from a class list. They are only labels."""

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

    @property
    def access(self) -> Rule:
        return parse_rule(self.rule) if self.rule else Rule.threshold(self.needed, self.holders)

    def name_of(self, slide: int) -> str:
        """Its holder's, or nothing where holders have only numbers."""
        names = self.access.names if self.rule else self.names
        return names[slide - 1] if names else ""

    def are_enough(self, slides: Iterable[int]) -> bool:
        return self.access.allows({self.access.names[slide - 1] for slide in slides})

    def least_group(self) -> list[int]:
        """Some slides that show the secret, with none to spare."""
        return [self.access.names.index(name) + 1 for name in self.access.least_group()]

    @cached_property
    def toner_share(self) -> float:
        """How much of a slide's area is toner, on average."""
        cells = self.pages * self.holders * self.toner_bits.shape[2] * self.columns
        clear = 1 - int(np.bitwise_count(self.toner_bits).sum()) / cells
        return 1 - clear * (1 - 2 * self.band / self.cell) ** 2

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
