"""Reading any character of the built-in sets, in print or by hand, with no training by the user.

packaging/build_print_reader.py teaches the reader, from fonts alone.
"""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from glyphstudio.arrays import Floats
from glyphstudio.assets import asset
from glyphstudio.compute.pixels import Images
from glyphstudio.compute.recognition.printed import PrintReader
from glyphstudio.compute.recognition.together import read_together
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.errors import UserError
from glyphstudio.progress import Report, silent
from glyphstudio.records import Format

PRINT_READER_FILE = Format("reader of print")
PRINT_READER_PATH = asset("print-reader.npz")


@cache
def print_reader() -> PrintReader:
    return PRINT_READER_FILE.read(PRINT_READER_PATH, PrintReader)


@one_blas_thread()
def read_as_print(
    images: Images, *, among: Iterable[str] | None = None, count: int = 5, report: Report = silent
) -> tuple[NDArray[np.str_], Floats]:
    """The likeliest labels of (N, H, W) images and their probabilities, both (N, count).

    `among` narrows the choice, and any of it that is not bundled is passed over. A blank image gets
    empty labels and zeros, and so do the places beyond the last choice. Images of one source are
    best read in one call, since they help each other.
    """
    reader = print_reader()
    places = np.unique(reader.places(reader.labels if among is None else list(among)))
    if not len(places := places[places >= 0]):
        raise UserError("None of these characters is in a built-in set, so none can be looked up.")
    names, centres = np.array(reader.labels)[places], reader.model.units[places]
    labels = np.full((len(images), count), "", names.dtype)
    scores, kept = np.zeros(labels.shape, np.float32), min(count, len(names))
    for rows, chances in read_together(reader.model.embedder, centres, images, report):
        best = np.argpartition(-chances, kept - 1)[:, :kept]
        best = np.take_along_axis(best, np.argsort(-np.take_along_axis(chances, best, 1)), 1)
        labels[rows, :kept], scores[rows, :kept] = names[best], np.take_along_axis(chances, best, 1)
    return np.where(scores > 0, labels, ""), scores
