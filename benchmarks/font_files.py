"""Font files: how long they take to write, and whether crossed-out boxes are kept out of them."""

import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

import glyphstudio
from benchmarks._writer import SLIPS, photograph, spoil
from benchmarks.common import data_file, duration, table
from glyphstudio.glyphs.font_making.font_file import as_woff2
from glyphstudio.glyphs.font_making.written import pick_written
from glyphstudio.project.project import Project
from glyphstudio.project.recipe import Recipe
from glyphstudio.project.stages.font import COMPLETION, DRAFT, FONT, WANTED, WRITTEN
from glyphstudio.project.stages.font_form import NEXT_FORM
from glyphstudio.project.stages.glyphs import GLYPHS


def crossed_out(name, rows):
    """Every eighth glyph of a set is spoiled, in each way in turn."""
    if path := data_file(name):
        glyphs, rng = glyphstudio.render(path, rows=tuple(rows)), np.random.default_rng(1)
        images = glyphs.images.copy()
        for n, row in enumerate(range(0, len(images), 8)):
            images[row] = spoil(images[row], SLIPS[n % len(SLIPS)], rng)
        boxes = replace(glyphs, images=images, clipped=np.zeros(len(images), bool))
        found, spoiled = {*pick_written(boxes, "").spoiled}, {*glyphs.labels[::8]}
        sound = len({*glyphs.labels} - spoiled)
        yield (
            name,
            f"{len(found & spoiled)} of {len(spoiled)}",
            f"{len(found - spoiled)} of {sound}",
        )


def from_photographs(folder, hand):
    """The form for GB2312, filled in with `hand`'s glyphs, with a slip in every fiftieth box."""
    form = Project().compute(NEXT_FORM)
    labels = form.prompts.labels
    glyphs = dict(zip(labels, form.prompts.images, strict=True))  # for the punctuation
    glyphs |= zip(hand.labels, hand.images, strict=True)
    slips = dict(zip(labels[25::50], ["empty", *SLIPS] * len(labels), strict=False))
    for page in range(len(form.plan)):
        photograph(form, page, glyphs, folder / f"{page}.jpg", slips)
    project = Project(
        Recipe().edit(GLYPHS, source=folder, scans=True).edit(WANTED, complete="gb2312")
    )

    def timed(work, *arguments):
        started = time.process_time()
        return work(*arguments), duration(time.process_time() - started)

    scans, took = timed(project.compute, GLYPHS)
    yield "Read the photographs", took, f"{len(form.plan)} pages, {len(scans)} boxes"
    written, took = timed(project.compute, WRITTEN)
    lost = {*written.empty, *written.spoiled}
    found = f"{len(lost & {*slips})} of {len(slips)} slips found, {len(lost - {*slips})} wrongly"
    yield "Check the boxes", took, found
    made, took = timed(project.compute, COMPLETION)
    yield "Make the rest", took, f"{len(made.made):,} made, {len(made.left_out)} left out"
    draft, took = timed(project.compute, DRAFT)
    yield "Set and pack the outlines", took, f"{len(draft.glyphs.upright):,} characters"
    font, took = timed(project.compute, FONT)
    yield "Write TrueType", took, f"{len(font.truetype) / 1e6:.1f} MB"
    web, took = timed(as_woff2, font.truetype)
    yield "Compress it as WOFF2", took, f"{len(web) / 1e6:.1f} MB"


def main():
    sets = {"one-hand-kanji.npz": range(1, 3009, 3), "chinese-handwriting.npz": range(7, 5700, 60)}
    rows = (row for name, chosen in sets.items() for row in crossed_out(name, chosen))
    table("Crossed-out boxes", ["Set", "Found", "Sound ones refused"], rows)
    if path := data_file("hanzi-components.npz"):
        with tempfile.TemporaryDirectory() as name:
            rows = from_photographs(Path(name), glyphstudio.render(path))
            table("From photographed forms to a font", ["Step", "Processor time", "Result"], rows)


if __name__ == "__main__":
    main()
