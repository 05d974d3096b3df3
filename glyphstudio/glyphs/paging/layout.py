"""The boxes of a page: as they were found, and what the user has done to them."""

from dataclasses import dataclass
from typing import Literal

from glyphstudio.arrays import Ints
from glyphstudio.params import Params, param

Direction = Literal["auto", "columns", "rows", "columns-ltr", "rows-rtl"]
Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in the page's pixels."""


@dataclass(frozen=True, eq=False)
class Layout:
    boxes: Ints
    """(N, 4): left, top, right and bottom."""
    lines: Ints
    """(N,): the line of each, from 0."""
    direction: Direction = "rows"

    @property
    def in_columns(self) -> bool:
        return self.direction.startswith("columns")


class Edits(Params):
    """Of one page. A box is named by where it lies, so edits outlast a change in what is found."""

    added: tuple[Box, ...] = param((), "Added", "Boxes that the user drew, split or joined.")
    removed: tuple[Box, ...] = param((), "Removed", "Boxes that were found, and are not wanted.")

    @property
    def is_corrected(self) -> bool:
        return bool(self.added or self.removed)
