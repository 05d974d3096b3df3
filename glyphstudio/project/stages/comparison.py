"""A second run of learning on the same glyphs, and the two side by side over several seeds."""

from collections.abc import Iterator
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Self

import numpy as np

from glyphstudio.compute.dictionary import components
from glyphstudio.compute.dictionary.methods import LearnParams
from glyphstudio.dictionaries.learned import Learned, learn_glyphs
from glyphstudio.files import StrPath
from glyphstudio.params import Params, param, with_defaults
from glyphstudio.progress import Report, silent, span, with_reports
from glyphstudio.project.recipe import Stage
from glyphstudio.project.stages.dictionary import DICTIONARY, is_quick
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.text_files import write_csv

QUICK_SECONDS = 5
"""If the further seeds would take less than this, the comparison follows the controls."""


class CompareParams(Params):
    seeds: int = param(
        1, "Seeds", "Repeat both runs with this many seeds, and give the spread.", ge=1, le=100
    )


@dataclass(frozen=True)
class Score:
    method: str
    seed: int
    atoms: int
    wrong_pixels: float
    left_whole: int
    legibility: float
    """The share of stacks that are nearest to their own glyph."""
    seconds: float

    @classmethod
    def of(cls, run: Learned, report: Report) -> Self:
        legibility = components.legibility(run.glyphs.ink, run.reconstruction, report=report)
        found = len(run.atoms), run.wrong_pixels, run.left_whole, legibility, run.seconds
        return cls(run.params.method, run.params.seed, *found)


@dataclass(frozen=True, eq=False)
class Comparison:
    scores: tuple[tuple[Score, ...], ...]
    """For each of the two runs, one for each seed."""

    def table(self) -> tuple[list[str], list[list[object]]]:
        """Means, each with its standard deviation if there are several seeds."""

        def cell(scores: tuple[Score, ...], name: str, style: str) -> str:
            values = np.array([getattr(score, name) for score in scores], float)
            spread = f" ± {values.std(ddof=1):{style}}" if len(values) > 1 else ""
            return f"{values.mean():{style}}{spread}"

        columns = {
            "Atoms": ("atoms", ".4g"),
            "Wrong pixels": ("wrong_pixels", ".1%"),
            "Left whole": ("left_whole", ".1f" if len(self.scores[0]) > 1 else ".0f"),
            "Legible": ("legibility", ".1%"),
            "Seconds": ("seconds", ".2f"),
        }
        rows: list[list[object]] = [
            [scores[0].method, *(cell(scores, *how) for how in columns.values())]
            for scores in self.scores
        ]
        return ["Method", *columns], rows

    def export(self, folder: StrPath, report: Report = silent) -> list[Path]:
        summary, runs = Path(folder, "comparison.csv"), Path(folder, "runs.csv")
        write_csv(summary, *self.table())
        write_csv(runs, list(Score.__annotations__), (astuple(s) for r in self.scores for s in r))
        return [summary, runs]


def compare(params: CompareParams, *runs: Learned, report: Report = silent) -> Comparison:
    def scores(run: Learned, part: Report) -> Iterator[Score]:
        for later, step in with_reports(range(params.seeds), part):
            if later:
                reseeded = run.params.replace(seed=run.params.seed + 1)
                run = learn_glyphs(reseeded, run.glyphs, span(step, 0, 0.9))
            yield Score.of(run, span(step, 0.9, 1))

    return Comparison(tuple(tuple(scores(run, part)) for run, part in with_reports(runs, report)))


RIVAL = Stage(
    "rival",
    with_defaults(LearnParams, method="paper"),
    Learned,
    learn_glyphs,
    "Learning the second run",
    inputs=(GLYPHS,),
    quick=is_quick,
)
COMPARISON = Stage(
    "comparison",
    CompareParams,
    Comparison,
    compare,
    "Comparing",
    inputs=(DICTIONARY, RIVAL),
    quick=lambda params, *runs: (params.seeds - 1) * sum(r.seconds for r in runs) < QUICK_SECONDS,
)
