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
_FEWEST, _NARROWEST = 8, 5
"""A page has so many characters, and room for so many along its shorter side. A word has not."""
_LOOKED_AT = 6


def holds_pages(paths: Sequence[Path], report: Report = silent) -> bool:
    """Whether two of their first few pictures are pages of text, or one of up to three. A book may
    open on its cover, and a photograph among many may look like a page by chance."""
    files = (f for path in paths for f in list_files(path) if f.suffix.lower() in PAGE_SUFFIXES)
    pages = (page for file in files for page in list_pages(file.parent, [file.name], report)[0])
    firsts = list(islice(pages, _LOOKED_AT))
    wanted = 1 if len(firsts) <= 3 else 2
    for page in firsts:
        with suppress(UserError):
            grey = read_grey(page)
            wanted -= max(grey.shape) >= _SMALLEST and _is_page(dark_on_light(grey), report)
        if not wanted:
            return True
    return False


def _is_page(grey: Bytes, report: Report) -> bool:
    """Its boxes are many and alike, with plain paper between the strokes, unlike a photograph's
    leaves and windows."""
    picture = Image.fromarray(grey)
    picture.thumbnail((_GLANCE, _GLANCE))
    found = find_characters(grey := np.asarray(picture), report=report)
    lines = len(np.unique(found.lines))
    if lines < 2 or len(found.boxes) < max(_FEWEST, 3 * lines):
        return False
    sides = (found.boxes[:, 2:] - found.boxes[:, :2]).max(axis=1)
    usual = float(np.median(sides))
    inside = np.zeros(grey.shape, bool)
    for left, top, right, bottom in found.boxes.tolist():
        inside[top:bottom, left:right] = True
    if min(grey.shape) < _NARROWEST * usual or inside.mean() > 0.75:  # text leaves margins
        return False
    dark = darkness(grey, round(usual))
    grain, marks = np.quantile(dark[~inside], [0.5, 0.9]) / np.quantile(dark[inside], 0.9)
    alike = (np.abs(sides / usual - 1) < 0.25).mean()
    if len(sides) < 4 * _FEWEST:  # as many as a photograph has, or the strokes of one character
        return bool(marks < 0.15 and alike > 0.75)
    is_stained = alike > 0.6 and marks < 0.5 and grain < 0.05
    return bool(is_stained or (grain < 0.12 and (alike > 0.75 or marks < 0.3)))
