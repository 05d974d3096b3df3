"""Methods side by side on one split, with everything fitted to training glyphs alone."""

import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import numpy as np

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.labels import numbered
from glyphstudio.compute.parallel import in_parallel
from glyphstudio.compute.recognition.methods import (
    OUR_METHODS,
    TITLES,
    MethodName,
    TrainParams,
    train_recogniser,
)
from glyphstudio.compute.recognition.own_features import train_on_features
from glyphstudio.compute.recognition.printed import PrintReader, are_han
from glyphstudio.compute.recognition.projection import SAMPLE
from glyphstudio.compute.recognition.similar import grouped, similar_sets
from glyphstudio.compute.recognition.splits import Split
from glyphstudio.compute.recognition.strokes import usual_copies
from glyphstudio.compute.recognition.views import describe_copies
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.progress import Preview, Report, silent, span, split_report

Measured = MethodName | Literal["features"]
"""A method, or a classifier on the features that came with the set."""
Z = 1.96
"""The normal quantile for a 95% interval."""


@dataclass(frozen=True, eq=False)
class Score:
    """One method's answers for the T tested glyphs."""

    method: Measured
    predicted: tuple[str, ...]
    confidence: Floats
    right: Bools
    accuracy: float
    """Without leaked glyphs."""
    low: float
    high: float
    """A 95% interval."""
    train_seconds: float
    test_seconds: float
    """On the clock, summed over the folds."""

    @property
    def title(self) -> str:
        return "Own features" if self.method == "features" else TITLES[self.method]


@dataclass(frozen=True, eq=False)
class Evaluation:
    split: Split
    truth: tuple[str, ...]
    counted: Bools
    """(T,): the glyphs that have been tested so far, and have not leaked."""
    scores: tuple[Score, ...]

    def confusion(self, score: Score) -> dict[tuple[str, str], list[int]]:
        """The counted glyphs under each true and predicted label."""
        cells: dict[tuple[str, str], list[int]] = {}
        for row in np.flatnonzero(self.counted).tolist():
            cells.setdefault((self.truth[row], score.predicted[row]), []).append(row)
        return cells

    def chance_of_gap(self, score: Score) -> float:
        """McNemar's exact test against the first method: how often equals would differ so much."""
        from scipy.special import bdtr

        ours, theirs = score.right[self.counted], self.scores[0].right[self.counted]
        wins = int((ours & ~theirs).sum()), int((theirs & ~ours).sum())
        return min(1.0, 2 * float(bdtr(min(wins), sum(wins), 0.5)))


def with_controls(methods: Sequence[MethodName]) -> tuple[MethodName, ...]:
    """The look-alike method is never reported without the two that it has to beat."""
    controlled: list[MethodName] = ["look-alike", "random-regions", "hog"]
    groups = (controlled if method == "look-alike" else [method] for method in methods)
    return tuple(dict.fromkeys(method for group in groups for method in group))


