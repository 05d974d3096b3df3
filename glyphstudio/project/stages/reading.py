"""New images read by the recogniser, which stays trained on its own samples meanwhile."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from glyphstudio.files import StrPath
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.sources import GlyphParams, holds_images, load_glyphs, look_for_forms
from glyphstudio.params import Params, param
from glyphstudio.progress import Report, silent, span
from glyphstudio.project.recipe import Stage
from glyphstudio.project.stages.recognition import RECOGNISER, SAMPLES, Recognised


class ReadingParams(Params):
    new: GlyphParams | None = param(None, "New images", "What the recogniser is to read.")


@dataclass(frozen=True, eq=False)
class Reading:
    """New glyphs and what they were read as or, while there are none, the samples."""

    glyphs: GlyphSet
    source: GlyphParams | None = None
    found: Recognised | None = None

    def caption(self, row: int) -> str:
        if self.found is None:
            return self.glyphs.labels[row]
        label = self.found.labels[row]
        return f"\u200e{label}\u200e {self.found.confidence[row]:.0%}" if label else "blank"

    def export(self, folder: StrPath, report: Report = silent) -> list[Path]:
        if self.found is None:
            return []
        self.found.save(path := Path(folder, "labels.csv"))
        return [path]


def _read(params: ReadingParams, given: Any, report: Report) -> Reading:
    if (source := params.new) is None:
        return Reading(given)
    paths = [Path(source.source, name) for name in source.files or ["."]]
    if all(map(holds_images, paths)) and look_for_forms(paths, span(report, 0, 0.1)):
        source = source.replace(scans=True)
    glyphs = load_glyphs(source, span(report, 0.1, 0.5))
    return Reading(glyphs, source, given.recognise(glyphs, span(report, 0.5, 1)))


READING = Stage(
    "reading",
    ReadingParams,
    Reading,
    _read,
    "Recognising",
    inputs=lambda params: (RECOGNISER if params.new else SAMPLES,),
)
