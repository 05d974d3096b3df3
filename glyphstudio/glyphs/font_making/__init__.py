"""From labelled glyphs to a font file: which are used, where each stands, and the tables."""
