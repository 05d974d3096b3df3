"""A map of a glyph set by any of the three methods, and the placing of new glyphs on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

import numpy as np

from glyphstudio.arrays import Floats
from glyphstudio.compute.embedding import autoencoder, schedule
from glyphstudio.compute.pca import principal_axes
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.errors import UserError
from glyphstudio.params import Params, param
from glyphstudio.progress import Report, silent, span

FEWEST, MOST = 3, 2_000_000
MOST_EDGES = 200_000_000
MapMethod = Literal["tsne", "pca", "autoencoder"]
TSNE = {"method": ("tsne",)}


class MapParams(Params):
    """How vectors become a map."""

    method: MapMethod = param(
        "tsne",
        "Method",
        "t-SNE keeps neighbours together. PCA keeps the widest spread.",
        labels={"tsne": "t-SNE", "pca": "PCA"},
    )
    perplexity: float | None = param(
        None,
        "Perplexity",
        "About how many neighbours each glyph keeps close. Default: 30, or the paper's 70.",
        when=TSNE,
        ge=1,
        le=500,
    )
    schedule: Literal["fast", "paper"] = param(
        "fast",
        "Schedule",
        "The paper's is 1,000 iterations at a learning rate of 100, with perplexity 70.",
        labels={"paper": "The paper's"},
        advanced=True,
        when=TSNE,
    )
    iterations: int | None = param(
        None,
        "Iterations",
        "Steps of descent. Default: 300, the paper's 1,000, or 3,000 for the autoencoder.",
        advanced=True,
        when={"method": ("tsne", "autoencoder")},
        ge=10,
        le=100_000,
    )
    learning_rate: float | None = param(
        None,
        "Learning rate",
        "The size of a step. Default: a quarter of the number of glyphs, or the paper's 100.",
        advanced=True,
        when=TSNE,
        ge=0.01,
        le=1_000_000,
    )
    exaggeration: float | None = param(
        None,
        "Exaggeration",
        "How much harder neighbours pull at the start. Default: 12, or 4 in the paper's schedule.",
        advanced=True,
        when=TSNE,
        ge=1,
        le=100,
    )
    seed: int = param(0, "Seed", "Another seed gives another layout.", advanced=True, ge=0)


@dataclass(frozen=True, eq=False)
class GlyphMap:
    coordinates: Floats
    """(N, 2)"""
    title: str
    encoder: tuple[Floats, ...] = ()
    """For PCA and the autoencoder, the layers that turn a vector into its coordinates."""
    perplexity: float | None = None
    iterations: int = 0
    accuracy: float | None = None
    recall: float | None = None
    """None while the map is unfinished."""
    divergence: float | None = None
    notes: tuple[str, ...] = ()

    def scores(self) -> str:
        """`neighbour accuracy 93.4%, recall 48.1%`."""
        if self.recall is None:
            return f"unfinished, at iteration {self.iterations:,}"
        accuracy = "" if self.accuracy is None else f"accuracy {self.accuracy:.1%}, "
        return f"neighbour {accuracy}recall {self.recall:.1%}"


def check_size(glyphs: int) -> None:
    if not FEWEST <= glyphs <= MOST:
        raise UserError(
            f"A map takes {FEWEST} to {MOST:,} glyphs, not {glyphs:,}. Choose another set."
        )


@one_blas_thread()
def make_map(
    vectors: Floats, labels: Sequence[str], params: MapParams, report: Report = silent
) -> GlyphMap:
    """Map (N, D) `vectors`. The labels only score the result. Previews are unfinished maps."""
    from glyphstudio.compute.embedding.quality import neighbour_accuracy, neighbour_recall

    check_size(len(vectors))
    method = {"tsne": _tsne, "pca": _pca, "autoencoder": _autoencoder}[params.method]
    result = method(vectors, params, span(report, 0, 0.95))
    report(0.95, lambda: result)
    return replace(
        result,
        accuracy=neighbour_accuracy(result.coordinates, labels),
        recall=neighbour_recall(result.coordinates, vectors, span(report, 0.96, 1)),
    )


@one_blas_thread()
def place(new: Floats, known: Floats, chart: GlyphMap, report: Report = silent) -> Floats:
    """(M, 2): where `new` vectors belong on the map of the `known` ones, which does not move."""
    if chart.encoder:
        return autoencoder.encode(chart.encoder, new)
    from glyphstudio.compute.embedding import tsne

    return tsne.place(new, known, chart.coordinates, report)


def _pca(vectors: Floats, params: MapParams, report: Report) -> GlyphMap:
    axes = principal_axes(vectors, 2, report)
    directions = np.pad(axes.directions, ((0, 2 - len(axes.directions)), (0, 0))).T
    encoder = (np.vstack([directions, -axes.mean @ directions]),)
    return GlyphMap(autoencoder.encode(encoder, vectors), "PCA", encoder)


def _autoencoder(vectors: Floats, params: MapParams, report: Report) -> GlyphMap:
    def snapshot(encoder: Sequence[Floats], done: int) -> GlyphMap:
        layers = tuple(layer.copy() for layer in encoder)
        return GlyphMap(autoencoder.encode(layers, vectors), "Autoencoder", layers, iterations=done)

    steps = params.iterations or 3000
    for done, encoder in enumerate(autoencoder.train(vectors, steps, params.seed), 1):
        report(done / steps, partial(snapshot, encoder, done))
    return snapshot(encoder, steps)


def _tsne(vectors: Floats, params: MapParams, report: Report) -> GlyphMap:
    size = len(vectors)
    asked = params.perplexity or (70 if params.schedule == "paper" else 30)
    perplexity = min(asked, max(1, (size - 1) // 3))
    if 3 * perplexity * size > MOST_EDGES:
        most = MOST_EDGES // (3 * size)
        raise UserError(f"For {size:,} glyphs, choose a perplexity of {most} or less.")
    lowered = f"Perplexity lowered from {asked:g} to {perplexity:g}, to suit {size} glyphs."
    start = _pca(vectors, params, span(report, 0, 0)).coordinates
    start += np.random.default_rng(params.seed).normal(0, 0.02 * start.std(), start.shape)
    title = f"{'Paper’s ' if params.schedule == 'paper' else ''}t-SNE, perplexity {perplexity:g}"
    notes = (lowered,) if perplexity < asked else ()
    chart = GlyphMap(start, title, perplexity=perplexity, notes=notes)
    # The start is on show while numba loads and compiles.
    report(0, lambda: chart)
    from glyphstudio.compute.embedding import affinities, tsne

    tsne.prepare(lambda fraction, preview=None: report(0, lambda: chart))
    affinity = affinities.joint(vectors, perplexity, span(report, 0, 0.3))
    given = params.model_dump(
        include={"iterations", "learning_rate", "exaggeration"}, exclude_none=True
    )
    steps = {"fast": schedule.fast, "paper": schedule.paper}[params.schedule](size, **given)
    for done, points in enumerate(tsne.descend(affinity, start, steps), 1):
        so_far = partial(replace, chart, coordinates=points, iterations=done)
        report(0.3 + 0.69 * done / len(steps), so_far)
    return so_far(divergence=tsne.divergence(affinity, points, span(report, 0.99, 1)))
