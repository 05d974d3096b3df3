"""The 64 numbers that describe the central disc of a picture, and how motion changes them.

They are the picture's projections on the lowest Fourier-Bessel modes J_m(αr)·exp(imφ) of the
unit disc, with J_m(α) = 0. The modes of order 0 are made blind to brightness, and all are
whitened under a typical image spectrum, so that a picture gives 64 roughly independent values of
equal variance. Neighbouring values pair up as 32 complex numbers, on which turning the picture
by θ is a multiplication by exp(imθ). Even orders fill the first half and odd orders the second.

Lengths are in radii of the disc, with x to the right, y up and angles anticlockwise.
"""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from glyphstudio.arrays import Floats

LENGTH = 64
RADIUS = 0.35
"""Of the disc, in picture sides. A square turned by 45° in loose mode just holds it."""
WAVES = 24
"""Cosines along each axis of the disc's bounding square, through which pixels reach the modes."""

_MODES_OF_ORDER = (5, 5, 4, 4, 3, 3, 3, 2, 2, 1, 1, 1, 1)  # every mode with α below 17.1
_EVEN_THEN_ODD = (*range(2, 13, 2), *range(1, 13, 2))
ORDERS = np.array([0, 0, *(m for m in _EVEN_THEN_ODD for _ in range(_MODES_OF_ORDER[m]))])
"""(32,): the angular order of each complex pair. The four real modes of order 0 make two pairs."""

# Midpoint quadrature over half the frequency plane.
_FREQUENCIES = (np.arange(80) + 0.5) * 0.5
_DIRECTIONS = (np.arange(28) + 0.5) * np.pi / 28
_SPECTRUM = 1 / _FREQUENCIES**2 + 0.18**2
"""The 1/f² of photographs, plus a flat part for the fine strokes of glyphs."""


def turn(values: Floats, angles: ArrayLike) -> Floats:
    """(..., 64) float32: the values of the same pictures turned by `angles` (...), in radians."""
    phases = np.asarray(angles, np.float32)[..., None] * np.arange(13, dtype=np.float32)
    spin = (np.cos(phases) + 1j * np.sin(phases))[..., ORDERS]
    return np.ascontiguousarray(values.view(np.complex64) * spin).view(np.float32)


def frequencies() -> Floats:
    """(64,): the α of each value's mode. Low ones are broad."""
    return _modes()[1][1:]


def smoothness(values: Floats) -> Floats:
    """(N,): the share of each unit vector's energy in the broadest third of the modes."""
    return np.square(values[:, frequencies() < 10]).sum(axis=1)


@cache
def from_cosines() -> Floats:
    """(WAVES², 64): takes a picture's cosine moments over the bounding square to the 64 values.

    Moment (i, j) is the mean of the picture times cos(iπv)·cos(jπu), where v runs from 0 to 1
    down the square and u across it. Values come out in grey levels, up to a constant.
    """
    from scipy.special import jv

    order, zero, _ = _modes()
    steps = (np.arange(128) + 0.5) / 128
    place = (2 * steps - 1) + 1j * (1 - 2 * steps[:, None])
    radii, ring = np.unique(np.abs(place), return_inverse=True)
    radial = jv(order[:, None], zero[:, None] * radii) * (radii < 1)
    sampled = radial[:, ring] * _angular(np.angle(place))
    cosines = np.cos(np.pi * np.arange(WAVES)[:, None] * steps) * 2 / len(steps)
    cosines[0] /= 2
    series = cosines @ sampled @ cosines.T
    series[:, 0, 0] = 0
    return (_whitening() @ series.reshape(len(order), -1)).T.astype(np.float32)


def covariance(scale: float, shift: complex) -> Floats:
    """(64, 64): E[q·gᵀ], where q shows at scale·p + shift what g shows at p.

    By Parseval, this is the integral of Q(f/scale)·conj(G(f))·exp(i f·shift/scale) against the
    image spectrum, with Q and G the transforms of the two modes.
    """
    along = (shift / scale * np.exp(-1j * _DIRECTIONS)).real
    delay = np.exp(1j * _FREQUENCIES[:, None] * along).ravel().astype(np.complex64)
    return (_white_spectra(scale) * delay).view(np.float32) @ _white_spectra(1.0).view(np.float32).T


def own_covariance(scale: float) -> Floats:
    """(64, 64): E[q·qᵀ] for the same q. It is the identity at scale 1."""
    spectra = _white_spectra(scale).view(np.float32)
    return spectra @ spectra.T


@cache
def generators() -> Floats:
    """(4, 64, 64): the values' derivatives by log scale, angle, x and y, as matrices."""
    step, identity = 0.01, np.eye(LENGTH, dtype=np.float32)
    pairs = (
        (covariance(np.exp(step), 0), covariance(np.exp(-step), 0)),
        (turn(identity, step).T, turn(identity, -step).T),
        (covariance(1.0, step), covariance(1.0, -step)),
        (covariance(1.0, 1j * step), covariance(1.0, -1j * step)),
    )
    return np.array([(ahead - behind) / (2 * step) for ahead, behind in pairs], np.float32)


@cache
def _modes() -> tuple[Floats, Floats, Floats]:
    """Order m, zero α and phase of the 65 real modes J_m(αr)·cos(mφ − phase)."""
    from scipy.special import jn_zeros

    modes = [(0, zero, 0.0) for zero in jn_zeros(0, _MODES_OF_ORDER[0])]
    for m in _EVEN_THEN_ODD:
        modes += [
            (m, z, phase) for z in jn_zeros(m, _MODES_OF_ORDER[m]) for phase in (0, np.pi / 2)
        ]
    order, zero, phase = np.array(modes).T
    return order, zero, phase


def _angular(angles: Floats) -> Floats:
    order, _, phase = _modes()
    return np.moveaxis(np.cos(angles[..., None] * order - phase), -1, 0)


def _radial_spectra(frequencies: Floats) -> Floats:
    """(65, F): the Hankel transforms α·J_{m+1}(α)·J_m(f) / (α² − f²)."""
    from scipy.special import jv

    order, zero, _ = (column[:, None] for column in _modes())
    bessel = jv(np.arange(13)[:, None], frequencies)[order[:, 0].astype(int)]
    return zero * jv(order + 1, zero) * bessel / (zero**2 - frequencies**2)


def _spectra(scale: float) -> Floats:
    """(65, nodes) complex: the modes' transforms at f/scale, times the root of the weights."""
    radial = _radial_spectra(_FREQUENCIES / scale) * np.sqrt(_SPECTRUM * _FREQUENCIES)
    angular = _angular(_DIRECTIONS) * (-1j) ** _modes()[0][:, None]
    return (radial[:, :, None] * angular[:, None, :]).reshape(len(radial), -1)


@cache
def _whitening() -> Floats:
    """(64, 65): spends the first mode on removing the others' means, then whitens.

    The Cholesky factor is unique, so no eigenvector's sign enters the hash.
    """
    means = _radial_spectra(np.zeros(1))
    centring = np.hstack([-means[1:] / means[0], np.eye(LENGTH)])
    spectra = centring @ _spectra(1.0)
    return np.linalg.solve(np.linalg.cholesky((spectra @ spectra.conj().T).real), centring)


@lru_cache(maxsize=40)
def _white_spectra(scale: float) -> Floats:
    return (
        (_whitening() @ _spectra(scale).view(np.float64)).view(np.complex128).astype(np.complex64)
    )
