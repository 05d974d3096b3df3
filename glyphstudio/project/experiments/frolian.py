"""Frolian's blog, "Exploring Japanese characters with principal component analysis" (2015)."""

from functools import partial

from glyphstudio.project.experiments.experiment import Experiment, Run, Settings
from glyphstudio.project.experiments.findings import NO_FIGURE, Finding, Verdict

VARIANCE, COMPONENTS = 0.666, 100
LEEWAY = 0.03
"""For the blog's other way of drawing and framing the glyphs: about a twentieth of its figure."""


def _variance(run: Run) -> list[Finding]:
    cumulative = run["eigen"].cumulative
    share = float(cumulative[-1])
    return [
        Finding(
            f"{COMPONENTS} components hold two thirds of the variance",
            f"{VARIANCE:.1%}",
            f"{share:.1%} in {len(cumulative)} components",
            f"within {100 * LEEWAY:.0f} points, on more glyphs than components",
            Verdict.of(abs(share - VARIANCE) <= LEEWAY) if share < 0.9999 else Verdict.UNMEASURED,
        )
    ]


def _new_characters(run: Run) -> list[Finding]:
    claim = "Sums of components miss the structure of characters"
    made = f"{len(run['blends'].ink)} new characters"
    return [*_variance(run), Finding(claim, NO_FIGURE, made, "judge by eye", Verdict.UNMEASURED)]


_JOYO: Settings = {
    "glyphs": {"source": "joyo", "size": 72},
    "eigen-glyphs": {"data": "glyphs"},
    "eigen-view": {},
    "eigen": {"components": COMPONENTS},
}
_experiment = partial(Experiment, data="the Joyo kanji at 72 px", font="IPAMincho")

EXPERIMENTS = [
    _experiment(
        "kanji-variance",
        "Components, variance and reconstructions",
        "eigen",
        _variance,
        _JOYO,
        theirs="100 components, Otsu's threshold",
        ours="reconstructions include the mean",
    ),
    _experiment(
        "kanji-new",
        "New characters",
        "invent",
        _new_characters,
        _JOYO | {"blends": {}},
        theirs="random sums of components, smoothed and thresholded",
        ours="in the window, the characters composed of parts (right)",
    ),
]
