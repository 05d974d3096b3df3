"""Measure how the hashes bear rotation and other attacks."""

import pkgutil
import sys
from collections.abc import Callable
from dataclasses import replace
from typing import Any, get_args

from glyphstudio.commands._command import Flag, Output, flags_of
from glyphstudio.commands._pictures import PictureCommand
from glyphstudio.compute.hashing.figures import FigureParams, Number
from glyphstudio.compute.hashing.methods import TITLES, hasher, own_hasher, title_of
from glyphstudio.errors import UserError
from glyphstudio.files import StrPath
from glyphstudio.printing.robustness import percent
from glyphstudio.progress import Report, split_report
from glyphstudio.project.stages.hashing import HASH_SETTINGS
from glyphstudio.project.stages.pictures import PICTURES
from glyphstudio.project.stages.robustness import BENCH, FIGURE, bench_set
from glyphstudio.project.stages.robustness import Robustness as Measured

_FIGURES = "Also draw these figures of the paper."
_OWN = "Also measure your own function of a grey picture, or the one named as module:function."
_FILES = "error-rates.csv", "worst-pairs.csv", "roc.*", "distance-by-angle.*", "histograms.png"


def _function(given: Any) -> Any:
    """A module is also looked for in the working folder, as `python -m` would."""
    path, sys.path = sys.path, [*sys.path, ""]
    try:
        function = pkgutil.resolve_name(given) if isinstance(given, str) else given
    except (ImportError, AttributeError, ValueError) as error:
        raise UserError(f"Cannot import the hash function {given}: {error}.") from None
    finally:
        sys.path = path
    if not (function is None or callable(function)):
        raise UserError(f"The hash function should be a function, not {given!r}.")
    return function


class Robustness(PictureCommand):
    goal = BENCH
    extras = [
        Flag("figures", tuple[Number, ...], (), _FIGURES, "Figures", several=True),
        Flag(
            "hash_function", str | None, None, _OWN, "Bench", python=Callable[..., Any] | str | None
        ),
    ]
    sections = {
        BENCH: flags_of("Bench", BENCH.params),
        FIGURE: flags_of("Figures", FigureParams),
        HASH_SETTINGS: flags_of("Hashing", HASH_SETTINGS.params),
        PICTURES: flags_of("Images", PICTURES.params),
    }
    idle_without = "--figures"
    out = Output("A folder for the tables and charts.", "robustness", folder=_FILES)

    def prepare(self) -> None:
        self.numbers = self.given.get("figures", ())
        if not set(self.numbers) <= set(get_args(Number)):
            raise UserError("The paper's figures that can be drawn are 8, 9, 10 and 11.")
        if self.numbers:
            self.tolerated = (*self.tolerated, *FigureParams.model_fields)
        self.function = _function(self.given.get("hash_function"))
        super().prepare()

    def _bench(self, report: Report) -> Measured:
        """No recipe can hold a function, so a bench with one is run by hand."""
        if self.function is None:
            return super().compute(report)
        (reading, measuring), recipe = split_report(report, 1, 9), self.project.recipe
        pictures, settings = self.project.compute(PICTURES, reading), recipe[HASH_SETTINGS]
        hashers = [*(hasher(name, settings) for name in TITLES), own_hasher(self.function)]
        return bench_set(recipe[BENCH], pictures, settings, measuring, hashers)

    def compute(self, report: Report) -> Measured:
        first, *steps = split_report(report, *[1] * (len(self.numbers) + 1))
        measured = self._bench(first)
        for number, step in zip(self.numbers, steps, strict=True):
            self.project.recipe = self.project.recipe.edit(FIGURE, number=number)
            drawn = self.project.compute(FIGURE, step).figures
            measured = replace(measured, figures=measured.figures + drawn)
        return measured

    def summary(self, result: Measured, out: StrPath | None) -> str:
        lines = [f"{'':16}{'Equal error rate':>18}{'True accepts at 0.1% false':>29}"]
        for score in result.bench.overall if result.bench else ():
            errors, accepts = percent(score.rates.equal_error), percent(score.rates.true_accepts)
            lines.append(f"{title_of(score.method):16}{errors:>18}{accepts:>29}")
        return "\n".join([*lines, f"{result.describe()}. Wrote tables and charts in {out}."])