def evaluate_methods(
    glyphs: GlyphSet,
    tested: GlyphSet,
    split: Split,
    methods: Sequence[Measured],
    params: TrainParams,
    report: Report = silent,
    reader: PrintReader | None = None,
) -> Evaluation:
    """Every glyph gets a label, as in the sources. Previews hold the methods and the folds that
    have finished."""
    targets, truth = glyphs.labels, tested.labels
    if params.by == "group":
        # The groups define the task, so they are found once and every fold has the same ones.
        sets = similar_sets(params.sets, glyphs.images, targets, span(report, 0, 0))
        targets, truth = grouped(targets, sets), grouped(truth, sets)
        params = params.replace(by="class", sets=None)
    hands = split.groups or tested.writers
    writers = numbered(hands)[1] if hands else np.zeros(len(tested), int)
    predicted = np.full((len(methods), len(tested)), "", object)
    confidence, seconds = np.zeros(predicted.shape), np.zeros((len(methods), 2))
    done = np.zeros(len(tested), bool)

    def so_far(finished: int) -> Evaluation:
        counted, scores = done & split.fair, []
        for place, method in enumerate(methods[:finished]):
            right = predicted[place] == np.array(truth, object)
            rates = interval(right[counted], writers[counted])
            answers = tuple(predicted[place]), confidence[place].copy(), right
            scores.append(Score(method, *answers, *rates, *seconds[place].tolist()))
        return Evaluation(split, truth, counted, tuple(scores))

    copies = _copies_to_share(targets, split, methods, params, reader)
    describing, testing = split_report(report, 0 if copies is None else 1, len(methods))
    ready, began = None, time.perf_counter()
    if copies is not None:
        random = np.random.default_rng(params.seed)
        ready = describe_copies(glyphs.images, copies, random, describing)
        seconds[np.isin(methods, OUR_METHODS), 0] = time.perf_counter() - began

    def measure(trial: tuple[int, int], step: Report) -> tuple[Any, Floats]:
        """A method's answers in one fold, and the seconds of its training and its testing."""
        fold, method = trial[0], methods[trial[1]]
        (known, rows), seed, began = split.rounds[fold], params.seed + fold, time.perf_counter()
        labels, (learning, reading) = [targets[row] for row in known], split_report(step, 9, 1)
        model: Any
        if method == "features":
            assert glyphs.features is not None and tested.features is not None
            model = train_on_features(glyphs.features[known], labels, seed, learning)
            inputs: Any = tested.features
        else:
            images, settings = glyphs.images[known], params.replace(method=method, seed=seed)
            own = ready.take(known, 1) if ready is not None and method in OUR_METHODS else None
            model = train_recogniser(
                images, labels, settings, learning, with_novelty=False, reader=reader, ready=own
            )
            inputs = tested.images
        trained = time.perf_counter()
        answers = model.recognise(inputs[rows], reading)
        return answers, np.diff([began, trained, time.perf_counter()])

    trials, shown = [*np.ndindex(len(split.rounds), len(methods))], 0.0

    def follow(fraction: float, preview: Preview | None = None) -> None:
        nonlocal shown
        testing(shown := fraction)

    with closing(in_parallel(measure, trials, follow)) as measured:
        for (fold, place), (answers, spent) in zip(trials, measured, strict=True):
            rows = split.rounds[fold][1]
            done[rows], (predicted[place, rows], confidence[place, rows]) = True, answers[:2]
            seconds[place] += spent
            if fold == 0 or place == len(methods) - 1:
                testing(shown, partial(so_far, place + 1))
    return so_far(len(methods))


def _copies_to_share(
    labels: Sequence[str],
    split: Split,
    methods: Sequence[Measured],
    params: TrainParams,
    reader: PrintReader | None,
) -> int | None:
    """How many distorted copies to describe once for all folds, if that helps and they fit."""
    usual = usual_copies(numbered(labels)[1][split.rounds[0][0]])
    copies = usual if params.copies is None else params.copies
    is_wanted = (
        len(split.rounds) > 1
        and not (reader and are_han(labels))
        and any(m in OUR_METHODS for m in methods)
    )
    return copies if is_wanted and len(labels) * (copies + 1) <= SAMPLE else None


def interval(right: Bools, writers: Ints) -> tuple[float, float, float]:
    """The accuracy and Wilson's 95% interval, widened as far as mistakes cluster by writer."""
    rate, size = float(right.mean()), float(len(right))
    if (hands := len(np.unique(writers))) > 1 and 0 < rate < 1:
        variance = (np.bincount(writers, right - rate) ** 2).sum() / size**2 * hands / (hands - 1)
        size = min(size, rate * (1 - rate) / max(float(variance), 1e-12))
    middle = (rate + Z**2 / (2 * size)) / (1 + Z**2 / size)
    half = Z * (rate * (1 - rate) / size + (Z / (2 * size)) ** 2) ** 0.5 / (1 + Z**2 / size)
    return rate, max(0.0, min(middle - half, rate)), min(1.0, max(middle + half, rate))
