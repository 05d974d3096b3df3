from pathlib import Path
from typing import Annotated, Any

import numpy as np
from cyclopts import Parameter

from glyphstudio.api import deck as api
from glyphstudio.cli.common import (
    Json,
    OutFile,
    OutFolder,
    SourceArgument,
    flags_from,
    progress_bar,
    summarise,
)
from glyphstudio.compute.dictionary.methods import LearnParams
from glyphstudio.errors import counted, listed
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.printing.cards import CardSheets
from glyphstudio.printing.stacking import StackParams
from glyphstudio.project.stages.deck import Deck, DeckParams, Extras


@flags_from(glyphs=GlyphParams, learning=LearnParams, deck=DeckParams, printing=CardSheets)
def deck(
    source: SourceArgument = None, /, *, out: OutFolder, as_json: Json = False, **options: Any
) -> None:
    with progress_bar("Making cards") as report:
        made = api.deck(source, out=out, report=report, **options)
    cards, recipes = (out.resolve() / name for name in ("cards.pdf", "recipes.pdf"))
    others = made.extras.glyphs.labels if made.extras else ()
    also = f" They also make {listed(others, 40)}." if others else ""
    summarise(
        as_json,
        f"{counted(len(made.cards), 'card')} spell {counted(len(made.glyphs), 'character')}.{also}"
        f"\nWrote {cards} and {recipes}.",
        made.notes,
        **made.facts(),
        recipes=_recipes(made),
        extra_recipes=_recipes(made.extras) if made.extras else {},
        files=[cards, recipes],
    )


def _recipes(made: Deck | Extras) -> dict[str, list[int]]:
    pairs = zip(made.glyphs.items, made.recipes, strict=True)
    return {item: (np.flatnonzero(recipe) + 1).tolist() for item, recipe in pairs}


@flags_from(stacking=StackParams)
def stack(
    *files: Annotated[Path, Parameter(help="Slides, as PDF or PNG.")],
    out: OutFile,
    as_json: Json = False,
    **options: Any,
) -> None:
    with progress_bar("Stacking") as report:
        light = api.stack(*files, out=out, report=report, **options)
    sentence = f"Stacked {counted(len(files), 'slide')}. Wrote {out}."
    summarise(as_json, sentence, slides=len(files), shape=light.shape, out=out)
