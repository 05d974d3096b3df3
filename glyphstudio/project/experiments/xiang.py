"""Xiang and Yang (2012). Its ROC curves carry no numbers, so their order is what is judged."""

from functools import partial
from typing import TYPE_CHECKING

from glyphstudio.project.experiments.experiment import Experiment, Judge, Run, Settings
from glyphstudio.project.experiments.findings import Finding, Verdict, by_fewer

if TYPE_CHECKING:
    from glyphstudio.compute.hashing.figures import Curve


def _public_pixels(run: Run) -> list[Finding]:
    from glyphstudio.compute.hashing.geometry import Turn

    ratio = Turn(8, loose=False).public_ratio
    near, large = ratio(20, 50), ratio(60, 100)
    return [
        Finding(
            "Public pixels of a 50 px block, 20 px from the centre",
            "91.66%",
            f"{near:.2%}",
            "the same to two decimals",
            Verdict.of(round(100 * near, 2) == 91.66),
        ),
        Finding(
            "Public pixels of a 100 px block, 60 px from the centre",
            "over 89%",
            f"{large:.2%}",
            "over 89%",
            Verdict.of(large > 0.89),
        ),
    ]


def _errs_less(claim: str, curve: "Curve", *rivals: "Curve") -> Finding:
    """Against the best of the `rivals`."""
    rival = min(rivals, key=lambda each: each.equal_errors.mean())
    ours, theirs = curve.equal_errors, rival.equal_errors
    against = rival.label.partition(",")[0].lower()
    return Finding(
        claim,
        "a lower ROC curve",
        f"equal error rate {ours.mean():.1%}, against {theirs.mean():.1%} ({against})",
        *by_fewer(ours.tolist(), theirs.tolist()),
    )


def _curves(run: Run) -> tuple["Curve", ...]:
    return run["paper-figure"].figures[0].curves


def _restricted(run: Run, *, least_angle: int) -> list[Finding]:
    curves = _curves(run)
    return [
        _errs_less(f"Restricted blocks beat plain ones at {angle}°", restricted, plain)
        for angle, plain, restricted in zip((4, 8, 12, 16), curves[::2], curves[1::2], strict=True)
        if angle >= least_angle
    ]


def _distance(run: Run) -> list[Finding]:
    return [_errs_less("Blocks nearest the centre do best", *_curves(run))]


def _size(run: Run) -> list[Finding]:
    of_40, of_60, of_80, of_100 = _curves(run)
    return [
        _errs_less("Blocks of 100 px do best", of_100, of_40, of_60, of_80),
        _errs_less("Blocks of 40 px beat those of 60 px", of_40, of_60),
    ]


_DEMO: Settings = {"glyphs": {}, "pictures": {}, "hash-settings": {}}
_FIGURES: dict[int, tuple[str, str, Judge]] = {
    8: ("loose", "Loose rotation", partial(_restricted, least_angle=4)),
    9: ("crop", "Crop rotation", partial(_restricted, least_angle=8)),  # it claims no gain at 4°
    10: ("distance", "Distance from the centre", _distance),
    11: ("size", "Block size", _size),
}
_experiment = partial(
    Experiment,
    data="30 glyphs, for its 400 photographs",
    data_section="photos",
    for_own_data={"glyphs": None, "pictures": {"as_glyphs": False}},
)

EXPERIMENTS = [
    _experiment(
        "hash-public-pixels",
        "Public pixels of a block (figures 5 to 7)",
        "dial",
        _public_pixels,
        _DEMO | {"dial-view": {"angle": 8}, "dial": {}},
        data="none, since the geometry is the same for any picture",
        theirs="both modes of rotation, the effective block region, a turn of 8°",
        ours="polygon clipping for the closed forms",
    ),
    *(
        _experiment(
            f"hash-{name}",
            f"{title} (figure {number})",
            "paper-figures",
            judge,
            _DEMO | {"paper-figure": {"number": number}},
            theirs="NMF-NMF-SQ at 256 x 256 px, with the paper's blocks, radii and angles",
            ours="the mean over 5 keys",
        )
        for number, (name, title, judge) in _FIGURES.items()
    ),
]
