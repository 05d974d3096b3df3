"""Measure which characters come apart cleanly. Run it after build_known_shapes.py.

    python packaging/build_clean_cuts.py FONTS

FONTS is as for that script. Cuts are not mended, so those that need it count as risky.
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from build_known_shapes import FACES, draw

from glyphstudio.dictionaries.completing.clean_cuts import CLEAN_CUTS_PATH
from glyphstudio.dictionaries.composing.donors import Donors
from glyphstudio.glyphs.decomposition import split_of

BEST, WORST = 0.95, 0.3
"""No cut is sure in a hand that has not been seen, and none is hopeless."""
FLAW = 0.25
"""The chance falls by a factor of e for so much flaw."""
AT_ONCE = 2000


def main(fonts):
    chances = defaultdict(list)
    for face in FACES:
        glyphs = draw(fonts, *face)
        for rows in np.array_split(np.arange(len(glyphs)), 1 + len(glyphs) // AT_ONCE):
            for sample in Donors(glyphs.subset(rows), depth=2, mending=False).samples:
                if sample.sides:
                    flaw = max(0, *(side.flaw for side in sample.sides))
                    chances[str(sample.name)].append(np.exp(-flaw / FLAW))
                elif split_of(sample.name) and sample.name == sample.character:
                    chances[sample.name].append(0)
    lines = defaultdict(list)
    for name, found in sorted(chances.items()):
        lines[5 * round(20 * (WORST + (BEST - WORST) * np.mean(found)))].append(name)
    text = "".join(f"{chance} {' '.join(names)}\n" for chance, names in sorted(lines.items()))
    CLEAN_CUTS_PATH.write_text(text, encoding="utf-8")
    print({chance: len(names) for chance, names in sorted(lines.items())})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
