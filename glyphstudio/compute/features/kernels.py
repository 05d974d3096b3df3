"""The two loops over pixels in which describing and distorting glyphs spend their time."""

import numpy as np

from glyphstudio.arrays import Floats
from glyphstudio.compute.compiled import kernel


@kernel
def pool_edges(padded: Floats, down: Floats, across: Floats, sums: Floats) -> None:
    """Add to (N, B, 8, B) `sums` the Sobel gradients of (N, H + 2, W + 2) ink, weighted by
    (N, H, B) `down` and (N, W, B) `across`. Each is split between an axis and a diagonal."""
    bins = down.shape[2]
    line = np.empty((8, bins), np.float32)
    flat, two, root = line.reshape(8 * bins), np.float32(2), np.float32(2**0.5)
    dx = np.empty(across.shape[1], np.float32)
    dy = np.empty_like(dx)
    for n in range(len(padded)):
        total, weights = sums[n].reshape(bins, 8 * bins), across[n]
        for y in range(down.shape[1]):
            a, b, c = padded[n, y], padded[n, y + 1], padded[n, y + 2]
            for x in range(len(dx)):
                dx[x] = (a[x + 2] - a[x]) + two * (b[x + 2] - b[x]) + (c[x + 2] - c[x])
                dy[x] = (c[x] - a[x]) + two * (c[x + 1] - a[x + 1]) + (c[x + 2] - a[x + 2])
            for k in range(len(flat)):
                flat[k] = 0
            for x in range(len(dx)):
                level, upright = abs(dx[x]), abs(dy[x])
                if level + upright > 0:
                    left, up = int(dx[x] <= 0), int(dy[x] <= 0)
                    axis = left if level > upright else 2 + up
                    corner = 4 + 2 * left + up
                    straight, diagonal = abs(level - upright), root * min(level, upright)
                    for k in range(bins):
                        line[axis, k] += straight * weights[x, k]
                        line[corner, k] += diagonal * weights[x, k]
            for row in range(bins):
                weight = down[n, y, row]
                if weight > 0:
                    for k in range(len(flat)):
                        total[row, k] += weight * flat[k]


@kernel
def read_through(padded: Floats, downs: Floats, acrosses: Floats, read: Floats) -> None:
    """Fill (N, H, W) `read` bilinearly from (N, H + 3, W + 3) images, each pixel moved as given."""
    count, height, width = read.shape
    zero, lowest, furthest = np.float32(0), np.float32(height + 1), np.float32(width + 1)
    for n in range(count):
        image, down, across = padded[n], downs[n % len(downs)], acrosses[n % len(downs)]
        for y in range(height):
            for x in range(width):
                row = min(max(down[y, x] + np.float32(y + 1), zero), lowest)
                column = min(max(across[y, x] + np.float32(x + 1), zero), furthest)
                top, left, one = np.uint32(row), np.uint32(column), np.uint32(1)
                a, b = image[top, left], image[top, left + one]
                c, d = image[top + one, left], image[top + one, left + one]
                part = column - np.float32(left)
                upper, lower = a + part * (b - a), c + part * (d - c)
                read[n, y, x] = upper + (row - np.float32(top)) * (lower - upper)
