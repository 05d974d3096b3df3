"""Writing glyphs with given templates: which parse, which atom for each part, and where."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from glyphstudio.arrays import Bools, Bytes, Floats, Ints
from glyphstudio.compute.dictionary.components.fitting import (
    SIDE,
    fit_bends,
    fit_template,
    fit_weights,
    frame,
    to_bytes,
)
from glyphstudio.compute.dictionary.components.forest import Forest, Parser
from glyphstudio.compute.dictionary.components.nearby import nearest, true_in_rows
from glyphstudio.compute.dictionary.components.selection import misfit
from glyphstudio.compute.dictionary.placements import KNOTS, Placements, bent, places_in
from glyphstudio.compute.labels import rows_by_class
from glyphstudio.compute.parallel import in_parallel, on_threads, thread_batch
from glyphstudio.compute.pixels import crop, rescale, sampler
from glyphstudio.progress import Report, batches, span, split_report, tracked

SHORTLIST, SHORTLIST_MARGIN = 3, 0.08
"""A piece tries this many of its nearest atoms, unless they are half as far again as the very
nearest, or this much farther."""
CLEAR_LIKENESS = 0.85
"""A piece this like an atom, in a glyph with only one likely parse, is not in doubt."""
PARSE_SLACK = 0.1
"""A piece is tried if a parse with it costs no more than this beyond the best."""
PIXEL_MISFIT = 3.0
"""The misfit of a squared error as large as the piece's ink. It is averaged with the shapes'."""
ABSTAINING = 0.02
"""The weight of a vote for no change, so that a pixel which hardly any use reaches stays."""
VOTE_DECAY = 4
"""A use's vote weighs exp(-VOTE_DECAY * its share of wrong pixels)."""


@dataclass(frozen=True)
class Own:
    """A component draws only the pieces that were recognised as it, so that its users are true."""

    atom: Ints
    """(M,): each piece's component, or -1."""
    lent: Ints
    """The atoms that any piece may take."""

    def likeness(self, pieces: Floats, shapes: Floats) -> Floats:
        likeness, owned = np.full(len(pieces), -2, np.float32), self.atom >= 0
        likeness[owned] = np.einsum("md,md->m", pieces[owned], shapes[self.atom[owned]])
        return likeness


@dataclass(frozen=True)
class Match:
    parses: Ints
    """(N,): rows of PARSES."""
    pieces: Ints
    """(U,): the forest's piece under each use."""
    uses: Placements


def _shortlist(
    pieces: Floats, shapes: Floats, own: Own | None, report: Report
) -> tuple[Ints, Floats]:
    """(M, SHORTLIST): the nearest atoms that each piece may take, and its likeness to them."""
    if own is None or not len(own.lent):
        return nearest(pieces, shapes, SHORTLIST, report)
    which, likeness = nearest(pieces, shapes[own.lent], SHORTLIST, report)
    which = np.column_stack([own.atom, own.lent[which]])
    likeness = np.column_stack([own.likeness(pieces, shapes), likeness])
    best = np.arange(len(pieces))[:, None], np.argsort(-likeness, kind="stable")[:, :SHORTLIST]
    return which[best], likeness[best]


def match(
    parser: Parser,
    templates: Bytes,
    shapes: Floats,
    report: Report,
    own: Own | None = None,
    *,
    drawn: bool = True,
) -> Match:
    """Each glyph's best parse by (R, S, S) templates, whose shapes are (R, LENGTH).

    Shapes make a shortlist of parses and atoms, and the pixels of an elastic fit help to decide.
    Unless the uses will be `drawn`, only pieces in doubt are fitted.
    """
    forest = parser.forest
    listing, shrinking, fitting = split_report(report, 1, 1, 15)
    which, likeness = _shortlist(forest.shapes, shapes, own, listing)
    pieces, slack = parser.slack(misfit(likeness[:, 0]))
    pieces = pieces[slack <= PARSE_SLACK]
    margin = ((1 - likeness[:, :1]) / 2).clip(0, SHORTLIST_MARGIN)
    small = rescale(templates, (SIDE, SIDE), shrinking) / 255

    costs = np.full(which.shape, 1e6, np.float32)
    if not drawn:
        is_alone = np.bincount(forest.glyph[pieces]) == 2
        is_clear = is_alone[forest.glyph[pieces]] & (likeness[pieces, 0] > CLEAR_LIKENESS)
        costs[pieces[is_clear], 0] = misfit(likeness[pieces[is_clear], 0])
        pieces = pieces[~is_clear]
    box = np.zeros((len(which), 2, 2), np.float32)
    bends = np.zeros((*which.shape, 2, KNOTS), np.float32)

    def fit(batch: slice) -> None:
        some = pieces[batch]
        ink = forest.ink(some)
        box[some] = frame(ink)
        row, place = np.nonzero(likeness[some] >= likeness[some, :1] - margin[some])
        trial = some[row], place
        targets, tried = crop(ink, box[some], SIDE)[row], small[which[trial]]
        bends[trial], residue = fit_template(tried, targets)
        error = np.einsum("nyx,nyx->n", residue, residue) / (targets.sum((1, 2)) + 1e-6)
        costs[trial] = (PIXEL_MISFIT * error + misfit(likeness[trial])) / 2

    # Templates are tried at a small size, so larger batches still fit in the cache.
    on_threads(fit, len(pieces), 3 * thread_batch(forest.shape), fitting)
    parses = parser.totals(costs.min(1)).argmin(1)
    pieces = forest.parts(parses)
    best = pieces, costs[pieces].argmin(1)
    weights = np.zeros((len(pieces), 2), np.float32)
    uses = Placements(
        templates, forest.glyph[pieces], which[best], box[pieces], bends[best], weights
    )
    return Match(parses, pieces, uses)


