"""Every command from the shell: on first use, warm, and on ten times the input."""

import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

import glyphstudio
from benchmarks.common import QUICK, duration, table, timed
from benchmarks.pages import printed
from glyphstudio.glyphs.charsets import BUILT_IN

# {n} is 1 for the usual input, and 10 for ten times that.
COMMANDS = {
    "--help": "",
    "render text{n}.txt --out set.npz": "300 characters",
    "learn text{n}.txt --size 64 --out dictionary.npz": "300 characters",
    "encode text{n}.txt --dictionary dictionary.npz --out encoded.npz": "300 characters",
    "decompose few{n}.txt --out parts.npz": "30 characters",
    "compose ⿰木青 --out composed.svg": "",
    "deck few{n}.txt --out deck": "30 characters",
    "share Hello --groups {n} --out slides{n}": "2 slides",
    "stack slides1/slide-1.pdf slides1/slide-2.pdf --out stack.png": "",
    "eigen text{n}.txt --out eigen.npz": "300 characters",
    "hash text{n}.txt --out hashes.npz": "300 characters",
    "match few{n}.txt text1.txt --out distances.npz": "30 queries",
    "robustness few{n}.txt --out study": "30 characters",
    "embed written{n}.npz --out map.npz": "440 glyphs",
    "form few{n}.txt --out form{n}.pdf": "30 characters",
    "scan form{n}.pdf --out cells.npz": "30 boxes",
    "segment pages{n} --out cut.npz": "1 page",
    "choose text{n}.txt --out list.txt": "300 characters",
    "font list{n}.txt --complete text{n}.txt --out font.ttf": "300 characters from 75",
    "train written{n}.npz --out model.npz": "440 glyphs",
    "recognize written{n}.npz --model model.npz --out labels.csv": "440 glyphs",
    "evaluate written{n}.npz --out report": "440 glyphs",
    "review written{n}.npz --out suspects.csv": "440 glyphs",
}


def make_inputs(folder):
    characters = BUILT_IN["gb2312"].characters()
    glyphs = glyphstudio.render(text="".join(characters[:300]))
    for n in (1, 10):
        (folder / f"text{n}.txt").write_text("".join(characters[: 300 * n]), encoding="utf-8")
        (folder / f"few{n}.txt").write_text("".join(characters[: 30 * n]), encoding="utf-8")
        glyphstudio.render("thai", synthetic_writers=10 * n, out=folder / f"written{n}.npz")
        glyphstudio.choose(folder / f"text{n}.txt", count=75 * n, out=folder / f"list{n}.txt")
        (folder / f"pages{n}").mkdir()
        for number in range(n):
            page = printed(glyphs, True, "scan", np.random.default_rng(number))[0]
            Image.fromarray(page).save(folder / f"pages{n}" / f"{number}.png")


def rows(folder):
    for number, (line, usual) in enumerate(COMMANDS.items()):
        caches = dict.fromkeys(("NUMBA_CACHE_DIR", "MPLCONFIGDIR"), str(folder / f"cache{number}"))

        def seconds(n, line=line, caches=caches):
            words = [sys.executable, "-m", "glyphstudio", *shlex.split(line.format(n=n))]
            options = {"cwd": folder, "env": os.environ | caches, "capture_output": True}
            return duration(timed(lambda: subprocess.run(words, check=True, **options))[1])

        times = seconds(1), seconds(1), seconds(10) if usual and not QUICK else ""
        yield f"`{line.split()[0]}`", usual, *times


def main():
    with tempfile.TemporaryDirectory() as folder:
        make_inputs(Path(folder))
        header = ["Command", "Input", "First use", "Warm", "Ten times the input"]
        table("Commands, from start to exit", header, rows(Path(folder)))


if __name__ == "__main__":
    main()
