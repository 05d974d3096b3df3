"""The pictures that are hashed: the glyph set, or photographs as they are."""

from dataclasses import dataclass
from pathlib import Path

from glyphstudio.arrays import Bytes
from glyphstudio.compute.hashing.attacks import working_copy
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.photos import PictureSet
from glyphstudio.glyphs.source_paths import holds_images, source_path
from glyphstudio.glyphs.sources import GlyphParams, holds_characters
from glyphstudio.inputs import as_path, is_archive
from glyphstudio.npz import read_arrays
from glyphstudio.params import File, Params, param
from glyphstudio.progress import Report, silent
from glyphstudio.project.recipe import AnyStage, Recipe, Stage
from glyphstudio.project.stages.glyphs import GLYPHS, make_glyphs


def holds_photos(path: Path) -> bool:
    """Going by its name."""
    return holds_images(path) or is_archive(path)


def load_pictures(params: GlyphParams, report: Report = silent) -> PictureSet:
    """Characters are drawn as usual. Images keep their size, aspect and tones."""
    path = as_path(params.source)
    is_form = params.scans or params.pages or path.suffix.lower() == ".pdf"
    is_changed = params.synthetic_writers or params.is_joined
    is_plain = not (holds_characters(params) or is_changed or is_form)
    if is_plain and holds_photos(path) and (photos := PictureSet.of_files(params, report)):
        return photos
    if not is_plain or path.suffix.lower() != ".npz" or params.where:
        return PictureSet.of_glyphs(make_glyphs(params, report))
    pictures = PictureSet.of_arrays(read_arrays(source_path(params.source)), params.source)
    rows = params.kept_rows(len(pictures))
    return pictures if rows is None else pictures.subset(rows)


PHOTOS = Stage(
    "photos", GlyphParams, PictureSet, load_pictures, "Reading pictures", effort=15, stored=False
)


class PictureChoice(Params):
    as_glyphs: bool = param(
        True,
        "Read as glyphs",
        "Turn images into bright ink in equal cells, as the other commands do. "
        "Otherwise they are hashed as they are.",
    )


def _choose(params: PictureChoice, given: GlyphSet | PictureSet, report: Report) -> PictureSet:
    return PictureSet.of_glyphs(given) if isinstance(given, GlyphSet) else given


def _glyphs_or_photos(recipe: Recipe) -> tuple[AnyStage]:
    return (GLYPHS if recipe[PICTURES].as_glyphs else PHOTOS,)


PICTURES = Stage(
    "pictures", PictureChoice, PictureSet, _choose, "Selecting", _glyphs_or_photos, effort=0
)


class Pick(Params):
    """One picture: a row of the set, or a file from outside it."""

    row: int = param(0, "Row", "Which picture of the set, counted from 0.", ge=0)
    file: File | None = param(None, "File", "A picture to use in place of the row.")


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
