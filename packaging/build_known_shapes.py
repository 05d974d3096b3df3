"""Learn what components look like. Run it after changing the table, the cuts or their shapes.

    python packaging/build_known_shapes.py FONTS

FONTS is /usr/share/fonts with Debian's fonts-noto-cjk, fonts-lxgw-wenkai, fonts-cns11643-kai and
fonts-nanum. At first a component is expected to look as its own character does. Characters are cut
by that, their sides become the next expectation, and so on. No outline is kept, only means.
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from glyphstudio.compute.dictionary.components.shapes import describe_all, unit
from glyphstudio.compute.recognition.projection import discriminant
from glyphstudio.dictionaries.known_shapes import (
    ALONE,
    KNOWN_SHAPES_FILE,
    KNOWN_SHAPES_PATH,
    KnownShapes,
    places_of,
    role_of,
)
from glyphstudio.dictionaries.true_parts import MOST_DOUBT, true_parts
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
DIRECTIONS, SHRINKAGE = 64, 0.3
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


def observe(glyphs, known, depth, most_doubt):
    """Rows of name, role, character, shape and place: each glyph, and each side of its cuts."""
    ink, labels = glyphs.ink, glyphs.labels
    rows = [(label, ALONE, label, whole, whole) for label, whole in zip(labels, ink, strict=True)]
    for tree in (
        true_parts(ink, labels, depth=depth, known=known, most_doubt=most_doubt) if known else ()
    ):
        for part in tree.walk():
            for n, side in enumerate(part.sides):
                role = role_of(split_of(part.name).layout, n)
                rows.append((str(side.name), role, tree.name, side.ink, part.ink))
    *keys, sides, pieces = zip(*rows, strict=True)
    sides, pieces = np.stack(sides), np.stack(pieces)
    return list(zip(*keys, describe_all(sides), places_of(sides, pieces), strict=True))


def summarise(rows):
    forms = defaultdict(list)
    for row, (name, role, *_) in enumerate(rows):
        forms[name, role].append(row)
    names, _, characters, shapes, places = map(np.array, zip(*rows, strict=True))
    found = discriminant(shapes, np.unique(names, return_inverse=True)[1], DIRECTIONS, SHRINKAGE)
    looks = found.apply(shapes)
    # A character that is never a side is named by its parts, and needs no form of its own.
    sides = {name for name, role in forms if role != ALONE}
    kept = {
        key: own
        for key, own in forms.items()
        if not sides or key[0] in sides or not split_of(key[0])
    }
    medians = [np.median(looks[own], 0) for own in kept.values()]
    return KnownShapes(
        tuple(name for name, _ in kept),
        np.array([role for _, role in kept], np.uint8),
        np.array([len(set(characters[own])) for own in kept.values()], np.uint16),
        (np.rint(unit(np.array(medians)) * 64) / 64).astype(np.float16),
        (np.rint([64 * np.median(places[own], 0) for own in kept.values()]) / 64).astype(
            np.float16
        ),
        found.mean,
        found.axes,
    )


def main(fonts):
    faces = [draw(fonts, *face) for face in FACES]
    known = None
    for some, depth, most_doubt in (
        (faces, 0, 0),
        (faces[:2], 2, 9),
        (faces[:3], 2, 1),
        (faces, 3, MOST_DOUBT),
    ):
        known = summarise(
            [row for glyphs in some for row in observe(glyphs, known, depth, most_doubt)]
        )
        print(f"{len(known.names):,} forms of {len(set(known.names)):,} components", flush=True)
    KNOWN_SHAPES_FILE.write(KNOWN_SHAPES_PATH, known)
    np.savez_compressed(KNOWN_SHAPES_PATH, **dict(np.load(KNOWN_SHAPES_PATH)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
