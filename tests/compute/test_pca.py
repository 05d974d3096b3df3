import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glyphstudio.compute.pca import principal_axes


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.integers(2, 300), st.integers(1, 300), st.integers(1, 40))
def test_axes_match_a_full_decomposition(rows, columns, count):
    data = np.random.default_rng(rows).normal(5, 0.98 ** np.arange(columns), (rows, columns))
    axes = principal_axes(data.astype(np.float32), count)
    exact = np.linalg.svd(data - data.mean(axis=0), compute_uv=False) ** 2 / rows
    found = len(axes.variances)
    assert found == min(count, rows - 1, columns)
    np.testing.assert_allclose(axes.variances, exact[:found], rtol=0.02)
    np.testing.assert_allclose(axes.directions @ axes.directions.T, np.eye(found), atol=1e-4)
    assert axes.total == pytest.approx(exact.sum(), rel=1e-4)


def test_more_equal_variances_than_a_block_holds():
    assert len(principal_axes(np.eye(200, dtype=np.uint8), 120).variances) == 120


def test_copies_have_no_axes():
    assert principal_axes(np.full((40, 9), 0.3, np.float32), 2).directions.shape == (0, 9)
