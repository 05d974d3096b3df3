"""What is still to be written for a font, and the form for it."""

from dataclasses import dataclass
from typing import Literal

from glyphstudio.dictionaries.completing.choosing import Choice, choose
from glyphstudio.errors import UserError
from glyphstudio.glyphs.draw import draw_characters
from glyphstudio.glyphs.font_making.characters import (
    has_parts,
    language_of,
    needed_by_prose,
    stand_ins,
)
from glyphstudio.glyphs.font_making.written import Written
from glyphstudio.glyphs.glyphset import Drawing, GlyphSet, Language
from glyphstudio.glyphs.sources import GlyphParams, holds_characters
from glyphstudio.params import Params, param
from glyphstudio.printing.forms import FormParams
from glyphstudio.progress import Report
from glyphstudio.project.recipe import AnyStage, Recipe, Section, Stage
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


@dataclass(frozen=True, eq=False)
class ToWrite:
    first: tuple[str, ...]
    """Those that were asked for, those whose boxes failed, and those that cannot be made."""
    choice: Choice
    done: int
    """How many characters with parts are written."""
    language: Language | None

    @property
    def characters(self) -> tuple[str, ...]:
        return self.first + self.choice.characters


def _list(
    params: ListParams, wanted: Wanted, written: Written | None = None, *, report: Report
) -> ToWrite:
    have = set(written.glyphs.labels if written else ())
    language = language_of(wanted.characters or have)
    whole = [*needed_by_prose(language), *(c for c in wanted.characters if not has_parts(c))]
    spared = have | stand_ins(have, language).keys()
    again = [*"".join(params.asked.split()), *(written.empty + written.spoiled if written else ())]
    first = [c for c in again if c not in have] + [c for c in whole if c not in spared]
    known = {*filter(has_parts, have | {*first})}
    rest = [*filter(has_parts, wanted.characters)]
    choice = choose(rest, max(params.count - len(known), 0), written=known, report=report)
    return ToWrite(tuple(dict.fromkeys(first)), choice, len(known & have), language)


def _with_what_is_written(recipe: Recipe) -> tuple[AnyStage, ...]:
    return (WANTED, WRITTEN) if is_own_work(recipe[GLYPHS]) else (WANTED,)


TO_WRITE = Stage(
    "to-write", ListParams, ToWrite, _list, "Choosing", _with_what_is_written, stored=False
)


def _draw_prompts(params: Params, to_write: ToWrite, report: Report) -> GlyphSet:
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
