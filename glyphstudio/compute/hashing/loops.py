"""The compiled loops that make a hash, which are imported only once they are needed.

They fill arrays that the caller gives, since allocating in a loop doubles its time to compile.
"""

import numpy as np

from glyphstudio.arrays import Bools, Bytes, Floats, Ints
from glyphstudio.compute.compiled import kernel


@kernel
def blobs(stack: Floats, gains: Floats, least: float, response: Floats, peaks: Bools) -> None:
    """The determinant of the Hessian, without the outermost pixels, times each level's gain.

    `peaks` marks where that is over `least` and none of its 26 neighbours is larger.
    """
    levels, height, width = response.shape
    for s in range(levels):
        gain = gains[s]
        for i in range(height):
            for j in range(width):
                twice = stack[s, i + 1, j + 1] + stack[s, i + 1, j + 1]
                xx = stack[s, i + 1, j + 2] + stack[s, i + 1, j] - twice
                yy = stack[s, i + 2, j + 1] + stack[s, i, j + 1] - twice
                xy = stack[s, i + 2, j + 2] - stack[s, i, j + 2]
                xy = (xy - (stack[s, i + 2, j] - stack[s, i, j])) * np.float32(0.25)
                response[s, i, j] = (xx * yy - xy * xy) * gain
    for s in range(levels - 2):
        for i in range(height - 2):
            for j in range(width - 2):
                value = response[s + 1, i + 1, j + 1]
                left, right = response[s + 1, i + 1, j], response[s + 1, i + 1, j + 2]
                up, down = response[s + 1, i, j + 1], response[s + 1, i + 2, j + 1]
                if (value > max(least, right)) & (value >= max(max(up, down), left)):
                    is_peak = True
                    for n in range(27):
                        is_peak &= value >= response[s + n // 9, i + n // 3 % 3, j + n % 3]
                    peaks[s + 1, i + 1, j + 1] = is_peak


@kernel
def sample(stack: Floats, levels: Ints, frames: Floats, patch: Floats, values: Floats) -> None:
    """Fills (K, S) `values` from K levels of a stack, bilinearly. The edge goes on for ever.

    A row of `frames` is x and y of a centre and of an arrow that turns and sizes the (2, S) patch.
    """
    zero = np.float32(0)
    bottom, right = np.float32(stack.shape[1] - 1.001), np.float32(stack.shape[2] - 1.001)
    for k in range(values.shape[0]):
        level = np.uint32(levels[k])
        x0, y0, c, s = frames[k, 0], frames[k, 1], frames[k, 2], frames[k, 3]
        for n in range(values.shape[1]):
            x = min(max(x0 + c * patch[0, n] - s * patch[1, n], zero), right)
            y = min(max(y0 + s * patch[0, n] + c * patch[1, n], zero), bottom)
            i, j = np.uint32(y), np.uint32(x)
            x, y = x - np.float32(j), y - np.float32(i)
            upper, lower = stack[level, i, j], stack[level, i + 1, j]
            upper += x * (stack[level, i, j + 1] - upper)
            lower += x * (stack[level, i + 1, j + 1] - lower)
            values[k, n] = upper + y * (lower - upper)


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
