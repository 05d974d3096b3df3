"""Reading any character of the built-in sets, in print or by hand, with no training by the user.

packaging/build_print_reader.py teaches the reader, from fonts alone.
"""

from functools import cache

import numpy as np

from glyphstudio.arrays import Bytes
from glyphstudio.assets import asset
from glyphstudio.compute.recognition.printed import PrintReader
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.records import Format

PRINT_READER_FILE = Format("reader of print")
PRINT_READER_PATH = asset("print-reader.npz")


@cache
def print_reader() -> PrintReader:
    return PRINT_READER_FILE.read(PRINT_READER_PATH, PrintReader)


@one_blas_thread()
def look_up(glyph: Bytes, count: int) -> list[tuple[str, float]]:
    """The likeliest characters for an (H, W) image, with their probabilities. A blank has none."""
    if not np.ptp(glyph):
        return []
    reader = print_reader()
    (chances,) = reader.model.chances(reader.model.embedder.of_images(glyph[None]))
    return [(reader.labels[n], float(chances[n])) for n in np.argsort(-chances)[:count]]
