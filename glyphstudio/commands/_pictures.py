from typing import Any, ClassVar

import numpy as np

from glyphstudio.commands._call import Call
from glyphstudio.commands._recipe import RecipeCommand
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.photos import PictureSet
from glyphstudio.glyphs.sources import GlyphParams, holds_characters
from glyphstudio.inputs import as_path
from glyphstudio.project.project import Project
from glyphstudio.project.recipe import AnyStage
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.pictures import PHOTOS, PICTURES, holds_photos


class PictureCommand(RecipeCommand):
    """It takes images as they are, unless it is told to read them as glyphs."""

    goal: ClassVar[AnyStage] = PICTURES
    fixed = {PICTURES: {"as_glyphs": False}}

    def prepare(self) -> None:
        self._spread("source", "also")
        if isinstance(source := self.given.get("source"), GlyphSet) or self._is_data_set(source):
            self.given["as_glyphs"] = True
        super().prepare()

    def _is_data_set(self, source: object) -> bool:
        """Whether only the reader of glyphs can make sense of what is given."""
        if isinstance(source, str) and holds_photos(as_path(source)):
            return "also" in self.given
        if self.given.keys() & {"also", "where", "columns", "label_column"}:
            return True
        if not isinstance(source, str) or holds_characters(GlyphParams(source=source)):
            return False
        return not source.lower().endswith(".npz")

    def source_stage(self) -> AnyStage:
        return GLYPHS if self.given.get("as_glyphs") else PHOTOS

    def result_from(self, value: Any, stage: AnyStage) -> Any:
        if stage is not PHOTOS:
            return super().result_from(value, stage)
        images = np.asarray(value)
        pictures = PictureSet.of_arrays(
            {"images": images[None] if images.ndim == 2 else images}, "the array"
        )
        rows = self.project.recipe[PHOTOS].kept_rows(len(pictures))
        return pictures if rows is None else pictures.subset(rows)

    @classmethod
    def call(cls, project: Project, **more: Any) -> Call:
        call = super().call(project, **more)
        if holds_characters(project.recipe[GLYPHS]):  # which are drawn as glyphs anyway
            call.options.pop("as_glyphs", None)
        return call
