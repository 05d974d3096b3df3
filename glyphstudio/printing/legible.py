"""Users' labels in figures. What no font has is written as its code, and never as a box."""

from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

import regex

from glyphstudio.assets import bundled_fonts, message_font, message_fonts
from glyphstudio.glyphs.charsets import composed
from glyphstudio.glyphs.font_files import open_face
from glyphstudio.printing.words import is_drawable

_UNSEEN = regex.compile(r"[\n\p{Default_Ignorable_Code_Point}]")
_CHART_FONT = "DejaVu Sans"


def for_page(text: str) -> str:
    """As `printing.words` can draw it."""
    return _coded(text, _can_be_set)


def for_chart(text: str) -> str:
    """As Matplotlib can draw it, in its `chart_families`."""
    return _coded(text, lambda character: _font_with(character) is not None)


def chart_families(text: str = "") -> list[str]:
    """The usual fonts, and any others that the text needs."""
    needed = filter(None, map(_font_with, text))
    return list(dict.fromkeys(map(_family, [*_usual_fonts(), *needed])))


def _coded(text: str, is_drawn: Callable[[str], bool]) -> str:
    text = regex.sub(r"[^\S\n]", " ", composed(text))
    return "".join(c if _UNSEEN.match(c) or is_drawn(c) else f"U+{ord(c):04X}" for c in text)


@lru_cache(maxsize=4096)
def _can_be_set(character: str) -> bool:
    if character.isascii() or regex.match(r"\p{Cc}|\p{Cs}", character):
        return character.isprintable()
    return is_drawable(character)


@cache
def _usual_fonts() -> list[Path]:
    from matplotlib.font_manager import findfont

    return [Path(findfont(_CHART_FONT)), *bundled_fonts()]


@lru_cache(maxsize=4096)
def _font_with(character: str) -> Path | None:
    if _UNSEEN.match(character) or regex.match(r"\p{Cc}", character):
        return None
    fonts = [*_usual_fonts(), *message_fonts(), message_font("pixels-12")]
    return next((path for path in fonts if ord(character) in open_face(path, 0).unicodes), None)


@cache
def _family(path: Path) -> str:
    """Its name, once Matplotlib knows it. That cannot read a web font, and so gets a plain copy."""
    from matplotlib.font_manager import FontProperties, fontManager

    if path.suffix == ".woff2":
        plain = Path(_copies().name, f"{path.stem}.otf")
        plain.write_bytes(open_face(path, 0).blob.data)
        path = plain
    fontManager.addfont(path)
    return FontProperties(fname=path).get_name()


@cache
def _copies() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="glyphstudio-", ignore_cleanup_errors=True)
