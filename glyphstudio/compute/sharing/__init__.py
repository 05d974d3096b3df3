"""Visual secret sharing: dealing a picture to slides, stacking them, and attacking them."""
