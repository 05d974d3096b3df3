"""What is still to be written for a font, and the form for it."""

from typing import Literal

from glyphstudio.errors import UserError
from glyphstudio.glyphs.draw import draw_characters
from glyphstudio.glyphs.font_making.characters import has_parts
from glyphstudio.glyphs.font_making.written import Written
from glyphstudio.glyphs.glyphset import Drawing, GlyphSet
from glyphstudio.glyphs.sources import GlyphParams, holds_characters
from glyphstudio.params import Params, param
from glyphstudio.printing.forms import FormParams
from glyphstudio.progress import Report
from glyphstudio.project.recipe import AnyStage, Recipe, Section, Stage
from glyphstudio.project.stages.choosing import WritingList, list_to_write
from glyphstudio.project.stages.font import WANTED, WRITTEN, Wanted
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.handwriting import BLANK_FORM, BlankForm, make_form


def is_own_work(glyphs: GlyphParams) -> bool:
    """Whether they are pictures or a chosen typeface, and not merely a list of characters."""
    return glyphs.font is not None or not holds_characters(glyphs)


class ListParams(Params):
    count: int = param(
        750,
        "To write",
        "How many Chinese or Korean characters to write in all. More make a better font.",
        ge=1,
        le=20_000,
    )
    asked: str = param("", "Also write", "Characters to put on the next form, whatever their use.")

    @property
    def is_corrected(self) -> bool:
        return bool(self.asked)


def _list(
    params: ListParams, wanted: Wanted, written: Written | None = None, *, report: Report
) -> WritingList:
    """Boxes that failed come back, and count as written."""
    have = {*written.glyphs.labels} if written else set()
    asked = [*"".join(params.asked.split()), *(written.empty + written.spoiled if written else ())]
    count = max(params.count - sum(map(has_parts, have | {*asked})), 0)
    return list_to_write(wanted.characters, count, have, asked=asked, prose=True, report=report)


def _with_what_is_written(recipe: Recipe) -> tuple[AnyStage, ...]:
    return (WANTED, WRITTEN) if is_own_work(recipe[GLYPHS]) else (WANTED,)


TO_WRITE = Stage(
    "to-write", ListParams, WritingList, _list, "Choosing", _with_what_is_written, stored=False
)


def _draw_prompts(params: Params, to_write: WritingList, report: Report) -> GlyphSet:
    if not to_write.characters:
        raise UserError("Nothing is left to write. For a better font, raise the number to write.")
    drawing = Drawing(language=to_write.language)
    return draw_characters(to_write.characters, drawing, skip_missing=True, report=report)


PROMPTS = Stage("prompts", Params, GlyphSet, _draw_prompts, "Drawing", (TO_WRITE,), stored=False)


class Subject(Params):
    subject: Literal["to-write", "glyphs"] = param(
        "to-write",
        "Form for",
        "What the font still needs, or every character of the set that the Glyphs panel shows.",
        labels={"to-write": "What is left to write", "glyphs": "My glyph set"},
    )


SUBJECT = Section("form-subject", Subject)
NEXT_FORM: Stage[FormParams, BlankForm] = Stage(
    "next-form",
    FormParams,
    BlankForm,
    make_form,
    "Laying out",
    lambda recipe: (GLYPHS if recipe[SUBJECT].subject == "glyphs" else PROMPTS,),
    derived=lambda recipe: recipe[BLANK_FORM],
)


class Sample(Params):
    text: str | None = param(None, "Text", "Any text, to see it in the new font.", max_length=5000)


SAMPLE = Section("font-sample", Sample)
