"""The colours of figures on white."""

import numpy as np

from glyphstudio.arrays import Bytes, Floats

SERIES = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7a5195", "#555555")
"""Told apart with any colour vision: after Okabe and Ito."""


def rgb(colour: str) -> list[int]:
    """The three levels of #rrggbb."""
    return list(bytes.fromhex(colour[1:]))


def signed(values: Floats) -> Bytes:
    """(H, W, 3): blue below zero and red above, at full strength for the largest."""
    strength = np.abs(values)[..., None] / (np.abs(values).max() or 1)
    colours = np.where(values[..., None] < 0, rgb(SERIES[0]), rgb(SERIES[1]))
    return (255 + strength * (colours - 255)).round().astype(np.uint8)
