"""Cards, slides and sheets as pages of vector marks, and those pages as files."""
