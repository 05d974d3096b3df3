"""RapidOCR's text recogniser, on single glyphs."""

from importlib.util import find_spec

import numpy as np

from glyphstudio.progress import batches

INSTALLED = find_spec("rapidocr_onnxruntime") is not None


def _reader():
    from rapidocr_onnxruntime import RapidOCR

    reader = RapidOCR(intra_op_num_threads=1).text_rec
    reader.rec_image_shape = [3, 48, 64]
    return reader


def _lines(images, border):
    return [np.dstack([np.pad(255 - image, border, constant_values=255)] * 3) for image in images]


def read(images):
    """The text of each, as a line of one character."""
    return [text for text, _ in _reader()(_lines(images, len(images[0]) // 8))[0]]


def choose(images, labels, border):
    """The likeliest of `labels` for each, at any place in its line. It cannot give one it lacks."""
    reader, lines = _reader(), _lines(images, border)
    numbers = reader.postprocess_op.dict
    known = np.array([label for label in labels if label in numbers])
    columns, best = [numbers[label] for label in known], []
    for rows in batches(len(lines), 16):
        batch = np.stack([reader.resize_norm_img(line, 64 / 48) for line in lines[rows]])
        best.append(reader.session(batch)[0][..., columns].max(axis=1).argmax(axis=1))
    return known[np.concatenate(best)]
