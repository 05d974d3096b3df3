"""The glyph set, a blank form for it, and a review of what was written."""
