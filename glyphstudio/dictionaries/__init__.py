"""Dictionaries as users hold them: learned from their glyphs, or shipped with the program."""
