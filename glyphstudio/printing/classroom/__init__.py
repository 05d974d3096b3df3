"""What goes with the slides: the answer key, a handout, and a page to test the printer."""

from glyphstudio.printing.classroom.answer_key import answer_pages
from glyphstudio.printing.classroom.calibration import calibration_page
from glyphstudio.printing.classroom.handout import handout_pages

__all__ = ["answer_pages", "calibration_page", "handout_pages"]
