import numpy as np
import pytest
from scipy.optimize import LinearConstraint, minimize
from scipy.signal import correlate2d

from glyphstudio.compute.recognition import classifiers, convnet, projection
from glyphstudio.compute.recognition.hog import region_hog, whole_hog
from glyphstudio.compute.recognition.lasso import fused_lasso
from glyphstudio.progress import silent


def reference_lasso(images, signs, sparsity, fusion):
    """The same problem for SLSQP, with a bound t ≥ |Aw| on each penalised term."""
    pixels, units = images.reshape(len(images), -1), np.eye(16).reshape(4, 4, 16)
    shares = np.where(signs > 0, 0.5 / (signs > 0).sum(), 0.5 / (signs < 0).sum())
    strength = np.abs((shares * signs) @ pixels).max() / 2
    edges = [fusion * np.diff(units, axis=axis).reshape(-1, 16) for axis in (0, 1)]
    terms = np.hstack([np.vstack([sparsity * np.eye(16), *edges]), np.zeros((40, 1))])
    bounds = LinearConstraint(np.block([[terms, np.eye(40)], [-terms, np.eye(40)]]), 0)

    def cost(z):
        return (
            shares @ np.logaddexp(0, -signs * (pixels @ z[:16] + z[16])) + strength * z[17:].sum()
        )

    found = minimize(cost, np.zeros(57), constraints=bounds, tol=1e-12, options={"maxiter": 500})
    return found.x[:16].reshape(4, 4)


@pytest.mark.parametrize(("sparsity", "fusion"), [(0.1, 0.1), (0.3, 0), (0.02, 0.3)])
def test_fused_lasso_agrees_with_a_general_solver(sparsity, fusion):
    images, owner = np.random.default_rng(0).random((60, 4, 4)), np.repeat([0, 1, 2], [25, 15, 20])
    images[owner == 0, :2, :2] += 0.3
    images[owner == 2, 2:] += 0.2
    signs = np.array([1.0 * (owner == 0) - (owner == other) for other in (1, 2)])
    ours = fused_lasso(images, signs, sparsity, fusion)
    for weights, row in zip(ours, signs, strict=True):
        expected = reference_lasso(images[row != 0], row[row != 0], sparsity, fusion)
        assert np.abs(expected).max() > 0.5
        np.testing.assert_allclose(weights, expected, atol=0.005)


def test_convnet_gradients_match_finite_differences():
    random = np.random.default_rng(0)
    start = convnet.random_convnet(3, random)
    arrays = [a + random.normal(0, 0.01, a.shape) for a in (*start.filters, *start.dense)]
    net = convnet.Convnet(tuple(arrays[:-1]), tuple(arrays[-1:]))
    ink, classes = random.random((2, 32, 32)), np.array([2, 0])
    targets = np.eye(3)[classes] * (1 - classifiers.SMOOTHING) + classifiers.SMOOTHING / 3

    def loss():
        return -(targets * np.log(classifiers.softmax(net.scores(ink)))).sum() / 2

    for weights, gradient in zip(arrays, net.gradients(ink, classes, np.ones(1)), strict=True):
        for rows in (slice(-1), slice(-1, None)):  # the weights, then the biases
            nudge = np.zeros_like(weights)
            nudge[rows] = random.normal(0, 1e-8, weights[rows].shape)
            before = loss()
            weights += nudge
            assert loss() - before == pytest.approx((gradient * nudge).sum(), rel=1e-3, abs=0)


def test_a_convolution_is_a_strided_correlation():
    random = np.random.default_rng(0)
    net, ink = convnet.random_convnet(2, random), random.random((2, 32, 32))
    first = convnet._convolve(net.filters, ink)[0][0].reshape(2, 16, 16, -1)
    plain = correlate2d(ink[1], net.filters[0][:-1, 7].reshape(5, 5), "same")[1::2, 1::2]
    np.testing.assert_allclose(first[1, ..., 7], np.maximum(plain, 0), atol=1e-6)


