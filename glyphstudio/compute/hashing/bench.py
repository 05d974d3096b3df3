"""Every method under every attack, over a set that is read once and never held whole."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from pydantic import field_validator

from glyphstudio.arrays import Bytes, Floats, Ints
from glyphstudio.compute.hashing.attacks import Attack, parse_attacks, rotation, working_copy
from glyphstudio.compute.hashing.methods import (
    NEVER,
    TITLES,
    Hasher,
    Hashes,
    HashSettings,
    Pictures,
    hasher,
    picture_batches,
)
from glyphstudio.compute.hashing.rates import Rates, error_rates, pair_distances, unrelated_pairs
from glyphstudio.compute.hashing.scenes import Scene, Staged
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.errors import UserError, counted
from glyphstudio.params import Params, param
from glyphstudio.progress import Report, silent, span, with_reports

ALL_ATTACKS = "all, one threshold"
ANGLES = np.arange(0, 181, 7.5)

_PICTURES_AT_ONCE = 32
_PICTURES_TURNED = 16
_WORST_PAIRS = 8
_HISTOGRAM_BINS = 60
_FLAT = 2
"""A picture whose grey levels span no more than this is left out: it has no copy to find."""


class BenchParams(Params):
    attacks: str = param(
        "standard",
        "Attacks",
        "Separated by commas; + makes a chain. standard is a set of 18, and deep has deep "
        "crops and a mirror. The kinds, each with an amount: rotate-loose 16, rotate-crop 16, "
        "jpeg 30, noise 10, blur 2, scale 0.5, "
        "gamma 0.7, crop 10, corner-crop 10, shift 3, mirror 0.",
        max_length=4000,
    )
    scene: Scene = param(
        "plain",
        "Scene",
        "First give the pictures something in common: a white frame, a light and a dark half, "
        "the layout of a page of text, or the first picture as a template under many captions.",
        labels={
            "plain": "As they are",
            "framed": "In one frame",
            "halves": "Light and dark halves",
            "pages": "Pages of text",
            "captions": "One template",
        },
    )
    seed: int = param(0, "Seed", "Of the added noise.", advanced=True, ge=0, le=2**31 - 1)

    @field_validator("attacks")
    @classmethod
    def _readable(cls, attacks: str) -> str:
        parse_attacks(attacks)
        return attacks


@dataclass(frozen=True)
class Pair:
    """An attacked picture and an original, by their rows in the set."""

    changed: int
    original: int
    attack: str
    distance: float

    @property
    def is_copy(self) -> bool:
        return self.changed == self.original


@dataclass(frozen=True, eq=False)
class Score:
    """One method under one attack, or under all of them."""

    method: str
    attack: str
    rates: Rates
    edges: Floats
    histograms: Floats
    """(2, bins): the share of the copies, then of the unrelated pairs, between `edges`."""
    worst: tuple[Pair, ...]
    """The copies that lie farthest from their originals, then the closest unrelated pairs."""


@dataclass(frozen=True, eq=False)
class Bench:
    scores: tuple[Score, ...]
    by_angle: dict[str, Floats]
    """For each method, (2, angles): the median distance of a turned copy, in loose mode and in
    crop mode, over the median distance of unrelated pictures."""
    pictures: int
    flat: int
    seed: int
    scene: Scene = "plain"

    @property
    def attacks(self) -> list[str]:
        return list(dict.fromkeys(score.attack for score in self.scores))

    @property
    def overall(self) -> list[Score]:
        """Each method's score with one threshold for all the attacks."""
        return list(self.under(self.attacks[0]).values())

    def describe(self) -> str:
        attacks = counted(max(len(self.attacks) - 1, 1), "attack")
        return f"{counted(self.pictures, 'picture')} under {attacks}"

    def under(self, attack: str) -> dict[str, Score]:
        return {score.method: score for score in self.scores if score.attack == attack}


def attacked(pictures: Pictures, row: int, attack: Attack, seed: int) -> Bytes:
    """A picture as the bench changed it."""
    return attack(working_copy(pictures[row]), _seed_of(row, seed))


def _seed_of(row: int, seed: int) -> int:
    return seed << 32 | row


@one_blas_thread()
def run_bench(
    pictures: Pictures,
    settings: HashSettings,
    params: BenchParams,
    report: Report = silent,
    hashers: Sequence[Hasher] | None = None,
) -> Bench:
    hashers = hashers or [hasher(name, settings) for name in TITLES]
    attacks, pictures = parse_attacks(params.attacks), Staged(pictures, params.scene)
    rows, hashes = hash_attacked(pictures, hashers, attacks, params.seed, span(report, 0, 0.6))
    scores, typical = [], {}
    for number, method in enumerate(hashers):
        step = span(report, 0.6, 0.95) if number == 0 else span(report, 0.95, 0.95)
        originals, *changed = hashes[method.name]
        steps = with_reports(changed, step)
        distances = [pair_distances(method, each, originals, part) for each, part in steps]
        copies, unrelated = (np.array(side) for side in zip(*distances, strict=True))
        scores += _scores(method.name, list(map(str, attacks)), copies, unrelated, rows, step)
        typical[method.name] = float(np.median(unrelated[0])) or 1.0
    rates = Bench(
        tuple(scores), {}, len(rows), len(pictures) - len(rows), params.seed, params.scene
    )
    report(0.95, lambda: rates)
    sample = [pictures[row] for row in evenly(rows, _PICTURES_TURNED)]
    by_angle = _by_angle(sample, hashers, span(report, 0.95, 1))
    relative = {name: curves / typical[name] for name, curves in by_angle.items()}
    return replace(rates, by_angle=relative)


