"""Lin, Kang, Huang and Chang (2019). The paper shows pictures and measures nothing."""

from dataclasses import replace
from functools import partial
from statistics import fmean

from glyphstudio.project.experiments.experiment import Experiment, Run, Settings
from glyphstudio.project.experiments.findings import NO_FIGURE, Finding, Verdict, by_fewer

MOST = 0.9
"""The share of characters that a claim about them all must fit. It forgives 3 of the paper's 30."""

_FEWEST_RIVALS = 10
"""Among fewer, even a poor reconstruction is nearest to its own character."""


def _of_most(claim: str, share: float, measured: str) -> Finding:
    rule = f"at least {MOST:.0%} of the characters"
    return Finding(claim, NO_FIGURE, f"{share:.1%} {measured}", rule, Verdict.of(share >= MOST))


def _decomposition(stage: str, run: Run) -> list[Finding]:
    from glyphstudio.compute.dictionary.components import legibility

    learned = run[stage]
    in_parts = float((learned.dictionary.stacked.sum(axis=1) > 1).mean())
    legible = legibility(learned.glyphs.ink, learned.reconstruction, run.report)
    read = (
        f"are nearest to their own character of the {len(learned.glyphs):,}; "
        f"{learned.wrong_pixels:.1%} wrong pixels"
    )
    quality = _of_most("Reconstructions are of good quality", legible, read)
    if len(learned.glyphs) < _FEWEST_RIVALS:
        rule = f"it takes {_FEWEST_RIVALS} characters or more"
        quality = replace(quality, rule=rule, verdict=Verdict.UNMEASURED)
    return [
        _of_most("Characters come apart into several parts", in_parts, "use two atoms or more"),
        quality,
    ]


def _against_standard(run: Run) -> list[Finding]:
    standard, binary = ([s.wrong_pixels for s in seeds] for seeds in run["comparison"].scores)
    return [
        Finding(
            "Binary NMF suits binary images better than standard NMF",
            "no number: it is the paper's premise",
            f"{fmean(binary):.1%} wrong pixels, against {fmean(standard):.1%}",
            *by_fewer(binary, standard),
        )
    ]


def _stacking(run: Run) -> list[Finding]:
    shared = int((run["deck"].recipes.sum(axis=1) > 1).sum()) / len(run["glyphs"])
    claim = "Stacking several shares reveals a character"
    return [_of_most(claim, shared, "read right from two slides or more")]


_PAPER = {"method": "paper", "rank": 16}
_DEMO: Settings = {"glyphs": {}, "encoded-glyphs": {}, "dictionary": _PAPER}
_OVER_SEEDS: Settings = {"rival": _PAPER, "comparison": {"seeds": 5}}
_MESSAGE = "明天早上在学校门口见面请带好你的那张卡片不要告诉任何其他人"
_atoms = partial(_decomposition, "dictionary")
_experiment = partial(
    Experiment,
    data="30 characters of 100 x 100 px, chosen to share parts; the paper's were random",
    theirs="16 atoms, equations 9 and 10",
    ours="λ, a positive start and rising penalties",
)

EXPERIMENTS = [
    _experiment("nmf-atoms", "Atoms and reconstructions (figures 2 to 4)", "atoms", _atoms, _DEMO),
    _experiment(
        "nmf-as-printed",
        "The algorithm exactly as printed",
        "atoms",
        _atoms,
        _DEMO | {"dictionary": _PAPER | {"start": "binary", "schedule": "constant"}},
        theirs="16 atoms, equations 9 and 10, a start of 0 or 1, constant penalties",
        ours="λ",
    ),
    _experiment(
        "nmf-standard",
        "Standard NMF (section 2)",
        "atoms",
        _against_standard,
        _OVER_SEEDS | _DEMO | {"dictionary": _PAPER | {"method": "nmf"}},
        theirs="16 atoms, equations 3 and 4",
        ours="the comparison over 5 seeds, and the levels that make the factors binary",
    ),
    _experiment(
        "nmf-stacking",
        "Stacking shares (section 5.2)",
        "deck",
        _stacking,
        _DEMO | {"deck": {}},
        theirs="16 atoms, equations 9 and 10, an atom a slide",
    ),
    _experiment(
        "nmf-encoding",
        "Encoding a new message (section 5.2)",
        "atoms",
        partial(_decomposition, "encoding"),
        _DEMO | {"encoded-glyphs": {"text": "吧仃妓"}, "encoding": {}},
        data="the message 吧仃妓",
        theirs="W stays fixed while H is found",
        ours="the 30 characters that W is learned from, λ, a positive start and rising penalties",
        data_section="encoded-glyphs",
        for_own_data={"encoded-glyphs": {"size": 100}},  # that of the atoms
    ),
    _experiment(
        "nmf-message",
        "Another set of characters (figures 5 and 6)",
        "atoms",
        _atoms,
        _DEMO | {"glyphs": {"text": _MESSAGE}},
        data="a sentence of our own",
        theirs="a message factorised by itself",
        ours="every setting",
    ),
]
