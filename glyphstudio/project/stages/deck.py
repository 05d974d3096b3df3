"""The glyph set as a deck of cards, with a recipe for each character that they spell."""

from pathlib import Path

from glyphstudio.compute.optics import Optics
from glyphstudio.dictionaries.corrections import FixedCuts
from glyphstudio.dictionaries.decks import Deck
from glyphstudio.dictionaries.learned import Learned
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.params import Params, param
from glyphstudio.printing.cards import CardSheets
from glyphstudio.progress import Report, silent
from glyphstudio.project.recipe import AnyStage, Recipe, Section, Stage
from glyphstudio.project.stages.cuts import CUTS
from glyphstudio.project.stages.dictionary import DICTIONARY
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.shares import SLIDE_SHEETS
from glyphstudio.translation import phrases

QUICK_GLYPHS = 500
"""Up to this many, a deck follows the controls."""


class DeckParams(Params):
    design: int | None = param(
        None,
        "Cards",
        "Choose this many cards, so that they spell as many of the font's characters as they can.",
        ge=2,
        le=1000,
    )


def make_deck(
    params: DeckParams,
    source: GlyphSet | Learned,
    cuts: FixedCuts,
    report: Report = silent,
) -> Deck:
    """Every recipe stacks nearer to its own character than to any other, chosen or not."""
    from glyphstudio.dictionaries.deck_making import deck_of_atoms, deck_of_parts, designed_deck

    if params.design:
        return designed_deck(_glyphs_of(source), cuts, params.design, report)
    if isinstance(source, GlyphSet):
        return deck_of_parts(source, cuts, None, None, report)
    if source.dictionary.placements is None:
        return deck_of_atoms(source.glyphs, source.dictionary, report)
    return deck_of_parts(source.glyphs, cuts, source.dictionary, source.params.rank, report)


def _glyphs_of(source: GlyphSet | Learned) -> GlyphSet:
    return source if isinstance(source, GlyphSet) else source.glyphs


def _inputs(recipe: Recipe) -> tuple[AnyStage, ...]:
    """Nothing need be learned, unless the user has said how."""
    return DICTIONARY if recipe.in_effect(DICTIONARY).changed() else GLYPHS, CUTS


def _export(deck: Deck, recipe: Recipe, folder: Path, report: Report) -> list[Path]:
    say = phrases(recipe[SLIDE_SHEETS].pupil_language)
    return deck.export(folder, recipe[CARD_SHEETS], report, say)


CARD_SHEETS = Section("card-sheets", CardSheets, per_set=False)
OPTICS = Section("optics", Optics, per_set=False)
DECK = Stage(
    "deck",
    DeckParams,
    Deck,
    make_deck,
    "Making cards",
    _inputs,
    quick=lambda params, source, cuts: len(_glyphs_of(source)) <= QUICK_GLYPHS,
    export=_export,
)
