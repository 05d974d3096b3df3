"""Reading a message from too few slides, by matching their toner against the font.

The attacker is told the scheme, the font, the size, and where each character starts.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from fontTools.unicodedata import script as script_of
from numpy.typing import NDArray
from PIL import Image

from glyphstudio.arrays import Bools, Floats
from glyphstudio.errors import counted
from glyphstudio.glyphs.charsets import BUILT_IN
from glyphstudio.glyphs.fonts import Font
from glyphstudio.glyphs.glyphset import INK_LEVEL
from glyphstudio.glyphs.lettering import draw_letter, draw_page
from glyphstudio.glyphs.shaping import Box, shape, union
from glyphstudio.glyphs.typeset import JOINED, Letter, letters_of
from glyphstudio.progress import Report, silent, span
from glyphstudio.results import Result, View

_EM = 28
"""Pixels to the em at which every candidate is tried."""
_FINALISTS = 40
"""How many of them are then tried at the slide's own size."""
_MARGIN = 0.04
"""Ems of paper around a candidate's ink that count as its own."""
_STRAY_COST, _INK_COST = 6, 0.3
"""What a score loses, in ems of outline, for a square em of stray toner, and of candidate ink."""
_MOST_CANDIDATES = 6000
_HAN_SETS = {"ja": "joyo", "zh-Hant": "big5"}


@dataclass(frozen=True, eq=False)
class Attack(Result):
    guesses: tuple[tuple[str, ...], ...] = field(repr=False)
    """For each character from left to right, its likeliest readings, best first."""
    right: Bools
    """Whether each best guess was right."""
    chance: float
    """The success rate of guessing blind."""
    picture: Bools = field(repr=False)
    """(H, W): the best guesses, in their places."""

    @property
    def success(self) -> float:
        return float(self.right.mean())

    def overview(self) -> View:
        return ["What it read may be the secret, so that is left out. It is in .guesses."]

    def describe(self, slides: Sequence[int] = ()) -> str:
        start = f"From slide {' + '.join(map(str, slides))} the" if slides else "The"
        return (
            f"{start} attack reads {self.right.sum():,} of "
            f"{counted(len(self.right), 'character')} "
            f"({self.success:.0%}). Blind guesses get {100 * self.chance:.2g}%."
        )


class _Overlap(NamedTuple):
    """How toner lies on one candidate, or on each of many, in pixels of `em` to the em."""

    on: Any
    """Toner on the strokes."""
    edges: Any
    strokes: Any
    within: Any
    """Toner in the candidate's box."""
    area: Any
    em: float


_Score = Callable[[_Overlap], Floats]


def attack(
    toner: Bools,
    letters: Sequence[Letter],
    exact: bool,
    language: str | None = None,
    report: Report = silent,
) -> Attack:
    """Guess each of a page's letters from its (H, W) toner. `letters` give the places, join the
    candidates in case the alphabet lacks them, and mark the guesses. `exact` says that the toner is
    pieces of their own ink."""
    rate = float(np.clip(toner.mean(), 1e-4, 1 - 1e-4))
    score = _shared_outline if exact else partial(_likelihood, rate=rate)
    picture = Image.fromarray(toner.astype(np.float32))
    kinds = [(c.run.font, script_of(c.text[0]) if c.text else c.script) for c in letters]
    ranked: dict[int, list[Letter]] = {}
    chances = []
    for font, script in dict.fromkeys(kinds):
        own = {n: c for n, c in enumerate(letters) if kinds[n] == (font, script)}
        step = span(report, len(ranked) / len(letters), (len(ranked) + len(own)) / len(letters))
        pool = _Candidates([*_alphabet(font, script, language, step), *own.values()], step)
        for number, letter in own.items():
            step(0.8)
            placed = [
                replace(c, x=letter.x, y=letter.y, em=letter.em, tall=letter.tall)
                for c in pool.best(picture, letter, score)
            ]
            ranked[number] = sorted(placed, key=lambda c: -float(score(_overlap(toner, c))))
            chances.append(1 / len({c.text for c in pool.letters}))
    found = [ranked[number] for number in range(len(letters))]
    return Attack(
        tuple(tuple(dict.fromkeys(c.text for c in guesses))[:3] for guesses in found),
        np.array([g[0].text == letter.text for g, letter in zip(found, letters, strict=True)]),
        float(np.mean(chances)),
        draw_page([guesses[0] for guesses in found], toner.shape),
    )


