"""What a rotation does to a picture's frame and to its blocks (section 3 of the paper).

Angles are in degrees, anticlockwise. Points are complex, x + iy, from the picture's centre.
"""

import cmath
import math

Polygon = list[complex]


def effective_radius(side: float, angle: float, loose: bool) -> float:
    """The largest circle of a square picture that holds no padding, after size normalisation.

    With AB = BC, eq. 9 reduces to FG = side / (cos θ + sin θ), which also holds at 45°, where
    the printed form is 0/0. The second EF of that equation is a misprint for FG.
    """
    return side / 2 / (sum(_cos_sin(angle)) if loose else 1)


def square(centre: complex, side: float) -> Polygon:
    return [centre + side / 2 * corner for corner in (1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j)]


def public_region(centre: complex, side: float, angle: float, loose: bool = False) -> Polygon:
    """The part of a block that still shows the block's own content after a rotation.

    The paper treats crop mode. Loose mode also shrinks the content, by cos θ + sin θ.
    """
    spin = cmath.rect(effective_radius(2, angle, loose), math.radians(angle))
    region = [corner * spin for corner in square(centre, side)]
    for outward in (1, 1j, -1, -1j):
        region = _clipped(region, centre + outward * side / 2, outward)
    return region


def public_ratio(centre: complex, side: float, angle: float, loose: bool = False) -> float:
    """The share of a block's pixels that are public, exactly, for a block anywhere."""
    region = public_region(centre, side, angle, loose)
    return sum((a.conjugate() * b).imag for a, b in _edges(region)) / 2 / side**2


def closed_form_ratio(distance: float, side: float, angle: float) -> float | None:
    """The paper's eq. 14 or 21, for a block on an axis, or None beyond the angles where they hold.

    Eq. 14 is for a block that leaves out the picture's centre and eq. 21 for one that holds it:
    the paper swaps the two headings, and prints tan(a/2) for tan(θ/2).
    """
    if angle == 0:
        return 1.0
    if not 0 < abs(angle) < 90:
        return None
    theta = math.radians(abs(angle))
    tan, half_tan, secant = math.tan(theta), math.tan(theta / 2), 1 / math.cos(theta)
    far = side / 2 - (distance + side / 2) * half_tan  # AK in eq. 14, AI in eq. 21
    near = side / 2 - (distance - side / 2) * half_tan  # LG in eq. 14, NG in eq. 21
    if far < 0:
        return None
    area = (far + near) * (1 + secant) * side / 2 - (far**2 + near**2) * tan / 2
    tip = side - far * tan - (side - far * (1 + secant)) / math.sin(theta)  # SG, in eq. 21 alone
    return (area - max(tip, 0) ** 2 * tan) / side**2


def _cos_sin(angle: float) -> tuple[float, float]:
    return abs(math.cos(math.radians(angle))), abs(math.sin(math.radians(angle)))


def _edges(polygon: Polygon) -> list[tuple[complex, complex]]:
    return list(zip(polygon, polygon[1:] + polygon[:1], strict=True))


def _clipped(polygon: Polygon, on_line: complex, outward: complex) -> Polygon:
    """The part of a convex polygon behind a line (Sutherland and Hodgman)."""
    kept = []
    for a, b in _edges(polygon):
        past_a, past_b = (((point - on_line) / outward).real for point in (a, b))
        if past_a <= 0:
            kept.append(a)
        if past_a * past_b < 0:
            kept.append(a + (b - a) * past_a / (past_a - past_b))
    return kept
