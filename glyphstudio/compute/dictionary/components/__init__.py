"""Real components, such as 女 and 子, found from pixels alone. See docs/components.md."""

from glyphstudio.compute.dictionary.components.cards import Deck, cards_for
from glyphstudio.compute.dictionary.components.designer import design, most_useful, spell
from glyphstudio.compute.dictionary.components.draft import Piece
from glyphstudio.compute.dictionary.components.forest import MOST_PARTS
from glyphstudio.compute.dictionary.components.learning import encode, learn
from glyphstudio.compute.dictionary.components.parts import Decomposition, decompose
from glyphstudio.compute.dictionary.components.rivals import legibility, legible

__all__ = [
    "MOST_PARTS",
    "Deck",
    "Decomposition",
    "Piece",
    "cards_for",
    "decompose",
    "design",
    "encode",
    "learn",
    "legibility",
    "legible",
    "most_useful",
    "spell",
]
