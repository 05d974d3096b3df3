import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from glyphstudio.compute.hashing.attacks import rotation
from glyphstudio.compute.hashing.geometry import Turn, closed_form_ratio
from glyphstudio.compute.hashing.nmf import normalised


def by_clipping(centre, side, angle):
    return Turn(angle).public_ratio(centre, side)


@pytest.mark.parametrize("ratio", [by_clipping, closed_form_ratio])
def test_the_papers_two_ratios(ratio):
    assert ratio(20, 50, 8) == pytest.approx(0.91662, abs=1e-5)
    assert ratio(60, 100, 8) == pytest.approx(0.89093, abs=1e-5)


def test_a_block_on_the_diagonal_keeps_a_little_less():
    assert by_clipping(60 * 1j**0.5, 100, 8) == pytest.approx(0.88837, abs=1e-5)


@given(st.integers(0, 120), st.integers(8, 200), st.integers(-900, 900))
def test_closed_forms_agree_with_clipping_wherever_they_answer(distance, side, tenths):
    closed = closed_form_ratio(distance, side, tenths / 10)
    exact = by_clipping(distance, side, tenths / 10)
    assert -1e-9 <= exact <= 1 + 1e-9
    assert closed is None or closed == pytest.approx(exact)


@pytest.mark.parametrize("loose", [False, True])
@pytest.mark.parametrize("width", [256, 512])
def test_the_ratio_counts_real_pixels(loose, width):
    picture = np.zeros((256, 256), np.uint8)
    picture[40:120, 110:190] = 255
    picture = picture.repeat(width // 256, axis=1)
    kept = normalised(rotation(25, loose)(picture))[40:120, 110:190].mean() / 255
    assert Turn(25, loose, width / 256).public_ratio(22 + 48j, 80) == pytest.approx(kept, abs=0.01)


def test_radius_100_avoids_loose_padding_up_to_19_8_degrees():
    assert Turn(19.8, loose=True).effective_radius(256) > 100
    assert Turn(19.9, loose=True).effective_radius(256) < 100
    assert Turn(45).effective_radius(256) == pytest.approx(128)
