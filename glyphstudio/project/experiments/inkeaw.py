"""Inkeaw et al. (2019), rebuilt from its abstract and introduction, which give no figures."""

from glyphstudio.project.experiments.experiment import Experiment, Run
from glyphstudio.project.experiments.findings import Finding, Verdict

SIGNIFICANCE = 0.05
_CLAIMS = {
    "hog": ("Adding the regions beats HOG alone", "no number in its introduction"),
    "random-regions": ("The chosen regions beat random ones", "none: the control is ours"),
}


def _controls(run: Run) -> list[Finding]:
    evaluation = run["controls"].evaluation
    regions, *controls = evaluation.scores
    findings = []
    for control in controls:
        chance = evaluation.chance_of_gap(control)
        is_better = regions.accuracy > control.accuracy
        findings.append(
            Finding(
                *_CLAIMS[control.method],
                f"{regions.accuracy:.1%}, against {control.accuracy:.1%} (p = {chance:.2g})",
                f"p under {SIGNIFICANCE} in McNemar's test",
                Verdict.of(is_better) if chance < SIGNIFICANCE else Verdict.CLOSE,
            )
        )
    return findings


EXPERIMENTS = [
    Experiment(
        f"similar-{script.lower()}",
        f"Similar {script} characters",
        "look-alikes",
        _controls,
        {"samples": {"example": example}, "look-alike-sets": {}, "controls": {}},
        data=f"synthetic {script} handwriting",
        theirs="fused Lasso maps of similar characters, regions at their maxima, HOG and "
        "supervised LPP",
        ours="the sets (model-labelled), and every setting",
        for_own_data={"samples": {"data": "glyphs"}},
    )
    for script, example in {"Thai": "thai", "Lanna": "tai-tham"}.items()
]
