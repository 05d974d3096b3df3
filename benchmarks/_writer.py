"""A simulated writer, who fills in our form and photographs it, slips and all."""

import numpy as np
from PIL import Image, ImageDraw

from benchmarks._sheets import BLUE, PHONE, print_form, write

SLIPS = "cross", "slash", "scribble", "blot"


def spoil(glyph, how, rng):
    """A bright-ink glyph, crossed out in one of the ways that people do."""
    image, side = Image.fromarray(glyph).copy(), len(glyph)
    pen, width = ImageDraw.Draw(image), max(side // 22, 2)

    def stroke(*points):
        wobbly = (np.array(points) + rng.uniform(-0.04, 0.04, (len(points), 2))) * side
        pen.line(wobbly.ravel().tolist(), 255, width, "curve")

    if how in ("cross", "slash"):
        stroke((0.95, 0.05), (0.05, 0.95))
    if how == "cross":
        stroke((0.05, 0.05), (0.95, 0.95))
    if how == "scribble":
        stroke(*[(0.1 + 0.8 * (n % 2), 0.1 + 0.8 * n / 13) for n in range(14)])
    if how == "blot":
        pen.ellipse((np.array([0.12, 0.15, 0.88, 0.85]) * side).tolist(), 255)
    return np.asarray(image)


def photograph(blank, page, glyphs, path, slips=None, capture=PHONE):
    """Page of a form, filled in from `glyphs` by label. `slips` says what went wrong for some
    labels: "empty", or one of `SLIPS`. Sizes vary by a tenth, and so do places."""
    rng, written = np.random.default_rng(page), []
    for label in blank.plan[page].labels:
        glyph, slip = glyphs[label], (slips or {}).get(label)
        written.append(0 * glyph if slip == "empty" else spoil(glyph, slip, rng) if slip else glyph)
    filled = write(*print_form(blank, page), written, BLUE, page, share=(0.7, 0.84))
    capture(filled, page).save(path)
    return path
