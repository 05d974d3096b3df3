"""The compiled loops of `landmarks` and `sketch`, which import them only once they are needed."""

import numpy as np

from glyphstudio.arrays import Bools, Bytes, Floats, Ints
from glyphstudio.compute.compiled import kernel

_LANES, _NO_SPIN = 8, 1e9
"""Pairs are padded to a multiple of what one instruction takes, with a spin that fits no pose."""


@kernel
def between(image: Floats, y: float, x: float) -> float:
    """Bilinear interpolation. Beyond the edge, the edge goes on."""
    height, width = image.shape
    y, x = min(max(y, 0.0), height - 1.001), min(max(x, 0.0), width - 1.001)
    i, j = int(y), int(x)
    upper = image[i, j] + (x - j) * (image[i, j + 1] - image[i, j])
    lower = image[i + 1, j] + (x - j) * (image[i + 1, j + 1] - image[i + 1, j])
    return upper + (y - i) * (lower - upper)


@kernel
def sample(stack: Floats, levels: Ints, places: Floats) -> Floats:
    """(K, S): each of K levels of a stack at its S places, which are column + i·row."""
    values = np.empty(places.shape, np.float32)
    for k in range(len(places)):
        image = stack[levels[k]]
        for s in range(places.shape[1]):
            values[k, s] = between(image, places[k, s].imag, places[k, s].real)
    return values


