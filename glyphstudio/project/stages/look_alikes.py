"""Where the look-alikes among the samples differ."""

from dataclasses import dataclass
from pathlib import Path

from glyphstudio.compute.recognition.regions import RegionParams, Regions, find_regions
from glyphstudio.files import StrPath, write_files
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.params import Params
from glyphstudio.printing.regions import regions_png
from glyphstudio.progress import Report, silent
from glyphstudio.project.recipe import Stage
from glyphstudio.project.stages.glyphs import (
    settings_stage,
)
from glyphstudio.project.stages.samples import SAMPLES, describe_samples
from glyphstudio.text_files import table_text

SETS = settings_stage("look-alike-sets", RegionParams)


@dataclass(frozen=True, eq=False)
class Differences:
    regions: Regions
    samples: str

    def files(self) -> dict[str, bytes]:
        if not self.regions.sets:
            return {}
        rows = [
            (" ".join(group.labels), rank, *centre, self.regions.side)
            for group in self.regions.sets
            for rank, centre in enumerate(group.centres.tolist(), 1)
        ]
        table = table_text(("set", "region", "row", "column", "side"), rows)
        return {"regions.csv": table.encode(), "regions.png": regions_png(self.regions)}

    def export(self, folder: StrPath, report: Report = silent) -> list[Path]:
        return write_files(folder, self.files())


def find_differences(glyphs: GlyphSet, params: RegionParams, report: Report) -> Differences:
    return Differences(
        find_regions(glyphs.images, glyphs.labels, params, report), describe_samples(glyphs)
    )


LOOK_ALIKES = Stage(
    "look-alikes",
    Params,
    Differences,
    lambda params, glyphs, sets, report: find_differences(glyphs, sets, report),
    "Finding where look-alikes differ",
    inputs=(SAMPLES, SETS),
)
