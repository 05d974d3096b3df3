"""The pictures that are hashed: the glyph set, or photographs as they are."""

from dataclasses import dataclass

from glyphstudio.arrays import Bytes
from glyphstudio.compute.hashing.attacks import working_copy
from glyphstudio.files import read_arrays
from glyphstudio.glyphs.charsets import BUILT_IN
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.photos import PictureSet
from glyphstudio.glyphs.sources import GlyphParams, holds_pictures, source_path
from glyphstudio.params import Params, param
from glyphstudio.progress import Report, silent
from glyphstudio.project.recipe import Stage
from glyphstudio.project.stages.glyphs import GLYPHS, make_glyphs


class Reading(Params):
    as_glyphs: bool = param(
        False,
        "Read as glyphs",
        "Turn images into bright ink in equal cells, as the other commands do. "
        "Otherwise they are hashed as they are.",
    )


def load_pictures(params: GlyphParams, report: Report = silent) -> PictureSet:
    """Characters are drawn as usual. Images keep their size, aspect and tones."""
    is_path = params.text is None and params.source not in BUILT_IN
    if (
        params.synthetic_writers
        or params.scans
        or not is_path
        or not holds_pictures(path := source_path(params.source))
        or path.suffix.lower() == ".pdf"
    ):
        return PictureSet.of_glyphs(make_glyphs(params, report))
    if path.suffix.lower() == ".npz" and not path.is_dir():
        pictures = PictureSet.of_arrays(read_arrays(path), params.source)
    else:
        pictures = PictureSet.of_files(path, params.files, report)
    rows = params.kept_rows(len(pictures))
    return pictures if rows is None else pictures.subset(rows)


class PictureChoice(Params):
    source: str | None = param(None, "Pictures", "A folder or file. Default: the glyph set.")
    files: tuple[str, ...] | None = param(None, "Files", "Read only these files of a folder.")
    read_at: float = param(0, "Read at", "When the files were chosen: a new time reads them again.")


def _choose(params: PictureChoice, *glyphs: GlyphSet, report: Report) -> PictureSet:
    if glyphs:
        return PictureSet.of_glyphs(glyphs[0])
    return load_pictures(GlyphParams(**dict(params)), report)


PICTURES = Stage(
    "pictures",
    PictureChoice,
    PictureSet,
    _choose,
    "Reading pictures",
    inputs=lambda params: () if params.source else (GLYPHS,),
)


class Pick(Params):
    """One picture: a row of the set, or a file from outside it."""

    row: int = param(0, "Row", "Which picture of the set, counted from 0.", ge=0)
    file: str | None = param(None, "File", "A picture to use in place of the row.")
    read_at: float = param(0, "Read at", "When the file was chosen: a new time reads it again.")


@dataclass(frozen=True, eq=False)
class Picked:
    picture: Bytes
    name: str
    row: int | None
    is_ink: bool


def pick(params: Pick, pictures: PictureSet) -> Picked:
    """A row beyond the set's end gives its last picture, so that a smaller set still shows one."""
    if params.file:
        own = load_pictures(GlyphParams(source=params.file))
        return Picked(working_copy(own[0]), own.items[0], None, own.is_ink)
    row = min(params.row, len(pictures) - 1)
    return Picked(working_copy(pictures[row]), pictures.items[row], row, pictures.is_ink)