def _windows(ink: Bools, box: Floats) -> tuple[Floats, Floats]:
    """Windows of one size, each round a piece's (2, 2) box, and the boxes within them."""
    cell = np.array(ink.shape[1:])
    size = np.minimum(np.ptp(box, axis=2).max(0).astype(np.intp) + 4, cell)
    corner = np.rint(box.mean(2) - size / 2).astype(np.intp).clip(0, cell - size)
    views = np.lib.stride_tricks.sliding_window_view(ink, tuple(size), axis=(1, 2))
    windows = views[np.arange(len(ink)), corner[:, 0], corner[:, 1]]
    return windows.astype(np.float32), box - corner[..., None].astype(np.float32)


def refine(
    forest: Forest,
    pieces: Ints,
    uses: Placements,
    report: Report,
    among: Ints | None = None,
    *,
    vote: bool,
) -> tuple[Placements, Bytes, int]:
    """One step at full size: the uses fitted better, the next templates, and the wrong pixels.

    Only the uses `among` take part, if it is given.

    If they `vote`, each template takes the mean residue of its uses, the well-fitted ones
    counting most, so that a rare shape that borrows an atom does not smudge it.
    """
    templates, side = uses.templates, uses.templates.shape[1]
    bends, weights = uses.bends.copy(), uses.weights.copy()
    change = np.zeros(templates.shape, np.float32)
    # How much each use says about each row of its template, and about each column.
    down, across = np.zeros((2, vote * len(pieces), side), np.float32)
    errors = np.zeros(len(pieces), np.intp)
    # Uses of one size go together, so that little paper is fitted.
    order = np.arange(len(pieces)) if among is None else among
    order = order[np.lexsort((np.ptp(uses.box[order], axis=2) * 8 // forest.shape).T)]

    def fit(batch: slice, _: Report) -> Iterable[tuple[int, Floats]]:
        some = order[batch]
        targets, box = _windows(forest.ink(pieces[some]), uses.box[some])
        places, used = (
            places_in(box, targets.shape[1:]),
            templates[uses.atom[some]] / np.float32(255),
        )
        bends[some] = fit_bends(used, targets, places, 1, start=bends[some])
        rows, columns = (sampler(line, side) for line in bent(places, bends[some], side))
        weights[some], residue = fit_weights(rows @ used @ columns.mT, targets)
        errors[some] = true_in_rows(np.abs(residue).reshape(len(some), -1) > 0.5)
        if not vote:
            return []
        trust = np.exp(-VOTE_DECAY * errors[some] / targets.sum((1, 2))).astype(np.float32)
        rows *= trust[:, None, None]
        down[some], across[some] = (np.einsum("npt->nt", lines) for lines in (rows, columns))
        return zip(uses.atom[some].tolist(), rows.mT @ residue @ columns, strict=True)

    for pulls in in_parallel(fit, [*batches(len(order), thread_batch(forest.shape))], report):
        for atom, pull in pulls:
            change[atom] += pull
    uses = replace(uses, bends=bends, weights=weights)
    if vote:
        for atom, own in enumerate(tracked(rows_by_class(uses.atom), span(report, 1, 1))):
            change[atom] /= down[own].T @ across[own] + ABSTAINING
        templates = to_bytes(templates / np.float32(255) + change)
    return uses, templates, int(errors.sum())
