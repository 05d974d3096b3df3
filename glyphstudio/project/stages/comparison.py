"""A second run of learning on the same glyphs, and the two side by side."""

from dataclasses import dataclass
from pathlib import Path

from glyphstudio.compute.dictionary import components
from glyphstudio.compute.dictionary.methods import LearnParams
from glyphstudio.files import StrPath, write_csv
from glyphstudio.params import Params, with_defaults
from glyphstudio.progress import Report, silent, span
from glyphstudio.project.recipe import Stage
from glyphstudio.project.stages.dictionary import DICTIONARY, Learned, is_quick, learn_glyphs
from glyphstudio.project.stages.glyphs import GLYPHS


@dataclass(frozen=True, eq=False)
class Comparison:
    runs: tuple[Learned, ...]
    legibility: tuple[float, ...]
    """For each run, the share of its stacks that are nearest to their own glyph."""

    def table(self) -> tuple[list[str], list[list[object]]]:
        header = ["Method", "Atoms", "Wrong pixels", "Left whole", "Legible", "Time"]
        return header, [
            [
                run.params.method,
                len(run.atoms),
                f"{run.wrong_pixels:.1%}",
                f"{run.left_whole} of {len(run.glyphs)}",
                f"{legible:.1%}",
                f"{run.seconds:.2f} s",
            ]
            for run, legible in zip(self.runs, self.legibility, strict=True)
        ]

    def export(self, folder: StrPath, report: Report = silent) -> list[Path]:
        path = Path(folder, "comparison.csv")
        write_csv(path, *self.table())
        return [path]


def compare(params: Params, *runs: Learned, report: Report = silent) -> Comparison:
    shares = (
        components.legibility(
            run.glyphs.ink, run.reconstruction, report=span(report, n / 2, (n + 1) / 2)
        )
        for n, run in enumerate(runs)
    )
    return Comparison(runs, tuple(shares))


RIVAL = Stage(
    "rival",
    with_defaults(LearnParams, method="paper"),
    Learned,
    learn_glyphs,
    "Learning the second run",
    inputs=lambda params: (GLYPHS,),
    quick=is_quick,
)
COMPARISON = Stage(
    "comparison", Params, Comparison, compare, "Comparing", lambda params: (DICTIONARY, RIVAL)
)
