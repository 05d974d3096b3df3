"""A matrix as a picture, with names along its sides and a scale.

Every evaluation writes one, so it does without Matplotlib, which takes longer to start and lay out
than a small evaluation takes to run. Lengths are pixels.
"""

import io
import textwrap
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageOps

from glyphstudio.assets import asset
from glyphstudio.glyphs.glyphset import Drawing
from glyphstudio.glyphs.lettering import draw_letter
from glyphstudio.glyphs.typeset import Typesetter
from glyphstudio.printing.charts import COLUMN_INCHES, MOST_TICKS, SMALLEST_POINTS
from glyphstudio.printing.legible import for_page

WIDTH = 1280
_DPI = WIDTH / COLUMN_INCHES
_EM = round(SMALLEST_POINTS / 72 * _DPI)
_LOOPED_THAI = "NotoSansThaiLooped-Regular.ttf"
_GAP, _BAR = 14, 30
_TITLE_LETTERS, _NAME_LETTERS = 46, 11
_NONE, _HALF, _MOST, _RULE = "#f5f9fe", "#5ea5d2", "#0b3168", "#646a73"


def most_names(names: Sequence[str]) -> int:
    """How many names such as these fit along a side. Very short ones stand in two rows."""
    return MOST_TICKS * (2 if all(len(name) <= 2 for name in names) else 1)


def heat_map_png(
    values: NDArray[Any],
    rows: Sequence[str],
    columns: Sequence[str],
    title: str,
    down: str,
    across: str,
) -> bytes:
    """(rows, columns) `values` of 0 or more, a journal's column wide. `down` and `across` say what
    the rows and the columns are."""
    lines = [line for part in title.split("\n") for line in textwrap.wrap(part, _TITLE_LETTERS)]
    heading = [_words(line, round(1.15 * _EM)) for line in lines]
    lefts, belows = ([_words(_shortened(name)) for name in names] for names in (rows, columns))
    if any(name.width > 1.7 * _EM for name in belows):
        belows = [name.rotate(90, expand=True) for name in belows]
    most = float(values.max()) or 1
    scale = {value: _words(f"{value:g}") for value in _round_steps(most, values.dtype.kind != "f")}

    left_lanes, below_lanes = (1 + (len(names) > MOST_TICKS) for names in (rows, columns))
    left_lane = max(name.width for name in lefts) + _GAP
    below_lane = max(name.height for name in belows) + _GAP // 2
    left = 2 * _EM + left_lanes * left_lane
    room = WIDTH - left - _BAR - 4 * _GAP - max(number.width for number in scale.values())
    side = room // max(values.shape)
    tall, wide = (side * count for count in values.shape)
    top = 2 * _GAP + sum(line.height for line in heading)
    right, bottom = left + wide, top + tall
    picture = Image.new("RGB", (WIDTH, bottom + below_lanes * below_lane + 2 * _EM), "white")
    draw = ImageDraw.Draw(picture)

    def write(
        ink: Image.Image, x: float, y: float, before: float = 0.5, above: float = 0.5
    ) -> None:
        """With those shares of it before and above (x, y)."""
        draw.bitmap((round(x - before * ink.width), round(y - above * ink.height)), ink, "black")

    for number, line in enumerate(heading):
        write(line, WIDTH / 2, _GAP + number * line.height, above=0)
    picture.paste(_shaded(values / most, wide, tall), (left, top))
    for number, name in enumerate(lefts):
        x, y = left - _GAP / 2 - number % left_lanes * left_lane, top + (number + 0.5) * side
        draw.line((x, y, left, y), _RULE, 2)
        write(name, x - _GAP / 2, y, before=1)
    for number, name in enumerate(belows):
        x, y = left + (number + 0.5) * side, bottom + _GAP / 2 + number % below_lanes * below_lane
        draw.line((x, bottom, x, y), _RULE, 2)
        write(name, x, y + 2, above=0)
    draw.line((left, top, left, bottom, right, bottom), _RULE, 3)
    write(_words(down).rotate(90, expand=True), _EM, top + tall / 2)
    write(_words(across), left + wide / 2, picture.height - _EM)

    bar, length = right + 2 * _GAP, max(tall, 2 * _EM)
    picture.paste(_shaded(np.linspace(1, 0, length)[:, None], _BAR, length), (bar, top))
    for value, words in scale.items() if length > 8 * _EM else [*scale.items()][:: len(scale) - 1]:
        y = top + length * (1 - value / most)
        draw.line((bar + _BAR, y, bar + _BAR + _GAP / 2, y), _RULE, 2)
        write(words, bar + _BAR + _GAP, y, before=0)
    picture.save(stream := io.BytesIO(), "PNG", dpi=(_DPI, _DPI), compress_level=2)
    return stream.getvalue()


@lru_cache(maxsize=64)
def _words(text: str, em: int = _EM) -> Image.Image:
    """The ink of one line, with room for marks above and below its letters. Thai keeps its loops,
    which tell its letters apart."""
    typesetter = Typesetter(Drawing(), "the label", first=asset("fonts", _LOOPED_THAI))
    lines = [each.line(0, len(each)) for each in typesetter.paragraphs(for_page(text))]
    shape = round(1.4 * em), round(max((line.width for line in lines), default=0) * em) + 1
    ink = np.zeros(shape, np.uint8)
    for line in lines:
        for letter in line.letters:
            x, y = (letter.x - line.box.left) * em, (letter.y + 1) * em
            place, own = draw_letter(replace(letter, x=x, y=y, em=em), shape)
            ink[place] += np.minimum(own, 255 - ink[place])
    return Image.fromarray(ink)


def _shortened(name: str) -> str:
    name = " ".join(name.split())
    return name if len(name) <= _NAME_LETTERS else f"{name[:5]}…{name[-5:]}"


def _shaded(shares: NDArray[Any], width: int, height: int) -> Image.Image:
    """By their square roots, so that one mistake shows beside a hundred right answers."""
    levels = Image.fromarray(np.rint(255 * np.sqrt(shares)).astype(np.uint8))
    cells = ImageOps.colorize(levels, _NONE, _MOST, _HALF)
    return cells.resize((width, height), Image.Resampling.NEAREST)


def _round_steps(most: float, whole: bool) -> list[float]:
    """From 0, up to five steps of 1, 2 or 5 times a power of ten."""
    sizes = 10 ** np.floor(np.log10(most / 6)) * np.array([2, 5, 10])
    step = max(float(sizes[most / sizes < 6][0]), whole)
    return [step * number for number in range(int(most / step + 1e-9) + 1)]
