"""Figures 8 to 11 of the paper, on any set, averaged over keys.

The paper draws one key's curves. A single key can reverse its conclusion, since it may place every
plain block near the centre, so each curve here is a mean with its standard deviation.
"""

from dataclasses import dataclass, replace
from itertools import product
from typing import Literal

import numpy as np

from glyphstudio.arrays import Floats
from glyphstudio.compute.hashing.attacks import Attack, rotation
from glyphstudio.compute.hashing.bench import hash_attacked
from glyphstudio.compute.hashing.geometry import closed_form_ratio
from glyphstudio.compute.hashing.methods import HashSettings, Pictures, block_hasher
from glyphstudio.compute.hashing.nmf import SIDE, BlockHash
from glyphstudio.compute.hashing.rates import error_rates, pair_distances
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.params import Params, param
from glyphstudio.progress import Report, silent, span, with_reports

Number = Literal[8, 9, 10, 11]
CAPTIONS: dict[Number, str] = {
    8: "Plain and restricted blocks under loose rotation",
    9: "Plain and restricted blocks under crop rotation",
    10: "Blocks of 50 px at four distances from the centre",
    11: "Blocks of four sizes, 60 px from the centre",
}


class FigureParams(Params):
    key_count: int = param(5, "Keys to average", "How many keys each figure averages.", ge=1, le=50)


@dataclass(frozen=True, eq=False)
class Curve:
    attack: str
    label: str
    equal_errors: Floats
    """(keys,)"""
    false_rejects: Floats
    """(keys, points): each key's ROC curve, at `rates.FALSE_ACCEPTS`."""


@dataclass(frozen=True, eq=False)
class PaperFigure:
    number: Number
    curves: tuple[Curve, ...]


@one_blas_thread()
def paper_figure(
    number: Number,
    pictures: Pictures,
    settings: HashSettings,
    params: FigureParams,
    report: Report = silent,
) -> PaperFigure:
    attacks, variants = _design(number, settings)
    hashers = {
        label: [
            block_hasher(f"{label} {draw}", _rekeyed(variant, draw))
            for draw in range(params.key_count)
        ]
        for label, variant in variants.items()
    }
    everyone = [method for keyed in hashers.values() for method in keyed]
    _, hashes = hash_attacked(pictures, everyone, attacks, 0, span(report, 0, 0.9))
    curves = []
    wanted = list(product(enumerate(attacks, 1), hashers))
    for ((version, attack), label), step in with_reports(wanted, span(report, 0.9, 1)):
        rates = []
        for method, part in with_reports(hashers[label], step):
            own = hashes[method.name]
            rates.append(error_rates(*pair_distances(method, own[version], own[0], part)))
        equal_errors = np.array([each.equal_error for each in rates])
        false_rejects = np.array([each.false_rejects for each in rates])
        curves.append(Curve(str(attack), label, equal_errors, false_rejects))
    return PaperFigure(number, tuple(curves))


def _design(number: Number, settings: HashSettings) -> tuple[list[Attack], dict[str, BlockHash]]:
    """The attacks and the ways of blocking that a figure compares."""
    plain = settings.block_hash(restricted=False)
    if number in (8, 9):
        radius = settings.radius if number == 8 else SIDE // 2
        attacks = [rotation(angle, loose=number == 8) for angle in (4, 8, 12, 16)]
        return attacks, {"Plain": plain, f"Radius {radius}": replace(plain, radius=radius)}
    if number == 10:
        layouts = {f"Distance {distance}": (distance, 50) for distance in (20, 40, 60, 80)}
    else:
        layouts = {f"Size {size}": (60, size) for size in (40, 60, 80, 100)}
    return [rotation(8, loose=False)], {
        f"{name}, {closed_form_ratio(distance, size, 8):.2%} public": replace(
            plain, distance=distance, block_size=size
        )
        for name, (distance, size) in layouts.items()
    }


def _rekeyed(block_hash: BlockHash, draw: int) -> BlockHash:
    """The user's own keys first, then keys that follow from them."""
    first, second, third = (f"{key} {draw}" if draw else key for key in block_hash.keys)
    return replace(block_hash, keys=(first, second, third))
