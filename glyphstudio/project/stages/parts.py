"""Taking glyphs apart, and browsing components, with the bundled dictionary or the project's."""

from dataclasses import replace
from pathlib import Path
from typing import Literal

from glyphstudio.compute.dictionary import components
from glyphstudio.dictionaries.atom_names import name_atoms
from glyphstudio.dictionaries.corrections import FixedCuts
from glyphstudio.dictionaries.given_names import GivenNames, overruled
from glyphstudio.dictionaries.joining import rejoin
from glyphstudio.dictionaries.learned import Learned
from glyphstudio.dictionaries.library import Library
from glyphstudio.dictionaries.parts import Parts
from glyphstudio.dictionaries.shipped import Catalogue, shipped, shipped_dictionary
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.params import Params, param
from glyphstudio.progress import Report, silent, split_report
from glyphstudio.project.recipe import AnyStage, Recipe, Stage
from glyphstudio.project.stages.cuts import CUTS, NAMES
from glyphstudio.project.stages.dictionary import DICTIONARY, glyphs_for
from glyphstudio.project.stages.glyphs import GLYPHS


class CutParams(Params):
    parts: int | None = param(
        None,
        "Parts",
        "How many parts to cut: 2 is the top-level split. Default: as many as suit each glyph.",
        ge=1,
        le=components.MOST_PARTS,
    )


class DictionaryChoice(Params):
    dictionary: Literal["bundled", "learned"] | None = param(
        None,
        "Dictionary",
        "The bundled one, or the one under Atoms. Auto turns to that once you have learned it.",
        labels={"learned": "This project's"},
    )


class PartsParams(CutParams, DictionaryChoice):
    own_set: bool = param(False, "My glyph set", "Take apart the set that the Glyphs panel shows.")


class TypedCharacters(GlyphParams):
    text: str | None = param("湖好想国这谢森病间", "Characters", "Any characters.")
    size: int | None = param(200, "Size", "Large, since one glyph fills the panel.")


def _own_dictionary(choice: DictionaryChoice) -> tuple[AnyStage, ...]:
    return (DICTIONARY,) if choice.dictionary == "learned" else ()


def cut_glyphs(
    params: CutParams, glyphs: GlyphSet, known: Learned | None = None, report: Report = silent
) -> Parts:
    dictionary = known.dictionary if known else shipped_dictionary()
    cutting, naming, joining = split_report(report, 30, 18, 1)
    found = components.decompose(glyphs.ink, dictionary, parts=params.parts, report=cutting)
    parts = Parts(glyphs, found, atoms=dictionary.atoms).described(naming)
    if params.parts:
        return parts
    return replace(parts, descriptions=rejoin(found, parts.descriptions, dictionary, joining))


def _put_right(
    params: Params, parts: Parts, cuts: FixedCuts, names: GivenNames, report: Report
) -> Parts:
    return parts.put_right(cuts, names, report)


def _export(parts: Parts, recipe: Recipe, folder: Path, report: Report) -> list[Path]:
    return parts.put_right(recipe[CUTS], recipe[NAMES]).export(folder, report)


def _glyphs_and_dictionary(recipe: Recipe) -> tuple[AnyStage, ...]:
    return GLYPHS if recipe[PARTS].own_set else CUT_GLYPHS, *_own_dictionary(recipe[PARTS])


CUT_GLYPHS: Stage[TypedCharacters, GlyphSet] = Stage(
    "cut-glyphs",
    TypedCharacters,
    GlyphSet,
    glyphs_for,
    "Drawing glyphs",
    lambda recipe: _own_dictionary(recipe[PARTS]),
    effort=1,
    stored=False,
)
PARTS: Stage[PartsParams, Parts] = Stage(
    "parts", PartsParams, Parts, cut_glyphs, "Taking apart", _glyphs_and_dictionary, export=_export
)
FIXED_PARTS = Stage(
    "fixed-parts", Params, Parts, _put_right, "Naming", (PARTS, CUTS, NAMES), stored=False
)
"""A stage of its own, so that a correction does not cut the whole set again."""


Names = tuple[str, ...]


def _vote(params: Params, known: Learned, report: Report) -> Names:
    return name_atoms(Catalogue.of(known), report)


def _overrule(
    params: Params, known: Learned, voted: Names, names: GivenNames, report: Report
) -> Names:
    return overruled(voted, names.on(known.atoms))


VOTED_NAMES = Stage(
    "voted-names", Params, tuple, _vote, "Naming atoms", (DICTIONARY,), stored=False
)
ATOM_NAMES = Stage(
    "named-atoms",
    Params,
    tuple,
    _overrule,
    "Naming atoms",
    (DICTIONARY, VOTED_NAMES, NAMES),
    stored=False,
)
"""Of the project's dictionary."""


def _library(
    params: DictionaryChoice, known: Learned | None = None, voted: Names = (), *, report: Report
) -> Library:
    if known:
        return Library.of(Catalogue.of(known), voted, report)
    return Library.of(shipped().catalogue(report), shipped().names)


def _renamed(params: Params, voted: Library, names: GivenNames, report: Report) -> Library:
    library = voted.with_names(names)
    _ = library.components  # worked out here, and not on the window's thread
    return library


LIBRARY: Stage[DictionaryChoice, Library] = Stage(
    "library",
    DictionaryChoice,
    Library,
    _library,
    "Finding components",
    lambda recipe: (DICTIONARY, VOTED_NAMES) if recipe[LIBRARY].dictionary == "learned" else (),
    stored=False,
)
NAMED_LIBRARY = Stage(
    "named-library", Params, Library, _renamed, "Naming atoms", (LIBRARY, NAMES), stored=False
)
