"""For any rule, the two matrices of a visual scheme whose black is perfect.

A pixel of the secret is a block of cells. It is dealt from one of two matrices, lit or dark, with a
row for each slide and a column for each cell (Naor and Shamir, 1994). A column is the set of slides
that are clear there. Let f(S) be 1 if the rule allows the holders S, and write

    f(S) = Σ x(T) over all T ⊇ S,

which fixes x by Möbius inversion. The lit matrix has each column T x(T) times where x is positive,
and the dark one where it is negative. Then S see f(S) more clear cells in a lit block than in a
dark one. For holders who are too few that is none, for them and for every subset of them, so their
rows fall alike in both. For holders who are enough it is one, against a dark block with none.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from math import comb

import numpy as np

from glyphstudio.arrays import Bools, Ints
from glyphstudio.compute.sharing.rules import Rule, combine
from glyphstudio.errors import UserError

MOST_HOLDERS = 30
"""For "any k of n". A rule may name more."""
_BLOCKS = [(2, 2), (3, 2), (3, 3), (4, 3), (4, 4), (5, 4), (5, 5)]
"""Rows and columns of cells. They are tall, since a line of text is short of width."""
_MOST_CELLS, _MOST_DISGUISED, _MOST_ROWS = 25, 12, 12
_CENTRED = {2: [[0, 1], [1, 0]], 3: [[0, 2], [1, 1], [2, 0]], 4: [[0, 3], [1, 2], [2, 1], [3, 0]]}
"""By the number of columns. Each has two cells, on opposite sides of the block's middle, so that
the light is centred whichever column it comes through."""
_EVEN = {
    2: _CENTRED[2],
    3: [[0, 1, 2], [1, 2, 0], [2, 0, 1]],
    4: [[0, 1, 2, 3], [2, 3, 0, 1], [3, 2, 1, 0], [1, 0, 3, 2]],
}
"""Latin squares, in which each column's light fills the block evenly, as a QR code needs."""
_SPECKLE_COST = 10
"""A stroke needs 1 + this many times the odds of a stray light in blocks, to stand out."""
_MOST_COST = 80
"""Cells for one piece of a stroke. Beyond it, a sheet holds less than a short word."""


@dataclass(frozen=True)
class Seats:
    """Holders who play the same part, and the rows that they share. With more than one row they
    draw lots in every block, and two who draw the same one leave a stray light."""

    names: tuple[str, ...]
    rows: int = 1
    needed: int = 1

    @property
    def chance_apart(self) -> float:
        """That `needed` of the holders all draw different rows."""
        sizes = Counter(seat % self.rows for seat in range(len(self.names))).values()
        ways = np.poly([-size for size in sizes])[self.needed]
        return float(ways / comb(len(self.names), self.needed))


@dataclass(frozen=True, eq=False)
class Design:
    rule: Rule
    seats: tuple[Seats, ...]
    """Their rows follow each other in the matrices."""
    clear: Bools
    """(2, rows, columns): the dark matrix and the lit one."""
    windows: Bools
    """(holders, W): further columns, through which disguised slides show their covers."""
    one_group_at_a_time: bool = False
    """Whether the slides of two groups that are each enough shut out each other's light."""
    is_even: bool = False
    """Whether a centred block is one of `_EVEN`."""

    @property
    def layout(self) -> Ints:
        """For each cell of a block, its column, then its window, or -1 for toner on every slide.
        The secret has the cells nearest to the middle."""
        used = self.clear.shape[2] + self.windows.shape[1]
        if self.is_centred:
            return np.array((_EVEN if self.is_even else _CENTRED)[used])
        rows, columns = next(block for block in _BLOCKS if block[0] * block[1] >= used)
        down, across = np.indices((rows, columns)).reshape(2, -1)
        distance = np.hypot(2 * down + 1 - rows, 2 * across + 1 - columns)
        rank = np.lexsort(((down + across) % 2, distance)).argsort()
        return np.where(rank < used, rank, -1).reshape(rows, columns)

    @property
    def is_centred(self) -> bool:
        return self.clear.shape[2] in _CENTRED and not self.windows.size

    @property
    def speckle(self) -> float:
        """The share of dark blocks that let light through, because holders drew lots."""
        return 1 - float(np.prod([seats.chance_apart for seats in self.seats]))

    @property
    def contrast(self) -> float:
        """The share of a stack's cells that are clear where it is lit, less that elsewhere."""
        return (1 - self.speckle) * float(np.mean(self.layout == 0))

    @property
    def stroke(self) -> float:
        """The least width of a stroke that can be read, in blocks."""
        return (1 + _SPECKLE_COST * self.speckle / (1 - self.speckle)) ** 0.5

    @property
    def cost(self) -> float:
        return self.layout.size * self.stroke**2


def choose_design(rule: Rule, disguised: bool = False) -> Design:
    """The most legible design, or else an error that names the nearest rule that has one."""
    if found := _design(rule, disguised):
        return found
    nearest = next((other for other in _easier(rule) if _design(other, disguised)), None)
    advice = f"The nearest that works is {_spelled(nearest)}." if nearest else "Ask for fewer."
    what = f"Any {_spelled(rule)}" if _is_numbered(rule) else "This rule"
    raise UserError(f"{what} would be too faint to read{' in disguise' * disguised}. {advice}")


