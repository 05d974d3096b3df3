"""Standard classifiers of vectors. Classes are numbered from 0, and each has a sample."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.linalg import lu_factor, lu_solve

from glyphstudio.arrays import Floats, Ints
from glyphstudio.compute.embedding.neighbours import nearest
from glyphstudio.compute.labels import sums_by_class
from glyphstudio.compute.network import Adam, forward, layer_gradients, random_layers
from glyphstudio.progress import Report, batches, silent, span, tracked

SMOOTHING = 0.05
"""The share of each target that is spread over all classes, so that no label is trusted blindly."""
BATCH_SIZE, PEAK_RATE = 128, 0.008
SCOUTS, LANDMARKS = 400, 1500
"""The samples that a rough first SVM is built on, and those that the real one is."""
SVM_STEPS = 30
SVM_COST, SVM_GAMMA = 10, 1.5
"""The usual C, and the γ of `_kernel`. Raising either fits the training samples more closely."""
RIDGE, TARGET = 3e-4, 2.4
"""For least squares: the ridge, as a share of the mean eigenvalue, and the margin that a sample's
class is fitted to. That sets the confidence, and was chosen to match it to the accuracy."""
VOTING_NEIGHBOURS = 5


def softmax(scores: Floats) -> Floats:
    odds = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -40))
    return odds / odds.sum(axis=1, keepdims=True)


def cross_entropy_gradient(scores: Floats, classes: Ints) -> Floats:
    """The gradient at (N, C) `scores` of the mean cross-entropy with smoothed targets."""
    error = softmax(scores) - SMOOTHING / scores.shape[1]
    error[np.arange(len(classes)), classes] -= 1 - SMOOTHING
    return error / len(classes)


def rate_share(done: int, steps: int) -> float:
    """The share of the learning rate to use at a step: a short warm-up, then a linear decay."""
    return min(20 * (done + 1) / steps, 1 - done / steps)


@dataclass(frozen=True, eq=False)
class Network:
    layers: tuple[Floats, ...]

    def probabilities(self, vectors: Floats) -> Floats:
        return softmax(self.scores(vectors))

    def scores(self, vectors: Floats) -> Floats:
        return forward(self.layers, vectors)[-1]


def train_network(
    vectors: Floats,
    classes: Ints,
    random: np.random.Generator,
    report: Report = silent,
    *,
    hidden: tuple[int, ...] = (256,),
    noise: float = 0.5,
    least_steps: int = 300,
) -> Network:
    """A dense network. `noise`, in standard deviations, is added to what it learns from."""
    mean, spread = vectors.mean(axis=0), float(np.sqrt(vectors.var(axis=0).mean())) + 1e-6
    inputs = (vectors - mean) / spread
    layers = random_layers([inputs.shape[1], *hidden, classes.max() + 1], random)
    layers[-1] *= 0.1
    adam = Adam(layers)
    jitter = noise * random.standard_normal((32 * BATCH_SIZE, inputs.shape[1]), np.float32)
    steps = least_steps + 8 * len(inputs) // BATCH_SIZE
    for done in tracked(range(steps), report):
        rows = random.integers(len(inputs), size=BATCH_SIZE)
        noisy = inputs[rows] + jitter[random.integers(len(jitter), size=BATCH_SIZE)]
        trace = forward(layers, noisy)
        error = cross_entropy_gradient(trace[-1], classes[rows])
        gradients, _ = layer_gradients(layers, trace, error)
        adam.step(gradients, PEAK_RATE * rate_share(done, steps))
    layers[0][:-1] /= spread
    layers[0][-1] -= mean @ layers[0][:-1]
    return Network(tuple(layers))


@dataclass(frozen=True, eq=False)
class Svm:
    landmarks: Floats
    """(M, D) unit vectors."""
    coefficients: Floats
    """(M, C)"""

    def probabilities(self, vectors: Floats) -> Floats:
        return softmax(self.scores(vectors))

    def scores(self, vectors: Floats) -> Floats:
        """The margins, scaled to serve as log odds."""
        return 5 * (_kernel(vectors, self.landmarks) @ self.coefficients)


def train_svm(
    vectors: Floats, classes: Ints, random: np.random.Generator, report: Report = silent
) -> Svm:
    """An SVM over a limited number of landmarks, so that time grows linearly with the samples.

    An exact SVM rests on the samples near its boundaries. So where not all can be landmarks, a
    rough machine on random ones first finds those with the narrowest margins.
    """
    chosen = random.permutation(len(vectors))
    if len(vectors) > LANDMARKS:
        rough = _fit_svm(vectors, classes, vectors[chosen[:SCOUTS]], span(report, 0, 0.2))
        own = np.empty(len(vectors))
        for rows in batches(len(vectors), 1000, span(report, 0.2, 0.25)):
            own[rows] = rough.probabilities(vectors[rows])[np.arange(len(own[rows])), classes[rows]]
        own[chosen[:SCOUTS]] = 0  # they stay, so that easy classes have landmarks too
        chosen, report = np.argsort(own, kind="stable"), span(report, 0.25, 1)
    return _fit_svm(vectors, classes, vectors[chosen[:LANDMARKS]], report)


def _fit_svm(vectors: Floats, classes: Ints, landmarks: Floats, report: Report) -> Svm:
    """Each class against the rest: min ‖f‖² + cost Σ max(0, 1 − y (f(x) − 1))², Gaussian kernel.

    It is solved in the primal (Chapelle, 2007). Each step, with Nesterov's momentum, is scaled by
    the curvature that the loss would have if every sample were a support vector.
    """
    ridge = 1e-3 * np.eye(len(landmarks), dtype=np.float32)
    penalty = _kernel(landmarks, landmarks) / SVM_COST + ridge
    curvature, chunks = penalty.astype(np.float64), []
    for rows in batches(len(vectors), 1000, span(report, 0, 0.2)):
        kernel = _kernel(vectors[rows], landmarks)
        own = classes[rows, None] == np.arange(classes.max() + 1)
        chunks.append((kernel, np.where(own, 1, -1).astype(np.float32)))
        precise = kernel.astype(np.float64)
        curvature += precise.T @ precise
    report(0.2)
    inverse = np.linalg.inv(curvature)
    weights = ahead = np.zeros((len(landmarks), classes.max() + 1), np.float32)
    for done in range(SVM_STEPS):
        pull = -penalty @ ahead
        for kernel, signs in chunks:
            report(0.2 + 0.8 * done / SVM_STEPS)
            pull += kernel.T @ (signs * np.maximum(1 - signs * (kernel @ ahead - 1), 0))
        moved = ahead + (inverse @ pull).astype(np.float32)
        weights, ahead = moved, moved + done / (done + 3) * (moved - weights)
    return Svm(landmarks, weights)


def least_squares_svm(
    vectors: Floats, classes: Ints, landmarks: Floats, report: Report = silent
) -> Svm:
    """Ridge regression of each class against the rest, on the kernels of the `landmarks`.

    Each class weighs the same in all, or the ridge would drown those that have few samples.
    """
    gram, count = np.zeros((len(landmarks),) * 2, np.float32), int(classes.max()) + 1
    roots = (np.bincount(classes)[classes, None] ** -0.5).astype(np.float32)
    sums = np.zeros((count, len(landmarks)), np.float32)
    for rows in batches(len(vectors), 1000, span(report, 0, 0.8)):
        kernel = _kernel(vectors[rows], landmarks) * roots[rows]
        gram += kernel.T @ kernel
        sums += sums_by_class(kernel * roots[rows], classes[rows], count)
    gram.flat[:: len(gram) + 1] += RIDGE * gram.diagonal().mean()
    report(0.8)
    factors = lu_factor(gram.T, overwrite_a=True, check_finite=False)
    report(0.9)
    coefficients = TARGET * lu_solve(factors, sums.T, check_finite=False)
    # In the order that a saved model has, so that its products round in the same way.
    return Svm(landmarks, np.ascontiguousarray(coefficients))


def _kernel(vectors: Floats, landmarks: Floats) -> Floats:
    """exp(−½ γ ‖a − b‖²) for unit vectors."""
    exponents = SVM_GAMMA * vectors @ landmarks.T
    exponents -= SVM_GAMMA
    return np.exp(exponents, out=exponents)


@dataclass(frozen=True, eq=False)
class Neighbours:
    samples: Floats
    classes: Ints

    def probabilities(self, vectors: Floats) -> Floats:
        """The votes of the nearest five, by their inverse squared distance."""
        found, squares = nearest(vectors, self.samples, min(VOTING_NEIGHBOURS, len(self.samples)))
        votes = np.zeros((len(vectors), self.classes.max() + 1), np.float32)
        rows = np.arange(len(votes))[:, None]
        np.add.at(votes, (rows, self.classes[found]), 1 / (squares + 1e-3))
        return votes / votes.sum(axis=1, keepdims=True)


Classifier = Network | Svm | Neighbours
ClassifierName = Literal["svm", "network", "neighbours"]
CLASSIFIERS: dict[
    ClassifierName, Callable[[Floats, Ints, np.random.Generator, Report], Classifier]
] = {
    "svm": train_svm,
    "network": train_network,
    "neighbours": lambda vectors, classes, random, report: Neighbours(vectors, classes),
}
