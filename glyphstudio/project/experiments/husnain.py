"""Husnain et al. (2021). It compares maps by eye; here they are scored by neighbour accuracy."""

from collections.abc import Sequence
from functools import partial

from glyphstudio.project.experiments.experiment import Experiment, Run
from glyphstudio.project.experiments.findings import NO_FIGURE, Finding, Verdict, by_lead

LOWER_ACCURACY = 0.947
"""Of its two for numerals. The text does not say which number of folds gave which."""
LEEWAY = 0.02
"""How far below still counts as the same accuracy: about the gap between the paper's own two."""
Claims = dict[str, tuple[int, Sequence[int]]]
"""For each claim, the map that should be best and those that it should beat, by their places."""

_PERPLEXITY: Claims = {"Perplexity 70 separates the classes best": (2, (0, 1, 3))}
_FUSION: Claims = {
    "Joining structure to the pixels helps standard t-SNE": (1, (0,)),
    "Fused distances beat standard t-SNE on the joined features": (2, (1,)),
}
_METHODS: Claims = {"Fused t-SNE beats PCA and the autoencoder": (3, (0, 1))}


def _judge_maps(claims: Claims, run: Run) -> list[Finding]:
    from glyphstudio.compute.embedding.quality import SAMPLE, neighbour_accuracy

    def unmeasured(why: str) -> list[Finding]:
        return [
            Finding(claim, NO_FIGURE, why, "a clear gap", Verdict.UNMEASURED) for claim in claims
        ]

    comparison = run["map-comparison"]
    maps, needed = comparison.maps, max(max(best, *rest) for best, rest in claims.values())
    if len(maps) <= needed or maps[-1].chart.recall is None:
        return unmeasured("the maps were stopped before their end")
    if maps[0].chart.accuracy is None:
        return unmeasured("it takes two labels or more, and several glyphs of each")
    colouring = run["colouring"]
    if len(colouring.names) < 2:
        return unmeasured("the glyphs are all of one shape group")
    classes = colouring.classes.astype(str).tolist()
    scores = [neighbour_accuracy(each.coordinates, classes) or 0 for each in maps]

    if not any(scores):
        return unmeasured("it takes more glyphs of each label")

    def finding(claim: str, best: int, rest: Sequence[int]) -> Finding:
        rival = max(rest, key=scores.__getitem__)
        ours, theirs = scores[best], scores[rival]
        variance = (ours * (1 - ours) + theirs * (1 - theirs)) / min(len(classes), SAMPLE)
        measured = (
            f"neighbour accuracy by {colouring.title.lower()} {ours:.1%}, "
            f"against {theirs:.1%} ({comparison.title(maps[rival])})"
        )
        return Finding(claim, NO_FIGURE, measured, *by_lead(ours - theirs, variance**0.5))

    return [finding(claim, *places) for claim, places in claims.items()]


def _against_cnn(run: Run) -> list[Finding]:
    scores = {score.method: score for score in run["evaluation"].scores}
    tsne, cnn = scores["tsne"], scores["cnn"]
    quick, slow = (each.train_seconds + each.test_seconds for each in (tsne, cnn))
    return [
        Finding(
            "Two t-SNE coordinates recognise as well as a CNN on pixels",
            "the same accuracy",
            f"{tsne.accuracy:.1%}, against {cnn.accuracy:.1%}",
            f"at most {100 * LEEWAY:.0f} points lower",
            Verdict.of(tsne.accuracy >= cnn.accuracy - LEEWAY),
        ),
        Finding(
            "They take less time",
            "12 s, against 8 or 12 minutes",
            f"{quick:.1f} s with the maps, against {slow:.1f} s",
            "less time on the clock",
            Verdict.of(quick < slow),
        ),
    ]


def _numerals(run: Run) -> list[Finding]:
    accuracy = run["evaluation"].accuracy
    reached = Finding(
        "Two t-SNE coordinates recognise about 95% of numerals",
        f"96.5% and {LOWER_ACCURACY:.1%}",
        f"{accuracy:.1%}",
        f"at least {LOWER_ACCURACY:.1%}",
        Verdict.of(accuracy >= LOWER_ACCURACY),
    )
    return [reached, *_against_cnn(run)]


_experiment = partial(Experiment, data="synthetic handwriting, for its unpublished set")
_FUSED = "the ten structural features, and our reading of equation 1"
_GROUPS = "shape groups, model-labelled for Urdu letters and found for other labels"


def _maps(name: str, title: str, vary: str, *, letters: bool = False) -> Experiment:
    claims, features, theirs, ours = {
        "perplexities": (
            _PERPLEXITY,
            "raw",
            "standard t-SNE on 784 pixels at perplexities 30, 50, 70 and 100",
            "the score",
        ),
        "fusion": (
            _FUSION,
            "fused",
            "standard t-SNE on 784 pixels and on 794 joined features, then section 5.2's fusion",
            f"the score, {_FUSED}",
        ),
        "methods": (
            _METHODS,
            "fused",
            "the three methods on the fused features",
            f"the score, the autoencoder's sizes, {_FUSED}",
        ),
    }[vary]
    source, writers = ("urdu", 40) if letters else ("urdu-digits", 150)
    return _experiment(
        f"urdu-{name}",
        title,
        "compare-maps",
        partial(_judge_maps, claims),
        {
            "glyphs": {"source": source, "synthetic_writers": writers},
            "map-glyphs": {"data": "glyphs"},
            "features": {"features": features},
            "colouring": {"by": "group" if letters else "label"},
            "map-comparison": {"vary": vary, "paper": True},
        },
        theirs=f"{theirs}; 1,000 iterations at a learning rate of 100",
        ours=f"{ours}; {_GROUPS}" if letters else ours,
    )


def _recognition(folds: int, *, letters: bool) -> Experiment:
    source, writers, by = ("urdu", 20, "group") if letters else ("urdu-digits", 40, "class")
    what, tables = ("letter groups", "3 and 4") if letters else ("numerals", "1 and 2")
    others = ("pca", "autoencoder", "cnn")
    return _experiment(
        f"urdu-{'groups' if letters else 'numerals'}-{folds}-folds",
        f"Recognising {what} in {folds} folds (tables {tables})",
        "evaluate",
        _against_cnn if letters else _numerals,
        {
            "glyphs": {"source": source, "synthetic_writers": writers},
            "samples": {"data": "glyphs"},
            "look-alike-sets": {},
            "evaluation": {"method": "tsne", "compare": others, "by": by, "folds": folds},
        },
        theirs=f"a network on two coordinates against a CNN on pixels, in {folds} folds",
        ours="t-SNE on the fast schedule (300 iterations at perplexity 30, for its 1,000 at 70), "
        "smaller networks, folds by writer where writers are known, and test glyphs placed "
        "afterwards",
    )


EXPERIMENTS = [
    _maps("perplexity", "Numerals by pixels, at four perplexities (figure 5)", "perplexities"),
    _maps("numerals-joined", "Numerals by standard t-SNE on joined features (figure 7)", "fusion"),
    _maps(
        "letters-joined",
        "Letters by standard t-SNE on joined features (figure 9)",
        "fusion",
        letters=True,
    ),
    _maps("numerals-fused", "Numerals by PCA, autoencoder and fused t-SNE (figure 10)", "methods"),
    _maps(
        "letters-fused",
        "Letters by PCA, autoencoder and fused t-SNE (figure 11)",
        "methods",
        letters=True,
    ),
    *(_recognition(folds, letters=letters) for letters in (False, True) for folds in (8, 10)),
]
