"""Fonts, character lists and icons that ship with Glyph Studio."""
