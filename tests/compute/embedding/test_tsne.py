from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from glyphstudio.compute import threads
from glyphstudio.compute.embedding import field, neighbours, schedule, tsne
from glyphstudio.compute.embedding.affinities import conditional, joint


def blobs(size, dimensions=8, seed=0):
    random = np.random.default_rng(seed)
    centres = random.normal(0, 3, (10, dimensions))
    noise = random.normal(size=(size, dimensions))
    return (centres[np.arange(size) % 10] + noise).astype(np.float32)


def exact_divergence(p, points):
    w = 1 / (1 + cdist(points, points, "sqeuclidean"))
    np.fill_diagonal(w, 0)
    return np.sum(p[p > 0] * np.log(p[p > 0] * w.sum() / w[p > 0]))


def exact_gradient(p, points):
    w = 1 / (1 + cdist(points, points, "sqeuclidean"))
    np.fill_diagonal(w, 0)
    forces = (p - w / w.sum()) * w
    return 4 * (forces.sum(axis=1, keepdims=True) * points - forces @ points)


def our_gradient(affinity, points, spacing=schedule.FINE):
    with ThreadPoolExecutor(2) as pool:
        return tsne.gradient(affinity, points, schedule.Step(1, 1, 0, spacing=spacing), pool)


def test_gradient_is_the_slope_of_the_divergence():
    affinity, points = joint(blobs(40), 5), blobs(40, 2, seed=1)
    p, nudges = affinity.toarray(), 1e-5 * np.eye(80).reshape(80, 40, 2)
    rises = [exact_divergence(p, points + d) - exact_divergence(p, points - d) for d in nudges]
    slopes = np.reshape(rises, (40, 2)) / 2e-5
    np.testing.assert_allclose(our_gradient(affinity, points), slopes, atol=1e-6)


@pytest.mark.parametrize(
    ("scale", "spacing", "tolerance"),
    [(1e-4, 0.5, 1e-3), (0.1, 0.5, 0.01), (1, 0.5, 0.01), (8, 0.5, 0.04), (8, 0.25, 0.002)],
)
def test_grid_gradient_matches_the_exact_one(monkeypatch, scale, spacing, tolerance):
    monkeypatch.setattr(field, "MOST_EXACT", 0)
    affinity, points = joint(blobs(1000), 20), scale * blobs(1000, 2, seed=1)
    points -= points.mean(axis=0)
    exact = exact_gradient(affinity.toarray(), points.astype(float))
    error = our_gradient(affinity, points, spacing) - exact
    assert np.linalg.norm(error) < tolerance * np.linalg.norm(exact)
    assert tsne.divergence(affinity, points) == pytest.approx(
        exact_divergence(affinity.toarray(), points), rel=1e-3
    )


def test_grid_descends_as_far_as_exact_forces(monkeypatch):
    vectors = blobs(1000)
    affinity, steps = joint(vectors, 30), schedule.fast(1000)
    *_, exact = tsne.descend(affinity, vectors[:, :2], steps)
    monkeypatch.setattr(field, "MOST_EXACT", 0)
    *_, gridded = tsne.descend(affinity, vectors[:, :2], steps)
    p = affinity.toarray()
    assert exact_divergence(p, gridded) < 1.03 * exact_divergence(p, exact)


def test_threads_do_not_change_the_map(monkeypatch):
    monkeypatch.setattr(tsne, "EDGES_PER_TASK", 1000)
    vectors = blobs(200)
    affinity, steps = joint(vectors, 10), schedule.fast(200, 40)
    monkeypatch.setattr(threads, "THREADS", 1)
    *_, one = tsne.descend(affinity, vectors[:, :2], steps)
    monkeypatch.setattr(threads, "THREADS", 4)
    *_, four = tsne.descend(affinity, vectors[:, :2], steps)
    np.testing.assert_array_equal(one, four)


def test_the_papers_schedule():
    steps = schedule.paper(6000)
    assert len(steps) == 1000
    assert {step.rate for step in steps} == {100}
    assert (steps[249].momentum, steps[250].momentum) == (0.5, 0.8)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.floats(2, 25), st.floats(1e-6, 1e6), st.integers(0, 99))
def test_rows_reach_the_perplexity_at_any_scale(perplexity, scale, seed):
    distances = np.sort(np.random.default_rng(seed).gamma(2, scale, (20, 75))).astype(np.float32)
    p = conditional(distances, perplexity)
    np.testing.assert_allclose(p.sum(axis=1), 1, rtol=1e-5)
    np.testing.assert_allclose(np.exp(-(p * np.log(p)).sum(axis=1)), perplexity, rtol=1e-2)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(2, 300), st.integers(1, 20), st.booleans())
def test_neighbours_are_exact_and_never_the_point_itself(size, count, copies):
    count = min(count, size - 1)
    points = blobs(size)[np.arange(size) % (3 if copies else size)]
    found, distances = neighbours.neighbours(points, count)
    true = cdist(points, points, "sqeuclidean") + np.diag(np.full(size, np.inf))
    np.testing.assert_allclose(distances, np.sort(true)[:, :count], atol=1e-3)
    np.testing.assert_allclose(distances, np.take_along_axis(true, found, 1), atol=1e-3)


def test_search_by_cells_finds_nearly_every_neighbour(monkeypatch):
    points = blobs(5000)
    exact = neighbours.neighbours(points, 10)[0]
    monkeypatch.setattr(neighbours, "CANDIDATES", 800)
    found = neighbours.neighbours(points, 10)[0]
    assert (found[:, :, None] == exact[:, None]).any(axis=2).mean() > 0.98
