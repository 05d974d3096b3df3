"""The compiled loops that make a hash, which are imported only once they are needed.

They fill arrays that the caller gives, since allocating in a loop doubles its time to compile.
"""

import numpy as np

from glyphstudio.arrays import Bools, Bytes, Floats, Ints
from glyphstudio.compute.compiled import kernel


@kernel
def blobs(
    stack: Floats, width: int, gains: Floats, least: float, response: Floats, peaks: Bools
) -> None:
    """The determinant of the Hessian, times each level's gain. `peaks` marks where that is over
    `least` and none of its 26 neighbours is larger.

    Each level is one row of its pixels, since long loops are the fastest. So the results are void
    along the edge of the picture.
    """
    one, two, row = np.uint64(1), np.uint64(2), np.uint64(width)
    inner = stack.shape[1] - 2 * width - 2
    for s in range(stack.shape[0]):
        level, gain = stack[s], gains[s]
        for n in range(inner):
            above = np.uint64(n)
            left, below = above + row, above + row + row
            twice = level[left + one] + level[left + one]
            xx = level[left + two] + level[left] - twice
            yy = level[below + one] + level[above + one] - twice
            xy = level[below + two] - level[above + two] - (level[below] - level[above])
            response[s, left + one] = (xx * yy - xy * xy * np.float32(1 / 16)) * gain
    for s in range(1, stack.shape[0] - 1):
        for n in range(inner):
            at = np.uint64(n) + row + one
            peaks[s, at] = response[s, at] > max(least, response[s, at + one])
        for other in range(s - 1, s + 2):
            for n in range(inner):
                at, most = np.uint64(n) + row + one, least
                for k in range(9):
                    most = max(most, response[other, np.uint64(n + k // 3 * width + k % 3)])
                peaks[s, at] &= response[s, at] >= most


@kernel
def strongest(response: Floats, peaks: Ints, gains: Floats, best: Floats, summits: Floats) -> None:
    """Fills (K, 3) `summits` with the level, row and column, each to a fraction, of the strongest
    `peaks` within the edge. `best` is scratch for K + 1 strengths and places."""
    _, height, width = response.shape
    values, count = response.reshape(-1), 0
    for at in peaks:
        if 2 <= at % width < width - 2 and 2 <= at // width % height < height - 2:
            strength, k = values[at] * gains[at // (height * width)], count
            while k and best[k - 1, 0] < strength:
                best[k, 0], best[k, 1] = best[k - 1, 0], best[k - 1, 1]
                k -= 1
            best[k, 0], best[k, 1] = strength, at
            count = min(count + 1, len(summits))
    for k in range(count):
        at = rest = int(best[k, 1])
        for axis, step in enumerate((height * width, width, 1)):
            before, peak, after = values[at - step], values[at], values[at + step]
            curvature = max(4 * peak - 2 * (before + after), 1e-6)  # of a parabola
            summits[k, axis] = rest // step + (after - before) / curvature
            rest %= step


@kernel
def project(
    stack: Floats, levels: Ints, frames: Floats, patch: Floats, weights: Floats, sums: Floats
) -> None:
    """Fills (K, N) `sums` with (N, S) `weights` times patches from K levels of a stack.

    A row of `frames` is x and y of a centre and of an arrow that turns and sizes the (2, S) patch.
    It is sampled bilinearly, and the edge goes on for ever.
    """
    zero, values = np.float32(0), np.empty(patch.shape[1], np.float32)
    bottom, right = np.float32(stack.shape[1] - 1.001), np.float32(stack.shape[2] - 1.001)
    for k in range(sums.shape[0]):
        level = np.uint32(levels[k])
        x0, y0, c, s = frames[k, 0], frames[k, 1], frames[k, 2], frames[k, 3]
        for n in range(values.size):
            x = min(max(x0 + c * patch[0, n] - s * patch[1, n], zero), right)
            y = min(max(y0 + s * patch[0, n] + c * patch[1, n], zero), bottom)
            i, j = np.uint32(y), np.uint32(x)
            x, y = x - np.float32(j), y - np.float32(i)
            upper, lower = stack[level, i, j], stack[level, i + 1, j]
            upper += x * (stack[level, i, j + 1] - upper)
            lower += x * (stack[level, i + 1, j + 1] - lower)
            values[n] = upper + y * (lower - upper)
        for row in range(sums.shape[1]):
            total = zero
            for n in range(values.size):
                total += weights[row, n] * values[n]
            sums[k, row] = total


@kernel
def gaps(
    codes: Bytes,
    shapes: Ints,
    steps: Floats,
    leeway: Floats,
    cells: Floats,
    pairs: Ints,
    found: Floats,
) -> None:
    """Fills (3, P) `found` for (2, P) pairs of traced sketches, each pair of one shape: the share
    of cells that both show, their mean step, and the widest gap that `leeway` leaves in any."""
    for p in range(pairs.shape[1]):
        a, b = pairs[0, p], pairs[1, p]
        height, width = shapes[a, 0], shapes[a, 1]
        shown, total, gap = 0, np.float32(0), np.float32(0)
        for i in range(height):
            for j in range(width):
                ours, theirs = codes[a, i * width + j], codes[b, i * width + j]
                if ours < steps.size and theirs < steps.size:
                    shown += 1
                    total += abs(steps[ours]) + abs(steps[theirs])
                    over = cells[a, i, j] - cells[b, i, j]
                    gap = max(gap, over - leeway[ours] - leeway[theirs + 1])
                    gap = max(gap, -over - leeway[theirs] - leeway[ours + 1])
        found[0, p] = shown / (height * width)
        found[1, p] = total / max(2 * shown, 1)
        found[2, p] = gap


@kernel
def trace(codes: Bytes, shapes: Ints, steps: Floats, cells: Floats, choose: bool) -> None:
    """Fills (N, H, W) `cells` from N rows of codes, each a step from the mean of the cells above
    and to the left. A code beyond the steps stays, and its cell is -1.

    With `choose`, each code is first set to the step that comes closest to what its cell holds.
    """
    half, above = np.float32(0.5), np.empty(cells.shape[2], np.float32)
    for n in range(shapes.shape[0]):
        width = shapes[n, 1]
        for i in range(shapes[n, 0]):
            known = np.float32(128)
            for j in range(width):
                known = (known + (above[j] if i else np.float32(128))) * half
                code = np.int64(codes[n, i * width + j])
                if code < steps.size:
                    if choose:
                        code, wanted = np.int64(0), cells[n, i, j] - known
                        for k in range(steps.size - 1):
                            code += wanted > (steps[k] + steps[k + 1]) * half
                        codes[n, i * width + j] = code
                    known += steps[code]
                    cells[n, i, j] = max(known, np.float32(0))
                else:
                    cells[n, i, j] = -1
                above[j] = known
