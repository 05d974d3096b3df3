"""The schemes by name. Each plans its slides, and deals one secret to them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from glyphstudio.compute.sharing.designs import Design, choose_design
from glyphstudio.compute.sharing.sealed import deal, guard_band
from glyphstudio.compute.sharing.slides import SlideSet
from glyphstudio.errors import UserError, listed
from glyphstudio.glyphs.lettering import Legibility, Lettering
from glyphstudio.printing.slides import area_room
from glyphstudio.progress import Report
from glyphstudio.sharing.plan import Plan, Secret
from glyphstudio.sharing.settings import SchemeName, ShareParams

_TEXTBOOK, _THREE_DEEP = 1.2, 0.9
"""What the tolerance is multiplied by for the textbook look, which has no bands to help it, and
where light must pass three slides to stray."""
_MODULE, _MODULES = 4.8, 36
"""A QR code's cells grow until a module has so many millimetres, if so many then fit the slide."""
_PARTS_CELL, _PARTS_STROKE = 0.25, 5.5
"""Millimetres and cells. Pieces need no lining up cell by cell, so they are drawn finely."""
_DARK_STROKE = 1.1
"""How much wider a dark stroke on a speckled ground must be than a light one on black."""
_THIN_STROKE = 1.4
"""Up to this width of stroke, in blocks, a pixel font's will do."""
_LAST_RESORT = 99, 0
"""Larger than any pixel font, so that they serve only for words that would otherwise be split."""
_READABLE = 0.8
"""Of the least size that reads well."""


@dataclass(frozen=True)
class Scheme:
    plan: Callable[[ShareParams], Plan]
    deal: Callable[[Plan, Secret, Report], SlideSet]
    too_few: str
    """What too few of its slides do."""


def page_count(secret: Secret) -> int:
    return len(secret.pages) if isinstance(secret, Lettering) else 1


def _plan_sealed(params: ShareParams, disguised: bool = False) -> Plan:
    design, is_light = choose_design(params.access, disguised), params.look == "light"
    tolerance = params.tolerance
    if params.qr is not None:
        design = replace(design, is_even=True)
        if not design.is_centred or design.speckle:
            raise UserError(
                "A QR code would be too faint to scan. It works without disguise for 2 of up to 4, "
                "3 of 3, and rules as simple as “Teacher and 1 of (Ann, Ben, Chen)”."
            )
        module = min(_MODULE, min(area_room(params.slide)) / _MODULES)
        tolerance = max(tolerance, round(module / len(design.layout) / guard_band(1)[0] - 0.01, 2))
    elif not is_light:
        tolerance *= _TEXTBOOK
    elif len(design.rule.least_group()) > 2 and design.layout.size >= 9:
        tolerance *= _THREE_DEEP
    cell, band = guard_band(tolerance)
    if params.cell:
        cell, band = params.cell, band * min(params.cell / cell, 1)
    return Plan(params, design, cell, band * is_light, _legibility(design, params))


def _legibility(design: Design, params: ShareParams) -> Legibility:
    """Light that wanders about its block roughens a letter, the more so in a large block."""
    if params.look == "textbook":
        return Legibility(
            _DARK_STROKE * design.stroke,
            _LAST_RESORT if design.stroke == 1 else None,
            design.is_centred,
            weight=1.5 * params.weight,
        )
    if design.stroke > _THIN_STROKE:
        return Legibility(design.stroke, weight=params.weight)
    if design.is_centred:
        least = 8, int(design.layout.size > 4)
    else:
        least = (10, 1) if design.cost < 9 else (12, 0)
    return Legibility(1, least, design.is_centred, weight=params.weight)


def _deal_sealed(plan: Plan, secret: Secret, report: Report) -> SlideSet:
    design, is_text = plan.design, isinstance(secret, Lettering)
    assert design is not None
    ink_is_lit, toner, shown = is_text and plan.params.look == "light", [], []
    for page in range(count := page_count(secret)):
        report(page / count)
        ink = secret.draw(page) if isinstance(secret, Lettering) else secret
        toner.append(np.packbits(deal(design, ink == ink_is_lit, plan.covers), axis=-1))
        shown.append(np.packbits(plan.cells(ink), axis=-1))
    return SlideSet(
        len(design.rule.least_group()),
        plan.cell,
        plan.shape[1] * plan.block[1],
        np.array(toner),
        np.array(shown),
        notes=(*design_notes(design), *_text_notes(secret)),
        band=plan.band,
        ink_is_lit=ink_is_lit,
        rule=str(design.rule) if plan.params.rule else "",
    )


def design_notes(design: Design) -> Iterator[str]:
    if design.cost > 9:
        yield "This stack is faint: hold it to a window, and step back."
    if design.one_group_at_a_time:
        yield "Stack the slides of one group that is enough: any more shut out the light."
    if alone := [name for name in design.rule.names if design.rule.allows([name])]:
        yield f"By this rule, the slide of {listed(alone, 3, ', ')} shows the secret by itself."


def _text_notes(secret: Secret) -> Iterator[str]:
    if isinstance(secret, Lettering) and secret.splits_words:
        yield "A word is too long for the slide, and is split. Try a larger --slide."
    elif isinstance(secret, Lettering) and secret.squeeze < _READABLE:
        yield "A long word is set small, and may be hard to read. Try a larger --slide."
    if isinstance(secret, Lettering) and secret.is_sideways:
        yield "The text runs up the slide, to keep a long word whole."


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
        on_slide = secret.onto_slide(page) if isinstance(secret, Lettering) else page
        toner.append(np.packbits(on_slide, axis=-1))
    bits = np.array(toner), np.bitwise_or.reduce(toner, axis=1)
    return SlideSet(
        plan.params.holders, plan.cell, plan.shape[1], *bits, notes=(*notes, *_text_notes(secret))
    )


SCHEMES: dict[SchemeName, Scheme] = {
    "sealed": Scheme(_plan_sealed, _deal_sealed, "tell nothing"),
    "disguised": Scheme(partial(_plan_sealed, disguised=True), _deal_sealed, "tell nothing"),
    "parts": Scheme(
        lambda p: Plan(p, None, _PARTS_CELL, 0, Legibility(_PARTS_STROKE, weight=0)),
        _deal_parts,
        "give much of it away",
    ),
}


def plan_for(params: ShareParams) -> Plan:
    return SCHEMES[params.scheme].plan(params)
