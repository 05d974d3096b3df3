"""Sharing a secret: its settings, the schemes, dealing to groups, and the slides that result."""
