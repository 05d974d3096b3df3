"""Where the bundled fonts, character lists and icons are."""

from importlib.resources import files
from pathlib import Path


def asset(*parts: str) -> Path:
    return Path(str(files("glyphstudio_resources").joinpath(*parts)))
