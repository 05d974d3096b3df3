"""Names and search with every label hidden, and the cuts of known characters."""

import re
import time
from collections import Counter
from dataclasses import replace
from functools import cache

import numpy as np

import glyphstudio
from benchmarks.common import QUICK, data_file, duration, table
from glyphstudio.compute.dictionary import components
from glyphstudio.dictionaries.atom_names import name_atoms
from glyphstudio.dictionaries.library import Library
from glyphstudio.dictionaries.naming import describe_cuts
from glyphstudio.dictionaries.search import family
from glyphstudio.dictionaries.shipped import Catalogue, shipped, shipped_dictionary
from glyphstudio.dictionaries.true_parts import true_parts
from glyphstudio.glyphs.decomposition import split_of
from glyphstudio.glyphs.ids import Split, parse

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


def library_without_labels(catalogue):
    numbers = tuple(map(str, range(len(catalogue.glyphs))))
    glyphs = replace(catalogue.glyphs, labels=numbers, drawing=None, labelled=False)
    catalogue = replace(catalogue, glyphs=glyphs)
    return Library.of(catalogue, name_atoms(catalogue))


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
    library = library_without_labels(catalogue)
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
    yield "Bundled", *scores(shipped().catalogue(), reference)
    for title, name in {"Kai": "hanzi-components.npz", "One hand": "one-hand-kanji.npz"}.items():
        if catalogue := learned(name, 600 if QUICK else 2000):
            yield title, *scores(catalogue, reference)


def other_scripts():
    for name in ("thai-consonants.npz", "urdu-letters-test.npz", "persian-digits.npz"):
        if catalogue := learned(name, 300):
            names = library_without_labels(catalogue).names
            yield name, f"{sum(map(bool, names))} of {len(names)}"


def spelled_out(ids):
    """So that 林 and ⿰木木 are one name. Fonts draw ⺼ as 月."""
    if split := split_of(ids):
        return split.layout + spelled_out(split.first) + spelled_out(split.second)
    return ids.replace("⺼", "月")


def parts_in_kai(path):
    with np.load(path) as data:
        labelled = data["layout"] != ""
        images, labels, layouts, names, owners = (
            data[key][labelled] for key in ("images", "labels", "layout", "components", "owner")
        )
    ink, tuned = images >= 128, np.arange(len(images)) % 2 == 0
    truth = [[spelled_out(parse(name)) for name in pair] for pair in names.tolist()]

    def halves(right, among=True):
        return [f"{np.array(right)[half & among].mean():.1%}" for half in (tuned, ~tuned)]

    for title, parts in (("Both parts named, with `--parts 2`", 2), ("The same, by default", None)):
        found = describe_cuts(components.decompose(ink, shipped_dictionary(), parts=parts))
        sides = [tree.ids[1:] if isinstance(tree.ids, Split) else () for tree in found]
        right = [
            list(map(spelled_out, ours)) == true for ours, true in zip(sides, truth, strict=True)
        ]
        yield title, *halves(right)

    right, agreed = [], []
    trees = true_parts(ink, labels.tolist(), depth=1)
    for tree, owner, layout, true in zip(trees, owners, layouts, truth, strict=True):
        split = split_of(tree.name) or Split("", "", "")
        shared = any(spelled_out(a) == b for a, b in zip(split[1:], true, strict=True))
        agreed.append(split.layout == layout and shared)
        ours = 2 - tree.sides[0].ink if tree.sides else 0
        right.append((ours == owner)[owner > 0].mean() >= 0.95)
    yield "Known characters cut 95% right, where both tables agree", *halves(right, agreed)


def simple_characters(path):
    """Of those that the bundled table leaves whole."""
    with np.load(path) as data:
        is_simple = np.array([not split_of(label) for label in data["labels"].tolist()])
        sets = {
            "Kai": data["images"],
            "Bundled": glyphstudio.render(text="".join(data["labels"])).images,
        }
    for face, images in sets.items():
        counts = glyphstudio.decompose(images).parts[is_simple].max((1, 2))
        yield face, f"{np.count_nonzero(counts == 1)} of {len(counts)}"


def main():
    if path := data_file("hanzi-components.npz"):
        header = ["", "Tuning half", "Other half"]
        table("Names and true cuts in a Kai face", header, parts_in_kai(path))
        table("Simple characters, without labels", ["Face", "Left whole"], simple_characters(path))
    if path := data_file("ids.txt"):
        header = ["Dictionary", "Named", "Held by most users", "Precision", "Recall", "CPU"]
        table("Names of atoms, and search, without labels", header, han(Reference(path)))
    table("False names", ["Set", "Atoms named"], other_scripts())


if __name__ == "__main__":
    main()
