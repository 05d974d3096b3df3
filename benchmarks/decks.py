"""Whether decks teach true components, and what they cost.

    python -m benchmarks.decks [--font=PATH]... [--sheets=FOLDER]

The bundled font is always measured. `--sheets` writes the decks too, to check their ink by eye.
"""

import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

import glyphstudio
from benchmarks.common import QUICK, data_file, duration, table
from glyphstudio.dictionaries.taught_parts import card_pieces
from glyphstudio.glyphs.charsets import BUILT_IN
from glyphstudio.glyphs.glyphset import GlyphSet

LISTS, LENGTH = 2 if QUICK else 10, 40
LEAST_PURITY = 0.9
"""A cut is true if this share of each piece is of one true side, and each side is so recovered."""
TWINS = (
    "月⺼⺝ 王𤣩 竹𥫗⺮ 足𧾷⻊ 牛牜 糸糹 羊𦍌⺶⺷𦍋 爫⺤ 小⺌ "
    "阝⻖⻏ 罒⺫ 辶⻌ 艹⺾ 人𠆢 日曰 西覀 刀⺈ 卜⺊ 手龵"
)
"""Code points that the two tables use for one component."""


def given(flag):
    return [word.partition("=")[2] for word in sys.argv if word.startswith(f"--{flag}=")]


def lists(characters):
    return [random.Random(seed).sample(characters, LENGTH) for seed in range(100, 100 + LISTS)]


def holdings(path):
    """For a character, all that it holds by the scoring table, at any level and in any variant."""
    rows = (line.split("\t", 1) for line in path.read_text("utf-8").splitlines())
    signs = {c: set(re.sub(r"[ -~\s\u2ff0-\u2fff]", "", rest)) for c, rest in rows}
    twins = {c: set(group) for group in TWINS.split() for c in group}

    def held(character):
        found, new = set(), {character}
        while new:
            found |= new
            new = {sign for c in new for sign in signs.get(c, set()) | twins.get(c, set())} - found
        return found

    return held


def named(held):
    for font in [None, *given("font")]:
        face, wrong, whole, nameless = Path(font or "bundled").stem, [], 0, 0
        for number, characters in enumerate(lists(BUILT_IN["gb2312"].characters())):
            out = next((Path(folder, f"{face}-{number}") for folder in given("sheets")), None)
            deck = glyphstudio.deck(text="".join(characters), font=font, out=out)
            for row, character in enumerate(deck.glyphs.labels):
                names = [deck.name(card) for card in deck.cards_of(row)]
                whole, nameless = whole + (len(names) == 1), nameless + ("" in names)
                if not {*names} - {""} <= held(character):
                    wrong.append(f"{character}={'+'.join(name or '?' for name in names)}")
        yield face, f"{1 - len(wrong) / (LISTS * LENGTH):.1%}", whole, nameless, " ".join(wrong)


def inked(path):
    """The ink of the pieces, on a face whose strokes are each known to belong to one side."""
    data = dict(np.load(path))
    rows = np.concatenate(lists(np.flatnonzero(data["layout"] != "").tolist()))
    glyphs, wrong, whole = GlyphSet(data["images"][rows], (*data["labels"][rows].tolist(),)), [], 0
    for row, pieces in zip(rows, card_pieces(glyphs), strict=True):
        counts = np.array([np.bincount(data["owner"][row][p.ink], minlength=3)[1:] for p in pieces])
        found = [counts[counts.argmax(1) == side, side].sum() for side in (0, 1)]
        purity = min(*counts.max(1) / counts.sum(1).clip(1), *found / counts.sum(0))
        whole += len(pieces) == 1
        wrong += [data["labels"][row]] * bool(len(pieces) > 1 and purity < LEAST_PURITY)
    yield f"{1 - len(wrong) / len(rows):.1%}", whole, "".join(wrong)


def costs():
    text = "".join(BUILT_IN["gb2312"].characters()[::10][:375])
    runs = {"375 characters": f"--text {text}", "gb2312 --design 24": "", "demo --size 1000": ""}
    for title, arguments in runs.items():
        with tempfile.TemporaryDirectory() as out:
            words = ["-m", "glyphstudio", "deck", *(arguments or title).split(), "--out", out]
            child = subprocess.Popen([sys.executable, *words], stdout=subprocess.PIPE, text=True)
            made = child.stdout.read().partition(".")[0]
            used = os.wait4(child.pid, 0)[2]
        yield title, made, duration(used.ru_utime + used.ru_stime), f"{used.ru_maxrss / 1e3:.0f} MB"


def main():
    if sys.platform == "linux":  # first, since a child starts with its parent's peak
        table("The deck command", ["Deck", "Result", "CPU time", "Peak memory"], costs())
    title = f"{LISTS} random lists of {LENGTH} characters"
    if path := data_file("ids.txt"):
        header = ["Face", "True recipes", "One card", "With a nameless card", "The tables differ"]
        table(f"Names of cards, on {title}", header, named(holdings(path)))
    if path := data_file("hanzi-components.npz"):
        table(f"Ink of cards, on {title}", ["True recipes", "One card", "Others"], inked(path))


if __name__ == "__main__":
    main()
