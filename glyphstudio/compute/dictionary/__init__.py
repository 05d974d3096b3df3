"""Dictionaries of atoms whose stacks are glyphs, and the methods that learn them."""
