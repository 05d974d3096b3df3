"""Cutting lines into characters, by dynamic programming. Lines run downwards."""

from collections.abc import Sequence

import numpy as np
from scipy import ndimage

from glyphstudio.arrays import Floats, Ints
from glyphstudio.glyphs.paging.ink import INKED, blots

_FLOOR, _TRACE = 0.25, 0.04
"""Ink counts from the first level on, and a row is inked if that fills the second share of it."""
_TIGHTER = 0.8
"""Each further pitch that is tried is this share of the last."""

# The costs of a way to cut a line, chosen on the tuning pages of benchmarks/pages.py.
_THROUGH_INK = 2.0
"""For a cut, if it met ink from side to side."""
_THROUGH_STROKES = 0.2
"""For a cut, times the strokes near it."""
_OUT_OF_STEP = 0.3
"""For a cut, times how much busier than usual the other lines are there."""
_CELL = 0.25
_OFF_PITCH = 18.0
"""For a cell, times the squared logarithm of its length in pitches."""
_OFF_CENTRE = 4.0
"""For a cell, times the square of how far its ink is from its middle, in pitches."""
_TIGHT = 0.5
"""For a cell, times how much tighter than the page's its pitch is."""
_NEW_PITCH = 1.0
_LEFT_OUT = 25.0
"""For ink that is in no cell, if it filled one."""
_SPACE = 0.6
"""For blank paper between cells, a pitch long."""


def find_pitch(strips: Sequence[Floats], width: float) -> tuple[float, float]:
    """From one character to the next: the first strong peak of the lines' autocorrelation. With it
    comes the peak's height, which tells how regular the spacing is."""
    longest = int(4.8 * width)
    total = np.zeros(longest + 1)
    for strip in strips:
        profile = ndimage.gaussian_filter1d(np.sqrt(_crossings(strip)), width / 12)
        # Only stretches of text count, or the ends of short ones would drown their pitch.
        in_text = ndimage.grey_closing(1.0 * (profile > 0.5 * profile.max()), (int(1.2 * width),))
        level, share = ndimage.uniform_filter1d([profile * in_text, in_text], int(1.5 * width))
        profile = in_text * (profile - level / np.maximum(share, 1e-6))
        total += np.correlate(np.pad(profile, (0, longest)), profile)
    peaks = 1 + np.flatnonzero((total[1:-1] > total[:-2]) & (total[1:-1] >= total[2:]))
    peaks = peaks[(0.62 * width < peaks) & (peaks < longest / 2) & (total[peaks] > 0.03 * total[0])]
    peaks = peaks[(peaks < 1.4 * width) | (total[peaks] > 0.3 * total[0])]  # wide spacing is plain
    if not len(peaks):
        return 1.05 * width, 0
    first = peaks[total[peaks] > 0.6 * total[peaks].max()][0]
    near = first * np.linspace(0.85, 1.15, 31)  # its multiples tell it more exactly
    echoes = np.interp(near[:, None] * [1, 2, 3], np.arange(longest + 1), total, right=0)
    return float(near[echoes.sum(axis=1).argmax()]), total[first] / total[0]


def _crossings(strip: Floats) -> Floats:
    """About how many strokes each row of pixels meets."""
    return np.maximum(np.abs(np.diff(strip, axis=1)) - 0.1, 0).sum(axis=1) / 1.5


