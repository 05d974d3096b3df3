"""Where the bundled fonts, character lists and icons are."""

from importlib.resources import files
from pathlib import Path


def asset(*parts: str) -> Path:
    return Path(str(files("glyphstudio_resources").joinpath(*parts)))


def bundled_fonts() -> list[Path]:
    """In the order in which they are tried for a character."""
    names = (
        "NotoSansCJKsc-Subset.otf",
        "NotoLoopedThai-Regular.ttf",
        "NotoSansTaiTham-Regular.ttf",
        "NotoNastaliqUrdu-Regular.ttf",
        "NotoSansThai-Regular.ttf",
    )
    return [asset("fonts", name) for name in names]
