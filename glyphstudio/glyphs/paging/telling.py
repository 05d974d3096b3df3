"""Telling a page of text from a picture of one glyph, or of anything else."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

import numpy as np
from PIL import Image

from glyphstudio.arrays import Bytes
from glyphstudio.errors import UserError
from glyphstudio.glyphs.page_files import list_pages, read_grey
from glyphstudio.glyphs.paging.finder import find_characters
from glyphstudio.glyphs.paging.ink import dark_on_light, darkness
from glyphstudio.glyphs.pictures import list_files
from glyphstudio.inputs import PAGE_SUFFIXES
from glyphstudio.progress import Report, silent

_GLANCE = 1800
_SMALLEST = 200
"""A picture with no side as long as this is a glyph, without a second look."""
_FEWEST = 8
"""Characters that make a picture a page."""


def holds_pages(paths: Sequence[Path], report: Report = silent) -> bool:
    """Whether one of their first few pictures is a page of text. A book may open on its cover."""
    files = (f for path in paths for f in list_files(path) if f.suffix.lower() in PAGE_SUFFIXES)
    firsts = (page for file in files for page in list_pages(file.parent, [file.name], report)[0])
    for page in islice(firsts, 3):
        with suppress(UserError):
            grey = read_grey(page)
            if max(grey.shape) >= _SMALLEST and _is_page(dark_on_light(grey), report):
                return True
    return False


def _is_page(grey: Bytes, report: Report) -> bool:
    """Its boxes are many and alike, with plain paper between the strokes, unlike a photograph's
    leaves and windows."""
    picture = Image.fromarray(grey)
    picture.thumbnail((_GLANCE, _GLANCE))
    found = find_characters(grey := np.asarray(picture), report=report)
    if len(found.boxes) < max(_FEWEST, 3 * len(np.unique(found.lines))):
        return False
    sides = (found.boxes[:, 2:] - found.boxes[:, :2]).max(axis=1)
    usual = float(np.median(sides))
    inside = np.zeros(grey.shape, bool)
    for left, top, right, bottom in found.boxes.tolist():
        inside[top:bottom, left:right] = True
    dark = darkness(grey, round(usual))
    if inside.all():
        return False
    grain, marks = np.quantile(dark[~inside], [0.5, 0.9]) / np.quantile(dark[inside], 0.9)
    alike = (np.abs(sides / usual - 1) < 0.25).mean()
    if len(sides) < 4 * _FEWEST:  # which a photograph may have by chance
        return bool(marks < 0.15 and alike > 0.5)
    return bool(grain < 0.12 and (alike > 0.75 or marks < 0.3))
