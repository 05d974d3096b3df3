"""Finding a long picture within the padding that a loose rotation puts around it.

A panorama turned by 45° is a narrow band across a square frame. A disc sized by that frame would
hold more padding than picture.
"""

import numpy as np

from glyphstudio.arrays import Bytes

_SMALLEST_SIDE = 128
"""Pixels a side. In a smaller frame, a band is more likely one slanting stroke."""
_TOLERANCE = 8
"""Grey levels by which padding may vary, as it does in a JPEG."""
_SAMPLES_PER_SIDE = 96
_MOST_ASPECT = 10
_DIRECTIONS = np.linspace(0, np.pi, 180, endpoint=False, dtype=np.float32)


def band_width(picture: Bytes) -> float | None:
    """The shorter side, in pixels, of a turned rectangle that reaches all four edges of a frame
    with plain corners. None for any other picture."""
    height, width = picture.shape
    if min(height, width) < _SMALLEST_SIDE:
        return None
    corners = picture[:: height - 1, :: width - 1].ravel().tolist()
    if max(corners) - min(corners) > _TOLERANCE:
        return None
    if not np.count_nonzero(picture[height // 25] != corners[0]):  # a glyph's margin, found quickly
        return None

    step = max(height, width) // _SAMPLES_PER_SIDE
    content = abs(picture[::step, ::step].astype(np.int16) - corners[0]) > _TOLERANCE
    rows, columns = (np.flatnonzero(content.any(axis=axis)) for axis in (1, 0))
    if len(rows) < 0.9 * content.shape[0] or len(columns) < 0.9 * content.shape[1]:
        return None
    firsts, lasts = (content[rows, ::way].argmax(axis=1) for way in (1, -1))
    xs = np.concatenate([firsts, content.shape[1] - 1 - lasts])
    along = np.outer(np.cos(_DIRECTIONS), xs) + np.outer(np.sin(_DIRECTIONS), np.tile(rows, 2))
    extents = np.ptp(along, axis=1)
    narrowest = int(extents.argmin())
    short, long = extents[narrowest], extents[narrowest - len(extents) // 2]
    is_filled = content.sum() > 0.7 * short * long
    if not is_filled or long > _MOST_ASPECT * short:
        return None
    reach = round(short * step / 4)
    middle = picture[height // 2 - reach :, width // 2 - reach :][: 2 * reach, : 2 * reach]
    is_stroke = middle.size == 0 or np.ptp(middle) <= _TOLERANCE
    return None if is_stroke else float(short * step)
