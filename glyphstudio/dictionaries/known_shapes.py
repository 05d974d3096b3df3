"""What each component looks like in each of its roles, such as 木 at the left or at the foot.

packaging/build_known_shapes.py learns them from several faces. They guide the cutting of known
characters, and give names to the parts of unknown ones.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.assets import asset
from glyphstudio.compute.dictionary.components.shapes import unit
from glyphstudio.compute.pixels import area, boxes, flatten
from glyphstudio.glyphs.ids import ACROSS, DOWN, ENCLOSURES, Ids
from glyphstudio.records import Format

KNOWN_SHAPES_FILE = Format("table of known shapes")
KNOWN_SHAPES_PATH = asset("known-shapes.npz")

CUT_LAYOUTS = ACROSS + DOWN + ENCLOSURES
ALONE = 2 * len(CUT_LAYOUTS)
"""The role of a whole glyph. The others are the two sides of each layout."""


def role_of(layout: str, side: int) -> int:
    return 2 * CUT_LAYOUTS.index(layout) + side


def places_of(pieces: Bools, above: Ints) -> Floats:
    """(n, 5): the top, bottom, left and right of (n, H, W) pieces within the box of the one that
    each was cut from, which is in its row of `above`, and its share of that one's ink."""
    box, areas = boxes(pieces), area(flatten(pieces))
    edges = (box - box[above, :, :1]) / np.diff(box[above])
    share = areas / areas[above].clip(1)
    return np.column_stack([edges.reshape(-1, 4), share]).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Looks:
    """K forms by one kind of features, in the D directions in which components differ more than
    faces do."""

    centre: Floats
    axes: Floats
    means: Floats
    """(K, D)."""

    def of(self, features: Floats) -> Floats:
        """Unit vectors, whose dot product says how alike two shapes are, whatever the face.
        A blank's is zero."""
        inked = features.any(-1, keepdims=True)
        return unit((features - self.centre) @ self.axes.astype(np.float32)) * inked

    @cached_property
    def forms(self) -> Floats:
        return unit(self.means.astype(np.float32))


@dataclass(frozen=True, eq=False)
class KnownShapes:
    """K forms, each of one component in one role."""

    names: tuple[str, ...]
    roles: Ints
    counts: Ints
    """(K,): how often the form was seen."""
    places: Floats
    """(K, 5): the usual `places_of`."""
    rough: Looks
    """By the shapes that come with proposed cuts."""
    fine: Looks
    """By gradient features, which cost more and tell 古 from 舌."""

    @cached_property
    def _forms(self) -> dict[tuple[str, int | None], int]:
        """With no role, a component's commonest form."""
        rarest_first = np.argsort(self.counts, kind="stable").tolist()
        roles = self.roles.tolist()
        return {(self.names[k], role): k for k in rarest_first for role in (roles[k], None)}

    @cached_property
    def usual_places(self) -> Floats:
        """(ALONE + 1, 5): in each role."""
        roles = range(ALONE + 1)
        return np.array([self.places[self.roles == role].mean(0, np.float32) for role in roles])

    def row(self, name: Ids, role: int) -> int:
        """Of a component in that role, or else in its commonest. -1 for an unknown one."""
        return self._forms.get((str(name), role), self._forms.get((str(name), None), -1))

    def expect(self, forms: Sequence[tuple[Ids, int]], finely: bool = False) -> Floats:
        """(n, D): how components should look in the given roles, or zero for an unknown one."""
        rows = np.array([self.row(*form) for form in forms], int)
        return (self.fine if finely else self.rough).forms[rows] * (rows >= 0)[:, None]


@cache
def known_shapes() -> KnownShapes:
    return KNOWN_SHAPES_FILE.read(KNOWN_SHAPES_PATH, KnownShapes)
