"""A group keeps the slides that it has for as long as its own secret and scheme stay as they are.

Any other is dealt afresh, so no two secrets ever share a pad, and no two groups a set.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from glyphstudio.compute.sharing.slides import SlideSet
from glyphstudio.sharing.class_list import Group
from glyphstudio.sharing.schemes import plan_for
from glyphstudio.sharing.settings import ShareParams
from glyphstudio.sharing.shares import Shares

_LOOK = {"font", "face", "axes", "language", "weight", "tone", "crop", "brightness"}
"""The settings that decide how a secret or a cover is drawn."""


class Keeper:
    """Finds the earlier sets that groups keep."""

    def __init__(self, params: ShareParams, earlier: Sequence[Shares]) -> None:
        self.sets: dict[int, SlideSet] = {}
        self._places, self._taken = _places(params), set(params.retired)
        self._params, self._earlier = params, earlier
        self._places_of = cache(lambda shares: _places(shares.params))

    def same_words(self) -> None:
        """These need not even be drawn again. A picture is, unless its file is gone."""
        words, groups = _words(self._params), self._params.each_group()
        wanted = {
            n: words[n]
            for n, group in enumerate(groups)
            if not (group.image and Path(group.image).exists())
        }
        self._take_over(wanted, lambda shares: _words(shares.params))

    def same_pixels(self, fresh: Mapping[int, SlideSet]) -> None:
        wanted = {n: slides.secret_digest for n, slides in fresh.items()}
        self._take_over(wanted, lambda shares: [slides.secret_digest for slides in shares.sets])

    def _take_over(
        self, wanted: Mapping[int, object], secrets_of: Callable[[Shares], Sequence[object]]
    ) -> None:
        """A group gets a set of its `wanted` secret and its scheme: the one that it had under its
        own name or number, or else, since it may have moved, a free one of the same holders."""
        for is_same in (_is_namesake, Group.is_mostly):
            for shares in self._earlier:
                if not (waiting := sorted(wanted.keys() - self.sets.keys())):
                    return
                secrets = secrets_of(shares)
                for group, old in product(waiting, range(len(secrets))):
                    slides, place = shares.sets[old], self._places[group]
                    is_free = group not in self.sets and slides.code not in self._taken
                    if is_free and secrets[old] == wanted[group]:
                        then = self._places_of(shares)[old]
                        if then.scheme == place.scheme and is_same(then.group, place.group):
                            self.sets[group] = slides
                            self._taken.add(slides.code)


class _Place(NamedTuple):
    group: Group
    scheme: object


def _is_namesake(one: Group, other: Group) -> bool:
    return one.name == other.name


def _places(params: ShareParams) -> list[_Place]:
    groups = params.each_group()
    sizes = {len(group.holders): group for group in groups}
    schemes = {size: _scheme(params.for_group(group)) for size, group in sizes.items()}
    return [
        _Place(group.replace(name=group.name or str(number)), schemes[len(group.holders)])
        for number, group in enumerate(groups, 1)
    ]


def _words(params: ShareParams) -> list[object]:
    look = _look(params)
    return [(group.secret, look) for group in params.each_group()]


def _scheme(params: ShareParams) -> object:
    """All that decides a set's slides, apart from the pixels of its secret."""
    others = {"message", "image", "qr", "groups", "retired", "cell", "tolerance", "rule", *_LOOK}
    covers = _look(params) if params.scheme == "disguised" else None
    plan = plan_for(used := params.in_use())
    settings = used.model_dump(exclude=others), params.slide
    return settings, plan.cell, plan.band, plan.design and plan.design.rule, covers


def _look(params: ShareParams) -> object:
    return params.in_use().model_dump(include=_LOOK), params.qr is None
