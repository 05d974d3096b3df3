"""Sets of glyph images and their sources: fonts, character lists and image files."""
