"""Learn what components look like. Run it after changing the table, the cuts or their shapes.

    python packaging/build_known_shapes.py FONTS

FONTS is /usr/share/fonts with Debian's fonts-noto-cjk, fonts-lxgw-wenkai, fonts-cns11643-kai and
fonts-nanum. At first a component is expected to look as its own character does. Characters are cut
by that, their sides become the next expectation, and so on. No outline is kept, only means.
"""

import sys
from pathlib import Path

import numpy as np

from glyphstudio.compute.dictionary.components.shapes import describe_all, unit
from glyphstudio.compute.features.gradient import gradient_features
from glyphstudio.compute.labels import class_means
from glyphstudio.compute.recognition.projection import discriminant
from glyphstudio.dictionaries.known_shapes import (
    ALONE,
    KNOWN_SHAPES_FILE,
    KNOWN_SHAPES_PATH,
    KnownShapes,
    Looks,
    places_of,
    role_of,
)
from glyphstudio.dictionaries.true_parts import true_parts
from glyphstudio.glyphs.charsets import BUILT_IN
from glyphstudio.glyphs.decomposition import components, split_of
from glyphstudio.glyphs.draw import draw_characters
from glyphstudio.glyphs.glyphset import Drawing

SANS, SERIF = (f"opentype/noto/Noto{style}CJK-Regular.ttc" for style in ("Sans", "Serif"))
FACES = [
    (SANS, "Noto Sans CJK SC", "gb2312-full big5 jis"),
    (SANS, "Noto Sans CJK KR", "hangul"),
    ("truetype/lxgw-wenkai/LXGWWenKai-Regular.ttf", None, "gb2312 joyo big5"),
    ("truetype/cns11643/TW-Kai-98_1.ttf", None, "gb2312 joyo"),
    (SERIF, "Noto Serif CJK SC", "gb2312"),
    (SERIF, "Noto Serif CJK JP", "joyo"),
    ("truetype/nanum/NanumMyeongjo.ttf", None, "hangul"),
]
SIZE = 64
ROUNDS = [
    (len(FACES), {"depth": 0}),
    (2, {"depth": 2, "most_doubt": 2, "mending": False}),
    (3, {"depth": 2, "most_doubt": 0.8, "mending": False}),
    (len(FACES), {"depth": 2, "most_doubt": 0.5}),
]
"""How many of the faces each round cuts, and how."""
ROUGH_DIRECTIONS, FINE_DIRECTIONS, SHRINKAGE = 48, 112, 0.3
KIN = 2
"""A form's mean takes in this many copies of its component's, which steadies a rare form."""
SYLLABLES = [chr(code) for code in range(0xAC00, 0xD7A4, 5)]
"""Every fifth has each jamo in each of its roles many times."""


def draw(fonts, file, face, sets):
    """The characters of the sets, and those of their components that the face has."""
    lists = (
        SYLLABLES if name == "hangul" else BUILT_IN[name].characters() for name in sets.split()
    )
    wanted = (part for listed in lists for character in listed for part in components(character))
    characters = [part for part in dict.fromkeys(wanted) if isinstance(part, str)]
    drawing = Drawing(font=str(fonts / file), face=face, size=SIZE)
    return draw_characters(characters, drawing, skip_missing=True)


def observe(glyphs, known, cutting):
    """Name, role, place and both features of each glyph, and of each side of its cuts."""
    rows = []
    for tree in true_parts(glyphs.ink, glyphs.labels, known=known, **cutting):
        rows.append((tree.name, ALONE, tree.ink, tree.ink))
        for part in tree.walk():
            for n, side in enumerate(part.sides):
                role = role_of(split_of(part.name).layout, n)
                rows.append((str(side.name), role, side.ink, part.ink))
    *keys, sides, pieces = map(np.array, zip(*rows, strict=True))
    above = len(sides) + np.arange(2 * len(sides)) % len(sides)
    places = places_of(np.concatenate([sides, pieces]), above)[: len(sides)]
    return *keys, places, describe_all(sides), gradient_features(sides)


def coarse(values):
    """Values in coarse steps compress to a fraction of the size."""
    return (np.rint(32 * values) / 32).astype(np.float16)


def summarise(observed):
    names, roles, places, shapes, gradients = map(np.concatenate, zip(*observed, strict=True))
    component = np.unique(names, return_inverse=True)[1]
    key = component * (ALONE + 1) + roles
    _, sample, form, counts = np.unique(
        key, return_index=True, return_inverse=True, return_counts=True
    )

    def looks(features, directions):
        found = discriminant(features, component, directions, SHRINKAGE)
        each = found.apply(features)
        steadied = (
            counts[:, None] * class_means(each, form)
            + KIN * class_means(each, component)[component[sample]]
        )
        return Looks(found.mean, found.axes.astype(np.float16), coarse(unit(steadied)))

    return KnownShapes(
        tuple(names[sample].tolist()),
        roles[sample].astype(np.uint8),
        counts.astype(np.uint16),
        coarse(class_means(places, form)),
        looks(shapes, ROUGH_DIRECTIONS),
        looks(gradients, FINE_DIRECTIONS),
    )


def main(fonts):
    faces = [draw(fonts, *face) for face in FACES]
    known = None
    for count, cutting in ROUNDS:
        known = summarise([observe(glyphs, known, cutting) for glyphs in faces[:count]])
        print(f"{len(known.names):,} forms of {len(set(known.names)):,} components")
    KNOWN_SHAPES_FILE.write(KNOWN_SHAPES_PATH, known)
    np.savez_compressed(KNOWN_SHAPES_PATH, **dict(np.load(KNOWN_SHAPES_PATH)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
