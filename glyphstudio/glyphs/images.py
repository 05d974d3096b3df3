"""Image files as a viewer shows them, and pictures of glyphs as bright ink in a cell."""

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import numpy as np
from pi_heif import register_heif_opener
from PIL import Image, ImageOps, ImageSequence, UnidentifiedImageError

from glyphstudio.arrays import Bytes
from glyphstudio.errors import UserError
from glyphstudio.files import StrPath, check_suffix, reading, writing

register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)

_FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "GIF", "WEBP", "AVIF", "HEIF", "PPM", "JPEG2000")
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, TypeError, RuntimeError)
_JPEG_START, _JPEG_END = b"\xff\xd8\xff", b"\xff\xd9"
_LEAST_CONTRAST = 16
"""Grey levels between paper and ink, below which a picture is blank paper."""
_QUIET = threading.Lock()


def read_pages(path: StrPath, at_least: int | None = None) -> Iterator[Bytes]:
    """Each page of an image file as (H, W) grey: upright, on a backdrop, and 8 bits deep.

    Only a TIFF has several pages. With `at_least`, a large JPEG may come smaller, and faster.
    """
    with _opened(path) as image:
        if at_least:
            image.draft("L", (at_least, at_least))
        for page in ImageSequence.Iterator(image) if image.format == "TIFF" else [image]:
            yield _grey(_upright(page))


def looks_whole(path: StrPath) -> bool:
    """Whether it is a JPEG or a PNG that needs no decoding to show that it is complete."""
    with reading(path) as stream:
        if stream.read(len(_JPEG_START)) == _JPEG_START and _has_end_marker(stream):
            return True
    with _opened(path) as image:
        if image.format == "PNG":
            image.verify()
        return image.format in ("JPEG", "PNG")


def read_comments(path: StrPath) -> str:
    with _opened(path) as image:
        return str(image.info.get("Comment", ""))


def count_pages(path: StrPath) -> int:
    with _opened(path) as image:
        if image.format != "TIFF":
            return 1
        count = 1
        try:
            with _quietly():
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
        if page:  # else it stays on its main picture, which in a HEIC need not be the first
            with _quietly():
                image.seek(page)
        image.draft(None, (at_least, at_least))
        upright = _upright(image)
        if Image.getmodebase(upright.mode) == "L":
            return Image.fromarray(_grey(upright))
        if upright.has_transparency_data and clear:
            return upright.convert("RGBA")
        if upright.has_transparency_data:
            paper = Image.new("RGBA", upright.size, "white")
            upright = Image.alpha_composite(paper, upright.convert("RGBA"))
        return upright if upright.mode == "RGB" else upright.convert("RGB")


@contextmanager
def _quietly() -> Iterator[None]:
    """One thread at a time, or the filters that all of them share would be restored wrongly."""
    with _QUIET, warnings.catch_warnings(action="ignore"):
        yield


@contextmanager
def _opened(path: StrPath) -> Iterator[Image.Image]:
    with reading(path) as stream:
        try:
            with _quietly():
                image = Image.open(stream, formats=_FORMATS)
                if (
                    image.format == "JPEG"
                    and (whole := _with_end_marker(stream, path)) is not stream
                ):
                    image = Image.open(whole, formats=["JPEG"])
            yield image
        except UserError:
            raise
        except Image.DecompressionBombError:
            raise UserError(f"{path} is over the limit of 178 million pixels.") from None
        except UnidentifiedImageError:
            raise UserError(f"{path} is not a whole PNG, JPEG, HEIC, TIFF or like image.") from None
        except _DAMAGE:
            raise UserError(f"{path} is damaged or cut short.") from None


def _has_end_marker(jpeg: IO[bytes]) -> bool:
    jpeg.seek(-len(_JPEG_END), io.SEEK_END)
    return jpeg.read() == _JPEG_END


def _with_end_marker(jpeg: IO[bytes], path: StrPath) -> IO[bytes]:
    """Some cameras and scanners leave out the marker that ends a JPEG, and viewers do without it.

    Pillow's switch for that holds for every thread, and fills a lost half of a picture with grey.
    So the marker is added here, once it is clear that the decoder needs no further bytes.
    """
    if _has_end_marker(jpeg):
        return jpeg
    jpeg.seek(0)
    data = jpeg.read()

    def decoded(filler: bytes) -> bytes:
        image = Image.open(io.BytesIO(data + filler + _JPEG_END), formats=["JPEG"])
        if not image.info.get("progressive"):  # whose last bytes are detail that a draft lacks
            image.draft(None, (1, 1))
        return image.tobytes()

    if decoded(b"") != decoded(bytes(range(255))):
        raise UserError(f"{path} is cut short: part of the picture is missing. Copy it again.")
    return io.BytesIO(data + _JPEG_END)


def _upright(page: Image.Image) -> Image.Image:
    """Turned as its camera says. Lab becomes RGB, which is all that Pillow can make of it."""
    upright = ImageOps.exif_transpose(page)
    return upright.convert("RGB") if upright.mode == "LAB" else upright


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
        return np.asarray(image if image.mode == "L" else image.convert("L"))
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
