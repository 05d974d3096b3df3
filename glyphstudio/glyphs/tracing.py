"""Smooth curves round the ink of a picture."""

import io
import re

import numpy as np
import vtracer
from fontTools.svgLib.path import parse_path
from PIL import Image

from glyphstudio.arrays import Bytes
from glyphstudio.glyphs.curves import Outline
from glyphstudio.glyphs.glyphset import INK_LEVEL

_SIDE = 400
"""The tracer sees black and white, so grey edges are first enlarged to about this many pixels."""
_PATH = re.compile(r'<path d="([^"]+)".*?translate\(([-\d.]+),([-\d.]+)\)')


def trace(image: Bytes) -> Outline:
    """The outline of (H, W) bright ink, in pixels."""
    zoom = max(round(_SIDE / max(image.shape)), 1)
    large = Image.fromarray(image).resize(
        (image.shape[1] * zoom, image.shape[0] * zoom), Image.Resampling.BICUBIC
    )
    Image.fromarray(np.asarray(large) < INK_LEVEL).save(stream := io.BytesIO(), "BMP")
    svg = vtracer.convert_raw_image_to_svg(stream.getvalue(), "bmp", "binary")
    pieces = (
        Outline.drawn(lambda pen, path=path: parse_path(path, pen)).moved(float(x), float(y))
        for path, x, y in _PATH.findall(svg)
    )
    return Outline.of(pieces).scaled(1 / zoom)
