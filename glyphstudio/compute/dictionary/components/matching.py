"""Writing glyphs with given templates: which parse, which atom for each part, and where."""

from dataclasses import dataclass, replace

import numpy as np

from glyphstudio.arrays import Bytes, Floats, Ints
from glyphstudio.compute.dictionary.components.fitting import (
    SIDE,
    fit_bends,
    fit_template,
    fit_weights,
    frame,
    to_bytes,
)
from glyphstudio.compute.dictionary.components.forest import Forest, Parser
from glyphstudio.compute.dictionary.components.selection import misfit, nearest
from glyphstudio.compute.dictionary.placements import KNOTS, Placements, bent, places_in
from glyphstudio.compute.pixels import batch_size, crop, rescale, sampler
from glyphstudio.progress import Report, batches, split_report

SHORTLIST, SHORTLIST_MARGIN = 3, 0.08
"""A piece tries this many of its nearest atoms, if within this distance of the very nearest."""
PARSE_SLACK = 0.1
"""A piece is tried if a parse with it costs no more than this beyond the best."""
PIXEL_MISFIT = 3.0
"""The misfit of a squared error as large as the piece's ink. It is averaged with the shapes'."""
VOTE_DECAY = 4
"""A use's vote weighs exp(-VOTE_DECAY * its share of wrong pixels)."""


@dataclass(frozen=True)
class Match:
    parses: Ints
    """(N,): rows of PARSES."""
    pieces: Ints
    """(U,): the forest's piece under each use."""
    uses: Placements


def match(parser: Parser, templates: Bytes, shapes: Floats, report: Report) -> Match:
    """Each glyph's best parse by (R, S, S) templates, whose shapes are (R, LENGTH).

    Shapes make a shortlist of parses and atoms, and the pixels of an elastic fit help to decide.
    """
    forest = parser.forest
    listing, shrinking, fitting = split_report(report, 1, 1, 15)
    which, likeness = nearest(forest.shapes, shapes, SHORTLIST, listing)
    pieces, slack = parser.slack(misfit(likeness[:, 0]))
    pieces = pieces[slack <= PARSE_SLACK]
    small = rescale(templates, (SIDE, SIDE), shrinking) / 255

    costs = np.full(which.shape, 1e6, np.float32)
    box = np.zeros((len(which), 2, 2), np.float32)
    bends = np.zeros((*which.shape, 2, KNOTS), np.float32)
    for batch in batches(len(pieces), batch_size(forest.shape), fitting):
        some = pieces[batch]
        ink = forest.ink(some)
        box[some] = frame(ink)
        row, place = np.nonzero(likeness[some] >= likeness[some, :1] - SHORTLIST_MARGIN)
        trial = some[row], place
        targets, tried = crop(ink, box[some], SIDE)[row], small[which[trial]]
        bends[trial], residue = fit_template(tried, targets)
        error = np.einsum("nyx,nyx->n", residue, residue) / (targets.sum((1, 2)) + 1e-6)
        costs[trial] = (PIXEL_MISFIT * error + misfit(likeness[trial])) / 2

    parses = parser.totals(costs.min(1)).argmin(1)
    pieces = forest.parts(parses)
    best = pieces, costs[pieces].argmin(1)
    weights = np.zeros((len(pieces), 2), np.float32)
    uses = Placements(
        templates, forest.glyph[pieces], which[best], box[pieces], bends[best], weights
    )
    return Match(parses, pieces, uses)


def refine(
    forest: Forest, pieces: Ints, uses: Placements, report: Report, *, vote: bool
) -> tuple[Placements, Bytes, int]:
    """One step at full size: the uses fitted better, the next templates, and the wrong pixels.

    If they `vote`, each template takes the mean residue of its uses, the well-fitted ones
    counting most, so that a rare shape that borrows an atom does not smudge it.
    """
    templates = uses.templates.astype(np.float32) / 255
    side = templates.shape[1]
    bends, weights = uses.bends.copy(), uses.weights.copy()
    change, votes = np.zeros_like(templates), np.full_like(templates, 0.02)
    wrong = 0
    for batch in batches(len(pieces), batch_size(forest.shape), report):
        targets = forest.ink(pieces[batch]).astype(np.float32)
        places, used = places_in(uses.box[batch], forest.shape), templates[uses.atom[batch]]
        bends[batch] = fit_bends(used, targets, places, 1, start=bends[batch])
        rows, columns = (sampler(line, side) for line in bent(places, bends[batch], side))
        weights[batch], residue = fit_weights(rows @ used @ columns.transpose(0, 2, 1), targets)
        errors = np.count_nonzero(np.abs(residue) > 0.5, axis=(1, 2))
        wrong += int(errors.sum())
        if vote:
            trust = np.exp(-VOTE_DECAY * errors / targets.sum((1, 2))).astype(np.float32)
            rows *= trust[:, None, None]
            pulls = rows.transpose(0, 2, 1) @ residue @ columns
            reaches = rows.sum(1)[:, :, None] * columns.sum(1)[:, None]
            for atom, pull, reach in zip(uses.atom[batch], pulls, reaches, strict=True):
                change[atom] += pull
                votes[atom] += reach
    voted = to_bytes(templates + change / votes)
    return replace(uses, bends=bends, weights=weights), voted, wrong
