"""Which characters to write, so that their parts make as many others as possible, and well.

Each smallest component of each wanted character is a need. A written character meets it by holding
that component or, better, a larger part round it, and best in the same role. A cut may fail, so a
second donor is still worth something. Gains never grow, so a greedy choice leaves most uncomputed.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from glyphstudio.arrays import Floats, Ints
from glyphstudio.dictionaries.completing.clean_cuts import chance_of_clean_cut
from glyphstudio.dictionaries.composing.roles import Form, can_serve, sides_of, unlikeness
from glyphstudio.dictionaries.known_shapes import ALONE
from glyphstudio.glyphs.decomposition import is_everyday, is_hangul
from glyphstudio.glyphs.existing import usual
from glyphstudio.glyphs.ids import Ids
from glyphstudio.progress import Report, silent

_OTHER_ROLE, _OTHER_SHAPE, _ENLARGED = 0.04, 0.15, 0.15
"""A need that is met perfectly counts 1. A part in another role counts less, and less again for
each unit by which it differs there, or if it must be enlarged to stand alone."""
_DEEPER, _SMALLER, _LEAST = 0.04, 0.02, 0.3
"""It also loses for each level down that it lies in the wanted character, and in its donor. These
were chosen on a Kai face and a pen face, where half or twice as much does nearly as well."""
_DEPTH = 3
"""Levels of cuts, as `Donors` makes them."""


@dataclass(frozen=True, eq=False)
class Choice:
    characters: tuple[str, ...]
    """Most useful first."""
    coverage: Floats
    """After each: the share of the set, or of the text, that is written or can be made."""


def choose(
    characters: Iterable[str] | Mapping[str, float],
    count: int,
    *,
    written: Iterable[str] = (),
    report: Report = silent,
) -> Choice:
    """Up to `count` more to write. A character that is given twice counts twice."""
    needs, written = _Needs(Counter(characters), report=report), dict.fromkeys(written)
    for character in written:
        needs.write(character)
    chosen, coverage = list[str](), []
    for character in needs.best_first([c for c in needs.characters if c not in written], count):
        chosen.append(character)
        coverage.append(needs.coverage)
    return Choice(tuple(chosen), np.array(coverage))


def completing(
    left_out: Collection[str], is_at_hand: Callable[[Form], bool], report: Report = silent
) -> tuple[str, ...]:
    """The few of them to write, so that the rest can be made from those and the parts at hand.
    One that was left out though it has all its parts must itself be written."""
    needs, chosen = _Needs(Counter(left_out), is_at_hand, report), []
    for character in needs.best_first(needs.characters, len(left_out)):
        chosen.append(character)
        if needs.is_met.all():
            break
    return tuple(chosen)


class _Needs:
    def __init__(
        self,
        weights: Mapping[str, float],
        is_at_hand: Callable[[Form], bool] | None = None,
        report: Report = silent,
    ) -> None:
        """With `is_at_hand`, all that counts is to supply the parts that are not."""
        self.characters, self._shares = [*weights], np.array([*weights.values()], float)
        self._report, self._is_strict = report, is_at_hand is not None
        self._uses: dict[Ids, dict[Form, list[tuple[int, int]]]] = defaultdict(dict)
        """For a component and each of its forms: the needs within it, and how deep it lies."""
        owners, depths = list[int](), list[int]()

        def add(form: Form, row: int, depth: int) -> range:
            first, sides = len(owners), sides_of(form)
            if not (depth and is_at_hand and is_at_hand(form)):
                for side in sides:
                    add(side, row, depth + 1)
                if len(owners) == first and not (sides and depth):
                    owners.append(row)
                    depths.append(depth)
            within = range(first, len(owners))
            self._uses[usual(form[0])].setdefault(form, []).extend((n, depth) for n in within)
            return within

        for row, character in enumerate(weights):
            if row % 256 == 0:
                report(0)
            add((character, ALONE), row, 0)
        self._owners = np.array(owners, int)
        self._worth = self._shares[self._owners] / np.sqrt(2.0 ** np.array(depths))
        self._quality, self.is_met = np.zeros(len(owners)), np.zeros(len(owners), bool)
        self._served = cache(self._serve)
        self._lent = cache(lambda character: [*self._lend((character, ALONE), 1, 0)])

    @property
    def coverage(self) -> float:
        lacking = np.bincount(self._owners, ~self.is_met, len(self._shares))
        return float(self._shares[lacking == 0].sum() / self._shares.sum())

    def best_first(self, candidates: list[str], count: int) -> Iterator[str]:
        """Each is written before it is given."""
        heap, done = [(-np.inf, n, c) for n, c in enumerate(candidates)], 0
        while heap and done < count:
            self._report(done / count)
            _, n, character = heapq.heappop(heap)
            gain = self._gain(character) * (1 if _is_printable(character) else 1e-3)
            if heap and gain < -heap[0][0]:
                heapq.heappush(heap, (-gain, n, character))
            else:
                self.write(character)
                done += 1
                yield character

    def write(self, character: str) -> None:
        for rows, quality, chance in self._lent(character):
            self._quality[rows] += chance * (quality - self._quality[rows]).clip(0)
            self.is_met[rows] = True

    def _gain(self, character: str) -> float:
        gain, before = 0.0, []
        for rows, quality, chance in self._lent(character):
            before.append((rows, old := self._quality[rows]))
            rise = chance * np.maximum(quality - old, 0)
            gain += rise @ self._worth[rows]
            self._quality[rows] = old + rise
        for rows, old in reversed(before):
            self._quality[rows] = old
        return gain

    def _lend(self, form: Form, chance: float, depth: int) -> Iterator[tuple[Ints, Floats, float]]:
        """For each part of a donor: the needs that it meets, how well, and its chance of that."""
        rows, quality = self._served(form)
        if self._is_strict:
            yield rows, np.ones(len(rows)), 1
        elif len(rows):
            yield rows, quality - _SMALLER * depth, chance
        for side in sides_of(form, to_cut=True) if depth < _DEPTH else ():
            yield from self._lend(side, chance * chance_of_clean_cut(form[0]), depth + 1)

    def _serve(self, form: Form) -> tuple[Ints, Floats]:
        rows, quality = [np.zeros(0, int)], [np.zeros(0)]
        for wanted, uses in self._uses.get(usual(form[0]), {}).items():
            if uses and can_serve(form, wanted[1]):
                needs, depths = np.transpose(uses)
                is_other = form[1] != wanted[1]
                loss = is_other * (_OTHER_ROLE + _OTHER_SHAPE * unlikeness(form, wanted))
                loss += _ENLARGED * (is_other and wanted[1] == ALONE)
                rows.append(needs)
                quality.append(np.maximum(1 - loss - _DEEPER * depths, _LEAST))
        return np.concatenate(rows), np.concatenate(quality)


def _is_printable(character: str) -> bool:
    """The bundled fonts have only the everyday syllables for a form's prompts."""
    return not is_hangul(character) or is_everyday(character)
