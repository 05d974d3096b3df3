"""The steps of descent that t-SNE takes, from its iterations, learning rate and exaggeration."""

from dataclasses import dataclass

import numpy as np

FINE, COARSE = 0.5, 0.7
"""Spacings of the repulsion's grid, in map units."""


@dataclass(frozen=True)
class Step:
    exaggeration: float
    rate: float
    momentum: float
    adaptive: bool = True
    """Whether each coordinate has its own gain, which grows while its gradient keeps its sign."""
    spacing: float = FINE


def fast(
    size: int, iterations: int = 300, learning_rate: float = 0, exaggeration: float = 12
) -> list[Step]:
    """Three phases: early exaggeration, expansion under heavy momentum, and fine adjustment.

    Exaggeration fades instead of ending at once, since at full strength it can flatten a map into
    a line. Most later steps only inflate the map, which heavy momentum does sooner than gains and
    on a coarser grid, whose noise it averages out. The rate defaults to N / 4 (Belkina et al.).
    """
    rate = learning_rate or size / 4
    early, late = iterations // 3, iterations // 10
    fading = np.geomspace(exaggeration, 1, early).tolist()
    return [
        *(Step(strength, rate / strength, 0.8) for strength in fading),
        *[Step(1, 4 * rate, 0.96, adaptive=False, spacing=COARSE)] * (iterations - early - late),
        *[Step(1, rate, 0.8)] * late,
    ]


def paper(
    size: int, iterations: int = 1000, learning_rate: float = 100, exaggeration: float = 4
) -> list[Step]:
    """Husnain et al., section 5. They name no exaggeration, so it is the original t-SNE's."""
    return [
        Step(exaggeration if done < 50 else 1, learning_rate, 0.5 if done < 250 else 0.8)
        for done in range(iterations)
    ]