def evenly(rows: Ints, most: int) -> list[int]:
    """Up to `most` of the rows, evenly spaced."""
    return rows[np.linspace(0, len(rows) - 1, min(most, len(rows))).astype(int)].tolist()


def hash_attacked(
    pictures: Pictures,
    hashers: Sequence[Hasher],
    attacks: Sequence[Attack],
    seed: int,
    report: Report,
) -> tuple[Ints, dict[str, list[Hashes]]]:
    """The rows that are not flat, and their hashes by method: as they are, then by attack."""
    rows: list[int] = []
    versions = [Attack(()), *attacks]
    parts: dict[tuple[str, int], list[Hashes]] = defaultdict(list)
    first = 0

    def read(row: int) -> Bytes:
        report(first / len(pictures))
        return working_copy(pictures[row])

    for batch in picture_batches(map(read, range(len(pictures))), _PICTURES_AT_ONCE):
        chunk = {row: each for row, each in enumerate(batch, first) if np.ptp(each) > _FLAT}
        rows += chunk
        for version, attack in enumerate(versions if chunk else []):
            changed = [attack(picture, _seed_of(row, seed)) for row, picture in chunk.items()]
            for method in hashers:
                report((first + len(chunk) * version / len(versions)) / len(pictures))
                parts[method.name, version].append(method.hash(changed))
        first += len(batch)
    if len(rows) < 2:
        raise UserError("Error rates need at least 2 pictures that are not flat. Choose a set.")
    return np.array(rows), {
        method.name: [np.concatenate(parts.pop((method.name, v))) for v in range(len(versions))]
        for method in hashers
    }


def _scores(
    method: str, attacks: list[str], copies: Floats, unrelated: Floats, rows: Ints, report: Report
) -> list[Score]:
    """From (attacks, N) and (attacks, P) distances: all attacks together, then each."""
    farthest = max(side.max(where=side < NEVER, initial=1e-6) for side in (copies, unrelated))
    edges = _edges(float(farthest), whole=bool((copies % 1 == 0).all() and farthest > 1))
    pairs = np.column_stack([rows, rows]), rows[unrelated_pairs(len(rows))]
    parts = [(ALL_ATTACKS, slice(0, None))] if len(attacks) > 1 else []
    parts += [(name, slice(number, number + 1)) for number, name in enumerate(attacks)]
    scores = []
    for name, part in parts:
        report(1)
        sides = copies[part], unrelated[part]
        worst = []
        for side, sign, between in zip(sides, (-1, 1), pairs, strict=True):
            for attack, pair in _extremes(sign * side):
                changed, original = between[pair].tolist()
                distance = float(side[attack, pair])
                worst.append(Pair(changed, original, attacks[part][attack], distance))
        shares = [np.histogram(side.clip(max=edges[-1]), edges)[0] / side.size for side in sides]
        rates = error_rates(sides[0].ravel(), sides[1].ravel())
        scores.append(Score(method, name, rates, edges, np.array(shares), tuple(worst)))
    return scores


def _edges(farthest: float, whole: bool) -> Floats:
    """Histogram bins. Counts of bits get bins two wide, since pHash's are nearly always even."""
    if whole:
        return np.arange(-0.5, farthest + 2, 2)
    return np.linspace(0, farthest, _HISTOGRAM_BINS + 1)


def _extremes(values: Floats) -> list[tuple[int, int]]:
    """The (attack, pair) of the smallest values, naming each pair once."""
    lowest = values.min(axis=0)
    pairs = np.argpartition(lowest, min(_WORST_PAIRS, len(lowest)) - 1)[:_WORST_PAIRS]
    return [(int(values[:, pair].argmin()), int(pair)) for pair in pairs[lowest[pairs].argsort()]]


def _by_angle(sample: list[Bytes], hashers: Sequence[Hasher], report: Report) -> dict[str, Floats]:
    turns = [rotation(angle, loose) for loose in (True, False) for angle in ANGLES.tolist()]
    _, hashes = hash_attacked(sample, hashers, turns, 0, span(report, 0, 0.8))
    curves = {}
    for method, step in with_reports(hashers, span(report, 0.8, 1)):
        by_picture = with_reports(np.stack(hashes[method.name], axis=1), step)
        apart = [method.distances(own[1:], own[:1], part) for own, part in by_picture]
        curves[method.name] = np.median(apart, axis=0).reshape(2, len(ANGLES))
    return curves
