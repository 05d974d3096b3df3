"""Changing a description a component at a time, as the window does."""

from collections import Counter
from typing import Literal

from glyphstudio.glyphs.decomposition import split_of
from glyphstudio.glyphs.existing import side_counts
from glyphstudio.glyphs.ids import ACROSS, DOWN, ENCLOSURES, Ids, Split
from glyphstudio.progress import Report, cached_table

Place = tuple[int, ...]
"""The way to a part of a description: 0 for a first side, and 1 for a second."""
Where = Literal["left", "right", "above", "below", "round", "instead"]
_BESIDE = {"left": (ACROSS, 0), "right": (ACROSS, 1), "above": (DOWN, 0), "below": (DOWN, 1)}


def with_component(ids: Ids | None, place: Place, component: str, where: Where) -> Ids:
    """With a component put beside the part at `place`, round it, or in its stead."""
    if ids is None:
        return component
    if place and (split := split_of(ids)):
        sides = [split.first, split.second]
        sides[place[0]] = with_component(sides[place[0]], place[1:], component, where)
        return Split(split.layout, *sides)
    if where == "instead":
        return component
    layout, side = _BESIDE.get(where) or (enclosure_of(component) or ENCLOSURES[0], 0)
    return Split(layout, ids, component) if side else Split(layout, component, ids)


def without(ids: Ids, place: Place) -> Ids | None:
    """Without the part at `place`, whose room goes to its partner."""
    if not place or (split := split_of(ids)) is None:
        return None
    sides = [split.first, split.second]
    if (rest := without(sides[place[0]], place[1:])) is None:
        return sides[1 - place[0]]
    sides[place[0]] = rest
    return Split(split.layout, *sides)


def enclosure_of(component: str) -> str | None:
    """The layout in which it goes round other parts, if that is what it mostly does."""
    uses = {role: counts[component] for role, counts in side_counts().items()}
    layout, side = max(uses, key=uses.__getitem__)
    return layout if side == 0 and layout in ENCLOSURES and uses[layout, side] else None


@cached_table
def common_components(*, report: Report) -> list[str]:
    """The commonest first."""
    uses = Counter[str]()
    for counts in side_counts(report=report).values():
        uses.update(counts)
    return [name for name, _ in uses.most_common() if len(name) == 1]
