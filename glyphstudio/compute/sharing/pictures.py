"""A picture, or a QR code, as the few thousand black and white pixels that a slide holds."""

from itertools import product
from typing import Literal

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from glyphstudio.arrays import Bools, Bytes, Floats, Ints
from glyphstudio.errors import UserError

Tone = Literal["threshold", "halftone"]
Crop = tuple[float, float, float, float]
"""Left, top, right and bottom, in percent."""
WHOLE: Crop = 0, 0, 100, 100

_WORKING = 600, 600
_LUMINANCE = np.array([0.299, 0.587, 0.114], np.float32)
_EDGE = 40
"""The distance in RGB from which two colours count as different."""
_FLAT_SHARE, _MOST_COLOURS = 0.7, 8
"""A picture is a drawing if this much of it lies in flat patches of so few colours."""
_SHARPEN = ImageFilter.UnsharpMask(radius=0.9, percent=220, threshold=0)
"""It makes up for the blur through which a stack is seen."""
_FAINTEST_LINE = 80
"""Grey levels by which a thin line must stand out from its paper to be kept."""
_QUIET_ZONE = 2
"""The least light modules round a QR code."""
_SMALLEST_CODE = 21


def cropped(picture: Image.Image, crop: Crop = WHOLE) -> Image.Image:
    """In RGB, and no larger than it need be."""
    left, top, right, bottom = (
        round(p * s / 100) for p, s in zip(crop, picture.size * 2, strict=True)
    )
    left, top = min(left, picture.width - 1), min(top, picture.height - 1)
    part = picture.crop((left, top, max(right, left + 1), max(bottom, top + 1)))
    part = part.convert("RGBA" if part.has_transparency_data else "RGB")
    part.thumbnail(_WORKING)
    return _on_a_ground(part) if part.mode == "RGBA" else part


def _on_a_ground(picture: Image.Image) -> Image.Image:
    """White, unless much of what borders the transparent parts would be lost against it."""
    solid = picture.getchannel("A").point(lambda alpha: 255 * (alpha > 127))
    rim = np.asarray(picture)[
        np.asarray(solid) > np.asarray(solid.filter(ImageFilter.MinFilter(3)))
    ]
    lost = {
        level: (abs(rim[:, :3] - float(level)).max(axis=1, initial=0) < _EDGE).sum()
        for level in (255, 0, 128)
    }
    level = next((level for level in lost if lost[level] <= len(rim) / 10), 255)
    return Image.alpha_composite(Image.new("RGBA", picture.size, (level,) * 3), picture).convert(
        "RGB"
    )


def fit_picture(
    picture: Image.Image,
    shape: tuple[int, int],
    aspect: float = 1,
    tone: Tone | None = None,
    brightness: float = 0,
    dark_margins: bool = False,
) -> Bools:
    """The dark of an RGB picture, as large as fits the `shape`, whose pixels are `aspect` times as
    tall as they are wide. Left to itself, it halftones all but drawings."""
    scale = min(shape[0] * aspect / picture.height, shape[1] / picture.width)
    size = max(round(picture.width * scale), 1), max(round(picture.height * scale / aspect), 1)
    colours = np.asarray(picture, np.float32)
    palette = None if tone == "halftone" else _flat_colours(colours)
    if palette is not None and len(palette) > 2 and tone is None:
        dark = _two_colours(colours, palette, size)
    else:
        grey = ImageOps.autocontrast(Image.fromarray(_grey(colours)), 0.5 * (palette is None))
        if np.ptp(colours, axis=(0, 1)).max() < 16:
            grey = grey.point(lambda _: 255)
        middling = sum(grey.histogram()[64:192]) > grey.width * grey.height / 4
        power = 2 ** (-brightness / 50)
        is_photo = palette is None and (middling or _is_shaded(grey))
        grey = grey.point(lambda level: 255 * (level / 255) ** power)
        if tone == "halftone" or (tone is None and is_photo):
            small = grey.resize(size, Image.Resampling.LANCZOS).filter(_SHARPEN)
            dark = ~np.asarray(small.convert("1"))
        else:
            dark = _thresholded(grey, size)
    if dark.all() or not dark.any():
        raise UserError("The picture has too little detail to show. Choose one with bolder shapes.")
    return _centred(dark, shape, dark_margins)


