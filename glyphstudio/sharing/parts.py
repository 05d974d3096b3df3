"""The parts scheme: a message's characters cut up, and dealt out as visible pieces."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy.ndimage import distance_transform_edt

from glyphstudio.arrays import Bools, Bytes, Ints
from glyphstudio.compute.dictionary import components
from glyphstudio.compute.dictionary.model import Dictionary, wrong_pixels
from glyphstudio.compute.sharing.pieces import deal_atoms, deal_pieces
from glyphstudio.dictionaries.learned import drawn_like, encode_glyphs
from glyphstudio.dictionaries.shipped import shipped_dictionary
from glyphstudio.dictionaries.taught_parts import true_owners
from glyphstudio.errors import UserError, counted
from glyphstudio.glyphs.draw import draw_characters
from glyphstudio.glyphs.glyphset import INK_LEVEL, GlyphSet
from glyphstudio.glyphs.lettering import Lettering, Shape, draw_letter
from glyphstudio.glyphs.typeset import JOINED, Letter
from glyphstudio.progress import Report, span
from glyphstudio.sharing.plan import Plan

_CUT_SIZE, _ATOM_SIZE = 80, 160
"""Pixels at which a letter is cut, and at which it is written with atoms."""


class Pieces(NamedTuple):
    pages: Iterator[Bools]
    """(n, H, W) toner for each page, drawn as it is asked for."""
    notes: tuple[str, ...] = ()


def cut_picture(plan: Plan, ink: Bools) -> Pieces:
    if plan.params.pieces == "atoms":
        raise UserError("Atoms can only spell text. Choose exact cuts with --pieces.")
    points = np.argwhere(ink)
    dealt = deal_pieces([points], [np.zeros(len(points), np.intp)], plan.params.holders)
    return Pieces(iter([_drawn(plan, plan.shape, [points], dealt)]))


def cut_text(plan: Plan, text: Lettering, report: Report) -> Pieces:
    """Every pixel of the message goes to exactly one holder."""
    params = plan.params
    distinct = {_outline(letter): letter for page in text.pages for letter in page}
    owners = _owners(plan, list(distinct.values()), span(report, 0, 0.7))
    cuts = dict(zip(distinct, owners, strict=True))
    points, parts = [], []
    for page in text.pages:
        for letter, pixels in zip(page, _pixels(page, text.shape), strict=True):
            report(0.7)
            x, y, em = _small_place(letter)
            inside = (pixels + 0.5 - (letter.y, letter.x)) * (em / letter.em) + (y, x)
            rows, columns = np.clip(inside, 0, _CUT_SIZE - 1).astype(np.intp).T
            points.append(pixels)
            parts.append(_spread(cuts[_outline(letter)])[rows, columns])
    dealt = deal_pieces(points, parts, params.holders, not params.keep_parts, span(report, 0.8, 1))
    ends = np.cumsum([0, *map(len, text.pages)])
    return Pieces(_drawn(plan, text.shape, points[a:b], dealt[a:b]) for a, b in pairwise(ends))


def _owners(plan: Plan, letters: list[Letter], report: Report) -> Bytes:
    """Each letter in a small cell, cut as the user corrected it, or else as the table says, or else
    as the dictionary suggests."""
    ink, texts = np.array([*map(_alone, letters)]), [letter.text for letter in letters]
    count = min(plan.params.holders, components.MOST_PARTS)
    owners = true_owners(ink, texts, count, span(report, 0, 0.5))
    drawing = plan.params.drawing
    drawing = drawing.replace(face=letters[0].run.font.face.name if drawing.font else None)
    glyphs = GlyphSet(ink * np.uint8(255), tuple(texts), drawing=drawing)
    for row in range(len(letters)):
        if (fixed := plan.params.corrected.owners(glyphs, row)) is not None:
            owners[row] = fixed
    if len(rest := np.flatnonzero(~owners.any((1, 2)))):
        dictionary = plan.known.dictionary if plan.known else shipped_dictionary()
        step = span(report, 0.5, 1)
        owners[rest] = components.decompose(ink[rest], dictionary, parts=count, report=step).owners
    return owners


def _outline(letter: Letter) -> object:
    return letter.run.font, tuple(letter.run.glyphs)


def _small_place(letter: Letter) -> tuple[float, float, float]:
    """The origin and the em that put a letter in the middle of a small cell."""
    left, bottom, right, top = letter.box
    em = 0.96 * _CUT_SIZE / max(right - left, top - bottom, 1)
    return (_CUT_SIZE - em * (left + right)) / 2, (_CUT_SIZE + em * (bottom + top)) / 2, em


def _alone(letter: Letter) -> Bools:
    return letter.run.draw(_CUT_SIZE, _CUT_SIZE, *_small_place(letter)) >= INK_LEVEL


def _spread(owners: Bytes) -> Bytes:
    """Paper takes the part of the nearest ink, so that the cut serves at any size."""
    rows, columns = distance_transform_edt(owners == 0, return_distances=False, return_indices=True)
    return owners[rows, columns]


def _pixels(letters: Sequence[Letter], shape: Shape) -> Iterator[Ints]:
    """Each letter's (P, 2) rows and columns. Where two overlap, the first has the ink."""
    taken = np.zeros(shape, np.bool_)
    for letter in letters:
        place, coverage = draw_letter(letter, shape)
        ink = (coverage >= INK_LEVEL) & ~taken[place]
        taken[place] |= ink
        yield (np.argwhere(ink) + np.array([side.start for side in place])).astype(np.int16)


