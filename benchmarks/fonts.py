"""Characters made from those that `choose` lists, against the true ones.

With no options, it gives the curves of the built-in sets, and completes the public hand.
Give faces as --font=PATH:SET, such as --font=ukai.ttc:gb2312. --count=400 sets how many are
written, --any takes them at random, and --sheets=FOLDER saves 200 made glyphs above the true ones,
to look at. Reading needs rapidocr-onnxruntime.
"""

import sys
import time
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter

import glyphstudio
from benchmarks.common import QUICK, data_file, duration, table
from glyphstudio.dictionaries.completing.choosing import choose
from glyphstudio.dictionaries.completing.making import Maker
from glyphstudio.glyphs.charsets import BUILT_IN
from glyphstudio.glyphs.decomposition import is_hangul
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.spacing import clearance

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
    """How many of them the reader gets, in lines of one."""
    from rapidocr_onnxruntime import RapidOCR

    reader = RapidOCR(intra_op_num_threads=1).text_rec
    reader.rec_image_shape = [3, 48, 64]
    lines = [np.dstack([np.pad(255 - image, 12, constant_values=255)] * 3) for image in images]
    return sum(text == c for (text, _), c in zip(reader(lines)[0], characters, strict=True))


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


def measure(name, glyphs):
    rows = {c: n for n, c in enumerate(glyphs.labels) if len(c) == 1 and c >= "一"}
    is_korean, random = is_hangul(next(iter(rows))), np.random.default_rng(1)
    count = int((option("count") or [300 if is_korean else 750])[0])
    listed = (
        random.permutation([*rows]) if "--any" in sys.argv else choose([*rows], count).characters
    )
    started = time.process_time()
    maker = Maker(glyphs.subset([rows[c] for c in listed[:count]]))
    done = maker.complete([*rows])
    seconds = time.process_time() - started
    some = random.permutation([*done.made])[:COMPARED].tolist()
    made = np.array([done.made[c].outline.image(SIDE, SIDE) for c in some])
    true = glyphs.images[[rows[c] for c in some]]
    save_sheets(name, made, true)
    rates = "not read"
    if find_spec("rapidocr_onnxruntime") and not is_korean:
        ours, theirs = (read(images[:READ], some[:READ]) for images in (made, true))
        rates = f"{ours / theirs:.1%} ({ours} to {theirs})"
    return (
        name,
        count,
        f"{1 - len(done.left_out) / len(rows):.1%} of {len(rows):,}",
        f"{np.mean([*map(likeness, made, true)]):.3f}",
        rates,
        f"{made.sum() / true.sum():.2f}",
        f"{np.mean([touching(maker.composer.compose(c)) for c in some[:200]]):.1%}",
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
