"""Real components, such as 女 and 子, found from pixels alone. See docs/components.md."""

from glyphstudio.compute.dictionary.components.forest import MOST_PARTS
from glyphstudio.compute.dictionary.components.learning import encode, learn
from glyphstudio.compute.dictionary.components.parts import Decomposition, decompose

__all__ = ["MOST_PARTS", "Decomposition", "decompose", "encode", "learn"]
