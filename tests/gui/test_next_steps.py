"""A button that names a job starts it, even on a set that is too large to follow the controls."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from glyphstudio.project.project import Project
from glyphstudio.project.stages import section_named
from glyphstudio.project.stages.glyphs import GLYPHS


@pytest.mark.usefixtures("few_angles")
@pytest.mark.parametrize(
    ("start", "text", "end", "stage", "settings"),
    [
        ("glyphs", "Learn their parts", "atoms", "dictionary", {"method": "boolean", "rank": 2}),
        ("glyphs", "Evaluate", "evaluate", "evaluation", {"copies": 0, "compare": ()}),
        ("handwriting", "Train on all", "write", "recogniser", {"copies": 0}),
        ("handwriting", "Map all", "map", "map", {"method": "pca"}),
        ("dial", "Test the whole set", "bench", "bench", {"attacks": "gamma 1"}),
    ],
)
def test_the_job_starts(qtbot, window, settle, monkeypatch, start, text, end, stage, settings):
    goal = section_named(stage)
    monkeypatch.setattr(Project, "is_quick", lambda _, step: step is not goal)
    window.session.edit(GLYPHS, text="LTO", size=24, synthetic_writers=2)
    window.session.edit(goal, **settings)
    buttons = window.panel(start).findChildren(QPushButton)
    settle()
    qtbot.mouseClick(next(b for b in buttons if b.text() == text), Qt.MouseButton.LeftButton)
    settle()
    assert window.showing == end
    assert window.session.result(goal) is not None
