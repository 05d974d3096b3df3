"""A package for each feature, and the table of where each panel sits."""

from typing import NamedTuple


class Tab(NamedTuple):
    name: str
    title: str
    where: str

    @property
    def home(self) -> str:
        return f"{__name__}.{self.where}"


class Feature(NamedTuple):
    """An entry of the rail."""

    title: str
    icon: str
    tip: str
    tabs: list[Tab]


RAIL = [
    Feature(
        "Glyphs",
        "glyphs",
        "Choose characters and a font, or bring your own images",
        [
            Tab("glyphs", "Glyph set", "glyphs.glyph_set:GlyphsPanel"),
            Tab("blank-form", "Blank form", "glyphs.blank_form:BlankFormPanel"),
            Tab("handwriting", "Handwriting", "glyphs.handwriting:HandwritingPanel"),
        ],
    ),
    Feature(
        "Dictionary",
        "dictionary",
        "Learn the parts that the glyphs are made of",
        [
            Tab("atoms", "Atoms", "dictionary.atoms:AtomsPanel"),
            Tab("parts", "Take apart", "dictionary.parts:PartsPanel"),
            Tab("components", "Browse components", "dictionary.components:ComponentsPanel"),
            Tab("comparison", "Compare", "dictionary.comparison:ComparisonPanel"),
        ],
    ),
    Feature(
        "Shares",
        "shares",
        "Transparencies that show something when stacked",
        [
            Tab("deck", "Deck", "shares.deck:DeckPanel"),
            Tab("message", "Message", "shares.message:MessagePanel"),
        ],
    ),
    Feature(
        "Eigen-glyphs",
        "eigen",
        "The principal components of a script, and characters made from them",
        [
            Tab("eigen", "Components", "eigen.components:EigenPanel"),
            Tab("morph", "Morph", "eigen.morph:MorphPanel"),
            Tab("invent", "New characters", "eigen.invent:InventPanel"),
        ],
    ),
    Feature(
        "Robustness",
        "robustness",
        "Hashes that know a picture again after rotation and other attacks",
        [
            Tab("dial", "Dial", "robustness.dial:DialPanel"),
            Tab("bench", "Bench", "robustness.bench:BenchPanel"),
            Tab("paper-figures", "Paper's figures", "robustness.paper_figures:PaperFiguresPanel"),
            Tab("look-up", "Look-up", "robustness.look_up:LookUpPanel"),
            Tab("alterations", "Altered blocks", "robustness.alterations:AlterationsPanel"),
        ],
    ),
    Feature(
        "Map",
        "map",
        "See a whole set at once, with similar glyphs side by side",
        [
            Tab("map", "Explore", "maps.explore:MapPanel"),
            Tab("compare-maps", "Side by side", "maps.side_by_side:CompareMapsPanel"),
        ],
    ),
    Feature(
        "Recognition",
        "recognition",
        "Read handwriting, and tell look-alikes apart",
        [
            Tab("look-alikes", "Look-alikes", "recognition.look_alikes:LookAlikesPanel"),
            Tab("write", "Train and write", "recognition.write:WritePanel"),
            Tab("evaluate", "Evaluate", "recognition.evaluate:EvaluatePanel"),
        ],
    ),
]
FIRST = "atoms"
