"""Names of atoms and search by component, with every label hidden, against another table."""

import re
import time
from collections import Counter
from dataclasses import replace
from functools import cache

import numpy as np

import glyphstudio
from benchmarks.common import QUICK, data_file, duration, table
from glyphstudio.dictionaries.library import Library
from glyphstudio.dictionaries.search import family
from glyphstudio.dictionaries.shipped import Catalogue, shipped_catalogue

LEAST_HOLDERS = 5
"""Every component is searched for that is a top-level side of so many of the characters."""
SIGNS = re.compile("[\u2e80-\u2fdf\u3400-\u9fff\U00020000-\U0003ffff]")


class Reference:
    def __init__(self, path):
        self.lines = dict(line.split("\t", 1) for line in path.read_text("utf-8").splitlines())
        self.held = cache(self._held)

    def sides(self, character):
        """At the top level of its first description."""
        return set(map(family, SIGNS.findall(re.split("[\t;]", self.lines.get(character, ""))[0])))

    def _held(self, character, depth=4):
        """At any level of any description."""
        below = SIGNS.findall(self.lines.get(character, "")) if depth else ()
        return {family(character)}.union(*(self.held(side, depth - 1) for side in below))


def unlabelled(catalogue):
    numbers = tuple(map(str, range(len(catalogue.glyphs))))
    glyphs = replace(catalogue.glyphs, labels=numbers, drawing=None, labelled=False)
    return replace(catalogue, glyphs=glyphs)


def learned(name, most):
    if not (path := data_file(name)):
        return None
    count = len(np.load(path)["labels"])
    found = glyphstudio.learn(path, rows=range(0, count, -(-count // most)))
    return Catalogue.of(found)


def scores(catalogue, reference):
    """A glyph that is found is right if it holds the component anywhere. One is missed if it has
    the component as a side."""
    started = time.process_time()
    library = Library.of(unlabelled(catalogue))
    index, seconds = library.index, time.process_time() - started
    held = [reference.held(label) for label in catalogue.glyphs.labels]
    sides = [reference.sides(label) for label in catalogue.glyphs.labels]
    right = [
        np.mean([family(name) in held[row] for row in library.users(atom)] or [0]) >= 0.5
        for atom, name in enumerate(library.names)
        if len(name) == 1
    ]
    precise, recalled = [], []
    for name, count in Counter(side for each in sides for side in each).items():
        if count >= LEAST_HOLDERS:
            found = set(index.find([name]))
            precise += [name in held[row] for row in found]
            recalled += [row in found for row, each in enumerate(sides) if name in each]
    shares = (f"{np.mean(each):.0%}" for each in (right, precise, recalled))
    return f"{sum(map(bool, library.names))} of {len(library.names)}", *shares, duration(seconds)


def han(reference):
    yield "Bundled", *scores(shipped_catalogue(), reference)
    for title, name in {"Kai": "hanzi-components.npz", "One hand": "one-hand-kanji.npz"}.items():
        if catalogue := learned(name, 600 if QUICK else 2000):
            yield title, *scores(catalogue, reference)


def other_scripts():
    for name in ("thai-consonants.npz", "urdu-letters-test.npz", "persian-digits.npz"):
        if catalogue := learned(name, 300):
            names = Library.of(unlabelled(catalogue)).names
            yield name, f"{sum(map(bool, names))} of {len(names)}"


def main():
    if path := data_file("ids.txt"):
        header = ["Dictionary", "Named", "Held by most users", "Precision", "Recall", "CPU"]
        table("Names of atoms, and search, without labels", header, han(Reference(path)))
    table("False names", ["Set", "Atoms named"], other_scripts())


if __name__ == "__main__":
    main()
