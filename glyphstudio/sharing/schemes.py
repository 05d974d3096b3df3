"""The schemes by name. Each plans its slides, and deals one secret to them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from glyphstudio.arrays import Bools
from glyphstudio.compute.sharing.sealed import choose_design, deal
from glyphstudio.compute.sharing.slides import SlideSet
from glyphstudio.glyphs.lettering import Lettering, draw_page
from glyphstudio.progress import Report
from glyphstudio.sharing.plan import Plan
from glyphstudio.sharing.settings import CELL, FAINT_CELL, SchemeName, ShareParams

Secret = Lettering | Bools
"""Text as it is set on its pages, or a picture."""

_PARTS_CELL = 0.25
"""Millimetres. Pieces need no lining up cell by cell, so they are drawn finely."""


@dataclass(frozen=True)
class Scheme:
    plan: Callable[[ShareParams], Plan]
    deal: Callable[[Plan, Secret, Report], SlideSet]
    too_few: str
    """What too few of its slides do."""


def page_count(secret: Secret) -> int:
    return len(secret.pages) if isinstance(secret, Lettering) else 1


def _plan_sealed(params: ShareParams, disguised: bool = False) -> Plan:
    design = choose_design(params.needed, params.holders, disguised)
    return Plan(params, design, params.cell or (FAINT_CELL if design.is_faint else CELL))


def _deal_sealed(plan: Plan, secret: Secret, report: Report) -> SlideSet:
    assert plan.design is not None
    toner, shown, notes = [], [], []
    for page in range(count := page_count(secret)):
        report(page / count)
        ink = draw_page(secret.pages[page], plan.area) if isinstance(secret, Lettering) else secret
        toner.append(np.packbits(deal(plan.design, ink, plan.covers), axis=-1))
        shown.append(np.packbits(plan.area.cells(ink), axis=-1))
    if plan.design.is_faint:
        notes.append("This stack is faint: line it up with care, and step back.")
    if isinstance(secret, Lettering) and secret.is_cramped:
        notes.append("Some letters had to be set too small to read well. Choose a smaller --cell.")
    elif isinstance(secret, Lettering) and secret.splits_words:
        notes.append("A word is split to keep its letters large. A smaller --cell fits more.")
    bits = np.array(toner), np.array(shown)
    return SlideSet(plan.design.needed, plan.cell, plan.area.columns, *bits, notes=tuple(notes))


def _deal_parts(plan: Plan, secret: Secret, report: Report) -> SlideSet:
    from glyphstudio.sharing import parts

    if isinstance(secret, Lettering):
        cut = parts.spell_text if plan.params.pieces == "atoms" else parts.cut_text
        pages, notes = cut(plan, secret, report)
    else:
        pages, notes = parts.cut_picture(plan, secret)
    toner = []
    for page in pages:
        report(1)
        toner.append(np.packbits(page, axis=-1))
    bits = np.array(toner), np.bitwise_or.reduce(toner, axis=1)
    return SlideSet(plan.params.holders, plan.cell, plan.area.columns, *bits, notes=notes)


SCHEMES: dict[SchemeName, Scheme] = {
    "sealed": Scheme(_plan_sealed, _deal_sealed, "tell nothing"),
    "disguised": Scheme(partial(_plan_sealed, disguised=True), _deal_sealed, "tell nothing"),
    "parts": Scheme(lambda p: Plan(p, None, _PARTS_CELL), _deal_parts, "give much of it away"),
}


def plan_for(params: ShareParams) -> Plan:
    return SCHEMES[params.scheme].plan(params)