def _alphabet(font: Font, script: str, language: str | None, report: Report) -> list[Letter]:
    """What the font has of a script: the common characters of Chinese, and each joining form."""
    if script == "Hani":
        texts = BUILT_IN[_HAN_SETS.get(language or "", "gb2312")].characters()
    elif script in ("Latn", "Zyyy"):
        texts = BUILT_IN["ascii"].characters()
    else:
        known = map(chr, sorted(font.shaper.face.unicodes))
        texts = [c for c in known if c.isalnum() and script_of(c) == script and c < "\ufb50"]
    if script in JOINED:
        texts = [
            before + c + after
            for c in texts
            for before in ("", "\u200d")
            for after in ("", "\u200d")
        ]
    letters = []
    for number, text in enumerate(texts[:: len(texts) // _MOST_CANDIDATES + 1]):
        if number % 256 == 0:
            report(0.4 * number / len(texts))
        if run := shape(text, font, language):
            letters += letters_of(text, run, script)
    return letters


class _Candidates:
    """Letters drawn small in one frame, so that a product of matrices scores them all."""

    def __init__(self, letters: list[Letter], report: Report) -> None:
        self.letters = list({(c.text, tuple(c.run.glyphs)): c for c in letters}.values())
        left, bottom, right, top = union([c.box for c in self.letters])
        width, height = math.ceil((right - left) * _EM) + 2, math.ceil((top - bottom) * _EM) + 2
        x, y = 1 - left * _EM, 1 + top * _EM
        self._frame, self._size = Box(-x, y - height, width - x, y), (width, height)
        self._strokes = np.empty((len(self.letters), height * width), np.float32)
        for number, letter in enumerate(self.letters):
            if number % 256 == 0:
                report(0.4 + 0.4 * number / len(self.letters))
            self._strokes[number] = letter.run.draw(height, width, x, y, _EM).ravel()
        self._strokes /= 255
        self._stroke_area = self._strokes.sum(axis=1)
        boxes = (np.array([c.box for c in self.letters]) + np.array([-1, -1, 1, 1]) * _MARGIN) * _EM
        across, up = np.arange(width) + 0.5 - x, y - np.arange(height) - 0.5
        self._columns = ((boxes[:, :1] < across) & (across < boxes[:, 2:3])).astype(np.float32)
        self._rows = ((boxes[:, 1:2] < up) & (up < boxes[:, 3:])).astype(np.float32)

    def best(self, page: Image.Image, place: Letter, score: _Score) -> list[Letter]:
        scale, frame = place.em / _EM, self._frame
        left, top = place.x + frame.left * scale, place.y - frame.top * scale * place.tall
        right, bottom = place.x + frame.right * scale, place.y - frame.bottom * scale * place.tall
        x, y = math.floor(left), math.floor(top)
        window = page.crop((x, y, math.ceil(right), math.ceil(bottom)))
        box = left - x, top - y, right - x, bottom - y
        seen = np.asarray(window.resize(self._size, Image.Resampling.BOX, box))
        within = ((self._rows @ seen) * self._columns).sum(axis=1)
        area = self._rows.sum(axis=1) * self._columns.sum(axis=1)
        on, edges = (self._strokes @ cells.ravel() for cells in (seen, _edges(seen)))
        scores = score(_Overlap(on, edges, self._stroke_area, within, area, _EM))
        return [self.letters[number] for number in np.argsort(-scores)[:_FINALISTS]]


def _overlap(toner: Bools, letter: Letter) -> _Overlap:
    left, bottom, right, top = letter.box
    wider = Box(left - _MARGIN, bottom - _MARGIN, right + _MARGIN, top + _MARGIN)
    place, ink = draw_letter(replace(letter, box=wider), toner.shape)
    strokes, seen = ink >= INK_LEVEL, toner[place]
    on, stroke_area, within = (np.count_nonzero(c) for c in (seen & strokes, strokes, seen))
    edges = _edges(seen.astype(np.int8))[strokes].sum()
    return _Overlap(on, edges, stroke_area, within, seen.size, letter.em)


def _edges(seen: NDArray[Any]) -> NDArray[Any]:
    """−Δs. Summed over a candidate t it is Σ ∇s · ∇t: the length of outline that they share."""
    edges = np.zeros_like(seen)
    middle = seen[1:-1, 1:-1]
    edges[1:-1, 1:-1] = (
        4 * middle - seen[:-2, 1:-1] - seen[2:, 1:-1] - seen[1:-1, :-2] - seen[1:-1, 2:]
    )
    return edges


def _shared_outline(seen: _Overlap) -> Floats:
    """For exact pieces: the outline in common, less toner that the candidate leaves unexplained.
    Of two that both hold a piece, the smaller wins."""
    return seen.edges - (_STRAY_COST * (seen.within - seen.on) + _INK_COST * seen.strokes) / seen.em


def _likelihood(seen: _Overlap, rate: float) -> Floats:
    """The log-likelihood ratio of toner that falls at one rate on the strokes and a lower one
    around them, against the page's own `rate` throughout."""

    def fit(toner: Floats, cells: Floats) -> tuple[Floats, Floats]:
        own = np.clip(toner / np.maximum(cells, 1e-6), 1e-4, 1 - 1e-4)
        return own, toner * np.log(own / rate) + (cells - toner) * np.log((1 - own) / (1 - rate))

    inside, gain = fit(seen.on, seen.strokes)
    outside, more = fit(seen.within - seen.on, seen.area - seen.strokes)
    return np.where(inside > outside, gain + more, -gain - more)
