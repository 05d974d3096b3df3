"""The experiments of the five sources, as settings of a recipe."""

from dataclasses import dataclass
from typing import Any

from glyphstudio.project.recipe import AnyStage, Recipe, Stage
from glyphstudio.project.stages import section_named

Settings = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Experiment:
    title: str
    panel: str
    theirs: str
    """What is as in the source."""
    ours: str
    """What stands in for what it does not give."""
    settings: Settings
    """By section; fields that are not named return to their defaults. The last is the result."""

    def applied_to(self, recipe: Recipe) -> Recipe:
        for name, values in self.settings.items():
            section = section_named(name)
            recipe = recipe.set(section, section.params(**values))
        return recipe

    @property
    def glyphs(self) -> Any:
        """The `GlyphParams` of its own glyph set, if it has one."""
        values = self.settings.get("glyphs")
        return None if values is None else section_named("glyphs").params(**values)

    @property
    def stage(self) -> AnyStage:
        stage = section_named(list(self.settings)[-1])
        assert isinstance(stage, Stage)
        return stage


def _lin() -> list[Experiment]:
    paper = {"method": "paper", "rank": 16}
    demo: Settings = {"glyphs": {}, "encoded-glyphs": {}, "dictionary": paper}
    ours = "the 30 characters, the font, λ, a positive start and rising penalties"
    sizes = "30 characters of 100 x 100 px, 16 atoms, equations 9 and 10"
    literal = paper | {"start": "binary", "schedule": "constant"}
    other: Settings = {
        "glyphs": {"text": "明天早上在学校门口见面请带好你的那张卡片不要告诉任何其他人"}
    }
    return [
        Experiment("Atoms and reconstructions (figures 2 to 4)", "atoms", sizes, ours, demo),
        Experiment(
            "The algorithm exactly as printed",
            "atoms",
            f"{sizes}, a start of 0 or 1, constant penalties",
            "the 30 characters, the font and λ",
            demo | {"dictionary": literal},
        ),
        Experiment(
            "Standard NMF (section 2)",
            "atoms",
            "equations 3 and 4",
            "the 30 characters, the font, and the levels that make the factors binary",
            demo | {"dictionary": paper | {"method": "nmf"}},
        ),
        Experiment(
            "Stacking shares (section 5.2)",
            "deck",
            f"{sizes}, an atom a slide",
            ours,
            demo | {"deck": {}},
        ),
        Experiment(
            "Encoding a new message (section 5.2)",
            "atoms",
            "W stays fixed while H is found",
            f"the message, {ours}",
            {
                "glyphs": {},
                "dictionary": paper,
                "encoded-glyphs": {"text": "吧仃妓"},
                "encoding": {},
            },
        ),
        Experiment(
            "Another set of characters (figures 5 and 6)",
            "atoms",
            "a message factorised by itself",
            "the message, the font and every setting",
            demo | other,
        ),
    ]


def _frolian() -> list[Experiment]:
    joyo: Settings = {"eigen-glyphs": {}, "eigen-view": {}, "eigen": {}}
    font = "Noto Sans for IPA Mincho, so the share of variance differs from its 66.6%"
    return [
        Experiment(
            "Components, variance and reconstructions",
            "eigen",
            "the Joyo kanji at 72 px, 100 components, Otsu's threshold",
            f"{font}; reconstructions include the mean",
            joyo,
        ),
        Experiment(
            "New characters",
            "invent",
            "random sums of components, smoothed and thresholded (left)",
            "Noto Sans for IPA Mincho, and the characters composed of parts (right)",
            joyo | {"blends": {}},
        ),
    ]


