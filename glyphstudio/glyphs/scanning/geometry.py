"""Quadrilaterals in perspective.

Points are (x, y), with the top left corner of the first pixel at (0, 0). A quad is (4, 2), and runs
clockwise from its top left corner.
"""

import numpy as np
from PIL import Image

from glyphstudio.arrays import Bools, Floats

SQUARE = np.array([(0.0, 0), (1, 0), (1, 1), (0, 1)])


def homography(source: Floats, target: Floats) -> Floats:
    """The 3 x 3 projection that best takes (..., 2) points to others: the normalised direct linear
    transform."""

    def conditioner(points: Floats) -> Floats:
        x, y = points.mean(axis=0)
        return np.array([(1, 0, -x), (0, 1, -y), (0, 0, points.std(axis=0).mean())])

    source, target = source.reshape(-1, 2), target.reshape(-1, 2)
    before, after = conditioner(source), conditioner(target)
    p = np.column_stack([project(before, source), np.ones(len(source))])
    u, v = project(after, target).T[..., None]
    equations = np.block([[p, 0 * p, -u * p], [0 * p, p, -v * p]])
    best = np.linalg.eigh(equations.T @ equations)[1][:, 0]
    return np.linalg.solve(after, best.reshape(3, 3) @ before)


def project(matrix: Floats, points: Floats) -> Floats:
    moved = points @ matrix[:, :2].T + matrix[:, 2]
    return moved[..., :2] / moved[..., 2:]


def sides(quads: Floats) -> Floats:
    """(..., 2): the mean width and height of (..., 4, 2) quads."""
    lengths = np.linalg.norm(np.roll(quads, -1, axis=-2) - quads, axis=-1)
    return (lengths[..., :2] + lengths[..., 2:]) / 2


def area(quads: Floats) -> Floats:
    """Positive for a clockwise quad."""
    a, b = quads[..., 2, :] - quads[..., 0, :], quads[..., 3, :] - quads[..., 1, :]
    return (a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]) / 2


def fill_in(model: Floats, seen: Floats, found: Bools) -> Floats:
    """Every quad of a flat (N, 4, 2) model in a picture, where only those `found` were `seen`.

    The others go where one projection puts them, moved as their nearest neighbours are, since paper
    is seldom flat.
    """
    placed = project(homography(model[found], seen), model)
    known, error = model[found].reshape(-1, 2), (seen - placed[found]).reshape(-1, 2)
    apart = ((model[~found][:, :, None] - known) ** 2).sum(axis=-1)
    weights = 1 / (apart + (0.1 * sides(model[0]).min()) ** 2) ** 2
    placed[~found] += weights @ error / weights.sum(axis=-1, keepdims=True)
    placed[found] = seen
    return placed


def straighten(image: Image.Image, quad: Floats, size: tuple[int, int], margin: int) -> Image.Image:
    """The inside of a quad as `size` (width, height) pixels, with a margin of its surroundings."""
    matrix = homography(SQUARE * size + margin, quad)
    return image.transform(
        (size[0] + 2 * margin, size[1] + 2 * margin),
        Image.Transform.PERSPECTIVE,
        (matrix / matrix[2, 2]).ravel()[:8].tolist(),
        Image.Resampling.BILINEAR,
        fillcolor="white",
    )
