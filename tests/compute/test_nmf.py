import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import glyphstudio
from glyphstudio.compute.dictionary.nmf import update

DEMO = glyphstudio.render("demo")


def loss(v, w, h, lambda1, lambda2):
    """Equation 6."""
    penalties = lambda1 * ((h * h - h) ** 2).sum() + lambda2 * ((w * w - w) ** 2).sum()
    return ((v - w @ h) ** 2).sum() / 2 + penalties


def gradient(function, x):
    steps = 1e-6 * np.eye(x.size).reshape(-1, *x.shape)
    return np.reshape([(function(x + s) - function(x - s)) / 2e-6 for s in steps], x.shape)


@given(st.integers(0, 1000), st.floats(0, 5), st.floats(0, 5))
def test_each_update_is_a_step_down_the_gradient_of_equation_6(seed, lambda1, lambda2):
    random = np.random.default_rng(seed)
    v, w, h = random.random((7, 5)).round(), random.random((7, 3)), random.random((3, 5))

    size = h / (w.T @ w @ h + 4 * lambda1 * h**3 + 2 * lambda1 * h)  # equation 8
    expected = h - size * gradient(lambda x: loss(v, w, x, lambda1, lambda2), h)
    np.testing.assert_allclose(update(h, w.T @ v, w.T @ w, lambda1), expected, atol=1e-5)

    size = w / (w @ h @ h.T + 4 * lambda2 * w**3 + 2 * lambda2 * w)
    expected = w - size * gradient(lambda x: loss(v, x, h, lambda1, lambda2), w)
    np.testing.assert_allclose(update(w.T, h @ v.T, h @ h.T, lambda2).T, expected, atol=1e-5)


@pytest.fixture(scope="module")
def paper():
    return glyphstudio.learn(DEMO, method="paper", rank=16)


def test_the_paper_s_method_learns_the_demo(paper):
    stacks = (paper.usage[:, :, None, None] & paper.atoms).any(axis=1)
    assert (stacks == paper.reconstruction).all()
    assert (stacks != DEMO.ink).sum() / DEMO.ink.sum() == pytest.approx(paper.wrong_pixels)
    assert paper.wrong_pixels < 0.2


def test_the_penalties_make_the_factors_more_binary_than_plain_nmf(paper):
    plain = glyphstudio.learn(DEMO, method="nmf", rank=16)
    assert (np.diff(plain.dictionary.history["Loss"]) < 1).all()
    assert paper.dictionary.history["H"][-1] > max(plain.dictionary.history["H"][-1], 0.99)


def test_the_literal_start_cannot_learn():
    literal = glyphstudio.learn(DEMO, method="paper", rank=16, start="binary", iterations=40)
    assert literal.wrong_pixels > 0.5


def test_epsilon_stops_the_run():
    run = glyphstudio.learn(DEMO, method="paper", schedule="constant", epsilon=0.02, iterations=500)
    assert len(run.dictionary.history["Loss"]) < 500


def test_the_defaults_carry_over_to_a_large_set():
    learned = glyphstudio.learn("gb2312", method="paper", size=24)
    assert learned.usage.any(axis=1).all()
    assert learned.wrong_pixels < 0.42


def test_a_seed_repeats_a_run(paper):
    assert (glyphstudio.learn(DEMO, method="paper", rank=16).atoms == paper.atoms).all()
    assert (glyphstudio.learn(DEMO, method="paper", rank=16, seed=1).atoms != paper.atoms).any()


def test_encoding_finds_the_atoms_that_learning_chose(paper):
    encoded = glyphstudio.encode(text="吧吱", dictionary=paper)
    assert (encoded.usage == paper.usage[[5, 0]]).all()


@pytest.mark.parametrize("method", ["components", "boolean", "paper", "nmf"])
@given(st.integers(0, 99), st.integers(1, 4), st.integers(1, 6))
def test_any_method_bears_tiny_sets_with_blanks(method, seed, count, rank):
    ink = np.random.default_rng(seed).random((count + 1, 12, 9)) < 0.3
    ink[-1] = False
    brief = {"iterations": 10} if method in ("paper", "nmf") else {}
    learned = glyphstudio.learn(ink, method=method, rank=rank, **brief)
    assert learned.reconstruction.shape == ink.shape
    assert not learned.reconstruction[-1].any()
