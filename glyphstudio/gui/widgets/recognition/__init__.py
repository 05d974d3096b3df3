"""Pieces of the Recognition panel's sides."""