def _xiang() -> list[Experiment]:
    figures = {
        8: "Loose rotation",
        9: "Crop rotation",
        10: "Distance from the centre",
        11: "Block size",
    }
    ours = (
        "the glyph set, or any folder that you drop, for its 400 photographs; the mean over 5 keys"
    )
    theirs = "NMF-NMF-SQ at 256 x 256 px, with the paper's blocks, radii and angles"
    return [
        Experiment(
            "Public pixels of a block (figures 5 to 7)",
            "dial",
            "both modes of rotation, the effective block region, a turn of 8°",
            "a glyph for a photograph, and polygon clipping for the closed forms",
            {"hash-settings": {}, "dial-view": {"angle": 8}, "dial": {}},
        ),
        *(
            Experiment(
                f"{title} (figure {number})",
                "paper-figures",
                theirs,
                ours,
                {"hash-settings": {}, "paper-figure": {"number": number}},
            )
            for number, title in figures.items()
        ),
    ]


def _husnain() -> list[Experiment]:
    unpublished = "synthetic handwriting for its unpublished set"
    ours = f"{unpublished}, the ten structural features, and the way that they are mixed"

    def maps(source: str, features: str, by: str, vary: str) -> Settings:
        return {
            "glyphs": {"source": source, "synthetic_writers": 150 if "digits" in source else 40},
            "map-glyphs": {"data": "glyphs"},
            "features": {"features": features},
            "colouring": {"by": by},
            "map-comparison": {"vary": vary, "paper": True},
        }

    def recognition(source: str, by: str, folds: int) -> Settings:
        return {
            "glyphs": {"source": source, "synthetic_writers": 40 if "digits" in source else 20},
            "samples": {"data": "glyphs"},
            "look-alike-sets": {},
            "evaluation": {
                "method": "tsne",
                "compare": ("pca", "autoencoder", "cnn"),
                "by": by,
                "folds": folds,
            },
        }

    schedule = "1,000 iterations at a learning rate of 100"
    placed = f"{unpublished}, smaller networks, folds by writer, and test glyphs placed afterwards"
    return [
        Experiment(
            "Numerals by pixels, at four perplexities (figure 5)",
            "compare-maps",
            f"perplexities 30, 50, 70 and 100, {schedule}",
            unpublished,
            maps("urdu-digits", "pixels", "label", "perplexities"),
        ),
        Experiment(
            "Numerals with structural features (figure 7)",
            "compare-maps",
            f"pixels against pixels with structure (Fused), {schedule}",
            ours,
            maps("urdu-digits", "fused", "label", "features"),
        ),
        Experiment(
            "Letters by shape group (figure 9)",
            "compare-maps",
            f"pixels against pixels with structure (Fused), {schedule}",
            f"{ours}; model-labelled groups",
            maps("urdu", "fused", "group", "features"),
        ),
        Experiment(
            "PCA, autoencoder and t-SNE (figure 10)",
            "compare-maps",
            "the three methods on the fused features",
            f"{ours}; the autoencoder's sizes",
            maps("urdu-digits", "fused", "label", "methods"),
        ),
        *(
            Experiment(
                f"Recognising {what} in {folds} folds (tables {tables})",
                "evaluate",
                f"a network on two coordinates against a CNN on pixels, in {folds} folds",
                placed,
                recognition(source, by, folds),
            )
            for what, source, by, tables in [
                ("numerals", "urdu-digits", "class", "1 and 2"),
                ("letter groups", "urdu", "group", "3 and 4"),
            ]
            for folds in (8, 10)
        ),
    ]


def _inkeaw() -> list[Experiment]:
    steps = (
        "fused Lasso maps of similar characters, regions at their maxima, HOG and supervised LPP"
    )
    ours = "synthetic handwriting, the sets (model-labelled), and every setting"
    return [
        Experiment(
            f"Similar {script} characters",
            "look-alikes",
            steps,
            ours,
            {"samples": {"example": example}, "look-alike-sets": {}, "controls": {}},
        )
        for script, example in {"Thai": "thai", "Lanna": "tai-tham"}.items()
    ]


EXPERIMENTS = {
    "Lin et al.: binary NMF and secret sharing": _lin(),
    "Frolian: principal components of kanji": _frolian(),
    "Xiang and Yang: hashing under rotation": _xiang(),
    "Husnain et al.: Urdu handwriting": _husnain(),
    "Inkeaw et al.: similar characters": _inkeaw(),
}
