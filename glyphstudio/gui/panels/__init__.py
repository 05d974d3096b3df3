"""A package for each feature, and the table of where each panel sits."""

from typing import NamedTuple


class Tab(NamedTuple):
    name: str
    title: str
    where: str
    manual: str = ""
    """Its place in the manual, where that is not its feature's page."""
    views: tuple["Tab", ...] = ()
    """Further panels that share the tab, behind a switch."""
    own_view: str = ""
    """What that switch calls this one."""

    @property
    def panels(self) -> tuple["Tab", ...]:
        return self._replace(title=self.own_view or self.title), *self.views

    @property
    def home(self) -> str:
        return f"{__name__}.{self.where}"


class Feature(NamedTuple):
    """An entry of the rail."""

    title: str
    icon: str
    tip: str
    manual: str
    tabs: list[Tab]

    @property
    def panels(self) -> list[Tab]:
        return [panel for tab in self.tabs for panel in tab.panels]


_FIGURES = Tab("paper-figures", "Paper's figures", "robustness.paper_figures:PaperFiguresPanel")
_COPIES = Tab("copies", "All copies", "robustness.copies:CopiesPanel", "robustness.md#copies")


RAIL = [
    Feature(
        "Glyphs",
        "glyphs",
        "Choose characters and a font, or bring your own images",
        "glyphs.md",
        [
            Tab("glyphs", "Glyph set", "glyphs.glyph_set:GlyphsPanel"),
            Tab("pages", "Pages", "glyphs.pages.panel:PagesPanel", "pages.md"),
            Tab(
                "handwriting",
                "Handwriting",
                "glyphs.handwriting:HandwritingPanel",
                "handwriting.md",
            ),
            Tab("font", "Make a font", "glyphs.font.tab:FontTab", "fonts.md"),
        ],
    ),
    Feature(
        "Dictionary",
        "dictionary",
        "Learn the parts that the glyphs are made of",
        "dictionary.md",
        [
            Tab("atoms", "Atoms", "dictionary.atoms:AtomsPanel"),
            Tab("parts", "Take apart", "dictionary.parts:PartsPanel", "components.md"),
            Tab(
                "components",
                "Browse components",
                "dictionary.components:ComponentsPanel",
                "components.md",
            ),
            Tab("comparison", "Compare", "dictionary.comparison:ComparisonPanel"),
        ],
    ),
    Feature(
        "Shares",
        "shares",
        "Transparencies that show something when stacked",
        "shares.md",
        [
            Tab("deck", "Deck", "shares.deck:DeckPanel", "deck.md"),
            Tab("message", "Message", "shares.message:MessagePanel"),
        ],
    ),
    Feature(
        "Eigen-glyphs",
        "eigen",
        "The principal components of a script, and characters made from them",
        "eigen.md",
        [
            Tab("eigen", "Rebuild", "eigen.components:EigenPanel"),
            Tab("morph", "Morph", "eigen.morph:MorphPanel"),
            Tab("invent", "New characters", "eigen.invent:InventPanel"),
        ],
    ),
    Feature(
        "Robustness",
        "robustness",
        "Hashes that know a picture again after rotation and other attacks",
        "robustness.md",
        [
            Tab("dial", "Dial", "robustness.dial:DialPanel"),
            Tab(
                "bench",
                "Bench",
                "robustness.bench:BenchPanel",
                "robustness.md#the-bench",
                views=(_FIGURES,),
                own_view="Attacks",
            ),
            Tab(
                "look-up",
                "Look-up",
                "robustness.look_up:LookUpPanel",
                views=(_COPIES,),
                own_view="One picture",
            ),
            Tab("alterations", "Altered blocks", "robustness.alterations:AlterationsPanel"),
        ],
    ),
    Feature(
        "Map",
        "map",
        "See a whole set at once, with similar glyphs side by side",
        "map.md",
        [
            Tab("map", "Explore", "maps.explore:MapPanel"),
            Tab("compare-maps", "Side by side", "maps.side_by_side:CompareMapsPanel"),
        ],
    ),
    Feature(
        "Recognition",
        "recognition",
        "Read handwriting, and tell look-alikes apart",
        "recognition.md",
        [
            Tab("look-alikes", "Look-alikes", "recognition.look_alikes:LookAlikesPanel"),
            Tab("write", "Train and write", "recognition.write:WritePanel"),
            Tab(
                "evaluate",
                "Evaluate",
                "recognition.evaluate:EvaluatePanel",
                "recognition.md#evaluation",
            ),
        ],
    ),
]
START = Feature("Start", "start", "The start page, with recent projects", "teaching.md", [])
"""The entry above the features. It has a page, and no panels."""
FALLBACK = "atoms"
"""Where a project opens that names no panel."""


def locate(name: str) -> tuple[Feature, Tab]:
    return next((feature, tab) for feature in RAIL for tab in feature.panels if tab.name == name)