@lru_cache(maxsize=256)
def _design(rule: Rule, disguised: bool) -> Design | None:
    designs, windows = [], _windows(rule) if disguised else np.zeros((len(rule.names), 0), bool)
    if windows is None:
        return None
    most = _MOST_DISGUISED if disguised else _MOST_CELLS
    seatings = (_seated(rule, rows) for rows in ([100] if disguised else range(_MOST_ROWS, 1, -1)))
    for by_row, seats in dict.fromkeys(seatings):
        rows = sum(each.rows for each in seats)
        for clear, apart in [(_matrices(by_row, rows), False), (_side_by_side(by_row, rows), True)]:
            if clear is not None and clear.shape[2] + windows.shape[1] <= most:
                designs.append(Design(rule, seats, clear, windows, apart))
    # A design that any group can add slides to is worth up to 9 cells.
    best = min(designs, key=lambda d: max(d.cost, 9.5 * d.one_group_at_a_time), default=None)
    return best if best and best.cost <= _MOST_COST else None


def _seated(rule: Rule, most_rows: int) -> tuple[Rule, tuple[Seats, ...]]:
    """The rule over numbered rows, and who sits in them. Holders who are named in just one
    list share one row if any one of them will do, and otherwise up to `most_rows`."""
    mentions = Counter(part for node in set(_lists(rule)) for part in node.parts)
    seats, row_of = list[Seats](), dict[str, str]()

    def seat(new: Seats) -> list[str]:
        first = sum(each.rows for each in seats)
        seats.append(new)
        return [str(first + row) for row in range(new.rows)]

    @cache
    def by_row(node: Rule) -> Rule:
        peers = tuple(p for p in node.parts if isinstance(p, str) and mentions[p] == 1)
        rows = min(1 if node.needed == 1 else max(most_rows, node.needed), len(peers))
        parts: list[Rule | str] = []
        if rows < len(peers):
            parts += seat(Seats(peers, rows, node.needed))
        for part in node.parts:
            if isinstance(part, Rule):
                parts.append(by_row(part))
            elif rows == len(peers) or part not in peers:
                row_of[part] = row_of.get(part) or seat(Seats((part,)))[0]
                parts.append(row_of[part])
        return Rule(node.needed, tuple(parts))

    return by_row(rule), tuple(seats)


def _lists(rule: Rule) -> Iterator[Rule]:
    yield rule
    for part in rule.parts:
        yield from _lists(part) if isinstance(part, Rule) else ()


def _matrices(rule: Rule, rows: int) -> Bools | None:
    """Rows that the rule does not name are toner throughout."""
    own = [int(name) for name in rule.names]
    if len(own) > _MOST_ROWS:
        return None
    present = np.indices((2,) * len(own), np.int8)

    def allowed(node: Rule | str) -> Ints:
        if isinstance(node, str):
            return present[own.index(int(node))]
        return (np.sum([allowed(part) for part in node.parts], axis=0) >= node.needed).astype(int)

    counts = allowed(rule)
    for axis in range(len(own)):
        without, within = np.moveaxis(counts, axis, 0)[:, None]
        without -= within
    if counts.clip(0).sum() > _MOST_CELLS:
        return None
    columns = present.reshape(len(own), -1)
    clear = np.zeros((2, rows, counts.clip(0).sum()), bool)
    clear[:, own] = [columns.repeat((sign * counts).clip(0).ravel(), axis=1) for sign in (-1, 1)]
    return clear


def _side_by_side(rule: Rule, rows: int) -> Bools | None:
    """For alternatives, such as many pairs: a scheme for each, in columns of its own."""
    each = [_matrices(Rule(1, (part,)), rows) for part in rule.parts] if rule.needed == 1 else []
    whole = [clear for clear in each if clear is not None]
    return np.concatenate(whole, axis=2) if each and len(whole) == len(each) else None


def _windows(rule: Rule) -> Bools | None:
    """Holders share a window while together they are too few, so any group that is enough shuts
    every window, and every cover (Ateniese, Blundo, De Santis and Stinson, 2001)."""
    groups: list[list[str]] = []
    for name in rule.names:
        if rule.allows([name]):
            return None
        group = next((group for group in groups if not rule.allows([*group, name])), None)
        group.append(name) if group else groups.append([name])
    return np.array([[name in group for group in groups] for name in rule.names])


def _easier(rule: Rule) -> Iterator[Rule]:
    """Rules that ask less of the slides, nearest first: one list needs fewer, or is shorter."""

    def eased(node: Rule, steps: int) -> Iterator[Rule | str]:
        for place, part in enumerate(node.parts):
            for other in eased(part, steps) if isinstance(part, Rule) else ():
                yield replace(node, parts=(*node.parts[:place], other, *node.parts[place + 1 :]))
        if steps < node.needed < len(node.parts):
            yield combine(node.needed - steps, node.parts)
        if steps < len(node.parts):
            yield combine(min(node.needed, len(node.parts) - steps), node.parts[:-steps])

    for steps in range(1, len(rule.names)):
        for other in eased(rule, steps):
            if isinstance(other, Rule) and not any(other.allows([name]) for name in other.names):
                yield other
    yield Rule(2, rule.names[: _MOST_DISGUISED // 2] if _is_numbered(rule) else rule.names)


def _is_numbered(rule: Rule) -> bool:
    return rule == Rule.threshold(rule.needed, len(rule.parts))


def _spelled(rule: Rule) -> str:
    return f"{rule.needed} of {len(rule.parts)}" if _is_numbered(rule) else str(rule)
