"""Where a writer puts the two sides of a character, learned from the characters that they wrote.

For each layout, a Gaussian process goes from what the two components are to their frames. Cuts
with the same component count most, and then those with components of a like shape and bulk.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from glyphstudio.arrays import Floats, Ints
from glyphstudio.dictionaries.composing.donors import EVEN, Donors, Frames, Sample
from glyphstudio.dictionaries.composing.roles import Form, sides_of
from glyphstudio.dictionaries.known_shapes import ALONE, known_shapes
from glyphstudio.glyphs.decomposition import component_count, split_of
from glyphstudio.glyphs.ids import Ids

_SAME, _SHAPE, _PAIR, _WHOLE, _BULK, _NEAR, _COUNT = 0.1, 1.2, 0.3, 0.2, 20, 1.2, 0.05
"""The weights of what two cuts can have in common. They were chosen on four faces, by the error
for cuts that are left out, and 2.5 times any of them changes that by under 3%."""
_FLAW, _ODD = 0.18, 1.5
"""A cut teaches less once it has so much flaw, or lies so many times further off than is usual."""
_MOST_CUTS = 800
"""Of one layout, to learn from. Time grows with the cube."""
_NOISES = 0.03, 0.1, 0.3, 1
"""How much a writer may vary for no reason. The one is taken that best predicts their own cuts."""


class _Cases(NamedTuple):
    """What is known of n splits before they are drawn."""

    forms: Ints
    """(n, 2): of their sides."""
    roles: Ints
    looks: Floats
    """(3, n, D): the usual looks of each side, and of the whole."""
    bulks: Floats
    """(n, B): the usual places and shares of their sides, and how many components those hold."""

    @staticmethod
    def of(forms: Sequence[Form]) -> "_Cases":
        known, count = known_shapes(), len(forms)
        sides = [side for form in forms for side in sides_of(form, to_cut=True) or (form, form)]
        rows = np.array([known.row(*side) for side in sides])
        roles = [role for _, role in sides]
        in_role = (rows >= 0) & (known.roles[rows] == roles)
        places = np.where(in_role[:, None], known.places[rows] - known.usual_places[roles], 0)
        counts = _COUNT * np.log([component_count(name) for name, _ in sides])
        return _Cases(
            np.array([hash(side) for side in sides]).reshape(-1, 2),
            np.array([role for _, role in forms]),
            np.stack([known.expect(each) for each in (sides[::2], sides[1::2], forms)]),
            np.column_stack([places, counts]).reshape(count, -1),
        )

    def kernel(self, other: "_Cases") -> Floats:
        in_role = self.roles[:, None] == other.roles
        likeness = self.looks @ other.looks.mT
        first, second = np.exp(2 * (likeness[:2] - 1))
        same = sum(self.forms[:, n, None] == other.forms[:, n] for n in (0, 1))
        bulk = self.bulks @ other.bulks.T
        apart = np.square(self.bulks).sum(1)[:, None] + np.square(other.bulks).sum(1) - 2 * bulk
        shapes = _SHAPE * (first + second) + _PAIR * first * second + _WHOLE * likeness[2]
        bulks = _BULK * bulk + _NEAR * np.exp(-5 * apart)
        return _SAME * (same + in_role * (same + 1.5)) + shapes + bulks


class _Process:
    def __init__(self, cuts: list[Sample], values: Floats) -> None:
        self._cases, self._known = _Cases.of([cut.form for cut in cuts]), dict[Form, Floats]()
        flaws = np.array([max(0, cut.flaw, *(side.flaw for side in cut.sides)) for cut in cuts])
        self._mean, kernel = np.median(values, axis=0), self._cases.kernel(self._cases)
        values, noise = values - self._mean, 1 + (flaws / _FLAW) ** 2

        def fit(noise: Floats) -> tuple[Floats, Floats]:
            """The weights, and how far off each cut is when it is left out."""
            inverse = np.linalg.inv(kernel + np.diag(noise))
            weights = inverse @ values
            return weights, np.linalg.norm(weights, axis=1) / inverse.diagonal()

        level, errors = min(((n, fit(n * noise)[1]) for n in _NOISES), key=lambda p: p[1].mean())
        self.surprises = errors / max(float(np.median(errors)), 1e-9)
        """(n,): how far each cut is from what the others predict, where 1 is usual."""
        self._weights = fit(level * noise * np.maximum(self.surprises / _ODD, 1) ** 4)[0]

    def predict(self, forms: Sequence[Form]) -> Floats:
        """A row for each. Many at once take hardly longer than one."""
        if new := [form for form in dict.fromkeys(forms) if form not in self._known]:
            found = self._mean + _Cases.of(new).kernel(self._cases) @ self._weights
            self._known.update(zip(new, found, strict=True))
        return np.array([self._known[form] for form in forms])


class Layouts:
    def __init__(self, donors: Donors) -> None:
        self._cell: Frames = np.full((2, 2, 2), [[donors.side / 2], [np.log(donors.side / 4)]])
        self._usual: Frames = np.median([w.frames for w in donors.wholes] or [self._cell], axis=0)
        self._wholes = {
            layout: _Process(found, np.array([_within(s.frames, self._cell) for s in found]))
            for layout, found in _by_layout(donors.wholes).items()
        }
        self._sides: dict[str, _Process] = {}
        self.surprises: dict[Sample, float] = {}
        """How far each side lies from where the others would put it. 1 is usual."""
        for layout, cuts in _by_layout([s for s in donors.samples if s.sides]).items():
            within = [[_within(side.frames, cut.frames) for side in cut.sides] for cut in cuts]
            self._sides[layout] = _Process(
                cuts, np.reshape(within, (-1, 16)) - [_plain((c.name, ALONE)) for c in cuts]
            )
            for cut, surprise in zip(cuts, self._sides[layout].surprises, strict=True):
                self.surprises |= dict.fromkeys(cut.sides, surprise)

    def prepare(self, names: Iterable[Ids]) -> None:
        """Lay out these characters together, which is quicker than when each is asked for."""
        forms = defaultdict(list)
        for name in names:
            forms[_layout(name)].append((name, ALONE))
        for layout, process in chain(self._wholes.items(), self._sides.items()):
            process.predict(forms[layout])

    def whole(self, name: Ids) -> Frames:
        """Of a character that stands alone."""
        process = self._wholes.get(_layout(name))
        return _placed(process.predict([(name, ALONE)]), self._cell) if process else self._usual

    def sides(self, form: Form, frames: Frames) -> list[Frames]:
        """Of the two sides of something that has these frames."""
        process = self._sides.get(_layout(form[0]))
        within = _plain(form) + (process.predict([form]) if process else 0)
        return [_placed(side, frames) for side in within.reshape(2, 8)]


def _layout(name: Ids) -> str:
    return split.layout if (split := split_of(name)) else ""


def _by_layout(samples: list[Sample]) -> dict[str, list[Sample]]:
    groups = defaultdict(list)
    for sample in samples:
        groups[_layout(sample.name)].append(sample)
    return {layout: each[:: 1 + (len(each) - 1) // _MOST_CUTS] for layout, each in groups.items()}


def _plain(form: Form) -> Floats:
    """(16,): where its sides lie in print, for what the writer has not shown."""
    return np.concatenate([_in_print(*side) for side in sides_of(form)])


@cache
def _in_print(name: Ids, role: int) -> Floats:
    known = known_shapes()
    row = known.row(name, role)
    is_seen = row >= 0 and known.roles[row] == role
    place = (known.usual_places[role] + known.places[row] * is_seen) / (1 + is_seen)
    start, end = place[[2, 0]], place[[3, 1]]
    middle, spread = (start + end - 1) * EVEN / 2, np.log(np.maximum(end - start, 0.1))
    return np.concatenate([middle, middle, spread, spread])


def _within(frames: Frames, outer: Frames) -> Floats:
    """(8,): in the units of others, so that where and how large a box was filled drops out."""
    middles, spreads = (frames - outer).swapaxes(0, 1)
    return np.concatenate([middles / np.exp(outer[:, 1]), spreads], axis=None)


def _placed(within: Floats, outer: Frames) -> Frames:
    middles, spreads = within.reshape(2, 2, 2)
    return outer + np.array([middles * np.exp(outer[:, 1]), spreads]).swapaxes(0, 1)
