"""Glyph Studio: take written characters apart."""

__version__ = "0.1.0"
