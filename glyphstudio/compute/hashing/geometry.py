"""What a rotation does to a picture's frame and to its blocks (section 3 of the paper).

Angles are in degrees, anticlockwise. Points are complex, x + iy, from the picture's centre.
"""

import math
from dataclasses import dataclass

Polygon = list[complex]


@dataclass(frozen=True)
class Turn:
    """A rotation, as it looks once the picture is resized to a square."""

    angle: float
    loose: bool = False
    """Loose mode enlarges the frame to hold the whole picture; crop mode keeps the frame."""
    aspect: float = 1.0
    """The picture's width over its height."""

    @property
    def frame(self) -> tuple[float, float]:
        """The width and height of the turned picture, in heights of the original (eq. 8)."""
        if not self.loose:
            return self.aspect, 1.0
        cos, sin = (abs(part(math.radians(self.angle))) for part in (math.cos, math.sin))
        return self.aspect * cos + sin, self.aspect * sin + cos

    def move(self, point: complex) -> complex:
        turned = complex(point.real * self.aspect, point.imag) * 1j ** (self.angle / 90)
        width, height = self.frame
        return complex(turned.real / width, turned.imag / height)

    def effective_radius(self, side: float) -> float:
        """Of the effective block region: the largest circle that holds no padding.

        For a square in loose mode this is eq. 9, whose second EF is a misprint for FG. It reduces
        to FG = side / (cos θ + sin θ), which also holds at 45°, where the printed form is 0/0.
        """
        content = [self.move(corner) for corner in square(0, side)]
        return min(side / 2, *(_cross(a, b) / abs(b - a) for a, b in _edges(content)))

    def public_region(self, centre: complex, side: float) -> Polygon:
        """The part of a block that still shows the block's own content."""
        region = [self.move(corner) for corner in square(centre, side)]
        for outward in (1, 1j, -1, -1j):
            region = _clipped(region, centre + outward * side / 2, outward)
        return region

    def public_ratio(self, centre: complex, side: float) -> float:
        """The share of a block's pixels that are public, exactly, for a block anywhere."""
        edges = _edges(self.public_region(centre, side))
        return sum(_cross(a, b) for a, b in edges) / 2 / side**2


def square(centre: complex, side: float) -> Polygon:
    return [centre + side / 2 * corner for corner in (1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j)]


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


def _cross(a: complex, b: complex) -> float:
    return (a.conjugate() * b).imag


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
