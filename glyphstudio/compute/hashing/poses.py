"""How well two discs agree once one is moved onto the other, from their 64 values alone.

Two discs at different scales or places see only part of the same content. Canonical correlation
analysis finds, for each pose, the combinations of values that both can see. The evidence for a
match is Fisher's z on those: atanh(cosine)·√(d − 3), for d shared combinations.
"""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.hashing import modes

_SCALE_STEP, _SCALE_STEPS = 0.04, 12
_SHIFT_STEP, _SHIFT_STEPS = 0.05, 13
"""Overlaps are tabulated at so many steps of log scale each way, and of shift in disc radii."""
_CENTRED_BONUS, _CENTRED_WITHIN = 3.0, 0.015
"""Evidence added for a shift within about this many radii: most copies keep the centre where it
was, and a chance fit seldom does."""
_DAMPING = 0.3 * np.eye(4, dtype=np.float32)
"""Added to the Gauss-Newton normal matrix. Raising it shortens the steps."""


class Poses(NamedTuple):
    """P ways in which a query may show a gallery picture: its point p lies at spin·p + shift."""

    spin: Floats
    """(P,) complex: scale·exp(i·angle)."""
    shift: Floats
    """(P,) complex, in radii of the query's disc."""

    def take(self, which: Ints | Bools) -> "Poses":
        return Poses(self.spin[which], self.shift[which])


@dataclass(frozen=True, eq=False)
class Overlap:
    """What two discs share in one pose: query @ `of_query` equals gallery @ `of_gallery`."""

    of_query: Floats
    of_gallery: Floats
    """(64, 64) each: the canonical directions, best first, scaled by how far each is trusted."""
    count: float
    """The effective number of shared directions."""


@cache
def overlap(scale: float, shift: float, noise: float) -> Overlap:
    """The overlap at a shift along x. `noise` is the share of a value's variance that is error.

    A direction with correlation ρ weighs ρ²·noise / (1 − ρ² + noise), as in the likelihood ratio.
    """
    whitener = _whitener(scale)
    u, rho, vt = np.linalg.svd(whitener @ modes.covariance(scale, shift))
    explained = np.minimum(rho, 1) ** 2
    weights = explained * noise / (1 - explained + noise)
    count = float(weights.sum() ** 2 / (weights**2).sum())
    return Overlap(whitener.T @ u * np.sqrt(weights), vt.T * np.sqrt(weights), count)


@cache
def _whitener(scale: float) -> Floats:
    return np.linalg.inv(np.linalg.cholesky(modes.own_covariance(scale)))


def evidence(cosine: Floats, count: Floats | float) -> Floats:
    """Fisher's z. A negative of the picture counts as the picture."""
    return np.arctanh(np.minimum(np.abs(cosine), 1 - 1e-6)) * np.sqrt(count - 3)


def refine(queries: Floats, gallery: Floats, start: Poses, noise: float) -> tuple[Floats, Poses]:
    """One Gauss-Newton step for each of P pairs of (P, 64) values: their evidence and new poses.

    Both sides are turned until the shift lies along x, so that a table over scale and length of
    shift holds every overlap. Each side then moves half of the way along its own derivatives,
    which cancels the second-order error.
    """
    angle, heading = np.angle(start.spin), np.angle(start.shift)
    zoom = np.clip(np.rint(np.log(abs(start.spin)) / _SCALE_STEP), -_SCALE_STEPS, _SCALE_STEPS)
    scale = np.exp(zoom * _SCALE_STEP)
    stride = _SHIFT_STEP * np.sqrt(scale)
    reach = np.minimum(np.rint(abs(start.shift) / stride), _SHIFT_STEPS)
    shift = reach * stride

    u = _with_derivatives(modes.turn(queries, -heading))
    v = _with_derivatives(modes.turn(gallery, angle - heading))
    count = np.empty(len(u))
    cell = zoom * (_SHIFT_STEPS + 1) + reach
    order = np.argsort(cell, kind="stable")
    for pairs in np.split(order, np.flatnonzero(np.diff(cell[order])) + 1):
        shared = overlap(float(scale[pairs[0]]), float(shift[pairs[0]]), noise)
        u[pairs] = _project(u[pairs], shared.of_query)
        v[pairs] = _project(v[pairs], shared.of_gallery)
        count[pairs] = shared.count

    # A small motion (ε, η) of the gallery's frame is the motion (ε, scale·η − ε·shift) of the
    # query's, and the query makes it backwards.
    u[:, 1:3] -= shift.astype(np.float32)[:, None, None] * u[:, 3:]
    u[:, 3:] *= scale.astype(np.float32)[:, None, None]
    u[:, 1:] *= -1
    cosine, step = _meet_halfway(u, v)
    found = Poses(
        spin=scale * np.exp(step[:, 0] + 1j * (angle + step[:, 1])),
        shift=(shift + scale * (step[:, 2] + 1j * step[:, 3])) * np.exp(1j * heading),
    )
    centred = np.exp(-((abs(found.shift) / _CENTRED_WITHIN) ** 2))
    return evidence(cosine, count) + _CENTRED_BONUS * centred, found


def _with_derivatives(values: Floats) -> Floats:
    """(P, 5, 64): the values, then their derivatives by log scale, angle, x and y."""
    stacked = np.vstack([np.eye(modes.LENGTH, dtype=np.float32), *modes.generators()])
    return (values @ stacked.T).reshape(len(values), 5, -1)


def _project(stack: Floats, directions: Floats) -> Floats:
    return (stack.reshape(-1, modes.LENGTH) @ directions).reshape(stack.shape)


def _meet_halfway(u: Floats, v: Floats) -> tuple[Floats, Floats]:
    """The cosine (P,) of two (P, 5, 64) stacks after the best small step (P, 4), and that step."""
    u /= np.linalg.norm(u[:, 0], axis=1)[:, None, None]
    v /= np.copysign(np.linalg.norm(v[:, 0], axis=1), np.vecdot(u[:, 0], v[:, 0]))[:, None, None]
    middle = u[:, 0] + v[:, 0]
    middle /= np.linalg.norm(middle, axis=1, keepdims=True)
    slopes = (v[:, 1:] - u[:, 1:]) / 2
    growth = np.matvec(slopes, middle)  # a change of length alone leaves the cosine as it is
    normal = slopes @ slopes.mT - growth[:, :, None] * growth[:, None, :] + _DAMPING
    step = np.linalg.solve(normal, slopes @ (u[:, 0] - v[:, 0])[:, :, None]).mT
    a, b = (side[:, 0] + (step @ side[:, 1:])[:, 0] / 2 for side in (u, v))
    return np.vecdot(a, b) / np.sqrt(np.vecdot(a, a) * np.vecdot(b, b)), step[:, 0]
