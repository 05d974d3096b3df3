"""A full-screen lesson for the projector, which keeps the project's secret until it is revealed."""

from glyphstudio.gui.panels.shares.lesson.screen import Lesson

__all__ = ["Lesson"]