def test_hog_sees_directions_and_a_region_sees_only_itself():
    ink = np.zeros((3, 32, 32), np.float32)
    ink[0, :, 14:18] = ink[1, 14:18] = 1
    ink[2, 4:8, 4:8] = 1
    strongest = whole_hog(ink).reshape(3, 9, 9, 4)[:, 4].sum(axis=2).argmax(axis=1)
    assert strongest[0] == 0
    assert strongest[1] in (4, 5)  # 90° lies between two bins
    near, far = region_hog(ink, np.array([[6.0, 6], [24, 24]]), 12)[2].reshape(2, -1)
    assert near.max() > 0.1
    assert not far.any()


@pytest.mark.parametrize("learn", [projection.discriminant, projection.locality_preserving])
def test_projections_find_a_faint_difference_under_loud_noise(learn):
    classes = np.arange(300) % 2
    features = np.random.default_rng(0).normal(0, 1, (300, 20)).astype(np.float32)
    features[:, 3] = 0.1 * features[:, 3] + classes
    axis = learn(features, classes, 1, 0.01).axes[:, 0]
    assert abs(axis[3]) / np.linalg.norm(axis) > 0.99


def test_rows_past_the_sample_are_projected_too(monkeypatch):
    monkeypatch.setattr(projection, "SAMPLE", 25)
    features, classes = np.random.default_rng(0).random((70, 5), np.float32), np.arange(70) % 3
    batches = zip(np.split(classes, 7), np.split(features, 7), strict=True)
    learned, vectors, targets = projection.learn_projection(
        batches, 70, lambda held, known, report: projection.discriminant(held, known, 2, 1)
    )
    np.testing.assert_allclose(learned.mean, features[:30].mean(axis=0), rtol=1e-5)
    np.testing.assert_allclose(vectors, learned.apply(features), atol=1e-5)
    assert (targets == classes).all()


@pytest.mark.parametrize("name", classifiers.CLASSIFIERS)
def test_classifiers_part_classes_that_no_line_parts(name):
    random = np.random.default_rng(0)
    angles = random.uniform(0, 2 * np.pi, 400)
    vectors = np.column_stack([np.cos(angles), np.sin(angles)]).astype(np.float32)
    classes = (np.sin(2 * angles) > 0).astype(int)
    trained = classifiers.CLASSIFIERS[name](vectors[:300], classes[:300], random, silent)
    chances = trained.probabilities(vectors[300:])
    assert (chances.argmax(axis=1) == classes[300:]).mean() > 0.9
    np.testing.assert_allclose(chances.sum(axis=1), 1, rtol=1e-5)


def test_an_svm_with_few_landmarks_spends_them_at_the_boundary(monkeypatch):
    monkeypatch.setattr(classifiers, "SCOUTS", 10)
    monkeypatch.setattr(classifiers, "LANDMARKS", 60)
    turns = np.linspace(-1.5, 1.5, 600, dtype=np.float32)
    vectors, classes = np.column_stack([np.sin(turns), np.cos(turns)]), (turns > 0).astype(int)
    svm = classifiers.train_svm(vectors, classes, np.random.default_rng(0))
    assert np.median(np.abs(svm.landmarks[:, 0])) < 0.2
    assert (svm.probabilities(vectors).argmax(axis=1) == classes).mean() > 0.99


def test_least_squares_hears_a_rare_class_beside_a_common_one():
    random = np.random.default_rng(0)

    def drawn(classes):
        vectors = 0.1 * random.normal(size=(len(classes), 8)).astype(np.float32)
        vectors[:, 0] += 1
        vectors[:, 1] += 0.3 * classes
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    classes, tested = np.repeat([0, 1], [600, 10]), np.repeat([0, 1], 200)
    vectors = drawn(classes)
    machine = classifiers.least_squares_svm(vectors, classes, vectors)
    is_right = machine.scores(drawn(tested)).argmax(axis=1) == tested
    assert is_right.reshape(2, -1).mean(axis=1).min() > 0.75
