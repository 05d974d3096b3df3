"""A character from its description.

Each component comes from a real character that has it in the same role, beside something like its
new partner. Such characters also give the place of the seam, and the weight of the strokes.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from glyphstudio.arrays import Floats
from glyphstudio.dictionaries.composing.donors import Cut, Donors, Sample, busyness
from glyphstudio.errors import UserError
from glyphstudio.glyphs.curves import Bounds, Outline
from glyphstudio.glyphs.decomposition import spelled, split_of
from glyphstudio.glyphs.editing import Place
from glyphstudio.glyphs.existing import real_characters, usual
from glyphstudio.glyphs.ids import ACROSS, DOWN, ENCLOSURES, OVERLAID, UNKNOWN, Ids, Split, leaves
from glyphstudio.glyphs.spacing import parted, tucked
from glyphstudio.glyphs.weight import resized

MOST_COMPONENTS = 16
"""In one description. With more, the strokes run together."""
_LIKE = 0.15
"""A part counts a third as much as a model if its busyness is this far from the one in hand."""
_OTHER_COMPONENT = 0.25
"""And another component counts as being this much further than the same one."""
_YIELD = 0.15
"""The seam moves by this share of the character for a part that is busier than its model by 1."""
_GAP = 0.3
"""The least room between two parts, in strokes' widths."""
_MOST_STRETCH = 1.3
"""A part grows no more than this in one direction, or 口 would become a slot."""
_CROWDING = 0.3
"""Strokes get thinner with this power of how far a part is squeezed."""
_MOST_INK = 0.62
"""And they cover no more than this share of its box, so that the gaps between them stay open."""


@dataclass(frozen=True, eq=False)
class Piece:
    place: Place
    sample: Sample
    outline: Outline
    """In the pixels of the donors' cell."""

    @property
    def origin(self) -> str:
        """`木 from 林`."""
        name, donor = spelled(self.sample.part.name), self.sample.character
        return f"{name} as it stands alone" if name == donor else f"{name} from {donor}"


@dataclass(frozen=True, eq=False)
class _Side:
    pieces: list[Piece]
    frame: Outline
    """The whole character that it stood in."""

    @cached_property
    def outline(self) -> Outline:
        return Outline.of(piece.outline for piece in self.pieces)

    def fitted(self, box: Bounds, weight: float) -> "_Side":
        """In the box, with strokes `weight` times as thick, or thinner where they are crowded."""
        old = self.outline.bounds
        box = Bounds.around(box.middle, np.minimum(box.size, _MOST_STRETCH * old.size))
        scale = box.size / old.size
        room = max(_MOST_INK * old.size.prod() / self.outline.area, 1)
        weights = np.minimum(weight, np.minimum(1.1 * scale**_CROWDING, room * scale))
        pieces = []
        for piece in self.pieces:
            own = piece.outline.bounds
            new = Bounds.around(box.middle + (own.middle - old.middle) * scale, own.size * scale)
            pieces.append(replace(piece, outline=resized(piece.outline, new, weights)))
        return _Side(pieces, self.frame)


class Composer:
    """Keep one for a face, since it remembers what it has cut."""

    def __init__(self, donors: Donors) -> None:
        self.donors = donors
        self._barred: list[str] = []

    def compose(self, ids: Ids) -> list[Piece]:
        """A real character is composed like any other, and lends nothing to itself. One component
        is drawn as it is."""
        if (count := len([*leaves(ids)])) > MOST_COMPONENTS:
            raise UserError(f"A character can have {MOST_COMPONENTS} components, not {count}.")
        if UNKNOWN in leaves(ids):
            raise UserError(f"{UNKNOWN} stands for a part with no name. Put a component there.")
        self._barred = real_characters(ids) if isinstance(ids, Split) else []
        if isinstance(ids := usual(ids), Split):
            return self._join(ids, _GAP)
        return self._elsewhere(ids, OVERLAID, _GAP).pieces

    def _join(self, split: Split, gap: float) -> list[Piece]:
        layout, names = split.layout, split[1:]
        own = [self._in_role(split, n) for n in (0, 1)]
        if layout in ENCLOSURES and not own[0]:
            raise UserError(
                f"{self.donors.name} has no character with {spelled(names[0])} round another part "
                f"as in {layout}. Choose another layout, or an outer part such as {_OUTER[layout]}."
            )
        typical = self.donors.cuts(self.donors.typical(layout if layout == DOWN else ACROSS))
        models = own[0] if layout in ENCLOSURES else [*own[0], *own[1], *typical]
        if not models:
            raise UserError(f"{self.donors.name} has no character with the layout {layout}.")
        spare = [None if own[n] else self._elsewhere(names[n], layout, gap) for n in (0, 1)]
        busy = [
            _busyness(side) if side else float(np.median([cut[n].busyness for cut in own[n]]))
            for n, side in enumerate(spare)
        ]
        chosen = [min(own[n], key=lambda cut: _cost(cut, n, busy), default=None) for n in (0, 1)]
        sides = [
            *filter(None, (_taken(cut[n]) if cut else spare[n] for n, cut in enumerate(chosen)))
        ]
        boxes = _boxes(split, models, chosen, sides, busy)
        plain = Outline.of(side.outline.fitted(box) for side, box in zip(sides, boxes, strict=True))
        width = _usual_width(plain.length, [cut[0].whole for cut in [*models, *typical]])
        weights = [width / side.frame.stroke_width for side in sides]
        one, other = (side.outline for side in map(_Side.fitted, sides, boxes, weights))
        if layout in ENCLOSURES:
            boxes = [one.bounds, tucked(one, other, 1.5 * gap * width)]
        elif layout != OVERLAID:
            boxes = [*parted(one, other, gap * width, axis=int(layout == DOWN))]
        return [
            replace(piece, place=(n, *piece.place))
            for n, side in enumerate(map(_Side.fitted, sides, boxes, weights))
            for piece in side.pieces
        ]

    def _in_role(self, split: Split, side: int) -> list[Cut]:
        layout, name, partner = split.layout, split[1 + side], split[2 - side]
        found = (self.donors.in_role(alias, layout, side, partner) for alias in _aliases(name))
        users = [c for users in found for c in users if c not in self._barred]
        return [cut for cut in self.donors.cuts(users) if cut[side].outline]

    def _elsewhere(self, name: Ids, layout: str, gap: float) -> _Side:
        """A component that no character has in this role."""
        samples = [s for alias in _aliases(name) for s in self.donors.anywhere(alias)]
        aspect = {ACROSS: 0.55, DOWN: 1.8}.get(layout, 1)

        def cost(sample: Sample) -> float:
            return sample.flaw + 0.3 * abs(np.log(np.divide(*sample.box.size) / aspect))

        if usable := [s for s in samples if s.character not in self._barred and s.outline]:
            return _taken(min(usable, key=cost))
        if (split := split_of(usual(name))) is None:
            raise UserError(
                f"{self.donors.name} has no {spelled(name)}, alone or as a part of a character. "
                "Choose another component, or another font."
            )
        pieces = self._join(split, 2 * gap)  # it is yet to be squeezed
        return _Side(pieces, Outline.of(piece.outline for piece in pieces))


