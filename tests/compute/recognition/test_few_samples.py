"""Tiny, uneven and repetitive sets of real handwriting."""

import numpy as np
import pytest

import glyphstudio
from glyphstudio.glyphs.glyphset import GlyphSet


@pytest.fixture(scope="module")
def drawn(shared):
    """Gives so many random samples of each of some digits, and 30 others of each to test on."""
    arrays = np.load(shared / "data/mnist.npz")
    images, labels = arrays["images"], arrays["labels"].astype(str)

    def draw(sizes, seed):
        random = np.random.default_rng(seed)
        digits = random.permutation(np.unique(labels))[: len(sizes)]
        each = [random.permutation(np.flatnonzero(labels == digit)) for digit in digits]
        known = np.concatenate([rows[:size] for rows, size in zip(each, sizes, strict=True)])
        new = np.concatenate([rows[-30:] for rows in each])
        return [GlyphSet(images[rows], tuple(labels[rows].tolist())) for rows in (known, new)]

    return draw


def accuracy_and_confidence(known, new):
    found = glyphstudio.recognize(new, model=glyphstudio.train(known), always_label=True)
    return np.mean(np.array(found.labels) == new.labels), found.confidence.mean()


def test_a_label_with_one_sample_is_read_beside_a_common_one(drawn):
    results = [accuracy_and_confidence(*drawn([60, 1], seed)) for seed in range(4)]
    accuracy, confidence = np.mean(results, axis=0)
    assert accuracy > 0.92 and abs(confidence - accuracy) < 0.05


@pytest.mark.parametrize(("labels", "least"), [(2, 0.92), (4, 0.8)])
def test_one_sample_of_each_label_reads_well_and_is_not_too_sure(drawn, labels, least):
    results = [accuracy_and_confidence(*drawn([1] * labels, seed)) for seed in range(8)]
    accuracy, confidence = np.mean(results, axis=0)
    assert accuracy > least and abs(confidence - accuracy) < 0.06


@pytest.mark.parametrize("noise", [0, 3])
def test_copies_of_a_sample_do_not_make_new_glyphs_none_of_these(drawn, noise):
    known, new = drawn([1, 1], 0)
    copies = known.subset([0, 1] * 30)
    grain = np.random.default_rng(0).normal(0, noise, copies.images.shape)
    noisy = GlyphSet((copies.images + grain).clip(0, 255).astype(np.uint8), copies.labels)
    assert glyphstudio.recognize(new, model=glyphstudio.train(noisy)).unknown.mean() < 0.15