def strokes_across(strips: Sequence[Floats]) -> float:
    """How many strokes lie side by side in a line, on average: under 2 for letters and digits, and
    about 3 for Han and Hangul."""
    counts = np.concatenate(
        [(np.diff(s > 0.6 * INKED, axis=1, prepend=False)).sum(1) for s in strips]
    )
    return float(((counts + 1) // 2).sum() / max(np.count_nonzero(counts), 1))


def cut_at_gaps(strip: Floats) -> Ints:
    """Each piece is a letter, with any that stands over or under it, as a dot or an accent does."""
    cells: list[list[int]] = []
    for start, stop in sorted(blots(strip > 1.1 * INKED)[1][:, 1::2].tolist()):
        if cells and cells[-1][1] - start >= 0.5 * min(stop - start, cells[-1][1] - cells[-1][0]):
            cells[-1][1] = max(cells[-1][1], stop)
        else:
            cells.append([start, stop])
    return np.array(cells, int).reshape(-1, 2)


def cut_lines(strips: Sequence[Floats], pitches: Floats) -> list[Ints]:
    """(N, 2) for each of some equally long lines: where its cells start and stop. A stretch of a
    line may be set tighter than the rest, as a running title is, if that cuts it much better."""
    margin = int(pitches.max())
    padding = (0, 0), (margin, margin)
    inks = np.array([np.maximum(s - _FLOOR, 0).sum(axis=1) / (1 - _FLOOR) for s in strips])
    inks = np.pad(inks / pitches[:, None], padding)
    busy = ndimage.gaussian_filter1d(np.pad([_crossings(s) for s in strips], padding), 1.2, axis=1)
    shared = busy.sum(axis=0) / (ndimage.uniform_filter1d(busy.sum(axis=0), margin) + 1)
    tolls = _THROUGH_STROKES * busy + _OUT_OF_STEP * (shared - 1) * (busy > 0.05)

    lengths = np.arange(max(int(0.4 * pitches.min()), 2), int(1.6 * pitches.max()) + 1)
    lines = zip(inks, tolls, pitches, strict=True)
    cells = np.stack([_cell_costs(*line, lengths) for line in lines], axis=1)
    shares = np.array([1, _TIGHTER, _TIGHTER**2])[:, None, None]
    fits = _OFF_PITCH * np.log(lengths / (shares * pitches[:, None])) ** 2 + _TIGHT * (1 - shares)
    skips = (_LEFT_OUT * inks + _SPACE) / pitches[:, None]
    cuts = _cheapest(cells, fits.astype(np.float32), skips, lengths)
    return [np.clip(cut - margin, 0, len(strips[0])) for cut in cuts]


def _cheapest(cells: Floats, fits: Floats, skips: Floats, lengths: Ints) -> list[Ints]:
    """All N lines at once. The costs are of `cells` (H + 1, N, L) by their end and length, of how
    each length `fits` (K, N, L) each of K pitches, and of leaving out a row (N, H)."""
    count, longest = skips.shape[1], lengths[-1]
    best = np.full((*fits.shape[:2], longest + count + 1), np.inf, np.float32)
    best[..., longest] = 0
    steps, sources = np.zeros((2, count + 1, *fits.shape[:2]), np.int16)
    own = np.arange(len(fits))[:, None]
    for end in range(1, count + 1):
        here = longest + end
        ways = best[..., here - lengths] + fits + cells[end]
        cut, skipped = ways.min(axis=2), best[..., here - 1] + skips[:, end - 1]
        steps[end] = lengths[ways.argmin(axis=2)] * (cut < skipped)
        kept = np.minimum(cut, skipped)
        changed = kept.min(axis=0) + _NEW_PITCH
        sources[end] = np.where(changed < kept, kept.argmin(axis=0), own)
        best[..., here] = np.minimum(kept, changed)
    lasts = enumerate(best[..., -1].argmin(axis=0))
    return [_followed(steps[..., n].tolist(), sources[..., n].tolist(), last) for n, last in lasts]


def _cell_costs(profile: Floats, tolls: Floats, pitch: float, lengths: Ints) -> Floats:
    """(H + 1, L): of a cell with each end and each length."""
    places = np.arange(len(profile) + 1)
    ends, starts = places[:, None], np.maximum(places[:, None] - lengths, 0)
    inked = np.r_[profile > _TRACE, False]
    first = np.minimum.accumulate(np.where(inked, places, len(profile))[::-1])[::-1][starts]
    last = np.r_[0, np.maximum.accumulate(np.where(inked, places + 1, 0))[:-1]][ends]
    padded = np.pad(profile, 1)
    cut = _THROUGH_INK / 2 * np.minimum(padded[1:], padded[:-1]) ** 0.7 + np.r_[tolls, 0] / 2
    costs = _CELL + cut[starts] + cut[ends]
    costs += _OFF_CENTRE * np.minimum(((first + last - starts - ends) / 2 / pitch) ** 2, 0.08)
    return np.where(first < last, costs, np.inf).astype(np.float32)


def _followed(steps: list[list[int]], sources: list[list[int]], pitch: int) -> Ints:
    cells, end = [], len(steps) - 1
    while end > 0:
        pitch = sources[end][pitch]
        if step := steps[end][pitch]:
            cells.append((end - step, end))
        end -= step or 1
    return np.array(cells[::-1], int).reshape(-1, 2)
