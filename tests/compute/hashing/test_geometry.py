import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from glyphstudio.compute.hashing import geometry
from glyphstudio.compute.hashing.attacks import rotation
from glyphstudio.compute.hashing.nmf import normalised


@pytest.mark.parametrize("ratio", [geometry.public_ratio, geometry.closed_form_ratio])
def test_the_papers_two_ratios(ratio):
    assert ratio(20, 50, 8) == pytest.approx(0.91662, abs=1e-5)
    assert ratio(60, 100, 8) == pytest.approx(0.89093, abs=1e-5)


def test_a_block_on_the_diagonal_keeps_a_little_less():
    assert geometry.public_ratio(60 * 1j**0.5, 100, 8) == pytest.approx(0.88837, abs=1e-5)


@given(st.integers(0, 120), st.integers(8, 200), st.integers(-900, 900))
def test_closed_forms_agree_with_clipping_wherever_they_answer(distance, side, tenths):
    closed = geometry.closed_form_ratio(distance, side, tenths / 10)
    exact = geometry.public_ratio(distance, side, tenths / 10)
    assert -1e-9 <= exact <= 1 + 1e-9
    assert closed is None or closed == pytest.approx(exact)


@pytest.mark.parametrize("loose", [False, True])
def test_the_ratio_counts_real_pixels(loose):
    picture = np.zeros((256, 256), np.uint8)
    picture[40:120, 110:190] = 255
    kept = normalised(rotation(25, loose)(picture))[40:120, 110:190].mean() / 255
    assert geometry.public_ratio(22 + 48j, 80, 25, loose) == pytest.approx(kept, abs=0.01)


def test_radius_100_avoids_loose_padding_up_to_19_8_degrees():
    assert geometry.effective_radius(256, 19.8, True) > 100
    assert geometry.effective_radius(256, 19.9, True) < 100
    assert geometry.effective_radius(256, 45, False) == 128
