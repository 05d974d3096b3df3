"""Cutting the writing out of boxes: without paper, shadows, rules, specks or stray colour."""

from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

from glyphstudio.arrays import Bools, Bytes, Floats
from glyphstudio.glyphs.images import fit_cell
from glyphstudio.glyphs.scanning.geometry import sides, straighten
from glyphstudio.progress import Report, span, tracked

_SIDE = 144
"""Pixels along a box while it is cleaned, unless larger glyphs are wanted."""
_FAINTEST_PEN = 0.16
"""The share of the paper's light that writing takes away, at least."""
_FAINT, _FIRM = 0.2, 0.42
"""In shares of the pen's darkness: a mark is connected ink darker than _FAINT, and is kept only if
some of it is darker than _FIRM."""
_SPECK = 0.22
"""A dot has about as much ink as a square of the pen's width. A speck has under this share."""
_BLOT = 0.3
"""What leaves less than this share of the light in a box is ink, however wide, and no shadow."""
_TOUCHING = np.ones((3, 3), bool)


class Cell(NamedTuple):
    ink: Bytes
    """(H, W), bright: the inside of the box."""
    clipped: bool

    def glyph(self, size: int, centre: bool) -> Bytes:
        return centred(self.ink, size) if centre else fit_cell(self.ink, size)


