"""Which characters to write, so that their parts make as many others as possible, and well.

Each smallest component of each wanted character is a need. A written character meets it by holding
that component or, better, a larger part round it, best of all in the same role. A need counts only
its best donor, so gains never grow, and choosing greedily can leave most of them uncomputed.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from glyphstudio.arrays import Floats, Ints
from glyphstudio.glyphs.decomposition import split_of
from glyphstudio.glyphs.ids import Ids
from glyphstudio.progress import Report, silent

Key = tuple[Ids, str | None]
"""A component, and its role or None for any."""
DEPTH = 3


@dataclass(frozen=True, eq=False)
class Choice:
    characters: tuple[str, ...]
    """Most useful first."""
    coverage: Floats
    """After each: the share of the set, or of the text, that is written or can be made."""


def _nodes(name: Ids, role: str = "", depth: int = 0) -> Iterator[tuple[Ids, str, int]]:
    yield name, role, depth
    if split := split_of(name):
        for side in (0, 1):
            yield from _nodes(split[1 + side], f"{split.layout}{side}", depth + 1)


def choose(
    characters: Iterable[str] | Mapping[str, float],
    count: int,
    *,
    written: Iterable[str] = (),
    report: Report = silent,
) -> Choice:
    """Up to `count` more to write. A character that is given twice counts twice."""
    weights = Counter(characters)
    needs: dict[Key, list[tuple[int, float]]] = defaultdict(list)
    worth: list[float] = []
    owners: list[int] = []

    def add(name: Ids, role: str, depth: int) -> list[int]:
        split = split_of(name)
        if split:
            own = [n for s in (0, 1) for n in add(split[1 + s], f"{split.layout}{s}", depth + 1)]
        else:
            own = [len(worth)]
            worth.append(weight / 2 ** (depth / 2))
            owners.append(row)
        needs[name, role] += [(n, 1 - 0.02 * depth) for n in own]
        needs[name, None] += [(n, 0.96 - 0.02 * depth) for n in own]
        return own

    for row, (character, weight) in enumerate(weights.items()):
        add(character, "", 0)
    met: dict[Key, tuple[Ints, Floats]] = {
        key: (np.array([n for n, _ in rows]), np.array([v for _, v in rows]))
        for key, rows in needs.items()
    }
    best, value, shares = np.zeros(len(worth)), np.array(worth), np.array([*weights.values()])

    def after(character: str) -> Floats:
        new = best.copy()
        for name, role, depth in _nodes(character):
            for key in [(name, role), (name, None)]:
                if depth <= DEPTH and key in met:
                    rows, values = met[key]
                    new[rows] = np.maximum(new[rows], values * (1 - 0.02 * depth))
        return new

    for character in (written := set(written)):
        best = after(character)
    heap = [(-np.inf, n, c) for n, c in enumerate(weights) if c not in written]
    chosen, coverage = list[str](), []
    while heap and len(chosen) < count:
        report(len(chosen) / count)
        _, n, character = heapq.heappop(heap)
        gain = ((new := after(character)) - best) @ value
        if heap and gain < -heap[0][0]:
            heapq.heappush(heap, (-gain, n, character))
            continue
        best = new
        chosen.append(character)
        coverage.append(shares @ (np.bincount(owners, best == 0) == 0) / shares.sum())
    return Choice(tuple(chosen), np.array(coverage))
