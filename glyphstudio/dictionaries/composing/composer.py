"""A character from its description.

The writer's own layout gives each part a frame. A part is taken whole from the donor that suits
that frame best, or else is built from its own parts. Then the sides draw back until they are clear.
"""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from glyphstudio.arrays import Floats
from glyphstudio.dictionaries.composing.donors import EDGE_STEP, EVEN, Donors, Frames, Sample
from glyphstudio.dictionaries.composing.layout import Layouts
from glyphstudio.dictionaries.composing.roles import Form, can_serve, is_outer, sides_of, unlikeness
from glyphstudio.dictionaries.known_shapes import ALONE, CUT_LAYOUTS
from glyphstudio.errors import UserError
from glyphstudio.glyphs.curves import Outline, extent
from glyphstudio.glyphs.decomposition import spelled, split_of
from glyphstudio.glyphs.editing import Place
from glyphstudio.glyphs.existing import usual
from glyphstudio.glyphs.ids import DOWN, ENCLOSURES, OVERLAID, Ids
from glyphstudio.glyphs.spacing import Move, parted, threaded, tucked

_OTHER_ROLE, _SURPRISE, _ATYPICAL = 0.15, 0.03, 0.5
"""A sample costs its flaw, and more: for another role, for an odd place in its donor, and for being
unlike the writer's others. These and the next were chosen on two Kai faces and a pen face."""
_STRETCH, _SCALE, _GROWTH = 0.3, 0.15, 0.2
"""For each factor of e by which it must change its proportions, change its size, and grow."""
_BUILDING, _TOUCHING = 0.15, 5
"""The cost of building a part from its sides, and of an inner part that cannot get clear."""
_MOST_FLAW = 0.5
"""A sample with more is hardly ever its component, and lends nothing."""
_GAP = 0.15
"""The least room between two parts, in strokes' widths."""
MOST_OFFERS = 8
_MOST_STRETCH, _THIN = 2.5, 1.1
"""A part is scaled at most so many times more one way than the other. With a spread of less than so
many strokes' widths, it is a single stroke."""
_SETTLING = 0.25
"""A finished character goes this share of the way to the box that its writer would fill. Chosen on
a brush face and a pen face."""
_UPRIGHTS = tuple("丨十工土士干千王丰牛中巾")
"""Another part can be set across these. 木 and 大 would have to change their shape."""
_OUTER = dict(zip(ENCLOSURES, "囗门凵匚广勹辶", strict=True))


@dataclass(frozen=True, eq=False)
class Piece:
    place: Place
    sample: Sample
    scale: Floats
    shift: Floats
    """With the scale, it takes the sample to where it goes, in the pixels of the donors' set."""
    cost: float
    """About 0 for a clean part that fits, and 1 for one that is probably wrong."""
    offers: tuple[str, ...]
    """The donors of this component, best first."""
    weight: float | Floats = 1

    @cached_property
    def outline(self) -> Outline:
        return self.sample.elastic.stretched(self.scale, self.shift, self.weight)

    @property
    def origin(self) -> str:
        """`木 from 林`."""
        name, donor = spelled(self.sample.name), self.sample.character
        return f"{name} as it stands alone" if name == donor else f"{name} from {donor}"

    def moved(self, scale: Floats, shift: Floats) -> "Piece":
        scale, shift = self.scale * scale, self.shift * scale + shift
        return Piece(self.place, self.sample, scale, shift, self.cost, self.offers, self.weight)


class _Plan(NamedTuple):
    cost: float
    piece: Piece | None = None
    layout: str = ""
    sides: tuple["_Plan", ...] = ()

    def pieces(self) -> Iterator[Piece]:
        yield from [self.piece] if self.piece else (p for s in self.sides for p in s.pieces())


@dataclass(frozen=True)
class Wishes:
    donors: Mapping[Place, str] = field(default_factory=dict)
    """The characters that some pieces are to come from, if they can."""
    barred: Collection[Sample] = ()


_NO_WISHES = Wishes()