@kernel
def peaks(stack: Floats, least: float) -> Bools:
    """Where a value is over `least` and none of its 26 neighbours is larger."""
    found = np.zeros(stack.shape, np.bool_)
    for s in range(1, stack.shape[0] - 1):
        for i in range(1, stack.shape[1] - 1):
            for j in range(1, stack.shape[2] - 1):
                value, n = stack[s, i, j], 0
                if value > least and stack[s, i, j - 1] <= value > stack[s, i, j + 1]:
                    while (
                        n < 27 and value >= stack[s + n // 9 - 1, i + n // 3 % 3 - 1, j + n % 3 - 1]
                    ):
                        n += 1
                    found[s, i, j] = n == 27
    return found


@kernel
def _ones(word: np.uint64) -> int:
    """The compiler knows this idiom, and makes it one instruction."""
    word -= word >> np.uint64(1) & np.uint64(0x5555555555555555)
    pairs = np.uint64(0x3333333333333333)
    word = (word & pairs) + (word >> np.uint64(2) & pairs)
    word = word + (word >> np.uint64(4)) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return np.int64(word * np.uint64(0x0101010101010101) >> np.uint64(56))  # type: ignore[return-value]


@kernel
def vote(
    looks: Ints, places: Floats, arrows: Floats,
    all_looks: Ints, all_places: Floats, all_arrows: Floats, counts: Ints,
    most_unlike: int, slack: float, fewest: int,
) -> tuple[Ints, Floats]:  # fmt: skip
    """For one query and G pictures: how many like landmarks agree on a pose, and that (G, 2) pose.

    A pair of landmarks proposes a pose. Another agrees if the step between the two, and its own
    arrow, turn and grow as that pose says, to within `slack`. Fewer votes than `fewest` are none.
    """
    votes, poses = np.zeros(len(counts), np.int64), np.zeros((len(counts), 2), np.complex128)
    nearest, agrees = np.empty(len(looks), np.int64), np.empty(len(looks) + _LANES, np.bool_)
    pairs = np.zeros((6, len(agrees)), np.float32)
    for g in range(len(counts)):
        nearest[:] = 1 << 20
        for n in range(counts[g]):
            other = all_looks[g, n]
            for k in range(len(looks)):
                nearest[k] = min(nearest[k], _ones(looks[k] ^ other) << 8 | n)
        found = 0
        for k in range(len(looks)):
            if nearest[k] >> 8 <= most_unlike:
                theirs, arrow = all_places[g, nearest[k] & 255], all_arrows[g, nearest[k] & 255]
                spin = arrows[k] * arrow.conjugate() * (1 / _square(arrow))
                for row, z in enumerate((complex(places[k]), complex(theirs), complex(spin))):
                    pairs[2 * row, found], pairs[2 * row + 1, found] = z.real, z.imag
                found += 1
        pairs[4, found : found + _LANES] = _NO_SPIN
        for a in range(found if found >= fewest else 0):
            count = _agreeing(pairs, -(-found // _LANES) * _LANES, a, np.float32(slack**2), agrees)
            if count >= fewest and count > votes[g]:
                spin, shift = _fitted_pose(pairs, found, agrees)
                if spin:
                    votes[g], poses[g, 0], poses[g, 1] = count, spin, shift
    return votes, poses  # type: ignore[return-value]


@kernel
def _agreeing(pairs: Floats, count: int, a: int, tolerance: float, agrees: Bools) -> int:
    """Marks and counts the pairs that agree with pair `a`. The rows of `pairs` are x and y of our
    place, of theirs and of the spin, so that the compiler can take many pairs at a time."""
    x, y, u, v, c, s = pairs[0, a], pairs[1, a], pairs[2, a], pairs[3, a], pairs[4, a], pairs[5, a]
    reach, total = (tolerance + tolerance) * (c * c + s * s), np.int32(0)
    for b in range(count):
        dx, dy, du, dv = pairs[0, b] - x, pairs[1, b] - y, pairs[2, b] - u, pairs[3, b] - v
        dc, ds = pairs[4, b] - c, pairs[5, b] - s
        ex, ey = dx - c * du + s * dv, dy - c * dv - s * du
        is_near = ex * ex + ey * ey <= tolerance * (dx * dx + dy * dy)
        agrees[b] = agreed = is_near & (dc * dc + ds * ds <= reach)
        total = np.int32(total + agreed)
    return total  # type: ignore[return-value]


@kernel
def _fitted_pose(pairs: Floats, count: int, agrees: Bools) -> tuple[complex, complex]:
    """The least-squares spin and shift of the pairs that agree, or zeros if they are one point."""
    voters, spread, our_sum, their_sum, product = 0, 0.0, 0j, 0j, 0j
    for b in range(count):
        if agrees[b]:
            ours, theirs = pairs[0, b] + 1j * pairs[1, b], pairs[2, b] + 1j * pairs[3, b]
            voters, spread = voters + 1, spread + _square(theirs)
            our_sum, their_sum = our_sum + ours, their_sum + theirs
            product += ours * theirs.conjugate()
    spread -= _square(their_sum) / voters
    if spread < 1e-9:
        return 0j, 0j
    spin = (product - our_sum * their_sum.conjugate() / voters) / spread
    return spin, (our_sum - spin * their_sum) / voters


@kernel
def _square(z: complex) -> float:
    return z.real**2 + z.imag**2


@kernel
def trace(codes: Bytes, steps: Floats, wanted: Floats) -> Floats:
    """The cells that `codes` stand for: each a step from the mean of those above and to the left.

    Unless `wanted` is empty, each code is first set to the step that comes closest to it. A code
    beyond the steps stays, and its cell is -1.
    """
    height, width = codes.shape
    known = np.full((height + 1, width + 1), 128.0, np.float32)
    cells = np.full((height, width), -1.0, np.float32)
    for i in range(height):
        for j in range(width):
            guess = (known[i, j + 1] + known[i + 1, j]) / 2
            if codes[i, j] < len(steps):
                if wanted.size:
                    code = 0
                    while code + 1 < len(steps) and (
                        wanted[i, j] - guess > (steps[code] + steps[code + 1]) / 2
                    ):
                        code += 1
                    codes[i, j] = code
                guess += steps[codes[i, j]]
                cells[i, j] = max(guess, 0.0)
            known[i + 1, j + 1] = guess
    return cells


@kernel
def overlay(fixed: Floats, moving: Floats, spin: complex, shift: complex) -> tuple[Floats, Ints]:
    """Lay `moving` on `fixed`, whose place z from its centre shows spin·z + shift of the other.

    For each cell that both show, returns its flat index and 10 terms: the moving picture's change
    with spin and shift (4), its tone to the powers 0 to 2, its Laplacian, and then the fixed
    picture's squared slope and tone.
    """
    height, width = fixed.shape
    centre = complex(width - 1, height - 1) / 2
    shift += complex(moving.shape[1] - 1, moving.shape[0] - 1) / 2
    laid = np.full((height, width), -1.0, np.float32)
    for i in range(height):
        for j in range(width):
            z = spin * (complex(j, i) - centre) + shift
            if 0 <= z.real < moving.shape[1] - 1 and 0 <= z.imag < moving.shape[0] - 1:
                y, x = int(z.imag), int(z.real)
                least = min(moving[y, x], moving[y, x + 1], moving[y + 1, x], moving[y + 1, x + 1])
                if min(least, fixed[i, j]) >= 0:
                    laid[i, j] = between(moving, z.imag, z.real)
    terms, cells, n = np.empty((fixed.size, 10)), np.empty(fixed.size, np.int64), 0
    for i in range(1, height - 1):
        for j in range(1, width - 1):
            left, right, up, down = laid[i, j - 1], laid[i, j + 1], laid[i - 1, j], laid[i + 1, j]
            if min(left, right, up, down, laid[i, j]) >= 0:
                dx, dy, u, v = (right - left) / 2, (down - up) / 2, j - centre.real, i - centre.imag
                tone = laid[i, j] / 128 - 1
                terms[n, 0], terms[n, 1] = dx * u + dy * v, dy * u - dx * v
                terms[n, 2], terms[n, 3] = dx, dy
                terms[n, 4], terms[n, 5], terms[n, 6] = 1, tone, tone**2
                terms[n, 7] = left + right + up + down - 4 * laid[i, j]
                across, along = fixed[i, j + 1] - fixed[i, j - 1], fixed[i + 1, j] - fixed[i - 1, j]
                terms[n, 8], terms[n, 9] = (across**2 + along**2) / 4, fixed[i, j]
                cells[n], n = i * width + j, n + 1
    return terms[:n], cells[:n]
