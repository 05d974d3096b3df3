"""Reading forms: how many cells come back right from simulated captures, and how fast."""

import string
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image
from scipy import ndimage

import glyphstudio
from benchmarks._sheets import (
    BLACK,
    BLUE,
    PENCIL,
    PHONE,
    SCANNER,
    Capture,
    draw_form,
    likeness,
    print_form,
    write,
)
from benchmarks.common import QUICK, data_file, duration, table, timed

PAGES = 2 if QUICK else 12
SAME = 0.85
"""The likeness above which a cell is the glyph that was written in its box."""
CAPTURES = {
    "Scanner": SCANNER,
    "Phone: tilted, curled, shadowed": PHONE,
    "Poor phone: more of each, JPEG 60": Capture(12, 0.1, 0.008, 0.6, 1, 1.4, 6, True, 60),
    "Half the resolution": Capture(30, 0.04, 0, 0.3, 0.5, 0.7, 4, True, 70),
}
OTHER_FORMS = [
    {},
    {"gap": (25, 40)},
    {"rule": (150, 210, 240), "width": 2},
    {"gap": (14, 14), "radius": 18},
    {"strip": 50},
    {"box": (170, 120), "width": 6},
]
SHEET_LABELS = string.ascii_uppercase + string.ascii_lowercase + string.digits
SHEET_LABELS += """.,;:!?"'-+=/%&()[]"""


def captured(capture, page, seed, folder):
    """A file of the page, lying any of four ways."""
    path = folder / "page.png"
    replace(capture, angle=capture.angle + 90 * seed)(page, seed).save(path, compress_level=0)
    return path


def score(trials):
    """Cells for a table, from (file, options, the glyphs and labels that were written)."""
    pages = read = right = cells = 0
    for path, options, glyphs, labels in trials:
        pages, cells = pages + 1, cells + len(glyphs)
        try:
            found = glyphstudio.scan(path, **options)
        except glyphstudio.UserError:
            continue
        read += 1
        right += ((likeness(glyphs, found.images) > SAME) & np.equal(found.labels, labels)).sum()
    return f"{read} of {pages}", f"{right:,} of {cells:,}"


def hands(samples, seeds):
    """For each seed, a pen and one sample of each label."""
    labels = np.array(samples.labels)
    for seed in seeds:
        rng = np.random.default_rng(seed)
        rows = [rng.choice(np.flatnonzero(labels == label)) for label in dict.fromkeys(labels)]
        yield seed, (BLACK, BLUE, PENCIL)[seed % 3], samples.subset(rows)


def accuracy(thai, sheet, folder):
    ours = print_form(glyphstudio.form(thai))
    for number, (name, capture) in enumerate(CAPTURES.items()):
        seeds = range(100 + PAGES * number, 100 + PAGES * (number + 1))

        def filled(own, seeds=seeds, capture=capture):
            for seed, pen, hand in hands(thai, seeds):
                blank = ours if own else draw_form(9, 5, **OTHER_FORMS[seed % len(OTHER_FORMS)])
                path = captured(capture, write(*blank, hand.images, pen, seed), seed, folder)
                options = {} if own else {"rows": 9, "columns": 5, "text": "".join(hand.labels)}
                yield path, options, hand.images, hand.labels

        yield name, "Ours", *score(filled(own=True))
        yield name, "Six other kinds", *score(filled(own=False))
        options = {"rows": 10, "columns": 8, "text": SHEET_LABELS}
        flat = glyphstudio.scan(sheet, **options)
        with Image.open(sheet) as page:
            trials = (
                (captured(capture, page, seed, folder), options, flat.images, flat.labels)
                for seed in seeds[:4]
            )
            yield name, "Real sheet", *score(trials)


def dots(folder):
    """Dots as small as the pen's own width, two widths from each other and from the stroke."""
    blank = print_form(glyphstudio.form("thai"), dpi=300)
    for millimetres in (0.5, 0.35):
        radius, y, x = millimetres / 2 * 20, *np.ogrid[:400, :400]
        counts = [box % 4 for box in range(len(blank[1]))]
        glyphs = []
        for count in counts:
            ink = (np.abs(np.hypot(x - 200, y - 100) - 130) < radius) & (y > 170)
            for dot in range(count):
                ink |= np.hypot(x - 170 - 6 * radius * dot, y - 230 - 6 * radius) < radius
            glyphs.append(ink * np.uint8(255))
        page = write(*blank, glyphs, BLUE, share=(0.99, 1))
        for name, capture in list(CAPTURES.items())[:3]:
            found = glyphstudio.scan(captured(capture, page, 0, folder), size=144)
            pieces = [ndimage.label(ink, np.ones((3, 3)))[1] for ink in found.ink]
            right = np.equal(pieces, np.add(counts, 1)).sum()
            yield f"{millimetres} mm", name, f"{right} of {len(counts)}"


def speed(folder):
    glyphs = glyphstudio.render("gb2312", rows=tuple(range(48)))
    page = SCANNER(write(*print_form(glyphstudio.form(glyphs), dpi=300), glyphs.images, BLUE))
    table_, boxes = draw_form(10, 8, (270, 300), width=4)
    letters = glyphstudio.render(text=SHEET_LABELS)
    other = SCANNER(write(table_, boxes, letters.images, BLUE))
    options = {"rows": 10, "columns": 8, "text": SHEET_LABELS}
    cases = [("Ours, 48 boxes", page, suffix, {}, 1) for suffix in ("jpg", "png", "tif", "pdf")]
    cases += [("Another's, 80 boxes", other, "jpg", options, 1)]
    cases += [("Ours, a file of 10 pages", page, "pdf", {}, 10)]
    for name, picture, suffix, given, count in cases:
        path = folder / f"timed.{suffix}"
        more = {"save_all": True, "append_images": [picture] * (count - 1)} if count > 1 else {}
        picture.save(path, resolution=300, compress_level=1, **more)
        _, seconds = timed(lambda p=path, o=given: glyphstudio.scan(p, **o), 1 if count > 1 else 3)
        yield name, suffix.upper(), duration(seconds / count)


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        table("Reading a 300 dpi colour page", ["Form", "File", "Time a page"], speed(folder))
        table("Dots", ["Pen", "Capture", "Cells with every dot and no more"], dots(folder))
        thai, sheet = data_file("thai-consonants.npz"), data_file("handwriting-sheet.jpg")
        if thai and sheet:
            header = ["Capture", "Form", "Pages read", "Cells right"]
            table("Simulated captures", header, accuracy(glyphstudio.render(thai), sheet, folder))


if __name__ == "__main__":
    main()
