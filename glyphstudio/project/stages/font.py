"""A font of the glyph set. What is slow comes first, so that an edit or a new name is quick."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np
import regex
from pydantic import field_validator

from glyphstudio.dictionaries.completing.completion import Completion, Edit
from glyphstudio.dictionaries.hand_font import HandFont
from glyphstudio.errors import UserError
from glyphstudio.glyphs.charsets import BUILT_IN
from glyphstudio.glyphs.curves import Outline
from glyphstudio.glyphs.font_making.characters import (
    language_of,
    needed_by_prose,
    stand_ins,
)
from glyphstudio.glyphs.font_making.font_file import FontGlyphs
from glyphstudio.glyphs.font_making.metrics import Letter, Setter, borrowed
from glyphstudio.glyphs.font_making.private_use import is_picture, split_code, with_codes
from glyphstudio.glyphs.font_making.standards import Standards
from glyphstudio.glyphs.font_making.written import Written, pick_written
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.params import File, Params, param
from glyphstudio.progress import Report, span, tracked
from glyphstudio.project.recipe import Stage
from glyphstudio.project.stages.choosing import read_wanted
from glyphstudio.project.stages.glyphs import GLYPHS


class Trust(Params):
    trust: str = param(
        "", "Trust", "Characters to use even if their boxes look crossed out.", advanced=True
    )


def _pick(params: Trust, glyphs: GlyphSet, report: Report) -> Written:
    return pick_written(glyphs, params.trust, report)


WRITTEN = Stage(
    "written", Trust, Written, _pick, "Checking boxes", (GLYPHS,), effort=1, stored=False
)


class Target(Params):
    complete: File | None = param(
        "gb2312",
        "Font for",
        "Also make the rest of this built-in set or text file, from the parts of what is written.",
    )

    def files_named(self) -> list[str]:
        return [name for name in super().files_named() if name not in BUILT_IN]


@dataclass(frozen=True, eq=False)
class Wanted:
    characters: dict[str, int]
    """How often each occurs."""


def _read_target(params: Target, report: Report) -> Wanted:
    if params.complete is None:
        return Wanted({})
    return Wanted(read_wanted(GlyphParams(source=params.complete), report))


WANTED = Stage("wanted", Target, Wanted, _read_target, "Reading", effort=0, stored=False)


def _complete(params: Params, written: Written, wanted: Wanted, report: Report) -> Completion:
    if {*wanted.characters} <= {*written.glyphs.labels}:
        return Completion.of({}, (), ())
    from glyphstudio.dictionaries.font_letters import maker_for

    with maker_for(written.glyphs, span(report, 0, 0.5)) as maker:
        return maker.complete(wanted.characters, span(report, 0.5, 1))


COMPLETION = Stage("completion", Params, Completion, _complete, "Making", (WRITTEN, WANTED))


@dataclass(frozen=True, eq=False)
class Draft:
    """The font before the user's edits."""

    written: Written
    outlines: dict[str, Outline]
    """Of the written characters, in the pixels of their cells."""
    completion: Completion
    glyphs: FontGlyphs


def _draft(params: Params, written: Written, completion: Completion, report: Report) -> Draft:
    from glyphstudio.dictionaries.font_letters import traced

    made = completion.made
    tracing = 0.2 if made else 0.8
    outlines = traced(written.glyphs, span(report, 0, tracing))
    if not outlines:
        raise UserError(
            "The glyphs are too small or too faint to trace. Read them at a larger size."
        )
    standards = Standards(language_of([*outlines, *made]))
    setter = Setter(written.glyphs, outlines, standards)
    every = outlines | {character: each.outline for character, each in made.items()}
    twins = stand_ins(every, standards.language)

    def letters() -> Iterator[tuple[str, Letter]]:
        for character in tracked(every, span(report, tracing, 1)):
            yield character, setter.letter(character, every[character], is_made=character in made)
        for new, old in twins.items():
            yield new, borrowed(new, setter.letter(old, every[old]), standards)

    glyphs = FontGlyphs(standards.language).with_letters(letters())
    return Draft(written, outlines, completion, glyphs)


DRAFT = Stage("font-draft", Params, Draft, _draft, "Drawing", (WRITTEN, COMPLETION), stored=False)


class FontParams(Params):
    name: str = param("My Hand", "Name", "What the font is called in menus.", max_length=60)
    add: tuple[str, ...] = param(
        (),
        "New characters",
        "A description such as ⿰木青, or a picture, to add under the next private-use code. "
        "E005=⿰木青 chooses the code.",
    )
    edits: tuple[Edit, ...] = param((), "Edits", "Changes to made characters.", flag=False)

    @field_validator("add", mode="before")
    @classmethod
    def _one_or_more(cls, add: object) -> object:
        return (add,) if isinstance(add, str) else add

    @field_validator("name")
    @classmethod
    def _fit_for_a_menu(cls, name: str) -> str:
        if not name.strip() or regex.search(r"[\p{Cc}\p{Cs}]", name):
            raise ValueError("Give the font a name, on one line.")
        return name

    @property
    def is_corrected(self) -> bool:
        return bool(self.edits or self.add)

    def files_named(self) -> list[str]:
        return [what for _, what in map(split_code, self.add) if is_picture(what)]


def _finish(params: FontParams, draft: Draft, report: Report) -> HandFont:
    from glyphstudio.dictionaries.font_letters import new_letter, remade

    source, completion, language = draft.written.glyphs, draft.completion, draft.glyphs.language
    edits = [edit for edit in params.edits if edit.character in completion.made]
    edited = remade(source, edits, span(report, 0, 0.5))
    added = with_codes(params.add, draft.glyphs.upright)
    setter = Setter(source, draft.outlines, Standards(language))
    glyphs = draft.glyphs.with_letters(
        chain(
            ((c, setter.letter(c, made.outline, is_made=True)) for c, made in edited.items()),
            ((c, new_letter(c, what, source, setter, report)) for c, what in added.items()),
        )
    )
    return HandFont(
        params.name.strip(),
        np.frombuffer(glyphs.truetype(params.name.strip()), np.uint8),
        "".join(glyphs.upright),
        draft.written,
        completion,
        Completion.of(edited, (), ()),
        added,
        *(
            tuple(c for c in some if c not in glyphs.upright)
            for some in (completion.left_out, completion.to_write, needed_by_prose(language))
        ),
    )


FONT = Stage("font", FontParams, HandFont, _finish, "Writing", (DRAFT,), effort=1)
