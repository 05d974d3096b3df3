"""The boxes of one page's characters, in reading order."""

from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image

from glyphstudio.arrays import Bools, Bytes, Floats, Ints
from glyphstudio.glyphs.paging.cells import cut_at_gaps, cut_lines, find_pitch, strokes_across
from glyphstudio.glyphs.paging.dirt import without_dirt
from glyphstudio.glyphs.paging.ink import (
    INKED,
    SIZE,
    blots,
    cross_rules,
    ink_of,
    rough_size,
    rules,
    rungs,
    weighted_quantile,
)
from glyphstudio.glyphs.paging.layout import Direction, Layout
from glyphstudio.glyphs.paging.lines import Line, blocks, column_evidence, find_lines
from glyphstudio.glyphs.paging.notes import find_notes
from glyphstudio.glyphs.paging.straightening import Warp, find_warp
from glyphstudio.progress import Report, silent

_GLANCE = 1400
"""Pixels along a page when the size of its writing is judged."""
_LARGEST = 4000
"""Pixels along a page when it is worked on."""
_HAIRLINE = 0.4
"""The level of ink that a box must hold. It is under `INKED`, for the sake of thin strokes."""
_GRID = 0.5
"""The regularity of characters that are set in a grid. That of woodblocks is about 0.3."""
_LETTERS = 0.5, 2.1
"""Letters are spaced less regularly than this, and have fewer strokes abreast."""
_NOTE_PITCH = 0.95
"""Of small characters, as a share of the others'. In a woodblock they are hardly closer."""
_FLAT = 0.45
"""The least height of a wide box, as a share of a character's size."""
_MARGIN = 0.07
"""Around the ink of a character, as a share of its size."""


_BLANK = Layout(np.zeros((0, 4), int), np.zeros(0, int))


