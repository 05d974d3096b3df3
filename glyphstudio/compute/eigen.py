"""Eigen-glyphs: the principal components of a set's pixels, and what can be drawn with them.

After "Exploring Japanese characters with principal component analysis" (Frolian's blog, 2015).
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from glyphstudio.arrays import Bools, Bytes, Floats
from glyphstudio.compute.pca import principal_axes, project, search_size
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.errors import UserError
from glyphstudio.params import Params, param
from glyphstudio.progress import Report, silent, span

MOST_VALUES = 250_000_000
"""The limit on pixels x directions searched, which keeps memory to about 2 GB."""
BLOG_SIDE = 72


class EigenParams(Params):
    """How many eigen-glyphs to find."""

    components: int = param(100, "Eigen-glyphs", "How many eigen-glyphs to find.", ge=1, le=2000)


class Batch(Params):
    """How many new characters to make, and which."""

    new: int = param(64, "Characters", "How many new characters of each kind.", ge=1, le=2000)
    seed: int = param(0, "Seed", "Another seed gives other new characters.", advanced=True, ge=0)


class BlendParams(Batch):
    """The blog's recipe for new characters."""

    smoothing: float = param(
        1.8,
        "Smoothing",
        "The width of the blur, as on a glyph of 72 px.",
        unit="px",
        slider=True,
        ge=0,
        le=8,
    )
    strokes: Literal["plain", "dilated", "eroded"] = param(
        "plain", "Strokes", "Thicken or thin the strokes, then smooth again."
    )


@dataclass(frozen=True, eq=False)
class Eigenglyphs:
    """Glyph i is near mean + Σₖ weights[i, k] components[k], in grey levels from 0 to 255."""

    mean: Floats
    """(H, W)"""
    components: Floats
    """(K, H, W), orthonormal."""
    explained_variance_ratio: Floats
    """(K,)"""
    weights: Floats
    """(N, K)"""
    notes: tuple[str, ...]

    @one_blas_thread()
    def draw(self, weights: Floats) -> Floats:
        """(..., H, W) for (..., k) weights on the first k components. The blog forgets the mean."""
        used = self.components[: weights.shape[-1]]
        return self.mean + np.tensordot(weights.astype(np.float32), used, axes=1)


@one_blas_thread()
def find_eigenglyphs(images: Bytes, params: EigenParams, report: Report = silent) -> Eigenglyphs:
    pixels = images.reshape(len(images), -1)
    count = min(params.components, *pixels.shape)
    if pixels.shape[1] * search_size(count) > MOST_VALUES:
        raise UserError(
            f"{count:,} components of {pixels.shape[1]:,} pixels need over 2 GB. "
            "Choose a smaller size or fewer components."
        )
    axes = principal_axes(pixels, count, span(report, 0, 0.9))
    found = len(axes.variances)
    if not found:
        raise UserError("Eigen-glyphs need at least two glyphs that differ. Add other glyphs.")
    fewer = f"These glyphs span only {found:,} of the {params.components:,} components asked for."
    return Eigenglyphs(
        mean=axes.mean.reshape(images.shape[1:]),
        components=axes.directions.reshape(found, *images.shape[1:]),
        explained_variance_ratio=axes.variances / axes.total,
        weights=project(pixels, axes.mean, axes.directions, span(report, 0.9, 1)),
        notes=(fewer,) if found < params.components else (),
    )


def strongest(weights: Floats, counts: list[int]) -> Floats:
    """(len(counts), K): one glyph's (K,) weights, with only the largest so many left in."""
    rank = np.argsort(np.argsort(-np.abs(weights)))
    return weights * (rank < np.array(counts)[:, None])


def otsu(images: Floats) -> Bools:
    """(N, H, W) ink: each image cut at the level with the most variance between its two sides."""
    flat = images.reshape(len(images), -1)
    low, extent = flat.min(axis=1, keepdims=True), np.ptp(flat, axis=1, keepdims=True)
    levels = np.minimum((flat - low) / np.maximum(extent, 1e-9) * 256, 255).astype(np.intp)
    counts = np.array([np.bincount(row, minlength=256) for row in levels]) / flat.shape[1]
    share, moment = counts.cumsum(axis=1), (counts * np.arange(256)).cumsum(axis=1)
    between = (moment[:, -1:] * share - moment) ** 2 / np.maximum(share * (1 - share), 1e-12)
    return (levels > between.argmax(axis=1, keepdims=True)).reshape(images.shape)


def blend_characters(eigen: Eigenglyphs, params: BlendParams) -> Bools:
    """(M, H, W) new characters: 5 to 49 random components each, weighted like real glyphs.

    As in the blog there is no mean glyph, which would drown so few components. The margins
    then lie at 0, and half of the blog's characters get black ones. Here 0 and below is paper.
    """
    from scipy import ndimage

    if params.new * eigen.mean.size > MOST_VALUES / 4:
        raise UserError("That many new characters need over 2 GB. Ask for fewer, or smaller ones.")
    random = np.random.default_rng(params.seed)
    spreads = eigen.weights.std(axis=0)
    chances = np.full(len(spreads), 1 / len(spreads))
    draws = random.multinomial(random.integers(5, 50, params.new), chances)
    images = eigen.draw(random.normal(0, spreads * np.sqrt(draws))) - eigen.mean
    scale = max(eigen.mean.shape) / BLOG_SIDE
    images = ndimage.gaussian_filter(images, params.smoothing * scale, axes=(1, 2))
    if params.strokes != "plain":
        change = ndimage.grey_dilation if params.strokes == "dilated" else ndimage.grey_erosion
        reach = max(2, round(2 * scale))
        images = change(images, size=(1, reach, reach))
        images = ndimage.gaussian_filter(images, params.smoothing * scale, axes=(1, 2))
    return otsu(np.maximum(images, 0))
