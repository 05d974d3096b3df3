"""The learning methods by name, behind one set of parameters."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from glyphstudio.arrays import Bools
from glyphstudio.compute.dictionary import components, nmf
from glyphstudio.compute.dictionary.model import Dictionary, stack_atoms
from glyphstudio.errors import UserError
from glyphstudio.params import param
from glyphstudio.progress import Report

MethodName = Literal["components", "boolean", "paper", "nmf"]


class LearnParams(nmf.NmfParams):
    method: MethodName = param(
        "components",
        "Method",
        "components: real parts, each use in its own box. boolean: atoms that stay in place. "
        "paper: the binary NMF of Lin et al. nmf: Lee and Seung's NMF.",
        labels={"boolean": "Boolean search", "paper": "Binary NMF (paper)", "nmf": "Lee-Seung NMF"},
    )
    rank: int | None = param(
        None, "Atoms", "How many atoms to learn. Default: chosen for the set.", ge=1, le=4096
    )
    parts: int = param(
        components.MOST_PARTS,
        "Most parts",
        "The most parts that one glyph is cut into.",
        advanced=True,
        when={"method": ("components",)},
        ge=1,
        le=components.MOST_PARTS,
    )
    seed: int = param(0, "Seed", "The same seed gives the same result.", advanced=True, ge=0)


FIELD_ORDER = ("method", "rank", "seed", "parts", *nmf.NmfParams.model_fields)
"""As a form shows them."""

Encoder = Callable[[Bools, Dictionary, LearnParams, Report], Dictionary]
"""Writes new glyphs with a dictionary's atoms."""


@dataclass(frozen=True)
class Method:
    learn: Callable[[Bools, LearnParams, Report], Dictionary]
    encode: Encoder


def _fixed_rank(ink: Bools, params: LearnParams) -> int:
    """From the paper's 16 atoms for 30 glyphs to 256 for 3,755."""
    return params.rank or min(round(2.27 * len(ink) ** 0.574), len(ink), 1024)


def _learn_nmf(ink: Bools, params: LearnParams, report: Report) -> Dictionary:
    rank, binary = _fixed_rank(ink, params), params.method == "paper"
    return nmf.learn(ink, params, rank=rank, seed=params.seed, binary=binary, report=report)


def _learn_boolean(ink: Bools, params: LearnParams, report: Report) -> Dictionary:
    from glyphstudio.compute.dictionary import boolean

    return boolean.learn(ink, rank=_fixed_rank(ink, params), seed=params.seed, report=report)


def _choose_boolean(ink: Bools, atoms: Bools, report: Report) -> Bools:
    from glyphstudio.compute.dictionary import boolean

    return boolean.encode(ink, atoms, report)


def _learn_components(ink: Bools, params: LearnParams, report: Report) -> Dictionary:
    rank, parts = params.rank, params.parts
    return components.learn(ink, rank=rank, parts=parts, seed=params.seed, report=report)


def _encode_components(
    ink: Bools, known: Dictionary, params: LearnParams, report: Report
) -> Dictionary:
    return components.encode(ink, known, parts=params.parts, report=report)


def _in_place(choose: Callable[[Bools, Bools, Report], Bools]) -> Encoder:
    """The encoder of a method whose atoms never move, given how it chooses them."""

    def encode(ink: Bools, known: Dictionary, params: LearnParams, report: Report) -> Dictionary:
        (height, width), cell = ink.shape[1:], known.atoms.shape[1:]
        if (height, width) != cell:
            raise UserError(
                f"The dictionary is for glyphs of {cell[1]} x {cell[0]} px, not {width} x {height}."
            )
        usage = choose(ink, known.atoms, report)
        return Dictionary(known.atoms, usage, stack_atoms(known.atoms, usage))

    return encode


METHODS: dict[MethodName, Method] = {
    "components": Method(_learn_components, _encode_components),
    "boolean": Method(_learn_boolean, _in_place(_choose_boolean)),
    "paper": Method(_learn_nmf, _in_place(nmf.encode)),
    "nmf": Method(_learn_nmf, _in_place(nmf.encode)),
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
