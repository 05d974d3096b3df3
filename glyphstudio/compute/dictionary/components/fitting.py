"""Fitting templates to pieces, and templates to their uses, by least squares."""

import numpy as np

from glyphstudio.arrays import Bools, Bytes, Floats
from glyphstudio.compute.dictionary.placements import KNOTS, MARGIN, hats, slopes, warp, weighted
from glyphstudio.compute.pixels import batch_size, boxes, crop, row_sums, steps
from glyphstudio.progress import batches

SIDE = 32
"""The size at which a template is tried on a piece."""
TEMPLATE_SIDE_RANGE = (32, 96)
MOST_BEND = 0.08
"""The most that a knot slides, as a share of the box: under half their spacing, so none cross."""
MOST_WEIGHT = 0.6
"""The most that a stroke is thickened or thinned: about half a pixel on each side."""
STIFFNESS, DAMPING = 0.02, 0.02
"""What holds bends near zero, and steps short, relative to the mean pull of the ink."""
LEAST_ASPECT = 0.12
"""A box is no thinner than this share of its length."""


def frame(pieces: Bools) -> Floats:
    """(n, 2, 2): the box in which each piece meets a template."""
    box = boxes(pieces)
    size = box[:, :, 1:] - box[:, :, :1]
    size = np.maximum(size, LEAST_ASPECT * size.max(1, keepdims=True))
    return box.mean(2, keepdims=True) + size / (1 - 2 * MARGIN) * np.array([-0.5, 0.5], np.float32)


def to_bytes(grey: Floats) -> Bytes:
    return np.rint(grey.clip(0, 1) * 255).astype(np.uint8)


def as_templates(pieces: Bools) -> Bytes:
    """(n, S, S): each piece stretched to fill a template."""
    side = int(np.clip(max(pieces.shape[1:]), *TEMPLATE_SIDE_RANGE))
    each = batches(len(pieces), batch_size(pieces.shape))
    return np.concatenate([to_bytes(crop(pieces[b], frame(pieces[b]), side)) for b in each])


def fit_bends(
    templates: Floats, targets: Floats, places: list[Floats], rounds: int, start: Floats | float = 0
) -> Floats:
    """(n, 2, KNOTS) bends after Gauss-Newton steps on |target - template as bent|².

    Rows and columns are solved apart. `places` are those of the (n, h, w) targets in their boxes.
    """
    bases = [hats(line) for line in places]
    pitches = np.stack([line[:, 1:2] - line[:, :1] for line in places], 1)
    bends = np.full((len(targets), 2, KNOTS), start, np.float32)
    pull = np.empty_like(bends)
    curvature = np.empty((*bends.shape, KNOTS), np.float32)
    scale = np.empty((len(targets), 2, 1), np.float32)
    identity = np.eye(KNOTS, dtype=np.float32)
    for _ in range(rounds):
        drawn = warp(templates, places, bends)
        slope = slopes(drawn)
        residue = np.subtract(targets, drawn, out=drawn)
        for axis, basis in enumerate(bases):
            sums = "nyx,nyx->n" + "yx"[axis]
            pull[:, axis] = (np.einsum(sums, slope[:, axis], residue)[:, None] @ basis)[:, 0]
            grip = np.einsum(sums, slope[:, axis], slope[:, axis])
            curvature[:, axis] = (basis.mT * grip[:, None]) @ basis
            scale[:, axis, 0] = row_sums(grip) / KNOTS + 1e-6
        force = 2 * pitches * pull - STIFFNESS * scale * bends
        curvature += (STIFFNESS + DAMPING) * scale[..., None] * identity
        bends += np.linalg.solve(curvature, force[..., None])[..., 0]
        bends.clip(-MOST_BEND, MOST_BEND, out=bends)
    return bends


def fit_weights(drawn: Floats, targets: Floats) -> tuple[Floats, Floats]:
    """The (n, 2) stroke weights that best fit drawn templates to targets, and the residue."""
    edges = np.abs(slopes(drawn))
    flat = edges.reshape(len(edges), 2, -1)
    pull = flat @ (targets - drawn).reshape(len(edges), -1, 1)
    curvature = np.vecdot(flat[:, :, None], flat[:, None]) + np.eye(2, dtype=np.float32) / 10
    weights = np.linalg.solve(curvature, pull)[..., 0].clip(-MOST_WEIGHT, MOST_WEIGHT)
    return weights, targets - weighted(drawn, edges, weights)


def fit_template(templates: Floats, targets: Floats, rounds: int = 3) -> tuple[Floats, Floats]:
    """The bends of (n, SIDE, SIDE) templates on framed pieces of that size, and the residue."""
    places = [steps(SIDE)[None]] * 2
    bends = fit_bends(templates, targets, places, rounds)
    return bends, fit_weights(warp(templates, places, bends), targets)[1]
