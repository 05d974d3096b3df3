"""Finding glyphs by what they are made of, at any level and in any of a component's forms."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Self

from glyphstudio.errors import UserError
from glyphstudio.glyphs.charsets import graphemes
from glyphstudio.glyphs.decomposition import components, is_hangul
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.ids import LAYOUTS, Split, parse

_FAMILIES = (
    "人亻 刀刂 卩㔾 小⺌ 心忄㣺 手扌龵 攴攵 水氵氺 火灬 爪爫 牛牜⺧ 犬犭 示礻 竹⺮ 糸纟糹 网罒 "
    "羊⺶⺷ 老耂 艹艸 衣衤 西覀 言讠訁 足⻊ 辶辵 金钅釒 食饣飠 卜⺊"
)
"""Radicals that change their form with their place, each led by its plain form."""
_FAMILY = {form: family[0] for family in _FAMILIES.split() for form in family}
_PAIRS = (
    "⺅亻 ⺉刂 ⺖忄 ⺗㣺 ⺘扌 ⺡氵 ⺢氺 ⺣灬 ⺤爫 ⺨犭 ⺭礻 ⺰纟 ⺲罒 ⺹耂 "
    "⺾艹 ⺿艹 ⻀艹 ⻂衤 ⻈讠 ⻌辶 ⻍辶 ⻏阝 ⻖阝 ⻐钅 ⻟飠 ⻠饣 𥫗⺮ 𧾷⻊"
)
"""Signs that look alike and have two codes, each with the one that the table uses."""
_TWINS = {pair[0]: pair[1] for pair in _PAIRS.split()}


def plain(name: str) -> str:
    """One spelling for a sign that has several: the Kangxi radical ⽔ is 水, and ᄀ is ㄱ."""
    name = unicodedata.normalize("NFC", name)
    if len(name) != 1:
        return name.casefold()
    title = unicodedata.name(name, "").split()
    if title[:1] == ["KANGXI"]:
        return unicodedata.normalize("NFKC", name)
    if title[1:2] in (["CHOSEONG"], ["JUNGSEONG"], ["JONGSEONG"]) and "\u1100" <= name <= "\u11ff":
        try:
            return unicodedata.lookup(f"HANGUL LETTER {title[-1]}")
        except KeyError:
            return name
    return _TWINS.get(name, name.casefold())


@cache
def family(name: str) -> str:
    """The component that a name is a form of: 水 for 氵."""
    return _FAMILY.get(plain(name), plain(name))


def is_description(name: str) -> bool:
    try:
        return isinstance(parse(name), Split)
    except UserError:
        return False


@cache
def contents(name: str) -> tuple[str, ...]:
    """A character, a description or any other name, and then all that it is known to hold."""
    return tuple(map(str, components(parse(name) if is_description(name) else plain(name))))


def character_of(glyphs: GlyphSet, row: int) -> str:
    """The Han or Hangul character that a glyph's label says it is, or else nothing."""
    signs = graphemes(plain(glyphs.labels[row]))
    sign = signs[0][0] if len(signs) == 1 else " "
    return sign if is_hangul(sign) or unicodedata.name(sign, "").startswith("CJK") else ""


def is_other_script(glyphs: GlyphSet, row: int) -> bool:
    """Whether a glyph was drawn from a character that is neither Han nor Hangul. An image's label
    tells less, since it may only be the name of a class."""
    return glyphs.drawing is not None and not character_of(glyphs, row)


def terms(text: str, names: Collection[str] = ()) -> list[str]:
    """The components that a text asks for: each of its signs, or any of `names` as a whole."""
    known = set(map(plain, names))
    words = [text.strip()] if plain(text.strip()) in known else text.replace(",", " ").split()
    signs = (sign for w in words for sign in ([w] if plain(w) in known else graphemes(w)))
    return [plain(sign) for sign in signs if sign not in {*LAYOUTS, *"⿲⿳+＋，、"}]


@dataclass(frozen=True, eq=False)
class Index:
    """How often each glyph holds each component."""

    held: Sequence[Counter[str]]
    """For each glyph, by form."""
    holders: dict[str, Counter[int]]
    """For each family."""

    @classmethod
    def of(cls, glyphs: Iterable[Counter[str]]) -> Self:
        held, holders = list(glyphs), defaultdict[str, Counter[int]](Counter)
        for row, forms in enumerate(held):
            for form, count in forms.items():
                holders[_FAMILY.get(form, form)][row] += count
        return cls(held, dict(holders))

    def find(self, wanted: Sequence[str]) -> list[int]:
        """The rows that hold them all, and twice what is asked for twice. Those with the very
        forms that were asked for come first, and then the simplest."""
        each = [
            {row for row, count in self.holders.get(name, {}).items() if count >= least}
            for name, least in Counter(map(family, wanted)).items()
        ]
        rows = set.intersection(*each) if each else set()
        forms = list(map(plain, wanted))

        def rank(row: int) -> tuple[int, int, int]:
            return sum(form not in self.held[row] for form in forms), self.held[row].total(), row

        return sorted(rows, key=rank)
