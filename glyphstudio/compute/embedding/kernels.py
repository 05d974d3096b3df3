"""The inner loops of t-SNE, compiled. Points are contiguous (N, 2) float32.

Throughout, w(d) = 1 / (1 + |d|²). The loops are written out element by element, since numba takes
seconds longer to compile array expressions.
"""

from numpy import float32 as f32
from numpy import uint32 as u32
from numpy import uint64 as u64  # unsigned indices need no wrap-around test, so loops vectorise

from glyphstudio.arrays import Floats, Ints
from glyphstudio.compute.compiled import kernel

Four = tuple[f32, f32, f32, f32]


@kernel
def attract(
    first: int, last: int, starts: Ints, columns: Ints, weights: Floats, points: Floats, out: Floats
) -> None:
    """out[i] = Σⱼ pᵢⱼ w(yᵢ − yⱼ) (yᵢ − yⱼ), for rows `first` to `last` of P in CSR form."""
    pairs = points.reshape(-1).view(u64)  # one load fetches both coordinates
    for i in range(first, last):
        x, y = points[i, 0], points[i, 1]
        fx = fy = f32(0)
        for edge in range(u64(starts[i]), u64(starts[i + 1])):
            pair = pairs[columns[edge]]
            dx, dy = x - u32(pair).view(f32), y - u32(pair >> u64(32)).view(f32)
            pull = weights[edge] / (f32(1) + dx * dx + dy * dy)
            fx += pull * dx
            fy += pull * dy
        out[i, 0], out[i, 1] = fx, fy


@kernel
def repel_exactly(xs: Floats, ys: Floats, out: Floats) -> float:
    """out[i] = Σⱼ w(yᵢ − yⱼ)² (yᵢ − yⱼ) over every pair. Returns Z = Σᵢ Σⱼ≠ᵢ w(yᵢ − yⱼ)."""
    total = 0.0
    for i in range(len(xs)):
        fx = fy = near = f32(0)
        for j in range(len(xs)):
            dx, dy = xs[i] - xs[j], ys[i] - ys[j]
            w = f32(1) / (f32(1) + dx * dx + dy * dy)
            near += w
            fx += w * w * dx
            fy += w * w * dy
        out[i, 0], out[i, 1] = fx, fy
        total += float(near) - 1
    return total


@kernel
def _spline(t: f32) -> tuple[Four, Four]:
    """The cubic B-spline's weights on four nodes, and their slopes, at `t` past the second."""
    s = f32(1) - t
    values = (
        s * s * s / f32(6),
        f32(2 / 3) - t * t * (f32(1) - t / f32(2)),
        f32(2 / 3) - s * s * (f32(1) - s / f32(2)),
        t * t * t / f32(6),
    )
    slopes = (
        -s * s / f32(2),
        t * (f32(1.5) * t - f32(2)),
        s * (f32(2) - f32(1.5) * s),
        t * t / f32(2),
    )
    return values, slopes


@kernel
def _overlap(p: Four, q: Four) -> Four:
    """Σ p[a] q[b] over the pairs of nodes that lie 0, 1, 2 and 3 apart."""
    return (
        p[0] * q[0] + p[1] * q[1] + p[2] * q[2] + p[3] * q[3],
        p[0] * q[1] + p[1] * q[0] + p[1] * q[2] + p[2] * q[1] + p[2] * q[3] + p[3] * q[2],
        p[0] * q[2] + p[2] * q[0] + p[1] * q[3] + p[3] * q[1],
        p[0] * q[3] + p[3] * q[0],
    )


@kernel
def spread(places: Floats, grid: Floats) -> None:
    """Add a unit charge to `grid` for each of `places`, which are in nodes from its corner."""
    for i in range(len(places)):
        row, column = u64(places[i, 0]), u64(places[i, 1])
        down = _spline(places[i, 0] - f32(row))[0]
        across = _spline(places[i, 1] - f32(column))[0]
        for a in range(4):
            for b in range(4):
                grid[row + u64(a), column + u64(b)] += down[a] * across[b]


@kernel
def sample(places: Floats, grid: Floats, own: Floats, values: Floats, slopes: Floats) -> None:
    """The spline through `grid` at `places`: its (N,) values and (N, 2) slopes per node.

    `own[a, b]` is what a unit charge adds to the grid a rows and b columns away. Its effect on
    the point that carries it is taken out.
    """
    for i in range(len(places)):
        row, column = u64(places[i, 0]), u64(places[i, 1])
        down, down_slope = _spline(places[i, 0] - f32(row))
        across, across_slope = _spline(places[i, 1] - f32(column))
        down_own, down_own_slope = _overlap(down, down), _overlap(down, down_slope)
        across_own, across_own_slope = _overlap(across, across), _overlap(across, across_slope)
        value = by_row = by_column = f32(0)
        for a in range(4):
            line = line_slope = mine = mine_slope = f32(0)
            for b in range(4):
                node = grid[row + u64(a), column + u64(b)]
                line += node * across[b]
                line_slope += node * across_slope[b]
                mine += own[a, b] * across_own[b]
                mine_slope += own[a, b] * across_own_slope[b]
            value += down[a] * line - down_own[a] * mine
            by_row += down_slope[a] * line - down_own_slope[a] * mine
            by_column += down[a] * line_slope - down_own[a] * mine_slope
        values[i], slopes[i, 0], slopes[i, 1] = value, by_row, by_column
