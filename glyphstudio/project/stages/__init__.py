"""The sections of a recipe, by the names that project files use. Each loads on first use."""

from importlib import import_module
from typing import Any

from glyphstudio.project.recipe import Section

SECTIONS = {
    "glyphs": "glyphs:GLYPHS",
    "source": "glyphs:SOURCE",
    "review": "handwriting:REVIEW",
    "blank-form": "handwriting:BLANK_FORM",
    "dictionary": "dictionary:DICTIONARY",
    "encoding": "dictionary:ENCODING",
    "parts": "parts:PARTS",
    "library": "parts:LIBRARY",
    "rival": "comparison:RIVAL",
    "comparison": "comparison:COMPARISON",
    "deck": "deck:DECK",
    "card-sheets": "deck:CARD_SHEETS",
    "optics": "deck:OPTICS",
    "eigen-example": "eigen:EIGEN_EXAMPLE",
    "eigen-glyphs": "eigen:EIGEN_GLYPHS",
    "eigen": "eigen:EIGEN",
    "eigen-view": "eigen:EIGEN_VIEW",
    "blends": "invention:BLENDS",
    "stock": "invention:STOCK",
    "compositions": "invention:COMPOSITIONS",
    "map-example": "maps:MAP_EXAMPLE",
    "map-glyphs": "maps:MAP_GLYPHS",
    "features": "maps:FEATURES",
    "map": "maps:MAP",
    "placing": "placing:PLACING",
    "colouring": "colouring:COLOURING",
    "map-comparison": "map_comparison:COMPARISON",
    "pictures": "pictures:PICTURES",
    "hash-settings": "hashing:HASH_SETTINGS",
    "gallery": "hashing:GALLERY",
    "picture-sample": "inspection:SAMPLE",
    "dial": "inspection:DIAL",
    "dial-view": "inspection:DIAL_VIEW",
    "look-up": "inspection:LOOK_UP",
    "alterations": "inspection:ALTERATIONS",
    "bench": "robustness:BENCH",
    "paper-figure": "robustness:FIGURE",
    "samples": "recognition:SAMPLES",
    "sample-choice": "recognition:CHOICE",
    "look-alike-sets": "recognition:SETS",
    "look-alikes": "recognition:LOOK_ALIKES",
    "recogniser": "recognition:RECOGNISER",
    "reading": "reading:READING",
    "controls": "evaluation:CONTROLS",
    "evaluation": "evaluation:EVALUATION",
    "shares": "shares:SHARES",
    "slide-sheets": "shares:SLIDE_SHEETS",
    "viewing": "shares:VIEWING",
}


def section_named(name: str) -> Section[Any]:
    module, attribute = SECTIONS[name].split(":")
    return getattr(import_module(f"{__name__}.{module}"), attribute)
