"""Pages without boxes: their characters, the groups of those, and the counts."""
