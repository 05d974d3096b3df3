"""The glyph set, a review of what was written, and the way from a blank form to a font."""
