import numpy as np
import pytest

from glyphstudio.glyphs.sources import GlyphParams, load_glyphs


@pytest.fixture(scope="session")
def scenes():
    """40 stand-ins for photographs, 256 px: noise with their 1/f² spectrum."""
    frequency = np.hypot(np.fft.fftfreq(256)[:, None], np.fft.rfftfreq(256))
    noise = np.random.RandomState(0).standard_normal((40, 256, 256))
    fields = np.fft.irfft2(np.fft.rfft2(noise) / (frequency + 0.004))
    fields -= fields.mean(axis=(1, 2), keepdims=True)
    return (128 + 40 * fields / fields.std()).clip(0, 255).astype(np.uint8)


@pytest.fixture(scope="session")
def characters():
    """The 30 demo glyphs, many of which share half of their strokes."""
    return load_glyphs(GlyphParams()).images
