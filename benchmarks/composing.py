"""Outlines, and characters composed from components. Fonts to add may follow, as --font=NAME."""

import re
import sys
import time
from itertools import islice

import numpy as np
from scipy.ndimage import gaussian_filter

import glyphstudio
from benchmarks.common import QUICK, data_file, duration, table
from glyphstudio.dictionaries.composing.donors import CELL
from glyphstudio.dictionaries.composing.inventing import inventions
from glyphstudio.dictionaries.composing.lenders import FULL, Lenders
from glyphstudio.dictionaries.true_parts import true_parts
from glyphstudio.errors import UserError
from glyphstudio.glyphs.charsets import BUILT_IN
from glyphstudio.glyphs.curves import Outline
from glyphstudio.glyphs.decomposition import split_of
from glyphstudio.glyphs.draw import draw_characters
from glyphstudio.glyphs.glyphset import Drawing, Typeface
from glyphstudio.glyphs.outlines import Outlines
from glyphstudio.glyphs.spacing import clearance
from glyphstudio.glyphs.tracing import trace
from glyphstudio.printing.outline import outlines as pixel_polygons

FONTS = [word.split("=", 1)[1] for word in sys.argv if word.startswith("--font=")] or [None]
COUNT = 40 if QUICK else 150


def sample(font, size):
    """In the frame that the composer uses."""
    characters = np.random.default_rng(0).permutation(BUILT_IN["gb2312"].characters())[:COUNT]
    drawing = Drawing(font=font, size=size)
    frame = draw_characters(FULL, drawing, skip_missing=True).frame
    return draw_characters(characters.tolist(), drawing, skip_missing=True, frame=frame, clip=True)


def cpu(work, items):
    started = time.process_time()
    results = [work(item) for item in items]
    return results, duration((time.process_time() - started) / len(results))


def differing(made, true):
    """The share of the ink, when both are drawn four times as large."""
    ours, theirs = ([o.scaled(4).image(400, 400) / 255 for o in each] for each in (made, true))
    return f"{np.abs(np.subtract(ours, theirs)).sum() / np.sum(theirs):.1%}"


def polygons(ink):
    pairs = (np.stack([p, np.roll(p, -1, axis=0)], axis=1) for p in pixel_polygons(ink))
    return Outline(tuple(np.repeat(pair, 2, axis=1) for pair in pairs))


def tracing(font):
    glyphs = sample(font, 100)
    outlines, rows = Outlines(glyphs), range(len(glyphs))
    true = [outlines.whole(row) for row in rows]
    grey, tracing_time = cpu(trace, glyphs.images)
    stepped = map(trace, glyphs.ink * np.uint8(255))
    trees = true_parts(glyphs.ink, glyphs.labels, depth=1)
    cut = [row for row in rows if trees[row].sides]
    sides = [(row, side.ink) for row in cut for side in trees[row].sides]
    parts, cutting_time = cpu(lambda side: outlines.part(*side), sides)
    stacks = map(Outline.of, zip(parts[::2], parts[1::2], strict=True))
    errors = [differing(made, true) for made in (map(polygons, glyphs.ink), stepped, grey)]
    stacked = differing(stacks, [true[row] for row in cut])
    return glyphs.fonts[0], *errors, tracing_time, stacked, cutting_time


def composing(font):
    """Real characters, each made without itself."""
    glyphs, composer = sample(font, CELL), Lenders(Typeface(font=font))
    outlines, rows = Outlines(glyphs), [r for r, c in enumerate(glyphs.labels) if split_of(c)]

    def attempt(row):
        try:
            return composer.compose(split_of(glyphs.labels[row]))
        except UserError:
            return None

    made, each = cpu(attempt, rows)
    scores = []
    for row, pieces in zip(rows, made, strict=True):
        if pieces:
            whole = Outline.of(piece.outline for piece in pieces)
            pair = whole.image(CELL, CELL), glyphs.images[row]
            blurred = [gaussian_filter(image / 255, 2 * CELL / 96).ravel() for image in pair]
            weight = whole.stroke_width / outlines.whole(row).stroke_width
            sides = [Outline.of(p.outline for p in pieces if p.place[0] == n) for n in (0, 1)]
            touch = clearance(*sides) < 0.1 * whole.stroke_width
            scores.append([np.corrcoef(blurred)[0, 1], abs(weight - 1), touch])
    likeness, weight, touching = np.mean(scores, axis=0)
    shares = f"{weight:.1%}", f"{touching:.1%}"
    return glyphs.fonts[0], f"{len(scores)} of {len(rows)}", f"{likeness:.2f}", *shares, each


def novelty(path):
    """Against another table, which has Unicode's later extensions too."""
    lines = (line.split("\t") for line in path.read_text("utf-8").splitlines())
    spelling = str.maketrans("𥫗訁釒糹𤣩𧾷牜⺼⺝", "⺮言金糸王足牛月月")
    known = {
        re.sub(r"\(.*?\)", "", ids).translate(spelling): character
        for character, *columns in lines
        for ids in ";".join(columns).split(";")
    }
    for source in ("joyo", "gb2312"):
        glyphs = glyphstudio.render(source, size=72)
        made = [str(split) for split, _ in islice(inventions(glyphs, seed=1), 2 * COUNT)]
        real = [known[ids] for ids in made if ids in known]
        yield source, len(made), len(real), " ".join(f"U+{ord(c):X}" for c in real)


def main():
    header = ["Face", "Pixel polygons", "Traced, black and white", "Traced, grey", "CPU a glyph"]
    header += ["Two parts stacked", "CPU a part"]
    table("Ink that differs from the font's outline, from 100 px", header, map(tracing, FONTS))
    header = ["Face", "Made", "Likeness", "Error of weight", "Parts touch", "CPU each"]
    table("Real characters composed from others", header, map(composing, FONTS))
    if path := data_file("ids.txt"):
        table("New characters", ["Set", "Made", "Real after all", "Which"], novelty(path))


if __name__ == "__main__":
    main()
