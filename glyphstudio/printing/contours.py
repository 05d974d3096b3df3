"""A font's own outlines as polygons."""

from math import ceil, hypot

import numpy as np
from fontTools.pens.recordingPen import RecordingPen

from glyphstudio.arrays import Floats
from glyphstudio.glyphs.faces import Face
from glyphstudio.glyphs.fonts import Font

EM = 1000
"""Points are whole numbers, of which so many make an em."""
_MOST_ERROR = 2
"""On that grid, between a curve and its chords: a fifth of a 600 dpi dot, for 4 mm text."""

_known: dict[tuple[Face, object, int], list[list[Floats]]] = {}


def glyph_pieces(font: Font, glyph: int) -> list[list[Floats]]:
    """The polygons of each `Shape` that the glyph takes, with y downwards from the baseline."""
    key = font.face, font.shaper.synthetic_bold, glyph
    if key not in _known:
        _known[key] = _pieces(_contours(font, glyph))
    return _known[key]


def _contours(font: Font, glyph: int) -> list[Floats]:
    pen, contours = RecordingPen(), list[list[Floats]]()
    for outline in font.layers(glyph) or [glyph]:
        font.shaper.draw_glyph_with_pen(outline, pen)
    scale = np.array([EM, -EM]) / font.em
    for verb, points in pen.value:
        if verb == "moveTo":
            contours.append([points[0] * scale])
        elif points:
            contours[-1].extend(_chords(np.vstack([contours[-1][-1], points * scale])))
    # The last point repeats the first. Put just off the last side, it keeps a stem from being a
    # plain rectangle, which PDF viewers would fatten to whole pixels.
    return [np.round([*c[:-1], (c[-2] + c[-1]) / 2 + 1]) for c in contours if len(c) > 3]


def _chords(controls: Floats) -> Floats:
    """Points along a Bézier curve of any degree, after its first. Wang's bound says how many."""
    degree = len(controls) - 1
    bend = max((hypot(*second) for second in np.diff(controls, 2, axis=0)), default=0)
    count = max(ceil((degree * (degree - 1) * bend / (8 * _MOST_ERROR)) ** 0.5), 1)
    along, points = np.arange(1, count + 1)[:, None] / count, controls[:, None]
    for _ in range(degree):
        points = points[:-1] * (1 - along) + points[1:] * along
    return np.asarray(points[0])


def _pieces(contours: list[Floats]) -> list[list[Floats]]:
    """Each outer contour with its holes. Fonts let strokes overlap, and the even-odd rule would
    leave those places white if all were filled together."""
    pieces: list[list[Floats]] = []
    for contour in sorted(contours, key=lambda c: -abs(_area(c))):
        around = [
            piece
            for piece in pieces
            if _area(piece[0]) * _area(contour) < 0 and _encloses(piece[0], contour[0])
        ]
        around[-1].append(contour) if around else pieces.append([contour])
    return pieces


def _area(polygon: Floats) -> float:
    """Its sign is the direction in which the polygon runs."""
    x, y = polygon.T
    return float(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


def _encloses(polygon: Floats, point: Floats) -> bool:
    angles = np.arctan2(*(polygon - point).T)
    return bool(abs(np.unwrap([*angles, angles[0]])[-1] - angles[0]) > np.pi)