def _drawn(plan: Plan, shape: Shape, points: Sequence[Ints], holders: Sequence[Ints]) -> Bools:
    toner = np.zeros((plan.params.holders, *shape), np.bool_)
    for pixels, holder in zip(points, holders, strict=True):
        toner[holder, pixels[:, 0], pixels[:, 1]] = True
    return toner


def spell_text(plan: Plan, text: Lettering, report: Report) -> Pieces:
    """The paper's way: slides carry a dictionary's atoms, whose stack is only like the message."""
    letters, holders = [letter for page in text.pages for letter in page], plan.params.holders
    if any(letter.script in JOINED for letter in letters):
        raise UserError("Atoms cannot spell letters that join. Choose exact cuts with --pieces.")
    distinct = list(dict.fromkeys(letter.text for letter in letters))
    ink, found = _encoded(plan, distinct, report)
    pieces = {character: found.pieces(row) for row, character in enumerate(distinct)}
    holder_of = deal_atoms(
        [[(a, int(p.sum())) for a, p in pieces[c.text]] for c in letters], holders
    )
    if len(holder_of) < holders:
        raise UserError(
            f"The message takes {counted(len(holder_of), 'atom')}, too few for {holders} holders. "
            "Choose exact cuts with --pieces."
        )
    boxes = {c: Image.fromarray(glyph).getbbox() for c, glyph in zip(distinct, ink, strict=True)}

    def drawn(page: list[Letter]) -> Bools:
        toner = np.zeros((holders, *text.shape), np.bool_)
        for letter in page:
            place, coverage = draw_letter(letter, text.shape)
            for atom, piece in pieces[letter.text]:
                grey = Image.fromarray(piece * np.uint8(255)).crop(boxes[letter.text])
                scaled = grey.resize(coverage.shape[::-1], Image.Resampling.BILINEAR)
                toner[holder_of[atom]][place] |= np.asarray(scaled) >= INK_LEVEL
        return toner

    notes = [f"The atoms stack with {wrong_pixels(ink, found.reconstruction):.0%} wrong pixels."]
    spread = [len({holder_of[atom] for atom, _ in pieces[letter.text]}) for letter in letters]
    for count, fault in [(1, "One holder has all of"), (0, "The dictionary has no atom for")]:
        if count in spread:
            notes.append(f"{fault} {counted(spread.count(count), 'character')}.")
    return Pieces(map(drawn, text.pages), tuple(notes))


def _encoded(plan: Plan, characters: list[str], report: Report) -> tuple[Bools, Dictionary]:
    drawing, frame = plan.params.drawing.replace(size=_ATOM_SIZE), None
    if known := plan.known:
        drawing, frame = (
            drawn_like(known.glyphs).replace(**plan.params.drawing.changed()),
            known.glyphs.frame,
        )
    try:
        glyphs = draw_characters(characters, drawing, frame=frame)
    except UserError:  # which would name the characters
        raise UserError("The dictionary's font cannot draw this message.") from None
    if known:
        return glyphs.ink, encode_glyphs(glyphs, known, report).dictionary
    return glyphs.ink, components.encode(glyphs.ink, shipped_dictionary(), report=report)
