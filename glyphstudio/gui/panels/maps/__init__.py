"""Maps of a whole set."""
