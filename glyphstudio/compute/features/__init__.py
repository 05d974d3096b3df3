"""Ways to describe a glyph by numbers, and weighted mixes of them."""