_OUTER = dict(zip(ENCLOSURES, "囗门凵匚广勹辶", strict=True))


def _aliases(name: Ids) -> list[Ids]:
    """⿰古月 is also 胡."""
    return [*dict.fromkeys([name, *real_characters(name)[:2]])]


def _taken(sample: Sample) -> _Side:
    return _Side([Piece((), sample, sample.outline)], sample.whole)


def _busyness(side: _Side) -> float:
    ink = side.outline.image(*side.pieces[0].sample.image.shape) > 127
    return busyness(ink, side.outline.bounds.size)


def _cost(cut: Cut, side: int, busy: list[float]) -> float:
    """Of taking this side. One that is busier or barer than its fellows was probably miscut."""
    own, partner = (abs(cut[n].busyness - busy[n]) for n in (side, 1 - side))
    return cut[side].flaw + 2 * own + 0.5 * partner


def _boxes(
    split: Split, models: list[Cut], chosen: list[Cut | None], sides: list[_Side], busy: list[float]
) -> list[Bounds]:
    """Where the two sides go, going by real characters with parts like them."""
    if split.layout == OVERLAID:
        return [sides[0].frame.bounds] * 2
    if split.layout in ENCLOSURES:
        assert chosen[0] is not None
        return [sides[0].outline.bounds, chosen[0][1].box]
    is_same = np.array([[cut[n].part.name == split[1 + n] for n in (0, 1)] for cut in models])
    busier = np.where(is_same, 0, np.subtract(busy, [[s.busyness for s in cut] for cut in models]))
    apart, axis = abs(busier) + _OTHER_COMPONENT * ~is_same, int(split.layout == DOWN)
    edges = np.array([[sample.box for sample in cut] for cut in models], float)
    shifts = _YIELD * (busier[:, 0] - busier[:, 1]) * (edges[:, 1, axis + 2] - edges[:, 0, axis])
    boxes = []
    for n in (0, 1):
        # A part's own habits settle its length along the seam, and both settle the seam.
        box = _mean(edges[:, n], 2 * apart[:, n] + apart[:, 1 - n] / 2)
        inner = axis + 2 * (1 - n)
        box[inner] = _mean(edges[:, n, inner] + shifts, apart.sum(axis=1))
        if chosen[n] is None and split_of(split[1 + n]):  # a compound takes all the length there is
            along = slice(1 - axis, None, 2)
            box[along] = np.median([cut[0].whole.bounds[along] for cut in models], axis=0)
        boxes.append(Bounds(*box))
    return boxes


def _mean(values: Floats, distances: Floats) -> Floats:
    return np.average(values, axis=0, weights=np.exp((distances.min() - distances) / _LIKE))


def _usual_width(length: float, wholes: list[Outline]) -> float:
    """Of the strokes of a character that has so much of them. The more, the thinner."""
    lengths, widths = np.log([[whole.length, whole.stroke_width] for whole in wholes]).T
    spread = lengths - lengths.mean()
    slope = np.clip(spread @ widths / max(spread @ spread, 1e-9), -1, 0)
    return float(np.exp(widths.mean() + slope * (np.log(length) - lengths.mean())))
