import numpy as np
import pytest
from PIL import Image, ImageDraw

import glyphstudio


@pytest.fixture(scope="session")
def hands():
    """Two sets of Thai look-alikes: by 12 writers to learn from, and by 8 others to test."""
    glyphs = glyphstudio.render(text="กถภบปจ", synthetic_writers=20)
    return glyphs.subset(list(range(72))), glyphs.subset(list(range(72, 120)))


@pytest.fixture(scope="module")
def without_novelty():
    """Learning "none of these" is most of a small training, and has its own tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("glyphstudio.compute.recognition.methods.learn_novelty", lambda *_: None)
        yield


def _scribbles(count):
    random, images = np.random.default_rng(0), []
    for _ in range(count):
        image = Image.new("L", (48, 48))
        ImageDraw.Draw(image).line(random.uniform(6, 42, 16).tolist(), 255, 3)
        images.append(np.array(image))
    return np.array(images)


@pytest.fixture
def scribbles():
    return _scribbles
