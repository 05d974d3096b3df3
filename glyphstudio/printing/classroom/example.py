"""A few blocks that a design could deal, chosen to show why it works."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from glyphstudio.arrays import Bools, Ints
from glyphstudio.compute.sharing.designs import Design
from glyphstudio.compute.sharing.sealed import blocks

Stack = tuple[int, ...]
"""Slides, which count from 1."""
_MOST_SLIDES, _MOST_STACKS = 5, 3


@dataclass(frozen=True)
class Example:
    design: Design

    @cached_property
    def slides(self) -> list[int]:
        """Those that are shown, of which some are enough. No two need draw the same lot."""
        rule = self.design.rule
        least = rule.least_group()
        most = min([_MOST_SLIDES, *(seats.rows for seats in self.design.seats if seats.rows > 1)])
        names = list(dict.fromkeys([*least, *rule.names]))[: max(most, len(least))]
        return sorted(rule.names.index(name) + 1 for name in names)

    @cached_property
    def enough(self) -> list[Stack]:
        """With no slide to spare, and the largest first."""
        return [
            stack
            for stack in self._stacks()
            if self._allows(stack)
            and not any(map(self._allows, combinations(stack, len(stack) - 1)))
        ][:_MOST_STACKS]

    @cached_property
    def too_few(self) -> Stack:
        """The largest stack that is."""
        return next(stack for stack in self._stacks() if not self._allows(stack))

    def pixel(self, lit: bool, shuffle: int = 0, same_lot: bool = False) -> Bools:
        """(n, rows, columns): every slide's toner. In one shuffle, `too_few` have the same blocks
        for a lit pixel as for a dark one. Covers are light in shuffle 0, and dark in 1."""
        rows = self._rows(same_lot)
        seen = self.design.clear[int(lit), rows[[slide - 1 for slide in self.too_few]]]
        order = np.roll(np.lexsort([np.arange(seen.shape[1]), *~seen]), shuffle)
        shut = np.full((1, len(rows)), bool(shuffle))
        toner = blocks(self.design, np.array([lit]), shut, rows[None], order[None])
        return toner.reshape(-1, *self.design.layout.shape)

    def _rows(self, same_lot: bool) -> Ints:
        """Each holder's row. Where they draw lots, those who are shown draw different ones, unless
        the first two are to draw the same."""
        names, first = self.design.rule.names, 0
        queue = dict.fromkeys([*self.enough[0], *self.slides, *range(1, len(names) + 1)])
        rows = np.empty(len(names), np.intp)
        for seats in self.design.seats:
            whose = [slide - 1 for slide in queue if names[slide - 1] in seats.names]
            lots = np.arange(len(whose)) % seats.rows
            if same_lot and seats.rows > 1:
                lots[[1, seats.rows]] = lots[[seats.rows, 1]]
            rows[whose] = first + lots
            first += seats.rows
        return rows

    def _stacks(self) -> list[Stack]:
        sizes = range(len(self.slides), -1, -1)
        return [stack for size in sizes for stack in combinations(self.slides, size)]

    def _allows(self, stack: Stack) -> bool:
        rule = self.design.rule
        return rule.allows([rule.names[slide - 1] for slide in stack])


def stacked(pixel: Bools, stack: Stack) -> Bools:
    return np.asarray(pixel[[slide - 1 for slide in stack]].any(axis=0))


def stack_name(stack: Stack) -> str:
    return "+".join(map(str, stack))
