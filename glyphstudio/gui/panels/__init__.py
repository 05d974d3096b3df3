"""One module for each panel, and the table of where each sits. Panels never import each other."""

from typing import NamedTuple


class Side(NamedTuple):
    name: str
    title: str
    where: str

    @property
    def home(self) -> str:
        return f"{__name__}.{self.where}"


class Stop(NamedTuple):
    """An entry of the rail. With several sides, it has a tab for each."""

    title: str
    icon: str
    tip: str
    sides: list[Side]


RAIL = [
    Stop(
        "Glyphs",
        "glyphs",
        "Choose characters and a font, or bring your own images",
        [
            Side("glyphs", "Glyph set", "glyphs:GlyphsPanel"),
            Side("blank-form", "Blank form", "blank_form:BlankFormPanel"),
            Side("handwriting", "Handwriting", "handwriting:HandwritingPanel"),
        ],
    ),
    Stop(
        "Dictionary",
        "dictionary",
        "Learn the parts that the glyphs are made of",
        [
            Side("atoms", "Atoms", "atoms:AtomsPanel"),
            Side("parts", "Take apart", "parts:PartsPanel"),
            Side("components", "Browse components", "components:ComponentsPanel"),
            Side("comparison", "Compare", "comparison:ComparisonPanel"),
        ],
    ),
    Stop(
        "Shares",
        "shares",
        "Transparencies that show something when stacked",
        [
            Side("deck", "Deck", "deck:DeckPanel"),
            Side("message", "Message", "message:MessagePanel"),
        ],
    ),
    Stop(
        "Eigen-glyphs",
        "eigen",
        "The principal components of a script, and characters made from them",
        [
            Side("eigen", "Components", "eigen:EigenPanel"),
            Side("morph", "Morph", "morph:MorphPanel"),
            Side("invent", "New characters", "invent:InventPanel"),
        ],
    ),
    Stop(
        "Robustness",
        "robustness",
        "Hashes that know a picture again after rotation and other attacks",
        [
            Side("dial", "Dial", "dial:DialPanel"),
            Side("bench", "Bench", "bench:BenchPanel"),
            Side("paper-figures", "Paper's figures", "paper_figures:PaperFiguresPanel"),
            Side("look-up", "Look-up", "look_up:LookUpPanel"),
            Side("alterations", "Altered blocks", "alterations:AlterationsPanel"),
        ],
    ),
    Stop(
        "Map",
        "map",
        "See a whole set at once, with similar glyphs side by side",
        [
            Side("map", "Explore", "map:MapPanel"),
            Side("compare-maps", "Side by side", "compare_maps:CompareMapsPanel"),
        ],
    ),
    Stop(
        "Recognition",
        "recognition",
        "Read handwriting, and tell look-alikes apart",
        [
            Side("look-alikes", "Look-alikes", "look_alikes:LookAlikesPanel"),
            Side("write", "Train and write", "write:WritePanel"),
            Side("evaluate", "Evaluate", "evaluate:EvaluatePanel"),
        ],
    ),
]
FIRST = "atoms"
