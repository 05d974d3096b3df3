"""Recognising handwritten characters, and measuring honestly how well that works."""