def find_characters(grey: Bytes, direction: Direction = "auto", report: Report = silent) -> Layout:
    """Of a page with dark ink."""
    glance = _scaled(grey, min(_GLANCE / max(grey.shape), 1))
    if (size := rough_size(ink_of(glance, max(glance.shape) // 25))) is None:
        return _BLANK
    report(0.2)
    size *= max(grey.shape) / max(glance.shape)
    found = _find_at(size, grey, direction, report)
    if len(found.boxes):  # they tell the size better, so a poor guess gets a second try
        sides = found.boxes[:, 2:] - found.boxes[:, :2]
        widths = sides[:, int(not found.in_columns)]
        true_size = weighted_quantile(widths, sides.prod(axis=1)) / (1 + 2 * _MARGIN)
        if not 0.72 < true_size / size < 1.35:
            return _find_at(true_size, grey, direction, report)
    return found


def _find_at(size: float, grey: Bytes, direction: Direction, report: Report) -> Layout:
    scale = min(SIZE / size, _LARGEST / max(grey.shape))
    ink = ink_of(_scaled(grey, scale), SIZE)
    if not (ink > INKED).any():
        return _BLANK
    report(0.3)
    warp = find_warp(ink)
    report(0.5)
    ink = warp.straighten(ink)
    down, across = rules(ink, 0), rules(ink, 1)
    report(0.6)
    if direction == "auto":
        direction = "columns" if _runs_down(ink * ~(down | across)) else "rows"
    if not (in_columns := direction.startswith("columns")):
        ink, down, across = ink.T.copy(), across.T.copy(), down.T.copy()
    across |= cross_rules(ink) | rungs(ink, down)
    ink[down | across] = 0
    lines = _lines(ink, down, across, in_columns, direction, report)
    if not lines:
        return _BLANK
    boxes = np.concatenate(lines)
    on_page = _on_page(boxes if in_columns else boxes[:, [1, 0, 3, 2]], warp) / scale
    on_page = np.rint(on_page).astype(int).clip(0, grey.shape[::-1] * 2)
    numbers = np.repeat(np.arange(len(lines)), [len(line) for line in lines])
    is_whole = (on_page[:, 2:] > on_page[:, :2]).all(axis=1)
    return Layout(on_page[is_whole], numbers[is_whole], direction)


def _runs_down(ink: Floats) -> bool:
    """Lines stand further apart than characters do. In a grid, the two pitches tell that best."""
    (down, regular), (across, also_regular) = (
        find_pitch(np.array_split(each, each.shape[1] // (4 * SIZE) + 1, axis=1), 1.2 * SIZE)
        for each in (ink, ink.T)
    )
    if min(regular, also_regular) > _GRID and 0.6 < across / down < 1.6:
        return across > 1.03 * down
    return column_evidence(ink) > 1


def _scaled(grey: Bytes, scale: float) -> Bytes:
    width, height = (max(round(side * scale), 1) for side in grey.shape[::-1])
    picture = Image.fromarray(grey)
    return np.asarray(picture.resize((width, height), Image.Resampling.BICUBIC, reducing_gap=2))


def _on_page(boxes: Floats, warp: Warp) -> Floats:
    """Upright boxes through the middles of the sides, since characters seldom fill corners."""
    left, top, right, bottom = boxes.T
    x, y = (left + right) / 2, (top + bottom) / 2
    sides = (left, y), (x, top), (right, y), (x, bottom)
    return np.column_stack([warp.back(np.array(side))[n % 2] for n, side in enumerate(sides)])


def _lines(
    ink: Floats, down: Bools, across: Bools, in_columns: bool, direction: Direction, report: Report
) -> list[Floats]:
    """The boxes of each line, all in reading order."""
    found = []
    for block in blocks(ink, across, at_gaps=not in_columns):
        report(0.7)
        lines = [
            line + [0, block.start] * 2 for line in _block(ink[block], down[block], in_columns)
        ]
        found += lines[::-1] if in_columns and direction != "columns-ltr" else lines
        if direction == "rows-rtl" and lines:
            found = [line[::-1] for line in lines] + found[: -len(lines)]
    return without_dirt(ink, down | across, found, in_columns)


def _block(ink: Floats, down: Bools, in_columns: bool) -> Iterator[Floats]:
    if len(ink) < SIZE / 2 or not (lines := find_lines(ink)):
        return
    strips = [_cleaned(ink[:, line.start : line.stop], line) for line in lines]
    masses = np.array([strip.sum() for strip in strips]) + 1e-6
    width = weighted_quantile(np.array([line.width for line in lines]), masses, 0.4)
    pitch, regularity = find_pitch(strips, width)
    # A heading has its own size. A line that is only a little wider or narrower does not.
    scales = np.array([line.width / width for line in lines])
    scales = np.where((scales > 1.5) | (scales < 0.72), scales.clip(0.6, 3), 1)
    if not in_columns and regularity < _LETTERS[0] and strokes_across(strips) < _LETTERS[1]:
        cuts = [cut_at_gaps(strip) for strip in strips]
    else:
        cuts = cut_lines(strips, pitch * scales)
    for line, strip, cells, scale in zip(lines, strips, cuts, scales, strict=True):
        middle = (line.left + line.right) / 2 - line.start
        ruled = down[:, line.start : line.stop]
        notes = find_notes(strip, ruled, cells, middle, width) if in_columns else []
        boxes, done = [], 0
        for first, stop, gutter in notes:
            boxes += _boxes(strip, cells[done:first], 0, width * scale)
            top, bottom, done = cells[first, 0], cells[stop - 1, 1], stop
            halves = strip[top:bottom, gutter:], strip[top:bottom, :gutter]
            own = cut_lines(halves, np.full(2, _note_pitch(halves, pitch, width)))
            boxes += _boxes(strip[:, gutter:], own[0] + top, gutter, 0.7 * width)
            boxes += _boxes(strip[:, :gutter], own[1] + top, 0, 0.7 * width)
        boxes += _boxes(strip, cells[done:], 0, width * scale)
        if boxes:
            yield np.array(boxes) + [line.start, 0] * 2


def _note_pitch(halves: Sequence[Floats], pitch: float, width: float) -> float:
    """A note keeps about the pitch of its column, unless it is plainly set closer."""
    own, regularity = find_pitch(halves, 0.5 * width)
    is_closer = regularity > _GRID and 0.4 * pitch < own < 0.8 * pitch
    return own if is_closer else _NOTE_PITCH * pitch


def _cleaned(strip: Floats, line: Line) -> Floats:
    """Without dust, and without the scraps of rules and neighbours beside the line."""
    numbers, boxes, areas = blots(strip > 0.6 * INKED)
    left, top, right, bottom = boxes.T
    strongest = np.bincount(numbers[strip > _HAIRLINE], minlength=len(areas) + 1)[1:]
    is_beside = (right + line.start <= line.left + 1) | (left + line.start >= line.right - 1)
    is_dot = (bottom - top < 2 * (right - left)) & (left > 0) & (right < strip.shape[1])
    is_dot &= areas >= 6
    is_kept = (areas >= 4) & (strongest > 0) & (is_dot | ~is_beside)
    return strip * np.r_[False, is_kept][numbers]


def _boxes(strip: Floats, cells: Ints, left: int, size: float) -> list[tuple[float, ...]]:
    """The ink of each cell with a margin. A flat character, such as 一, gets some height."""
    boxes = []
    for top, bottom in cells.tolist():
        inked = strip[top:bottom] > _HAIRLINE
        xs, ys = np.flatnonzero(inked.any(axis=0)), np.flatnonzero(inked.any(axis=1))
        if inked.sum() < 0.012 * size**2:
            continue
        low, high = (
            np.array([left + xs[0], top + ys[0]]),
            np.array([left + xs[-1], top + ys[-1]]) + 1,
        )
        sides = high - low + 2 * min(_MARGIN * size, 0.12 * (high - low).max())
        if sides[0] > 0.7 * size:
            sides[1] = max(sides[1], _FLAT * size)
        boxes.append((*((low + high - sides) / 2), *((low + high + sides) / 2)))
    return boxes
