"""Running text in any script, as lines of shaped letters in the order that they are seen.

HarfBuzz shapes it, unicode-bidi gives its directions, and ICU says where a line may end. The text
may be a secret, so no error quotes it.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import accumulate, groupby, pairwise
from pathlib import Path

import regex
from fontTools.unicodedata import script as script_of
from icu4py.breakers import LineBreaker

from glyphstudio.assets import message_font, message_fonts
from glyphstudio.errors import UserError, counted, listed
from glyphstudio.glyphs.charsets import composed, graphemes
from glyphstudio.glyphs.directions import Stretch, stretches
from glyphstudio.glyphs.faces import Face
from glyphstudio.glyphs.fonts import Font, fonts_for, installed_fonts, own_face
from glyphstudio.glyphs.glyphset import Drawing, Typeface
from glyphstudio.glyphs.shaping import Box, Run, is_faithful, shape, union

JOINED = {"Arab", "Syrc", "Nkoo", "Mong", "Deva", "Beng", "Guru"}
"""Scripts, by ISO 15924 code, whose letters touch and so must keep their distance exactly."""
_NEUTRAL = {"Zyyy", "Zinh", "Zzzz"}
_LONGEST_LINE = 200
"""Characters: more than any line holds. It bounds the work on text without spaces."""
SQUARE = {"Hani", "Hang", "Hira", "Kana"}
EMOJI = "Zsye"
_KOREAN = regex.compile(r"\p{Hangul}+")
_URDU = regex.compile("[ٹڈڑںھہے]")
"""Letters that Arabic and Persian lack."""


@dataclass(frozen=True)
class Letter:
    """One character with its marks. Its run starts at (x, y), with y downwards, and
    `em` of those units make an em across. It is stretched to `tall` times its height."""

    text: str = field(repr=False)
    script: str
    run: Run = field(repr=False)
    box: Box
    x: float = 0
    y: float = 0
    em: float = 1
    tall: float = 1


@dataclass(frozen=True)
class TextLine:
    """Lengths are in ems, from the left end of the baseline."""

    letters: list[Letter]
    box: Box

    @property
    def width(self) -> float:
        return self.box.right - self.box.left


@dataclass(frozen=True)
class _Style:
    font: Font
    script: str
    stretch: Stretch


class Typesetter:
    """Shapes text in the chosen font, or else in the first of ours or the system's that has it."""

    def __init__(
        self,
        drawing: Drawing,
        name: str,
        *,
        bold: float = 0,
        first: Path | None = None,
        spacing: float = 0,
    ) -> None:
        """`name` is what errors call the text. `bold` thickens strokes, and `spacing` parts letters
        that do not join, each by so many ems. `first` is tried before our usual fonts."""
        self.language, self._drawing, self._name = drawing.language, drawing, name
        self._bold, self._spacing = bold, spacing
        self._first = [first] if first else []
        self._opened: list[Font]
        self._fonts: dict[tuple[Face, str], Font] = {}

    def _fonts_for(self, text: str) -> Iterator[Font]:
        if Typeface.of(self._drawing).replace(language=None).changed():
            yield from fonts_for(self._drawing)
            return
        ours = [*self._first, *message_fonts(urdu=bool(_URDU.search(text)))]
        yield from (Font(own_face(path)) for path in ours)
        yield from installed_fonts(self.language)
        yield Font(own_face(message_font("pixels-12")))  # which has every Korean syllable

    def paragraphs(self, text: str) -> list["Paragraph"]:
        self._opened, self._unopened = [], self._fonts_for(text)
        lines = composed(text).splitlines()
        tidy = [" ".join(regex.sub(r"[\p{Cc}\uFEFF]", " ", line).split()) for line in lines]
        characters = [graphemes(line) for line in tidy if line]
        everything = [c for line in characters for c in line]
        fonts = {c: self._first_font(c) for c in set(everything)}
        if missing := [str(n) for n, c in enumerate(everything, 1) if fonts[c] is None]:
            font = self._drawing.font
            raise UserError(
                f"{f'{font} lacks' if font else 'No bundled or installed font has'} "
                f"{counted(len(missing), 'character')} of {self._name}, at position "
                f"{listed(missing, separator=', ')}. Choose another font."
            )
        found = {c: font for c, font in fonts.items() if font}
        return [
            Paragraph(c, list(self._styles(c, found)), self.language, self._spacing)
            for c in characters
        ]

    def _first_font(self, character: str) -> Font | None:
        """One that has it whole, if any does. Others would misplace a borrowed accent, or give a
        variant's ordinary form."""
        able = []
        for font in self._each_font():
            if run := shape(character, font):
                has_letter = font.shaper.get_nominal_glyph(ord(character[0]))
                if (has_letter or not character.isalpha()) and is_faithful(character, run):
                    return font
                able.append(font)
        return next(iter(able), None)

    def _each_font(self) -> Iterator[Font]:
        yield from self._opened
        for font in self._unopened:
            self._opened.append(font)
            yield font

    def _styles(self, characters: list[str], fonts: Mapping[str, Font]) -> Iterator[_Style]:
        """Spaces, digits and signs take the script before them, and its font if that has them."""
        scripts = [EMOJI if _is_emoji(c) else script_of(c[0]) for c in characters]
        first = next((n for n, script in enumerate(scripts) if script not in _NEUTRAL), 0)
        script, font = scripts[first], fonts[characters[first]]
        for character, own, stretch in zip(characters, scripts, stretches(characters), strict=True):
            if own not in _NEUTRAL:
                script, font = own, fonts[character]
            face = (font if shape(character, font) else fonts[character]).face
            yield _Style(self._thickened(face, script), script, stretch)

    def _thickened(self, face: Face, script: str) -> Font:
        if (face, script) not in self._fonts:
            font = self._fonts[face, script] = Font(face, self._drawing.axes)
            font.shaper.synthetic_bold = (self._bold, self._bold, script in JOINED | SQUARE)
        return self._fonts[face, script]


