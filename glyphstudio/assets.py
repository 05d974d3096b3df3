"""Where the bundled fonts, character lists, icons and manual are."""

from functools import cache
from importlib.resources import files
from pathlib import Path


@cache
def asset(*parts: str) -> Path:
    return Path(str(files("glyphstudio_resources").joinpath(*parts)))


def manual_folder() -> Path:
    """A checkout's docs/, which the wheel and the bundle carry among their resources."""
    carried = asset("manual")
    return carried if carried.is_dir() else asset().parents[1] / "docs"


def bundled_fonts() -> list[Path]:
    """In the order in which they are tried for a character."""
    names = (
        "NotoSansCJKsc-Subset.otf",
        "NotoSansThaiLooped-Regular.ttf",
        "NotoSansTaiTham-Regular.ttf",
        "NotoNastaliqUrdu-Regular.ttf",
        "NotoSansThai-Regular.ttf",
    )
    return [asset("fonts", name) for name in names]


def message_font(name: str) -> Path:
    """One of the small fonts that only secret messages and holders' names are set in."""
    return asset("message-fonts", f"{name}.woff2")


def message_fonts(urdu: bool = False) -> list[Path]:
    """In the order in which they are tried for a character. Arabic script is upright unless the
    text is Urdu."""
    cjk, _, tai_tham, nastaliq, thai = bundled_fonts()
    others = map(message_font, ("arabic", "hebrew", "devanagari", "hangul"))
    return [
        message_font("alphabets"),
        *[nastaliq] * urdu,
        thai,
        cjk,
        *others,
        tai_tham,
        message_font("emoji"),
    ]
