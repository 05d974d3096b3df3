"""One page of one slide as a short text, which can be pasted, and which every slide file carries.

A code is `GlyphStudio[…]` round Base64 of a zlib stream, whose checksum covers it all. The stream
is a line of JSON, the `Header`, and then each block's place in the header's list of patterns.
The web page reads codes with `web/codes.js`.
"""

import base64
import json
import math
import re
import zlib
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from pydantic import Field, TypeAdapter

from glyphstudio.arrays import Bools, Ints
from glyphstudio.compute.sharing.rules import MOST_NAMES, Rule
from glyphstudio.errors import UserError
from glyphstudio.printing.page import PAPERS
from glyphstudio.printing.slides import Slide

_CODE = re.compile(r"GlyphStudio\[([^\[\]]*)")
_LARGEST_BLOCK, _MOST_PATTERNS, _MOST_CELLS = 5, 256, 2**24
_LEAST_BAND = 0.02
"""Millimetres. No slide is dealt with less, and the light table could not draw it."""
_Count = Annotated[int, Field(ge=1, le=4096)]
_Side = Annotated[int, Field(ge=1, le=_LARGEST_BLOCK)]
_Pattern = Annotated[int, Field(ge=0, lt=2 ** (_LARGEST_BLOCK**2))]


class Header(NamedTuple):
    version: Literal[1]
    set: Annotated[str, Field(pattern=r"^[A-Z\d]{6}$")]
    number: _Count
    page: _Count
    pages: _Count
    name: Annotated[str, Field(max_length=200)]
    title: Annotated[str, Field(max_length=200)]
    rule: list[Any]
    """How many parts are needed, then the parts: each a slide's number, or a list like this."""
    cell: Annotated[float, Field(ge=0.1)]
    band: Annotated[float, Field(ge=0)]
    rows: _Count
    columns: _Count
    block_rows: _Side
    block_columns: _Side
    patterns: Annotated[list[_Pattern], Field(max_length=_MOST_PATTERNS)]
    """The blocks that occur. Bit n is the toner of cell n, counted along the rows."""


_HEADER = TypeAdapter(Header)


@dataclass(frozen=True, eq=False)
class SentSlide:
    header: Header
    access: Rule
    """Its holders are named by their slides' numbers."""
    toner: Bools

    @property
    def place(self) -> tuple[str, int]:
        """Its set and page. Slides fit each other if these are the same."""
        return self.header.set, self.header.page


def slide_code(slide: Slide) -> str:
    dealt, toner = slide.of, slide.of.toner(slide.number, slide.page)
    block, patterns, places = _blocks(toner)
    header = Header(
        1,
        dealt.code,
        slide.number,
        slide.page,
        dealt.pages,
        dealt.name_of(slide.number)[:200],
        dealt.title[:200],
        _listed(dealt.access, dealt.access.names),
        dealt.cell,
        dealt.band,
        toner.shape[0],
        toner.shape[1],
        *block,
        patterns.tolist(),
    )
    weights = _weights(len(patterns))
    digits = np.pad(places, (0, -len(places) % len(weights))).reshape(-1, len(weights))
    line = json.dumps(header, ensure_ascii=False, separators=(",", ":")) + "\n"
    packer = zlib.compressobj()
    # The flush keeps the header's letters from spoiling the statistics of the blocks.
    stream = packer.compress(line.encode()) + packer.flush(zlib.Z_BLOCK)
    stream += packer.compress((digits @ weights).astype(np.uint8).tobytes()) + packer.flush()
    return f"GlyphStudio[{base64.b64encode(stream).decode().rstrip('=')}]"


def slides_in(text: str, source: str) -> list[SentSlide]:
    """Those of every code in a text. Spaces, line breaks and quoting marks are ignored."""
    try:
        return [_decoded(letters) for letters in _CODE.findall("".join(text.split()))]
    except (ValueError, TypeError, IndexError, OverflowError, RecursionError, zlib.error):
        raise UserError(f"{source} is damaged or cut short. Ask for it again.") from None


def _decoded(letters: str) -> SentSlide:
    unpacker = zlib.decompressobj()
    stream = base64.b64decode(re.sub("[^A-Za-z0-9+/]", "", letters) + "==")
    line, _, packed = unpacker.decompress(stream, _MOST_CELLS).partition(b"\n")
    header = _HEADER.validate_json(line)
    access, (width, height) = _rule(header.rule), PAPERS["A4"]
    if not (
        unpacker.eof
        and access.names == Rule.threshold(1, len(access.names)).names
        and header.number <= len(access.names) <= MOST_NAMES
        and header.page <= header.pages
        and header.columns * header.cell <= width
        and header.rows * header.cell <= height
        and (not header.band or _LEAST_BAND <= header.band < header.cell / 2)
    ):
        raise ValueError
    down, across = header.block_rows, header.block_columns
    grid, weights = (header.rows // down, header.columns // across), _weights(len(header.patterns))
    digits = np.frombuffer(packed, np.uint8)[:, None] // weights % max(len(header.patterns), 2)
    cells = (np.array(header.patterns)[:, None] >> np.arange(down * across) & 1).astype(np.bool_)
    tiles = cells[digits.ravel()[: math.prod(grid)]].reshape(*grid, down, across)
    return SentSlide(header, access, tiles.swapaxes(1, 2).reshape(header.rows, header.columns))


def _blocks(toner: Bools) -> tuple[tuple[int, int], Ints, Ints]:
    """The size of block that takes the fewest bits, its patterns, and which each block has."""
    (rows, columns), choices = toner.shape, {}
    for down in range(1, _LARGEST_BLOCK + 1):
        for across in range(1, down + 1):
            if rows % down == columns % across == 0:
                keys = np.zeros((rows // down, columns // across), np.int64)
                for bit, (y, x) in enumerate(np.ndindex(down, across)):
                    keys[toner[y::down, x::across]] += 1 << bit
                if (count := len(patterns := np.unique(keys))) <= _MOST_PATTERNS:
                    bits = keys.size * math.log2(count) + 2 * count * down * across
                    choices[bits] = (down, across), patterns, keys
    block, patterns, keys = choices[min(choices)]
    return block, patterns, np.searchsorted(patterns, keys.ravel())


def _weights(patterns: int) -> Ints:
    """Of the digits in a byte, which holds as many blocks as fit."""
    base = max(patterns, 2)
    return np.array([base**n for n in range(8) if base ** (n + 1) <= 256])


def _listed(rule: Rule, names: tuple[str, ...]) -> list[Any]:
    parts = (names.index(p) + 1 if isinstance(p, str) else _listed(p, names) for p in rule.parts)
    return [rule.needed, *parts]


def _rule(listed: list[Any]) -> Rule:
    needed, *parts = listed
    return Rule(int(needed), tuple(_rule(p) if isinstance(p, list) else str(p) for p in parts))
