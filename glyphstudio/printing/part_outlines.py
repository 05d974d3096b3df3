"""The parts of glyphs as one SVG, with a path for each, ready for a drawing program."""

from collections.abc import Sequence
from math import ceil, sqrt

import numpy as np

from glyphstudio.arrays import Ints
from glyphstudio.files import StrPath, writing
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.outlines import Outlines
from glyphstudio.printing.palette import SERIES
from glyphstudio.printing.svg import outline_element, svg_start, title_element
from glyphstudio.progress import Report, silent, tracked

_PITCH = 1.1
"""From one glyph to the next, in cells."""


def write_parts_svg(
    path: StrPath,
    glyphs: GlyphSet,
    owners: Ints,
    titles: Sequence[Sequence[str]],
    report: Report = silent,
) -> None:
    """`owners` is (N, H, W): 0 for paper, and else the number of the part. `titles` names each
    glyph's parts, from number 1."""
    outlines, columns = Outlines(glyphs), ceil(sqrt(len(glyphs)))
    down, across = (_PITCH * length for length in glyphs.images.shape[1:])
    with writing(path) as stream:
        stream.write(svg_start(columns * across, ceil(len(glyphs) / columns) * down).encode())
        for row, item in enumerate(tracked(glyphs.items, report)):
            place = f"translate({row % columns * across:g} {row // columns * down:g})"
            lines, names = [f'<g transform="{place}">{title_element(item)}'], titles[row]
            for number in np.unique(owners[row][owners[row] > 0]).tolist():
                name = names[number - 1] if number <= len(names) else str(number)
                part = outlines.part(row, owners[row] == number)
                lines.append(outline_element(part, SERIES[(number - 1) % len(SERIES)], name))
            stream.write("\n".join([*lines, "</g>\n"]).encode())
        stream.write(b"</svg>\n")
