"""The compiled loops that compare hashes. As in `loops`, the caller gives the arrays to fill."""

import numpy as np

from glyphstudio.arrays import Bytes, Floats, Ints
from glyphstudio.compute.compiled import kernel, set_bits

BROAD, _EVEN = 35, 17
"""The values of a disc that a glance takes in, and how many of those are of even order. Loops of a
known length are unrolled."""
ROOM = 64
"""For a picture's landmarks: a multiple of what one instruction takes."""
_LONGEST = 576
"""Cells along a sketch, at most."""
_NO_SPIN = 1e9
"""Fills the room that no pair of landmarks takes, since it fits no pose."""


@kernel
def best_cosines(templates: Floats, tiles: Floats, best: Floats) -> None:
    """Raises (Q, tiles, G) `best` to the largest |even| + |odd| part of the products of
    (Q, T, BROAD) templates with (tiles, BROAD, G) columns."""
    for tile in range(tiles.shape[0]):
        for q in range(templates.shape[0]):
            for t in range(templates.shape[1]):
                for g in range(tiles.shape[2]):
                    even = odd = np.float32(0)
                    for d in range(_EVEN):
                        even += templates[q, t, d] * tiles[tile, d, g]
                    for d in range(_EVEN, BROAD):
                        odd += templates[q, t, d] * tiles[tile, d, g]
                    best[q, tile, g] = max(best[q, tile, g], abs(even) + abs(odd))


@kernel
def tally(
    looks: Ints, angles: Bytes, runs: Ints, weights: Floats,
    filed_looks: Ints, filed_angles: Bytes, owners: Ints, worths: Floats,
    by_turn: Floats, scores: Floats,
) -> None:  # fmt: skip
    """For each of Q queries, (Q, K) landmarks each meet a (Q, K, 2) run of the filed ones.

    A meeting adds its weight, times the worth of so many unlike bits, to its owner's sum for one
    of 16 turns, in the scratch `by_turn`. The (Q, G) `scores` are each picture's best sum over two
    neighbouring turns.
    """
    for q in range(looks.shape[0]):
        for turn in range(by_turn.shape[0]):
            for g in range(scores.shape[1]):
                by_turn[turn, g] = 0
        for k in range(looks.shape[1]):
            look, angle, weight = looks[q, k], np.int64(angles[q, k]), weights[q, k]
            for n in range(runs[q, k, 0], runs[q, k, 1]):
                worth = worths[set_bits(look ^ filed_looks[n])]
                by_turn[(angle - filed_angles[n] + 8) >> 4 & 15, owners[n]] += weight * worth
        for turn in range(by_turn.shape[0]):
            for g in range(scores.shape[1]):
                scores[q, g] = max(scores[q, g], by_turn[turn, g] + by_turn[(turn + 1) & 15, g])


@kernel
def vote(
    looks: Ints, frames: Floats, counts: Ints,
    their_looks: Ints, their_frames: Floats, their_counts: Ints,
    queries: Ints, items: Ints, most_unlike: int, tolerance: float, nearest: Ints, sums: Floats,
) -> None:  # fmt: skip
    """For P pairs of a query and an item: the most like landmarks that agree on one pose.

    A pair of landmarks proposes a pose. Another agrees if the step between the two, and its own
    arrow, turn and grow as that pose says, to within a squared relative `tolerance`. Over those
    that agree, with our places z and theirs w, (P, 8) `sums` gains 1, |w|², z, w and z·conj(w).
    """
    pairs = np.empty((7, ROOM), np.float32)  # x and y of z, of w and of the spin; who agrees
    for p in range(queries.size):
        q, g, found, most, best = queries[p], items[p], 0, np.float32(0), 0
        for k in range(ROOM):
            nearest[k], pairs[4, k] = 1 << 20, _NO_SPIN
            pairs[0, k] = pairs[1, k] = pairs[2, k] = pairs[3, k] = pairs[5, k] = 0
        for n in range(their_counts[g]):
            other = their_looks[g, n]
            for k in range(ROOM):
                nearest[k] = min(nearest[k], set_bits(looks[q, k] ^ other) << 8 | n)
        for k in range(counts[q]):
            if nearest[k] >> 8 <= most_unlike:
                n = nearest[k] & 255
                for axis in range(2):
                    pairs[axis, found] = frames[q, k, axis]
                    pairs[2 + axis, found] = their_frames[g, n, axis]
                c, s = frames[q, k, 2], frames[q, k, 3]
                u, v = their_frames[g, n, 2], their_frames[g, n, 3]
                pairs[4, found] = (c * u + s * v) / (u * u + v * v)
                pairs[5, found] = (s * u - c * v) / (u * u + v * v)
                found += 1
        for trial in range(found + 1):  # the best once more, to leave its voters marked
            a = trial if trial < found else best
            x, y, u, v = pairs[0, a], pairs[1, a], pairs[2, a], pairs[3, a]
            c, s = pairs[4, a], pairs[5, a]
            reach, count = (tolerance + tolerance) * (c * c + s * s), np.float32(0)
            for b in range(ROOM):
                dx, dy, du, dv = pairs[0, b] - x, pairs[1, b] - y, pairs[2, b] - u, pairs[3, b] - v
                dc, ds = pairs[4, b] - c, pairs[5, b] - s
                ex, ey = dx - c * du + s * dv, dy - c * dv - s * du
                is_near = ex * ex + ey * ey <= tolerance * (dx * dx + dy * dy)
                pairs[6, b] = is_near & (dc * dc + ds * ds <= reach)
                count += pairs[6, b]
            if count > most:
                most, best = count, a
        for b in range(found):
            if pairs[6, b]:
                x, y, u, v = pairs[0, b], pairs[1, b], pairs[2, b], pairs[3, b]
                terms = np.float32(1), u * u + v * v, x, y, u, v, x * u + y * v, y * u - x * v
                for n in range(8):
                    sums[p, n] += terms[n]


