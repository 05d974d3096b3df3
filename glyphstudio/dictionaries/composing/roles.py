"""A component in a role, such as 木 at the left, and when it can stand in for another."""

from functools import cache

from glyphstudio.dictionaries.known_shapes import ALONE, CUT_LAYOUTS, known_shapes, role_of
from glyphstudio.glyphs.decomposition import split_of
from glyphstudio.glyphs.ids import ACROSS, DOWN, ENCLOSURES, OVERLAID, Ids

Form = tuple[Ids, int]
"""A component and its role."""

_HOLLOW = frozenset("门門鬥广厂尸户戸气冂囗匚凵勹")
"""These leave room for another part even as they stand alone. 走 and 毛 must be written for it."""
_RESHAPED = {(name, role_of(ACROSS, 0)) for name in "足糸糹食牛羊半辛手"}
_RESHAPED |= {(name, role_of(DOWN, 0)) for name in "雨羊穴西"}
"""These have other strokes at the left or on top, and would be wrong anywhere else."""


@cache
def sides_of(form: Form, to_cut: bool = False) -> tuple[Form, ...]:
    """Those that it can be built from, or cut into. A part that goes round another is never built,
    since its own parts would fill the room."""
    name, role = form
    if (split := split_of(name)) is None or (is_outer(role) and not to_cut):
        return ()
    if split.layout == OVERLAID:
        return () if to_cut else ((split.first, ALONE), (split.second, ALONE))
    return tuple((split[1 + n], role_of(split.layout, n)) for n in (0, 1))


def is_outer(role: int) -> bool:
    return role < ALONE and role % 2 == 0 and CUT_LAYOUTS[role // 2] in ENCLOSURES


def can_serve(form: Form, role: int) -> bool:
    """A part that was drawn out to go round another serves only for that, and no other does."""
    name, own = form
    if own == role or name in _HOLLOW:
        return True
    return not (is_outer(own) or is_outer(role) or form in _RESHAPED)


@cache
def unlikeness(one: Form, other: Form) -> float:
    """Of the usual looks of two forms: 0 if they are the same or unknown, and 1 for strangers."""
    ours, theirs = known_shapes().expect([one, other], finely=True)
    return float(1 - ours @ theirs) if ours.any() and theirs.any() else 0
