"""Fonts made from the characters that `choose` lists, against the true glyphs.

With no options, it gives the curves of the built-in sets, and completes the public hand.
Give faces as --font=PATH:SET, such as --font=ukai.ttc:gb2312. --count=400 sets how many are
written, --any takes them at random, and --sheets=FOLDER saves 200 made glyphs above the true ones,
to look at. Reading needs rapidocr-onnxruntime.
"""

import sys
import tempfile
import time
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from scipy.ndimage import gaussian_filter

import glyphstudio
from benchmarks import _ocr
from benchmarks.common import QUICK, data_file, duration, table
from glyphstudio.compute.pixels import boxes
from glyphstudio.dictionaries.completing.choosing import choose
from glyphstudio.dictionaries.font_letters import maker_for
from glyphstudio.glyphs.charsets import BUILT_IN
from glyphstudio.glyphs.decomposition import is_hangul
from glyphstudio.glyphs.glyphset import INK_LEVEL, GlyphSet
from glyphstudio.glyphs.spacing import clearance
from glyphstudio.progress import silent

SIDE, COMPARED, READ = 96, 200 if QUICK else 1000, 100 if QUICK else 400


def option(name):
    return [word.split("=", 1)[1] for word in sys.argv if word.startswith(f"--{name}=")]


def faces():
    """Only the pictures are passed on, as from a scan."""
    for font, name in (word.rsplit(":", 1) for word in option("font")):
        glyphs = glyphstudio.render(name, font=font, size=SIDE, skip_missing=True)
        yield glyphs.fonts[0], replace(glyphs, drawing=None)
    if not option("font") and (path := data_file("one-hand-kanji.npz")):
        arrays = np.load(path)
        yield "One hand", GlyphSet(arrays["images"], tuple(arrays["labels"].tolist()))


def likeness(one, other):
    return np.corrcoef([gaussian_filter(image / 255, 2).ravel() for image in (one, other)])[0, 1]


def read(images, characters):
    """How many of them RapidOCR gets."""
    return sum(text == c for text, c in zip(_ocr.read(images), characters, strict=True))


def save_sheets(name, made, true):
    for folder in option("sheets"):
        for page in (0, 1):
            rows = np.stack([made, true // 2])[:, 100 * page : 100 * page + 100]
            rows = rows.reshape(2, 5, 20, SIDE, SIDE).transpose(1, 0, 3, 2, 4)
            Image.fromarray(255 - rows.reshape(-1, 20 * SIDE)).save(
                Path(folder, f"{name}{page}.png")
            )


def touching(pieces):
    """Whether any two are nearer than a twentieth of a stroke."""
    outlines = [piece.outline for piece in pieces]
    pairs = ((one, other) for n, one in enumerate(outlines) for other in outlines[:n])
    return any(clearance(one, other) < one.stroke_width / 20 for one, other in pairs)


def drawn(font, characters):
    """By FreeType from the font's file, all at the one size and place that suit those written."""

    def draw(em, shift, characters):
        """Four times as large and then reduced, since text is placed to a whole pixel."""
        face = ImageFont.truetype(BytesIO(font.truetype), 4 * em)
        for character in characters:
            image = Image.new("L", (4 * SIDE, 4 * SIDE))
            ImageDraw.Draw(image).text(4 * np.add(shift, SIDE / 2), character, 255, face, "mm")
            yield np.array(image.reduce(4))

    written, em = font.written.glyphs, 0.8 * SIDE
    true = boxes(written.ink) - SIDE / 2
    ours = boxes(np.array([*draw(em, (0, 0), written.labels)]) >= INK_LEVEL) - SIDE / 2
    zoom = np.median(np.diff(true) / np.diff(ours))
    shift = np.median((true - zoom * ours).mean(axis=2), axis=0)[::-1]
    return np.array([*draw(zoom * em, shift, characters)])


def make(written, wanted):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "wanted.txt")).write_text("".join(wanted), encoding="utf-8")
        np.savez(Path(folder, "set.npz"), **written.arrays())
        return glyphstudio.font(Path(folder, "set.npz"), complete=path)


def measure(name, glyphs):
    rows = {c: n for n, c in enumerate(glyphs.labels) if len(c) == 1 and c >= "一"}
    is_korean, random = is_hangul(next(iter(rows))), np.random.default_rng(1)
    count = int((option("count") or [300 if is_korean else 750])[0])
    listed = (
        random.permutation([*rows]) if "--any" in sys.argv else choose([*rows], count).characters
    )
    started = time.process_time()
    font = make(glyphs.subset([rows[c] for c in listed[:count]]), rows)
    seconds = time.process_time() - started
    some = random.permutation([*font.made])[:COMPARED].tolist()
    made, true = drawn(font, some), glyphs.images[[rows[c] for c in some]]
    save_sheets(name, made, true)
    rates = "not read"
    if _ocr.INSTALLED and not is_korean:
        ours, theirs = (read(images[:READ], some[:READ]) for images in (made, true))
        rates = f"{ours / theirs:.1%} ({ours} to {theirs})"
    with maker_for(font.written.glyphs, silent) as maker:
        touches = np.mean([touching(maker.composer.compose(c)) for c in some[:200]])
    return (
        name,
        count,
        f"{1 - len(font.left_out) / len(rows):.1%} of {len(rows):,}",
        f"{np.mean([*map(likeness, made, true)]):.3f}",
        rates,
        f"{made.sum() / true.sum():.2f}",
        f"{touches:.1%}",
        duration(seconds),
    )


def curve(name):
    started = time.process_time()
    coverage = choose(BUILT_IN[name].characters(), 750).coverage
    shares = (f"{coverage[count - 1]:.1%}" for count in (100, 200, 300, 400, 750))
    return name, *shares, duration(time.process_time() - started)


def main():
    if not option("font"):
        names = "gb2312", "joyo", "jis", "big5", "hangul"
        table(
            "What the table promises",
            ["Set", *["100", "200", "300", "400", "750", "CPU"]],
            map(curve, names),
        )
    header = ["Face", "Written", "Complete", "Likeness", "Read, made to true", "Ink, made to true"]
    table("Made characters", [*header, "Parts touch", "CPU"], (measure(*face) for face in faces()))


if __name__ == "__main__":
    main()