def _thresholded(grey: Image.Image, size: tuple[int, int]) -> Bools:
    """A line that is thinner than a pixel would vanish, so it is widened to one."""
    from scipy import ndimage

    is_on_dark = np.median(np.asarray(grey)) < 128
    ink = np.asarray(grey if is_on_dark else ImageOps.invert(grey))
    if (width := round(grey.width / size[0])) > 1:
        lines = ndimage.white_tophat(ink, (width // 2 + 1,) * 2) > _FAINTEST_LINE
        ink = np.where(ndimage.maximum_filter(lines, width - width // 4), np.uint8(255), ink)
    return (
        np.asarray(Image.fromarray(ink).resize(size, Image.Resampling.BOX)) >= 128
    ) != is_on_dark


def _is_shaded(grey: Image.Image) -> bool:
    """Whether it has broad patches between black and white, as even a dark or pale photograph has.
    In a scanned drawing those tones lie only along the lines."""
    middle = grey.point(lambda level: 255 * (32 < level < 208))
    return bool(np.asarray(middle.filter(ImageFilter.MinFilter(5))).mean() > 0.03 * 255)


def _grey(colours: Floats) -> Bytes:
    """Luminance, unless another mix of the channels keeps many more of the picture's edges."""
    near = colours[::3, ::3]
    steps = np.concatenate([np.diff(near, axis=axis).reshape(-1, 3) for axis in (0, 1)])
    edges = steps[np.linalg.norm(steps, axis=1) > _EDGE]
    mixes = np.array([_LUMINANCE, *(m for m in product((0, 0.5, 1), repeat=3) if sum(m) == 1)])
    kept = (abs(edges @ mixes.T) > _EDGE / 4).sum(axis=0)
    mix = mixes[kept.argmax() if kept[0] < 0.8 * kept.max() else 0]
    return np.rint(colours @ mix).astype(np.uint8)


def _flat_colours(colours: Floats) -> Floats | None:
    """(K, 3): the colours of a drawing, commonest first. None for anything shaded."""
    inner = colours[:-1, :-1]
    change = np.maximum(abs(colours[1:, :-1] - inner), abs(colours[:-1, 1:] - inner)).max(axis=2)
    rest, palette, covered = inner[change < 5], list[Floats](), 0
    while len(palette) < _MOST_COLOURS and len(rest) > change.size / 1000:
        bins = (rest // 8).astype(int) @ [1024, 32, 1]
        palette.append(rest[bins == np.bincount(bins).argmax()].mean(axis=0))
        distance = np.linalg.norm(rest - palette[-1], axis=1)
        covered, rest = covered + int((distance < _EDGE / 5).sum()), rest[distance > _EDGE]
    return np.array(palette) if palette and covered > _FLAT_SHARE * change.size else None


def _two_colours(colours: Floats, palette: Floats, size: tuple[int, int]) -> Bools:
    """Each colour becomes black or white, so that as much as possible of the borders between them
    still shows. A border that does not is drawn as a line."""
    nearest = np.square(colours[:, :, None] - palette).sum(axis=3).argmin(axis=2)
    shares = [
        Image.fromarray((nearest == k).astype(np.float32)).resize(size, Image.Resampling.BOX)
        for k in range(len(palette))
    ]
    patches: Ints = np.array(shares).argmax(axis=0)
    borders = np.zeros((len(palette),) * 2)
    for each in (patches, patches.T):
        np.add.at(borders, (each[1:], each[:-1]), 1)
    choices = np.array(list(product((False, True), repeat=len(palette))))
    shown = ((choices[:, :, None] != choices[:, None]) * borders).sum(axis=(1, 2))
    lightness = palette @ _LUMINANCE / 255
    natural = choices @ ((0.5 - lightness) * np.bincount(patches.ravel(), minlength=len(palette)))
    is_dark = choices[np.argmax(shown + natural / patches.size)]
    dark, lines = is_dark[patches], np.zeros(patches.shape, bool)
    for patch, tone, line in [(patches, dark, lines), (patches.T, dark.T, lines.T)]:
        hidden = tone[1:] == tone[:-1]
        line[1:] |= hidden & (patch[1:] < patch[:-1])  # on the side of the commoner colour
        line[:-1] |= hidden & (patch[:-1] < patch[1:])
    return dark ^ lines


def fit_qr_code(text: str, shape: tuple[int, int]) -> Bools:
    """The dark modules, a pixel each, with as much error correction as the smallest code allows."""
    import zxingcpp

    def modules(level: str) -> Bools:
        code = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode, ec_level=level)
        return np.array(code.to_image(scale=1, add_quiet_zones=False)) == 0

    room = min(shape) - 2 * _QUIET_ZONE
    if room < _SMALLEST_CODE:
        raise UserError(
            "No QR code fits on this slide. Choose a larger --slide, or a smaller --tolerance."
        )
    if len(text.encode()) > 1000 or len(least := modules("L")) > room:
        raise UserError(
            "The text is too long for a QR code on this slide. Shorten it, or choose a larger "
            "--slide."
        )
    return _centred(next(m for m in map(modules, "HQML") if len(m) == len(least)), shape, False)


def _centred(dark: Bools, shape: tuple[int, int], dark_margins: bool) -> Bools:
    page = np.full(shape, dark_margins)
    top, left = ((outer - inner) // 2 for outer, inner in zip(shape, dark.shape, strict=True))
    page[top : top + dark.shape[0], left : left + dark.shape[1]] = dark
    return page