class Composer:
    """Keep one for a set of donors, since it remembers what it has worked out."""

    def __init__(self, donors: Donors) -> None:
        self.donors, self.layouts = donors, Layouts(donors)
        self._offers: dict[Form, tuple[list[Sample], Floats, Floats]] = {}
        # The more strokes a character has, the thinner they are in most type, but not with a pen.
        lengths, widths = np.log([[w.length, w.width] for w in donors.wholes] or [[1, 1]]).T
        spread = lengths - lengths.mean()
        self._thinning = float(np.clip(-spread @ widths / (spread @ spread + 1), 0, 0.5))
        self._width = float(np.exp(np.median(widths + self._thinning * lengths)))

    def compose(self, ids: Ids, wishes: Wishes = _NO_WISHES) -> list[Piece]:
        frames = self.layouts.whole(ids)
        plan = self._plan((ids, ALONE), frames, (), wishes)
        length = sum(piece.sample.length * piece.scale.sum() / 2 for piece in plan.pieces())
        width = self._width * length**-self._thinning
        pieces, zoom = self._spaced(plan, width), self.donors.zoom
        cell = np.array(self.donors.glyphs.images.shape[:0:-1])
        scale, shift = _settled(_edge(pieces), frames[1], cell, width / 3)
        return [
            replace(p.moved(zoom * scale, zoom * shift), weight=zoom * self._weight(p, width))
            for p in pieces
        ]

    def has(self, form: Form) -> bool:
        """Whether some donor can lend it whole."""
        return bool(self._offered(form)[0])

    def _plan(self, form: Form, frames: Frames, place: Place, wishes: Wishes) -> _Plan:
        piece = self._taken(form, frames, place, wishes)
        if piece is None:
            return self._built(form, frames, place, wishes)
        taken = _Plan(piece.cost, piece)
        is_opened = any(p[: len(place)] == place != p for p in wishes.donors)
        is_settled = piece.cost < _BUILDING or wishes.donors.get(place) == piece.sample.character
        if sides_of(form) and (is_opened or not is_settled):
            with suppress(UserError):
                built = self._built(form, frames, place, wishes)
                return built if is_opened or built.cost < taken.cost else taken
        return taken

    def _built(self, form: Form, frames: Frames, place: Place, wishes: Wishes) -> _Plan:
        """From its own two sides."""
        if not (forms := sides_of(form)) or not (split := split_of(form[0])):
            raise UserError(self._lack(*form))
        inner = self.layouts.sides(form, frames)
        sides = tuple(self._plan(forms[n], inner[n], (*place, n), wishes) for n in (0, 1))
        costs = [side.cost for side in sides]
        return _Plan(_BUILDING + (max(costs) + sum(costs) / 2) / 2, None, split.layout, sides)

    def _lack(self, name: Ids, role: int) -> str:
        if is_outer(role):
            layout = CUT_LAYOUTS[role // 2]
            return (
                f"{self.donors.name} has no character with {spelled(name)} round another part "
                f"as in {layout}. Choose another layout, or an outer part such as {_OUTER[layout]}."
            )
        return (
            f"{self.donors.name} has no {spelled(name)}, alone or as a part of a character. "
            "Choose another component, or another font."
        )

    def _taken(self, form: Form, frames: Frames, place: Place, wishes: Wishes) -> Piece | None:
        """Whole, from the donor that suits best."""
        samples, costs, spreads = self._offered(form)
        across, down = (frames[0, 1] - spreads).T
        size = (across + down) / 2
        costs = costs + _STRETCH * abs(across - down)
        costs += _SCALE * abs(size) + _GROWTH * np.maximum(size, 0)
        order = np.argsort(costs).tolist()
        asked = [n for n in order if samples[n].character == wishes.donors.get(place)]
        free = (n for n in order if samples[n] not in wishes.barred)
        if (best := next((n for n in chain(asked, free) if samples[n].outline), None)) is None:
            return None
        sample, cost = samples[best], float(costs[best])
        scale = np.exp((frames - sample.frames)[:, 1].sum(axis=0) / 2)
        # 一 has only a length, and to stretch it across would tilt it.
        is_thin = np.exp(sample.frames[0, 1]) < _THIN * sample.width
        scale = np.minimum(scale, np.where(is_thin, 1, _MOST_STRETCH * scale[::-1]))
        offers = tuple(dict.fromkeys(samples[n].character for n in order[:MOST_OFFERS]))
        shift = (frames[:, 0] - sample.frames[:, 0] * scale).sum(axis=0) / 2
        return Piece(place, sample, scale, shift, cost, offers)

    def _offered(self, form: Form) -> tuple[list[Sample], Floats, Floats]:
        """The samples that can serve, their costs whatever the frame, and their spreads."""
        if form not in self._offers:
            name, role = form
            samples = [
                sample
                for sample in self.donors.named.get(usual(name), [])
                if sample.flaw < _MOST_FLAW and can_serve(sample.form, role)
            ]
            costs = np.array([self._cost(sample, form) for sample in samples])
            if len(fellows := [s.look for s in samples if s.role == role]) > 2:
                typical = np.mean(fellows, axis=0)
                likeness = [sample.look @ typical for sample in samples]
                costs += _ATYPICAL * (np.median(fellows @ typical) - likeness)
            self._offers[form] = (
                samples,
                costs,
                np.reshape([s.frames[0, 1] for s in samples], (-1, 2)),
            )
        return self._offers[form]

    def _cost(self, sample: Sample, form: Form) -> float:
        cost = sample.flaw + _SURPRISE * (self.layouts.surprises.get(sample, 1) - 1)
        if sample.role != form[1]:
            cost += _OTHER_ROLE + unlikeness(sample.form, form)
        return cost

    def _spaced(self, plan: _Plan, width: float) -> list[Piece]:
        if plan.piece:
            return [plan.piece]
        one, other = sides = [self._spaced(side, width) for side in plan.sides]
        if plan.layout == OVERLAID:
            return _overlaid(one, other, width)
        # Strokes that were squeezed are yet to swell again.
        axis = int(plan.layout == DOWN)
        swell = sum(max(self._swell(p, width)[axis] for p in side) for side in sides)
        gap = max(_GAP * width + swell, 0.8 * EDGE_STEP * self.donors.side)
        if plan.layout in ENCLOSURES:
            move, touching = tucked(_edge(one), _edge(other), gap)
            return one + [
                replace(p.moved(*move), cost=p.cost + _TOUCHING * touching) for p in other
            ]
        moves = parted(_edge(one), _edge(other), gap, axis)
        return [p.moved(*move) for side, move in zip(sides, moves, strict=True) for p in side]

    def _swell(self, piece: Piece, width: float) -> Floats:
        return piece.sample.elastic.swell(piece.scale, self._weight(piece, width))

    def _weight(self, piece: Piece, width: float) -> Floats:
        sample = piece.sample
        weight = width / sample.width
        weight *= min(piece.scale[0] * piece.scale[1], 1) ** (self._thinning / 2)
        return np.minimum(weight, sample.room * piece.scale)


def _edge(pieces: list[Piece]) -> Floats:
    return np.concatenate([piece.sample.edge * piece.scale + piece.shift for piece in pieces])


def _overlaid(one: list[Piece], other: list[Piece], width: float) -> list[Piece]:
    """⿻ does not say where its parts cross, and the table has no such character to learn from. In
    most real ones an upright of one part runs through the other, so that is the one kind drawn."""
    names = ["".join(spelled(piece.sample.name) for piece in side) for side in (one, other)]
    if {*names}.isdisjoint(_UPRIGHTS):
        raise UserError(
            f"⿻ does not say where {' and '.join(names)} cross. It can be drawn only if one part "
            f"has a bare upright to run through the other: {' '.join(_UPRIGHTS)}. "
            "Choose one of those, as in ⿻口丨, or another layout."
        )
    if {*names} <= {*_UPRIGHTS}:
        raise UserError(
            f"In ⿻, the uprights of {' and '.join(names)} would hide each other. "
            "Choose another part, or another layout."
        )
    host, guest = (one, other) if names[0] in _UPRIGHTS else (other, one)
    move = threaded(_edge(host), _edge(guest), width)
    return sorted(host + [piece.moved(*move) for piece in guest], key=lambda piece: piece.place)


def _settled(edge: Floats, box: Floats, cell: Floats, margin: float) -> Move:
    """What takes a character towards the box that its writer would fill, and within its cell."""
    low, high = extent(edge)
    middle = (1 - _SETTLING) * (low + high) / 2 + _SETTLING * box[0]
    half = (high - low) ** (1 - _SETTLING) * (EVEN * np.exp(box[1])) ** _SETTLING / 2
    start, end = np.maximum(middle - half, margin), np.minimum(middle + half, cell - margin)
    scale = np.maximum(end - start, 1) / np.maximum(high - low, 1)
    return scale, start - low * scale
