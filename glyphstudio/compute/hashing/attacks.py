"""Changes that leave a picture the same picture, written as `rotate-loose 16 + jpeg 30`."""

import io
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from glyphstudio.arrays import Bytes
from glyphstudio.compute.hashing.nmf import SIDE
from glyphstudio.errors import UserError

STANDARD = ", ".join(
    [
        *(f"rotate-{mode} {angle}" for mode in ("loose", "crop") for angle in (4, 8, 12, 16, 45)),
        "rotate-loose 90, jpeg 30, noise 10, blur 2, scale 0.5, gamma 0.7, crop 10, shift 3",
    ]
)
DEEP = (
    "mirror 0, crop 40, corner-crop 30, corner-crop 30 + rotate-loose 30, "
    "corner-crop 30 + rotate-crop 30"
)
_SETS = {"standard": STANDARD, "deep": DEEP}
MOST_ATTACKS = 64
MOST_STEPS = 6
WORKING_SIDE = 512
"""Larger pictures are reduced to this before an attack, which is then as strong on all of them."""

_DAB = 9
"""The radius of the brush, in pixels of the normalised picture."""
_BILINEAR = Image.Resampling.BILINEAR


def _rotate_loose(image: Image.Image, angle: float, _: int) -> Image.Image:
    return image.rotate(angle, _BILINEAR, expand=True)


def _rotate_crop(image: Image.Image, angle: float, _: int) -> Image.Image:
    return image.rotate(angle, _BILINEAR)


def _jpeg(image: Image.Image, quality: float, _: int) -> Image.Image:
    stream = io.BytesIO()
    image.save(stream, "JPEG", quality=round(quality))
    return Image.open(stream)


def _noise(image: Image.Image, sigma: float, seed: int) -> Image.Image:
    noise = np.random.default_rng(seed).standard_normal(image.size[::-1], np.float32) * sigma
    return Image.fromarray(np.rint(noise + np.asarray(image)).clip(0, 255).astype(np.uint8))


def _blur(image: Image.Image, sigma: float, _: int) -> Image.Image:
    return image.filter(ImageFilter.GaussianBlur(sigma))


def _scale(image: Image.Image, factor: float, _: int) -> Image.Image:
    factor = min(factor, 4 * WORKING_SIDE / max(image.size))  # a chain must not grow without end
    width, height = (max(round(side * factor), 1) for side in image.size)
    return image.resize((width, height), _BILINEAR)


def _gamma(image: Image.Image, gamma: float, _: int) -> Image.Image:
    return image.point(lambda level: round(255 * (level / 255) ** gamma))


def _crop(image: Image.Image, percent: float, _: int) -> Image.Image:
    left, top = (round(side * percent / 200) for side in image.size)
    return image.crop((left, top, image.width - left, image.height - top))


def _corner_crop(image: Image.Image, percent: float, _: int) -> Image.Image:
    left, top = (round(side * percent / 100) for side in image.size)
    return image.crop((left, top, image.width, image.height))


def _shift(image: Image.Image, percent: float, _: int) -> Image.Image:
    right, down = (round(side * percent / 100) for side in image.size)
    return image.rotate(0, translate=(right, down))


def _mirror(image: Image.Image, axis: float, _: int) -> Image.Image:
    return _rotate_loose(ImageOps.mirror(image), 2 * axis, 0)


@dataclass(frozen=True)
class Kind:
    apply: Callable[[Image.Image, float, int], Image.Image]
    amount: str
    low: float
    high: float


KINDS = {
    "rotate-loose": Kind(_rotate_loose, "an angle in degrees", -360, 360),
    "rotate-crop": Kind(_rotate_crop, "an angle in degrees", -360, 360),
    "jpeg": Kind(_jpeg, "a quality", 1, 100),
    "noise": Kind(_noise, "a deviation in grey levels", 0, 255),
    "blur": Kind(_blur, "a deviation in pixels", 0, 50),
    "scale": Kind(_scale, "a factor", 0.05, 4),
    "gamma": Kind(_gamma, "an exponent", 0.1, 10),
    "crop": Kind(_crop, "a percentage", 0, 50),
    "corner-crop": Kind(_corner_crop, "a percentage", 0, 50),
    "shift": Kind(_shift, "a percentage", -50, 50),
    "mirror": Kind(_mirror, "its axis in degrees from upright", -180, 180),
}


@dataclass(frozen=True)
class Attack:
    steps: tuple[tuple[str, float], ...]

    def __str__(self) -> str:
        return " + ".join(f"{kind} {amount:g}" for kind, amount in self.steps)

    def __call__(self, picture: Bytes, seed: int = 0) -> Bytes:
        image = Image.fromarray(picture)
        for kind, amount in self.steps:
            image = KINDS[kind].apply(image, amount, seed)
        return np.asarray(image)


def rotation(angle: float, loose: bool) -> Attack:
    return Attack((("rotate-loose" if loose else "rotate-crop", angle),))


def working_copy(picture: Bytes, side: int = WORKING_SIDE) -> Bytes:
    if max(picture.shape) <= side:
        return picture
    return np.asarray(_scale(Image.fromarray(picture), side / max(picture.shape), 0))


def dabbed(picture: Bytes, dabs: tuple[tuple[int, int], ...]) -> Bytes:
    """Paint in white on a dark picture, and in black on a light one."""
    y, x = ((np.arange(side) + 0.5) * SIDE / side for side in picture.shape)
    painted, paint = picture.copy(), 255 if picture.mean() < 128 else 0
    for across, down in dabs:
        rows = abs(y - down) <= _DAB
        under = (x - across) ** 2 + (y[rows, None] - down) ** 2 <= _DAB**2
        painted[rows] = np.where(under, paint, painted[rows])
    return painted


def parse_attacks(text: str) -> list[Attack]:
    """Attacks separated by commas, each a chain of steps joined by +. Two sets have names."""
    chains = [
        part
        for part in re.split(r"[,;\n]", unicodedata.normalize("NFKC", text).lower())
        if part.strip()
    ]
    attacks = []
    for chain in chains[: MOST_ATTACKS + 1]:
        if chain.strip() in _SETS:
            attacks += parse_attacks(_SETS[chain.strip()])
        elif chain.count("+") < MOST_STEPS:
            attacks.append(Attack(tuple(map(_parse_step, chain.split("+")))))
        else:
            raise UserError(f"A chain of attacks may have at most {MOST_STEPS} steps.")
    if not 0 < len(attacks) <= MOST_ATTACKS:
        raise UserError(f"Name 1 to {MOST_ATTACKS} attacks, such as: jpeg 30, blur 2 + shift 3.")
    return list(dict.fromkeys(attacks))


def _parse_step(text: str) -> tuple[str, float]:
    name, _, number = " ".join(text.split()).partition(" ")
    if name not in KINDS:
        raise UserError(f"There is no attack {name!r}. Choose from {', '.join([*_SETS, *KINDS])}.")
    kind = KINDS[name]
    try:
        amount = float(number.rstrip("%°"))
    except ValueError:
        amount = float("nan")
    if not kind.low <= amount <= kind.high:
        raise UserError(f"Follow {name} with {kind.amount}, from {kind.low} to {kind.high}.")
    return name, amount
