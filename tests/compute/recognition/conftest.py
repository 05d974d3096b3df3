import pytest

import glyphstudio


@pytest.fixture(scope="session")
def hands():
    """Two sets of Thai look-alikes: by 12 writers to learn from, and by 8 others to test."""
    glyphs = glyphstudio.render(text="กถภบปจ", synthetic_writers=20)
    return glyphs.subset(list(range(72))), glyphs.subset(list(range(72, 120)))
