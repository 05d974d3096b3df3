"""Naming the parts of unlabelled glyphs, and cutting known ones, in a face that neither saw."""

import numpy as np

from benchmarks.common import data_file, table
from glyphstudio.compute.dictionary import components
from glyphstudio.dictionaries.naming import describe_cuts
from glyphstudio.dictionaries.shipped import shipped_dictionary
from glyphstudio.dictionaries.true_parts import true_parts
from glyphstudio.glyphs.decomposition import split_of
from glyphstudio.glyphs.ids import Split, parse


def spelled_out(ids):
    """So that 林 and ⿰木木 are one name. Fonts draw ⺼ as 月."""
    if split := split_of(ids):
        return split.layout + spelled_out(split.first) + spelled_out(split.second)
    return ids.replace("⺼", "月")


def rows(path):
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


def main():
    if path := data_file("hanzi-components.npz"):
        table("Names and true cuts in a Kai face", ["", "Tuning half", "Other half"], rows(path))


if __name__ == "__main__":
    main()
