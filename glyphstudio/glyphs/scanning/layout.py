"""Our own form: where everything is on a page, and the code by which the page says so.

Lengths are millimetres from the top left corner. Printed forms outlive releases, so a change to
anything here needs a new `_SIGNATURE`, and the old one must stay readable.
"""

import struct
import zlib
from dataclasses import dataclass
from typing import Self

import numpy as np

from glyphstudio.arrays import Floats
from glyphstudio.glyphs.scanning.geometry import SQUARE

SMALLEST_BOX, LARGEST_BOX = 14, 40
RULE = 0.35
PROMPT = 9.5
"""The height of the strip above each box, which shows what to write."""

MARKS = np.array([(16.0, 16), (194, 16), (194, 263), (16, 263)])
MARK_RADII = 4.0, 2.8, 1.6
"""Of a corner mark: the outside and inside of a ring, and the dot within it."""

CODE_SIDE = 30.0
CODES = SQUARE * CODE_SIDE + np.array([(155, 12), (25, 237)])[:, None]
"""Two copies, far apart, so that a thumb, a staple or a glare spoils only one."""

_GRID = np.array([(12.5, 45), (197.5, 233)])
_GAP = 3.0
_SIGNATURE = b"GS1"
_HEADER = struct.Struct(">3sBB??HHH")


def grid_shape(box: int) -> tuple[int, int]:
    """The rows and columns of a full page."""
    width, height = _GRID[1] - _GRID[0]
    return int(height / (box + PROMPT + 1.5)), int((width + _GAP) / (box + _GAP))


@dataclass(frozen=True)
class FormPage:
    labels: tuple[str, ...]
    """One for each box."""
    box: int
    right_to_left: bool
    form: int
    """A 16-bit checksum that the pages of one form share."""
    page: int
    """Counted from 0."""
    pages: int

    def boxes(self) -> Floats:
        """(N, 4, 2): the inside of each box."""
        rows, columns = grid_shape(self.box)
        row, column = np.divmod(np.arange(len(self.labels)), columns)
        if self.right_to_left:
            column = columns - 1 - column
        first = _GRID[0] + (0, PROMPT)
        pitch = (_GRID[1] - self.box - first) / (columns - 1, rows - 1)
        return (first + pitch * np.column_stack([column, row]))[:, None] + SQUARE * self.box

    def encode(self, copy: int) -> bytes:
        """The content of one of the `CODES`. The fewer its bytes, the coarser and more legible its
        modules, so the high bytes of UTF-16, which a script shares, are deflated together."""
        parted = any(len(label) != 1 for label in self.labels)
        units = ("\0" if parted else "").join(self.labels).encode("utf-16-be")
        facts = self.box, self.right_to_left, parted, self.form, self.page, self.pages
        packed = zlib.compress(units[::2] + units[1::2], 9, wbits=-15)
        return _HEADER.pack(_SIGNATURE, copy, *facts) + packed

    @classmethod
    def decode(cls, code: bytes) -> tuple[Self, int] | None:
        """The page and which copy this is, or None for a code that is not ours."""
        try:
            signature, copy, box, leftwards, parted, form, page, pages = _HEADER.unpack_from(code)
            planes = np.frombuffer(zlib.decompress(code[_HEADER.size :], wbits=-15), np.uint8)
            text = planes.reshape(2, -1).T.tobytes().decode("utf-16-be")
        except (struct.error, zlib.error, ValueError):
            return None
        labels = tuple(text.split("\0") if parted else text)
        if signature != _SIGNATURE or copy >= len(CODES) or not SMALLEST_BOX <= box <= LARGEST_BOX:
            return None
        if not 0 < len(labels) <= np.prod(grid_shape(box)):
            return None
        return cls(labels, box, leftwards, form, page, pages), copy
