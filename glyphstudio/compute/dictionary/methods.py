"""The learning methods by name, behind one set of parameters."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from glyphstudio.arrays import Bools
from glyphstudio.compute.dictionary import nmf
from glyphstudio.compute.dictionary.model import Dictionary, stack_atoms
from glyphstudio.errors import UserError
from glyphstudio.params import param
from glyphstudio.progress import Report

MethodName = Literal["paper", "nmf"]


class LearnParams(nmf.NmfParams):
    method: MethodName = param(
        "paper",
        "Method",
        "paper: the binary NMF of Lin et al. nmf: Lee and Seung's NMF.",
        labels={"paper": "Binary NMF (paper)", "nmf": "Lee-Seung NMF"},
    )
    rank: int | None = param(
        None, "Atoms", "How many atoms to learn. Default: chosen for the set.", ge=1, le=4096
    )
    seed: int = param(0, "Seed", "The same seed gives the same result.", advanced=True, ge=0)


@dataclass(frozen=True)
class Method:
    learn: Callable[[Bools, LearnParams, Report], Dictionary]
    encode: Callable[[Bools, Dictionary, LearnParams, Report], Dictionary]
    """Writes new glyphs with a dictionary's atoms."""


def _fixed_rank(ink: Bools, params: LearnParams) -> int:
    """From the paper's 16 atoms for 30 glyphs to 256 for 3,755."""
    return params.rank or min(round(2.27 * len(ink) ** 0.574), len(ink), 1024)


def _learn_nmf(ink: Bools, params: LearnParams, report: Report) -> Dictionary:
    rank, binary = _fixed_rank(ink, params), params.method == "paper"
    return nmf.learn(ink, params, rank=rank, seed=params.seed, binary=binary, report=report)


def _encode_nmf(ink: Bools, known: Dictionary, params: LearnParams, report: Report) -> Dictionary:
    usage = nmf.encode(ink, known.atoms, report)
    return Dictionary(known.atoms, usage, stack_atoms(known.atoms, usage))


METHODS: dict[MethodName, Method] = {
    "paper": Method(_learn_nmf, _encode_nmf),
    "nmf": Method(_learn_nmf, _encode_nmf),
}

MOST_ATOM_PIXELS = 2**26


def learn_dictionary(ink: Bools, params: LearnParams, report: Report) -> Dictionary:
    if not ink.any():
        raise UserError(
            "These glyphs are blank, so there is nothing to learn. Lower the threshold."
        )
    if _fixed_rank(ink, params) * ink[0].size > MOST_ATOM_PIXELS:
        raise UserError(
            "That many atoms of that size are over the limit of 67 million pixels. "
            "Choose a smaller size or fewer atoms."
        )
    return METHODS[params.method].learn(ink, params, report)
