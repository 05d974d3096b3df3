"""Two-dimensional maps of a glyph set: t-SNE, PCA and an autoencoder."""
