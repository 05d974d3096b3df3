"""Algorithms on arrays: no Qt, no files."""
