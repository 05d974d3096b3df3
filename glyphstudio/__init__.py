"""Glyph Studio: take written characters apart.

Each command is a function of the same name here, with its flags as keywords. Nothing is imported
until it is used.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from glyphstudio.api.deck import deck as deck
    from glyphstudio.api.deck import stack as stack
    from glyphstudio.api.dictionary import decompose as decompose
    from glyphstudio.api.dictionary import encode as encode
    from glyphstudio.api.dictionary import learn as learn
    from glyphstudio.api.eigen import eigen as eigen
    from glyphstudio.api.experiments import run as run
    from glyphstudio.api.experiments import sweep as sweep
    from glyphstudio.api.glyphs import render as render
    from glyphstudio.api.handwriting import form as form
    from glyphstudio.api.handwriting import scan as scan
    from glyphstudio.api.hashing import hash as hash
    from glyphstudio.api.hashing import match as match
    from glyphstudio.api.hashing import robustness as robustness
    from glyphstudio.api.maps import embed as embed
    from glyphstudio.api.recognition import evaluate as evaluate
    from glyphstudio.api.recognition import recognize as recognize
    from glyphstudio.api.recognition import train as train
    from glyphstudio.api.shares import share as share
    from glyphstudio.errors import UserError as UserError
    from glyphstudio.glyphs.glyphset import GlyphSet as GlyphSet
    from glyphstudio.project.stages.deck import Deck as Deck
    from glyphstudio.project.stages.dictionary import Learned as Learned
    from glyphstudio.project.stages.eigen import Analysed as Analysed
    from glyphstudio.project.stages.hashing import Hashed as Hashed
    from glyphstudio.project.stages.hashing import Matches as Matches
    from glyphstudio.project.stages.parts import Parts as Parts
    from glyphstudio.project.stages.placing import Embedding as Embedding
    from glyphstudio.project.stages.recognition import Trained as Trained
    from glyphstudio.project.stages.robustness import Robustness as Robustness
    from glyphstudio.project.stages.shares import Shares as Shares

__version__ = "0.1.0"

_HOMES = {
    "render": "api.glyphs",
    "learn": "api.dictionary",
    "encode": "api.dictionary",
    "decompose": "api.dictionary",
    "deck": "api.deck",
    "share": "api.shares",
    "stack": "api.deck",
    "run": "api.experiments",
    "sweep": "api.experiments",
    "eigen": "api.eigen",
    "embed": "api.maps",
    "hash": "api.hashing",
    "match": "api.hashing",
    "robustness": "api.hashing",
    "form": "api.handwriting",
    "scan": "api.handwriting",
    "train": "api.recognition",
    "recognize": "api.recognition",
    "evaluate": "api.recognition",
    "UserError": "errors",
    "GlyphSet": "glyphs.glyphset",
    "Learned": "project.stages.dictionary",
    "Parts": "project.stages.parts",
    "Deck": "project.stages.deck",
    "Analysed": "project.stages.eigen",
    "Embedding": "project.stages.placing",
    "Hashed": "project.stages.hashing",
    "Matches": "project.stages.hashing",
    "Robustness": "project.stages.robustness",
    "Trained": "project.stages.recognition",
    "Shares": "project.stages.shares",
}


def __dir__() -> list[str]:
    return [*_HOMES, "__version__"]


if not TYPE_CHECKING:
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'glyphstudio' has no attribute {name!r}")
        return getattr(import_module(f"glyphstudio.{_HOMES[name]}"), name)
