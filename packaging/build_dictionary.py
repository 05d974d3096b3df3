"""Learn the shipped dictionary from the bundled font. Run it after changing the method or
the known shapes."""

from dataclasses import replace

import numpy as np

from glyphstudio.compute.dictionary import components
from glyphstudio.compute.dictionary.methods import LearnParams
from glyphstudio.dictionaries.atom_names import name_atoms
from glyphstudio.dictionaries.shipped import SHIPPED_FILE, SHIPPED_PATH, Shipped
from glyphstudio.glyphs.charsets import BUILT_IN
from glyphstudio.glyphs.draw import draw_characters
from glyphstudio.glyphs.glyphset import Drawing

SETS = ("gb2312", "demo", "joyo", "big5")
RANK = 1400


def rounded(values, step):
    """Coarse values compress to a fraction of the size."""
    return (np.rint(values / step) * step).astype(values.dtype)


def main():
    characters = list(dict.fromkeys(c for name in SETS for c in BUILT_IN[name].characters()))
    glyphs = draw_characters(characters, Drawing(size=80))
    found = components.learn(glyphs.ink, rank=RANK, seed=0)
    uses = found.placements
    uses = replace(
        uses,
        templates=rounded(uses.templates, 51),
        box=rounded(uses.box, 2**-3),
        bends=rounded(uses.bends, 2**-8).astype(np.float16),
        weights=rounded(uses.weights, 2**-4).astype(np.float16),
    )
    held = found.levels.held
    held = replace(held, templates=uses.templates, box=rounded(held.box, 0.5))
    shipped = Shipped(
        "".join(characters),
        glyphs.drawing,
        LearnParams(rank=RANK),
        found.atoms,
        uses,
        rounded(found.lexicon, 2**-6),
        replace(found.levels, held=held, kinds=None),
    )
    SHIPPED_FILE.write(SHIPPED_PATH, replace(shipped, names=name_atoms(shipped.catalogue())))
    # Results are compressed for speed; this file is written once, so it is packed tightly.
    np.savez_compressed(SHIPPED_PATH, **dict(np.load(SHIPPED_PATH)))
    print(
        f"{len(characters):,} characters, {len(found.lexicon):,} shapes in the lexicon, "
        f"{found.history['Wrong pixels'][-1]:.1%} wrong, {SHIPPED_PATH.stat().st_size:,} bytes"
    )


if __name__ == "__main__":
    main()
