"""A page that tests the printer, the film and the pupils' hands. It is in English."""

import numpy as np

from glyphstudio.compute.sharing.designs import choose_design
from glyphstudio.compute.sharing.rules import Rule
from glyphstudio.compute.sharing.sealed import deal, guard_band
from glyphstudio.printing.classroom.flow import WIDTH, Flow
from glyphstudio.printing.page import (
    BOTTOM,
    LEFT,
    RIGHT,
    Cells,
    Group,
    Line,
    Mark,
    Page,
    Paper,
    Text,
    corner_marks,
    rectangle,
    ruler,
)

_TRIED_TOLERANCES = 0.3, 0.5, 0.7, 1
_PATCH = 70, 40
"""Millimetres down and across."""


def calibration_page(paper: Paper) -> Page:
    """Two halves of one sheet of film, whose stack shows a boxed cross at each tolerance."""
    flow = Flow("Calibration", paper)
    flow.steps(
        "Print this on film, at 100% or “actual size”, with toner saving off.",
        "Measure the ruler, and the box of each half: 186 by 96 mm. If any is 1 mm out, turn off "
        "“fit to page”.",
        "Cut out both halves. Have a few pupils stack them by hand against a window, boxed corners "
        "together. Set “Lined up to” (--tolerance) to the smallest number at which they all get a "
        "steady cross in a box.",
        "Hold the black bar to the light. If you can see through it, print darker.",
    )
    halves: list[list[Mark]] = [[], []]
    for number, tolerance in enumerate(_TRIED_TOLERANCES):
        cell, band = guard_band(tolerance)
        lit = np.ones([int(length / (2 * cell)) for length in _PATCH], np.bool_)
        lit[1:-1, 1:-1] = False
        lit[len(lit) // 2, 2:-2] = lit[2:-2, lit.shape[1] // 2] = True
        for half, toner in zip(halves, deal(choose_design(Rule.threshold(2, 2)), lit), strict=True):
            x = 4 + 46 * number
            half += [
                Cells(toner, x, 10, cell, band),
                Text(f"{tolerance:g} mm", x + 20, 88, 4, "centre"),
            ]
    marks = flow.pages[0].marks
    for number, half in enumerate(halves):
        half += [rectangle(0, 0, WIDTH, 96, dash=1.2), *corner_marks(4, 4, WIDTH - 4, 92, 2.2)]
        marks.append(Group(half, LEFT, BOTTOM - 205 + 98 * number))
    bar = Line([(RIGHT - 22, BOTTOM - 4), (RIGHT, BOTTOM - 4)], width=8)
    return Page(paper, [*marks, ruler(LEFT + 1, BOTTOM - 3), bar])
