"""Real components, such as 女 and 子, found from pixels alone. See docs/components.md."""

from glyphstudio.compute.dictionary.components.cards import Deck, cards_for
from glyphstudio.compute.dictionary.components.designer import design, spell
from glyphstudio.compute.dictionary.components.forest import MOST_PARTS
from glyphstudio.compute.dictionary.components.learning import encode, learn
from glyphstudio.compute.dictionary.components.parts import Decomposition, decompose
from glyphstudio.compute.dictionary.components.rivals import legibility, legible

__all__ = [
    "MOST_PARTS",
    "Deck",
    "Decomposition",
    "cards_for",
    "decompose",
    "design",
    "encode",
    "learn",
    "legibility",
    "legible",
    "spell",
]
