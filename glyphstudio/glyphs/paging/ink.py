"""The ink of a page, whatever its paper and light; the size of its writing; and its rules."""

import numpy as np
from PIL import Image
from scipy import ndimage

from glyphstudio.arrays import Bools, Bytes, Floats, Ints

SIZE = 26
"""Pages are worked on at a scale where a character is about this many pixels across."""
INKED = 0.5
"""The level from which a pixel counts as ink, where 1 is a typical stroke."""
_FAINTEST = 0.06
"""Ink takes away at least this share of the paper's light."""
_RULE = 4 * SIZE + 1
"""No stroke is this long, even where those of several characters meet."""
TOUCHING = np.ones((3, 3), bool)


def dark_on_light(grey: Bytes) -> Bytes:
    """A rubbing or a negative is inverted. Strokes are the minority that stands out from the
    median of its surroundings."""
    picture = Image.fromarray(grey)
    small = np.asarray(picture.reduce(max(max(grey.shape) // 700, 1)), np.float32)
    height, width = small.shape
    middle = small[height // 6 : height - height // 6, width // 6 : width - width // 6]
    detail = middle - ndimage.uniform_filter(middle, 25)
    is_negative = (detail**3).mean() > 0 and np.median(middle) < 128
    return 255 - grey if is_negative else grey


def darkness(grey: Bytes, window: int) -> Floats:
    """The share of the paper's light that is missing. Anything wider than `window`, such as a
    shadow or the table under the page, counts as paper."""
    step = max(window // 8, 1)
    small = np.asarray(Image.fromarray(grey).reduce(step))
    closed = ndimage.grey_closing(small, size=(max(window // step, 3) | 1,) * 2)
    full = Image.fromarray(ndimage.minimum_filter(closed, 3)).resize(
        grey.shape[::-1], Image.Resampling.BILINEAR
    )
    paper = np.asarray(full, np.float32)
    return np.maximum(paper - grey, 0) / np.maximum(paper, max(0.5 * closed.max(), 1))


def ink_of(grey: Bytes, window: int) -> Floats:
    """0 for paper, and about 1 for a stroke."""
    dark = darkness(grey, window)
    sample = dark[::2, ::2].ravel()
    level = max(float(np.quantile(sample, 0.999)) / 2, _FAINTEST)
    for _ in range(6):  # Ridler and Calvard's threshold: midway between paper and ink
        if (is_ink := sample > level).all() or not is_ink.any():
            return np.zeros_like(dark)
        paper, stroke = sample[~is_ink].mean(), np.median(sample[is_ink])
        level = max((paper + stroke) / 2, _FAINTEST)
    return np.clip((dark - paper) / (stroke - paper), 0, 1.5)


def blots(mask: Bools) -> tuple[Ints, Ints, Ints]:
    """The connected pieces: their numbers (H, W) from 1, their boxes (N, 4), and their areas."""
    numbers, count = ndimage.label(mask, TOUCHING)
    spans = [(x.start, y.start, x.stop, y.stop) for y, x in ndimage.find_objects(numbers)]
    areas = np.bincount(numbers[mask], minlength=count + 1)[1:]
    return numbers, np.array(spans, int).reshape(-1, 4), areas


def weighted_quantile(values: Floats | Ints, weights: Floats | Ints, share: float = 0.5) -> float:
    return float(np.quantile(values, share, weights=weights, method="inverted_cdf"))


def rough_size(ink: Floats) -> float | None:
    """The side of a character, within a third or so, from the pieces that could be one."""
    _, boxes, areas = blots(ink > 0.6 * INKED)
    short, long = np.sort(boxes[:, 2:] - boxes[:, :2], axis=1).T
    likely = (short >= 3) & (long < 2 * short) & (long < 0.6 * max(ink.shape)) & (areas >= 10)
    if not likely.any():
        return None
    # Weighed by its width, neither dust nor one picture outweighs the text.
    sides = np.minimum(long, 1.5 * short)[likely]
    return weighted_quantile(sides, short[likely], 0.75)


def cross_rules(ink: Floats) -> Bools:
    """The rules that cross lines which run downwards. They may waver and break, since the gaps
    between lines keep text from looking like one."""
    faint = ndimage.maximum_filter1d((ink > 0.6 * INKED).view(np.uint8), 3, 0)
    cover = ndimage.uniform_filter1d(faint * np.uint8(200), 6 * SIZE + 1, 1, mode="constant")
    return ndimage.maximum_filter1d((cover > 185).view(np.uint8), 7 * SIZE, 1).view(bool)


def rungs(ink: Floats, uprights: Bools) -> Bools:
    """The short rules that join two upright ones, as on squared manuscript paper."""
    found = np.zeros(ink.size, bool)
    free = np.pad((ink > 0.6 * INKED) & ~uprights, ((0, 0), (0, 1)))[:, 1:].ravel()
    starts, stops = runs(free).T + 1
    ruled = np.r_[uprights.ravel(), False]
    is_rung = (stops - starts > 0.8 * SIZE) & ruled[starts - 1] & ruled[stops]
    for start, stop in zip(starts[is_rung], stops[is_rung], strict=True):
        found[start:stop] = True
    return ndimage.maximum_filter1d(found.reshape(ink.shape), 3, axis=0)


def runs(mask: Bools) -> Ints:
    """(N, 2): where each stretch of true values starts and stops."""
    return np.flatnonzero(np.diff(mask, prepend=False, append=False)).reshape(-1, 2)


def rules(ink: Floats, axis: int) -> Bools:
    """The long straight lines along an axis, with their ragged edges."""
    faint = (ink > 0.6 * INKED).view(np.uint8)
    unbroken = ndimage.minimum_filter1d(faint, _RULE, axis, mode="constant")
    found = ndimage.maximum_filter1d(unbroken, _RULE + SIZE // 2, axis)
    return ndimage.maximum_filter1d(found, 3, 1 - axis).view(bool)