@kernel
def overlay(
    fixed: Floats, shapes: Ints, moving: Floats, rows: Ints, poses: Floats,
    sums: Floats, solved: Floats, grids: Floats,
) -> None:  # fmt: skip
    """Lay some `rows` of `moving` on those of `fixed`, and fit the one to the other.

    Both are (P, H, W), with -1 for no cell, and the fixed ones fill (P, 2) `shapes` of that.
    A row of `poses` is x and y of the fixed centre, of the place that it shows and of the spin,
    then a middling tone of each.

    A cell that both show has 9 terms: the moving picture's change with spin and shift (4), its
    tone to the powers 0 to 2 and its Laplacian, then the fixed picture's tone. The lower half of
    (len(rows), 9, 9) `sums` gets their products, and the last column of `solved` the weights that
    fit the last term.

    (4, P, H - 2, W - 2) `grids` gets, for each cell within the edge: the error of that, the squared
    slopes of the fixed and of the moving picture, and 1 if both show it.
    """
    _, canvas_height, canvas_width = fixed.shape
    zero, one, half = np.float32(0), np.float32(1), np.float32(0.5)
    right_edge, bottom_edge = np.float32(canvas_width - 1), np.float32(canvas_height - 1)
    laid, line = np.empty(fixed.shape[1:], np.float32), np.empty((12, _LONGEST), np.float32)
    terms = np.empty((12, laid.size), np.float32)
    for r in range(rows.size):
        p = rows[r]
        x0, y0, x1, y1 = poses[r, 0], poses[r, 1], poses[r, 2], poses[r, 3]
        c, s, fixed_tone, moving_tone = poses[r, 4], poses[r, 5], poses[r, 6], poses[r, 7]
        ours, theirs, height, width = fixed[p], moving[p], shapes[p, 0], shapes[p, 1]
        cells = (height - 2) * (width - 2)
        for i in range(height):
            for j in range(width):
                u, v = np.float32(j) - x0, np.float32(i) - y0
                x, y = x1 + c * u - s * v, y1 + s * u + c * v
                inside = (x >= zero) & (y >= zero) & (x < right_edge) & (y < bottom_edge)
                m, n = np.uint32(y if inside else zero), np.uint32(x if inside else zero)
                x, y = x - np.float32(n), y - np.float32(m)
                a, b, d, e = theirs[m, n], theirs[m, n + 1], theirs[m + 1, n], theirs[m + 1, n + 1]
                inside &= min(min(a, b), min(min(d, e), ours[i, j])) >= zero
                tone = (a + x * (b - a)) * (one - y) + (d + x * (e - d)) * y
                laid[i, j] = tone if inside else -one
        for i in range(height - 2):
            v = np.float32(i + 1) - y0
            for j in range(width - 2):
                up, down, tone = laid[i, j + 1], laid[i + 2, j + 1], laid[i + 1, j + 1]
                left, right = laid[i + 1, j], laid[i + 1, j + 2]
                is_shown = min(min(up, down), min(min(left, right), tone)) >= zero
                shown, u = one if is_shown else zero, np.float32(j + 1) - x0
                dx, dy = (right - left) * half * shown, (down - up) * half * shown
                across = (ours[i + 1, j + 2] - ours[i + 1, j]) * half
                along = (ours[i + 2, j + 1] - ours[i, j + 1]) * half
                line[0, j], line[1, j] = dx * u + dy * v, dy * u - dx * v
                line[2, j], line[3, j], line[4, j] = dx, dy, shown
                line[7, j] = (left + right + up + down - np.float32(4) * tone) * shown
                tone = (tone - moving_tone) * np.float32(1 / 128) * shown
                line[5, j], line[6, j] = tone, tone * tone
                line[8, j] = (ours[i + 1, j + 1] - fixed_tone) * shown
                line[9, j] = (across * across + along * along) * shown
                line[10, j], line[11, j] = dx * dx + dy * dy, shown
            for term in range(terms.shape[0]):
                for j in range(width - 2):
                    terms[term, np.uint64(i * (width - 2) + j)] = line[term, j]
        for first in range(sums.shape[1]):
            for second in range(first + 1):
                total = zero
                for cell in range(cells):
                    total += terms[first, cell] * terms[second, cell]
                sums[r, first, second] = solved[r, first, second] = solved[r, second, first] = total
            solved[r, first, first] += 1e-3
        unknowns = sums.shape[1] - 1
        for pivot in range(unknowns):  # Gauss-Jordan elimination
            for row in range(unknowns):
                share = solved[r, row, pivot] / solved[r, pivot, pivot]
                if row != pivot:
                    for column in range(unknowns + 1):
                        solved[r, row, column] -= share * solved[r, pivot, column]
        for term in range(unknowns):
            solved[r, term, unknowns] /= solved[r, term, term]
            weight = np.float32(solved[r, term, unknowns])
            for cell in range(cells):
                terms[8, cell] -= weight * terms[term, cell]
        for plane in range(grids.shape[0]):
            for i in range(height - 2):
                for j in range(width - 2):
                    grids[plane, p, i, j] = terms[8 + plane, np.uint64(i * (width - 2) + j)]
