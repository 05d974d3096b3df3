"""Image files as a viewer shows them, and pictures of glyphs as bright ink in a cell."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PIL import Image, ImageOps, ImageSequence

from glyphstudio.arrays import Bytes
from glyphstudio.errors import UserError
from glyphstudio.files import StrPath, check_suffix, reading, writing

_FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "GIF", "WEBP", "AVIF", "PPM", "JPEG2000")
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, TypeError)
_LEAST_CONTRAST = 16
"""Grey levels between paper and ink, below which a picture is blank paper."""


def read_pages(path: StrPath, at_least: int | None = None) -> Iterator[Bytes]:
    """Each page of an image file as (H, W) grey: upright, on a backdrop, and 8 bits deep.

    Only a TIFF has several pages. With `at_least`, a large JPEG may come smaller, and faster.
    """
    with _opened(path) as image:
        if at_least:
            image.draft("L", (at_least, at_least))
        for page in ImageSequence.Iterator(image) if image.format == "TIFF" else [image]:
            yield _grey(ImageOps.exif_transpose(page))


def read_comments(path: StrPath) -> str:
    with _opened(path) as image:
        return str(image.info.get("Comment", ""))


def count_pages(path: StrPath) -> int:
    with _opened(path) as image:
        if image.format != "TIFF":
            return 1
        count = 1
        try:
            with warnings.catch_warnings(action="ignore"):
                while True:
                    image.seek(count)
                    count += 1
        except EOFError:
            return count
        except _DAMAGE:  # a file that is cut short still has its first pages, and then a bad one
            return count + 1


def read_colour(path: StrPath, page: int, at_least: int, *, clear: bool = False) -> Image.Image:
    """One page as `read_pages` gives it, but in RGB if it has colour. With `clear`, it keeps any
    transparency."""
    with _opened(path) as image:
        with warnings.catch_warnings(action="ignore"):
            image.seek(page)
        image.draft(None, (at_least, at_least))
        upright = ImageOps.exif_transpose(image)
        if Image.getmodebase(upright.mode) == "L":
            return Image.fromarray(_grey(upright))
        if upright.has_transparency_data and clear:
            return upright.convert("RGBA")
        if upright.has_transparency_data:
            paper = Image.new("RGBA", upright.size, "white")
            upright = Image.alpha_composite(paper, upright.convert("RGBA"))
        return upright if upright.mode == "RGB" else upright.convert("RGB")


@contextmanager
def _opened(path: StrPath) -> Iterator[Image.Image]:
    with reading(path) as stream:
        try:
            with warnings.catch_warnings(action="ignore"):
                image = Image.open(stream, formats=_FORMATS)
            yield image
        except Image.DecompressionBombError:
            raise UserError(f"{path} is over the limit of 178 million pixels.") from None
        except _DAMAGE:
            raise UserError(f"{path} is damaged, or is not an image.") from None


def write_png(path: StrPath, picture: Bytes) -> None:
    check_suffix(path, ".png")
    with writing(path) as stream:
        Image.fromarray(picture).save(stream, "PNG", compress_level=3)


def _grey(image: Image.Image) -> Bytes:
    if image.mode.startswith(("I", "F")):
        deep = np.asarray(image, np.float32)
        # Scanners store 12 bits or fewer in 16, and floats have no white of their own.
        white = 65535 if 4096 <= deep.max() <= 65535 else max(float(deep.max()), 1e-9)
        grey = np.rint(np.clip(deep / white, 0, 1) * 255).astype(np.uint8)
        return np.where(deep == image.info.get("transparency", np.nan), np.uint8(255), grey)
    if not image.has_transparency_data:
        return np.asarray(image.convert("L"))
    layer = image.convert("RGBA")
    on_white, on_black = (
        np.asarray(Image.alpha_composite(Image.new("RGBA", layer.size, back), layer).convert("L"))
        for back in ("white", "black")
    )
    lost_on_white = on_white.min() > 200 and np.ptp(on_black) > np.ptp(on_white)
    return on_black if lost_on_white else on_white


def bright_ink(grey: Bytes) -> Bytes:
    """A picture of a glyph with its paper at 0 and its ink at 255, whichever was darker.

    Paper is the tone that covers most of the picture or, if that is close, most of its border.
    """
    low, high = int(grey.min()), int(grey.max())
    if high - low < _LEAST_CONTRAST:
        return np.zeros_like(grey)
    light = grey > (low + high) / 2
    share = light.mean()
    if 0.3 < share < 0.7:
        border = np.concatenate([light[0], light[-1], light[:, 0], light[:, -1]]).mean()
        share += (border - 0.5) / 4
    if share > 0.5:
        grey, light, high = 255 - grey, ~light, 255 - low
    paper = int(np.searchsorted(np.bincount(grey[~light]).cumsum(), (~light).sum() / 2))
    levels = np.clip((np.arange(256) - paper) * 255 / (high - paper), 0, 255)
    return np.rint(levels).astype(np.uint8)[grey]


def fit_cell(glyph: Bytes, size: int) -> Bytes:
    """Bright ink scaled into the middle of a square cell, never squashed."""
    if glyph.shape == (size, size):
        return glyph
    height, width = (max(round(side * size / max(glyph.shape)), 1) for side in glyph.shape)
    scaled = Image.fromarray(glyph).resize((width, height), Image.Resampling.BILINEAR)
    top, left = (size - height) // 2, (size - width) // 2
    cell = np.zeros((size, size), np.uint8)
    cell[top : top + height, left : left + width] = np.asarray(scaled)
    return cell