def centred(ink: Bytes, size: int) -> Bytes:
    """The ink's bounding box, scaled into a square cell with a margin of a twelfth."""
    bounds = ndimage.find_objects((ink > 0).astype(np.uint8))
    return np.pad(fit_cell(ink[bounds[0]] if bounds else ink, size - size // 12 * 2), size // 12)


def cut_cells(
    image: Image.Image, quads: Floats, size: int, keep_colours: bool, report: Report
) -> list[Cell]:
    """The writing in (N, 4, 2) boxes of one page."""
    shape = np.median(sides(quads), axis=0)
    if shape.min() > 0.8 * shape.max():  # squares, seen from an angle
        shape[:] = shape.mean()
    side = max(_SIDE, min(size, shape.max()))
    in_view = np.maximum(-quads, quads - image.size).max(axis=(1, 2)) < 2
    if (factor := int(shape.max() / side + 0.35)) > 1:
        image, quads = image.reduce(factor), quads / factor
    width, height = (2 * np.ceil(shape / shape.max() * side / 2)).astype(int).tolist()
    margin = round(side / 28) * 2

    boxes, insides = [], []
    for quad in tracked(quads, span(report, 0, 0.7)):
        darkness = _darkness(straighten(image, quad, (width, height), margin), round(side / 16))
        insides.append(_within_rules(darkness.mean(axis=0), margin)[margin:-margin, margin:-margin])
        boxes.append(darkness[:, margin:-margin, margin:-margin] * insides[-1])
    guides, frame = _printed_in_all(boxes)
    for box, inside in zip(boxes, insides, strict=True):
        inside &= ~frame
        box[:] = (box - guides) / (1 - guides) * inside
    inks = _pen_ink(boxes, keep_colours, span(report, 0.7, 0.85))
    least = min(_SPECK * _pen_width(inks) ** 2, (side / 42) ** 2)
    cleaning = zip(tracked(inks, span(report, 0.85, 1)), insides, in_view, strict=True)
    return [_clean(ink, inside, least, bool(whole)) for ink, inside, whole in cleaning]


def _darkness(box: Image.Image, reach: int) -> Floats:
    """(channels, H, W): the share of the paper's light that is missing. The paper is what remains
    once everything within `reach` x 4 pixels is closed over, so it follows shadows and stains."""
    channels = []
    for band in box.split():
        closed = ndimage.grey_closing(np.asarray(band.reduce(2)), size=(2 * reach + 1,) * 2)
        closed[closed < _BLOT * closed.max()] = closed.max()
        paper = np.asarray(Image.fromarray(closed).resize(box.size, Image.Resampling.BILINEAR))
        darkness = 1 - np.asarray(band, np.float32) / np.maximum(paper, 1)
        sample = darkness[::5, ::5].ravel()
        channels.append(darkness - np.partition(sample, len(sample) // 3)[len(sample) // 3])
    return np.stack(channels)


def _within_rules(darkness: Floats, margin: int) -> Bools:
    """The pixels inside a box's rules, which lie about `margin` from the edges.

    A rule is what stays dark along nearly all of half a side, as writing does not.
    """
    inside = np.ones(darkness.shape, bool)
    for turn in range(4):
        band = np.rot90(darkness, turn)[margin // 3 : 2 * margin, margin:-margin]
        length = band.shape[1]
        edges = []
        for half in np.split(band, 2, axis=1):
            profile = np.partition(half, length // 8, axis=1)[:, length // 8]
            ruled = np.flatnonzero(profile > max(0.2 * profile.max(), 0.03))
            edges.append(margin // 3 + ruled[-1] + 2.5 if len(ruled) else margin + 1.5)
        along = (np.arange(length + 2 * margin) - margin) / length
        edge = np.maximum(edges[0] + (edges[1] - edges[0]) * (2 * along - 0.5), margin + 1)
        np.rot90(inside, turn)[: 3 * margin] &= np.arange(3 * margin)[:, None] >= edge
    return inside


def _printed_in_all(boxes: list[Floats]) -> tuple[Floats, Bools]:
    """What nearly every box has in one place is print: the (H, W) darkness of pale guide lines,
    and where the frame reaches in, as at rounded corners. What is dark or stands apart in the
    middle is left alone, since a whole sheet may hold one character."""
    height, width = boxes[0].shape[1:]
    if len(boxes) < 12:
        return np.zeros((height, width), np.float32), np.zeros((height, width), bool)
    some = np.array([box.mean(axis=0) for box in boxes[:: len(boxes) // 24 or 1]])
    common = ndimage.maximum_filter(np.sort(some, axis=0)[len(some) // 5], 5)
    pale = common < 0.5 * np.median(some.max(axis=(1, 2)))
    rim, reach = np.ones((height, width), bool), min(height, width) // 8
    rim[reach:-reach, reach:-reach] = False
    lines, _ = ndimage.label(pale & (common > 0.04), _TOUCHING)
    guides = np.isin(lines, lines[rim]) & (lines > 0)
    return np.where(guides, common, 0), rim & ~pale & (common > _FAINTEST_PEN)


def _pen_ink(boxes: list[Floats], keep_colours: bool, report: Report) -> list[Floats]:
    """(H, W) for each box: its ink, with the pen at 1. The pen is the usual darkest mark."""
    darkest = np.array([_darkest(box) for box in boxes])
    written = darkest.mean(axis=1) > max(
        _FAINTEST_PEN, 0.4 * np.quantile(darkest.mean(axis=1), 0.9)
    )
    if not written.any():
        return [np.zeros_like(box[0]) for box in boxes]
    pen = np.median(darkest[written], axis=0)
    inks = []
    for box, own in zip(tracked(boxes, report), darkest, strict=True):
        ink = box.max(axis=0) / pen.max() if keep_colours else _in_colour_of(pen, box)
        # People change between black, blue and pencil, which all take away red and green.
        plain = own[0] > max(0.75 * own.max(), 1.5 * _FAINTEST_PEN) and own[:2].min() > 0.6 * own[0]
        if plain and (ink > 0.6).sum() < 0.2 * (box[0] > 0.6 * own[0]).sum():
            ink = _in_colour_of(own, box)
        inks.append(ink)
    return inks


def _darkest(box: Floats) -> Floats:
    """The colour of a box's darkest mark. Pencil outweighs a red or green that is as dark."""
    pixels = box.reshape(len(box), -1)
    depth = pixels[:2].min(axis=0) + pixels.mean(axis=0) / 4
    deep = np.flatnonzero(depth >= 0.75 * depth.max())
    return pixels[:, deep].sum(axis=1) / max(len(deep), 12)


def _in_colour_of(pen: Floats, box: Floats) -> Floats:
    """How much of the pen's ink a pixel can hold, going by the channel that has least. A mark of
    another colour is pale in some channel, while writing under it stays dark in all."""
    strength = float(pen.max())
    hue = (np.maximum(pen, 0) / strength) ** 2  # lenient where the pen itself is pale
    amount = np.min([band / float(h) for band, h in zip(box, hue, strict=True) if h > 0.45], axis=0)
    return (amount - 0.5 * np.maximum(np.minimum(box.max(axis=0), strength) - amount, 0)) / strength


def _pen_width(inks: list[Floats]) -> float:
    """A stroke's area over half its outline."""
    strokes = [stroke for ink in inks if (stroke := ink > 0.5).any()]
    widths = [
        2.5 * s.sum() / max((s[1:] ^ s[:-1]).sum() + (s[:, 1:] ^ s[:, :-1]).sum(), 1)
        for s in strokes
    ]
    return max(float(np.median(widths)) if widths else 0, 3)


def _clean(ink: Floats, inside: Bools, least: float, in_view: bool) -> Cell:
    marks, count = ndimage.label(ink > _FAINT, _TOUCHING)
    where = np.flatnonzero(marks)
    which, amount = marks.ravel()[where], ink.ravel()[where]

    def total(values: Floats | Bools) -> Floats:
        return np.bincount(which, values, count + 1).astype(float)

    def depth(pixels: int) -> Bools:
        return ndimage.minimum_filter(inside, 2 * pixels + 1, mode="constant").ravel()[where]

    # What never leaves the edge is a sliver of rule.
    kept = (total(amount > _FIRM) > 0) & (total(amount) >= least) & (total(depth(2)) > 0)
    clipped = (kept[which] & ~depth(1) & (amount > _FIRM)).any()
    writing = kept[which]
    cell = np.zeros(ink.size, np.uint8)
    if writing.any():
        peaks = np.zeros(count + 1)
        np.maximum.at(peaks, which, amount)
        # Blur leaves a dot paler than a stroke, so each mark is brought up to full strength.
        usual = np.clip(np.quantile(amount[writing], 0.7), _FIRM, 0.9)
        full = np.minimum(peaks[which[writing]], usual)
        shade = (amount[writing] - _FAINT / 2) / (full - _FAINT / 2)
        cell[where[writing]] = np.rint(255 * np.minimum(shade, 1))
    return Cell(cell.reshape(ink.shape), bool(clipped) or not in_view)