def _is_emoji(character: str) -> bool:
    return bool(
        regex.match(r"(?![©®])[\p{Extended_Pictographic}\p{Regional_Indicator}]", character)
    )


class Paragraph:
    def __init__(
        self, characters: list[str], styles: list[_Style], language: str | None, spacing: float
    ) -> None:
        self._characters, self._styles, self._language = characters, styles, language
        self._spacing = spacing
        self.scripts = {style.script for style in styles}
        may_end = set(accumulate(map(len, LineBreaker("".join(characters), "und"))))
        ends = enumerate(accumulate(map(len, characters)), 1)
        # ICU lets Korean break between any two syllables, but its words are parted by spaces.
        inside = {
            n for n, pair in enumerate(pairwise(characters), 1) if _KOREAN.fullmatch("".join(pair))
        }
        self._breaks = [
            count for count, length in ends if length in may_end and count not in inside
        ]
        self._lines: dict[tuple[int, int], TextLine] = {}

    def __len__(self) -> int:
        """In characters, which `start` and `end` count too."""
        return len(self._characters)

    def word_end(self, start: int) -> int:
        return self._ends(start)[0]

    def line_end(self, start: int, width: float) -> int:
        """After the most words whose ink is at most `width` ems. 0 if not even one fits."""
        return self._last_that_fits(start, self._ends(start), width)

    def split(self, start: int, width: float) -> int:
        """After as much of a word as fits. It gets no hyphen: it may be a code."""
        return self._last_that_fits(start, range(start + 1, self.word_end(start)), width)

    def _ends(self, start: int) -> list[int]:
        reach = min(start + _LONGEST_LINE, len(self))
        return [end for end in self._breaks if start < end < reach] + [reach]

    def _last_that_fits(self, start: int, ends: Iterable[int], width: float) -> int:
        last = 0
        for end in ends:
            if self.line(start, end).width > width:
                break
            last = end
        return last

    def line(self, start: int, end: int) -> TextLine:
        if (start, end) not in self._lines:
            letters, pen = [], 0.0
            for style, text in self._runs_left_to_right(start, end):
                direction = "rtl" if style.stretch.is_right_to_left else "ltr"
                run = shape(text, style.font, self._language, direction)
                if run is None:
                    raise UserError("The font cannot shape this text. Choose another font.")
                gap = 0 if style.script in JOINED | SQUARE else self._spacing
                own = letters_of(text, run, style.script, pen)
                letters += [replace(c, x=c.x + n * gap) for n, c in enumerate(own)] if gap else own
                pen += run.advance + len(own) * gap
            boxes = [
                Box(c.x + c.box.left, c.box.bottom - c.y, c.x + c.box.right, c.box.top - c.y)
                for c in letters
            ]
            self._lines[start, end] = TextLine(letters, union(boxes or [Box(0, 0, 0, 0)]))
        return self._lines[start, end]

    def _runs_left_to_right(self, start: int, end: int) -> list[tuple[_Style, str]]:
        styled = zip(self._styles[start:end], self._characters[start:end], strict=True)
        runs = [(s, "".join(c for _, c in run)) for s, run in groupby(styled, lambda pair: pair[0])]
        runs[-1] = runs[-1][0], runs[-1][1].rstrip(" ")
        ordered = []
        runs.sort(key=lambda run: run[0].stretch)
        for stretch, part in groupby(runs, lambda run: run[0].stretch):
            ordered += list(part)[:: -1 if stretch.is_right_to_left else 1]
        return [run for run in ordered if run[1]]


def letters_of(text: str, run: Run, script: str, pen: float = 0) -> list[Letter]:
    """A run's letters from left to right, each measured from where its largest outline starts."""
    starts = sorted(set(run.clusters))
    ends = dict(zip(starts, [*starts[1:], len(text)], strict=False))
    blank = run.font.shaper.synthetic_bold[1] + 0.002  # thickening gives even a space some bounds
    inked = [n for n, box in enumerate(run.boxes) if box.top - box.bottom > blank]
    letters = []
    for start, members in groupby(inked, run.clusters.__getitem__):
        outlines = [(run.glyphs[n], run.boxes[n]) for n in members]
        (_, x, y), _ = max(
            outlines, key=lambda o: (o[1].right - o[1].left) * (o[1].top - o[1].bottom)
        )
        boxes = [Box(b.left - x, b.bottom - y, b.right - x, b.top - y) for _, b in outlines]
        glyphs = [(glyph, across - x, up - y) for (glyph, across, up), _ in outlines]
        own = Run(run.font, glyphs, 0, union(boxes), [0] * len(glyphs), boxes)
        name = regex.sub(r"\p{Default_Ignorable_Code_Point}", "", text[start : ends[start]]).strip()
        letters.append(Letter(name, script, own, union(boxes), pen + x, -y))
    return letters
