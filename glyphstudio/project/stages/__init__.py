"""The sections of a recipe, by the names that project files use. Each loads on first use."""

from importlib import import_module
from typing import Any

from glyphstudio.project.recipe import Section

SECTIONS = {
    "glyphs": "glyphs:GLYPHS",
    "dictionary": "dictionary:DICTIONARY",
    "encoding": "dictionary:ENCODING",
    "parts": "parts:PARTS",
    "library": "parts:LIBRARY",
    "rival": "comparison:RIVAL",
    "comparison": "comparison:COMPARISON",
    "deck": "deck:DECK",
    "card-sheets": "deck:CARD_SHEETS",
    "optics": "deck:OPTICS",
}


def section_named(name: str) -> Section[Any]:
    module, attribute = SECTIONS[name].split(":")
    return getattr(import_module(f"{__name__}.{module}"), attribute)
