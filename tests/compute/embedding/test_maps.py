import numpy as np
import pytest

from glyphstudio.compute import network
from glyphstudio.compute.embedding.groups import shape_groups
from glyphstudio.compute.embedding.maps import MapParams, make_map, place
from glyphstudio.compute.embedding.neighbours import nearest
from glyphstudio.compute.embedding.quality import neighbour_accuracy, neighbour_recall
from glyphstudio.compute.features.mix import FeatureParams, describe_glyphs, describe_more
from glyphstudio.compute.handwriting import handwrite
from glyphstudio.errors import UserError
from glyphstudio.glyphs.sources import GlyphParams, load_glyphs

METHODS = [
    MapParams(),
    MapParams(schedule="paper"),
    MapParams(method="pca"),
    MapParams(method="autoencoder", iterations=300),
]
each_method = pytest.mark.parametrize("params", METHODS, ids=["tsne", "paper", "pca", "auto"])


@pytest.fixture(scope="module")
def numerals():
    return load_glyphs(GlyphParams(source="urdu-digits"))


@pytest.fixture(scope="module")
def written(numerals):
    return handwrite(numerals, 30)


@pytest.fixture(scope="module")
def features(written):
    return describe_glyphs(written.images, FeatureParams())


def test_handwriting_is_varied_whole_and_called_synthetic(written):
    assert len(np.unique(written.images, axis=0)) == 300
    assert len(set(written.writers)) == 30
    assert written.images.max(axis=(1, 2)).min() > 200
    assert written.ink[:, [0, -1]].mean() < 0.002
    assert "Synthetic" in written.notes[-1]


@each_method
def test_classes_gather_and_new_glyphs_join_them(numerals, written, features, params):
    chart = make_map(features.vectors, written.labels, params)
    least = 0.6 if params.method == "pca" else 0.9
    assert chart.accuracy > least

    new = handwrite(numerals, 5, seed=1)
    vectors = describe_more(new.images, features.spaces)
    placed = place(vectors, features.vectors, chart)
    beside = np.array(written.labels)[nearest(placed, chart.coordinates, 1)[0][:, 0]]
    assert np.mean(beside == new.labels) > least - 0.1
    np.testing.assert_allclose(place(vectors[:1], features.vectors, chart), placed[:1], atol=0.05)


def test_labels_only_score_and_the_seed_decides(written, features):
    def layout(labels, seed):
        return make_map(features.vectors, labels, MapParams(seed=seed, iterations=50)).coordinates

    np.testing.assert_array_equal(layout(written.labels, 1), layout(["?"] * 300, 1))
    assert not np.array_equal(layout(written.labels, 1), layout(written.labels, 2))


def test_previews_start_before_the_first_step(written, features):
    seen = []
    make_map(
        features.vectors,
        written.labels,
        MapParams(iterations=20),
        lambda fraction, preview=None: preview and seen.append(preview()),
    )
    assert list(dict.fromkeys(chart.iterations for chart in seen)) == list(range(21))
    assert all(chart.recall is None for chart in seen)


@each_method
@pytest.mark.parametrize("rows", [[0, 1, 2], list(range(30)), [0, 1] * 40, [0] * 99 + [1]])
def test_tiny_sets_and_copies_give_a_map(features, params, rows):
    chart = make_map(features.vectors[rows], list(map(str, rows)), params)
    assert np.isfinite(chart.coordinates).all()
    assert np.linalg.norm(chart.coordinates[0] - chart.coordinates[-1]) > 1e-3


def test_perplexity_is_lowered_aloud(written, features):
    chart = make_map(features.vectors[:30], written.labels[:30], MapParams())
    assert chart.title == "t-SNE, perplexity 9"
    assert "lowered from 30 to 9" in chart.notes[0]


@pytest.mark.parametrize("name", ["best", "fused", "pixels"])
def test_blanks_among_glyphs_are_mapped_and_all_alike_are_refused(written, name):
    images = written.images[:20].copy()
    images[:5], images[5] = 0, 255
    assert np.isfinite(describe_glyphs(images, FeatureParams(features=name)).vectors).all()
    for row in (0, 9):
        with pytest.raises(UserError, match="glyphs that differ"):
            describe_glyphs(images[[row] * 40], FeatureParams(features=name))


def test_scores_of_a_perfect_and_a_shuffled_map():
    random = np.random.default_rng(0)
    points = (random.normal(size=(400, 2)) + np.arange(400)[:, None] % 4 * 20).astype(np.float32)
    labels, shuffled = list("abcd") * 100, random.permutation(points)
    assert neighbour_accuracy(points, labels) == 1
    assert neighbour_recall(points, points) > 0.99
    assert neighbour_accuracy(shuffled, labels) < 0.35
    assert neighbour_recall(shuffled, points) < 0.06
    assert neighbour_accuracy(points, list(map(str, range(400)))) is None


def test_shape_groups_are_built_in_or_found():
    assert shape_groups(["ب", "پ", "م"], np.zeros((3, 2))) == ["ب پ ت ٹ ث"] * 2 + ["Other"]
    twins = np.repeat(np.eye(12), 2, axis=0) + np.random.default_rng(0).normal(0, 0.01, (24, 12))
    groups = shape_groups(list("abcdefghijklmnopqrstuvwx"), twins)
    assert groups[::2] == groups[1::2]
    assert len(set(groups)) == 12


def test_network_gradients_match_finite_differences():
    random = np.random.default_rng(0)
    layers = [layer.astype(float) for layer in network.random_layers([4, 6, 3], random)]
    inputs = random.normal(size=(5, 4))
    trace = network.forward(layers, inputs)
    gradients, _ = network.backward(layers, trace, 2 * trace[-1])
    nudges = [random.normal(0, 1e-7, layer.shape) for layer in layers]
    moved = network.forward([a + b for a, b in zip(layers, nudges, strict=True)], inputs)[-1]
    predicted = sum(np.vdot(a, b) for a, b in zip(gradients, nudges, strict=True))
    assert (moved**2).sum() - (trace[-1] ** 2).sum() == pytest.approx(predicted, rel=1e-4)


@pytest.mark.parametrize(("name", "least"), [("fused", 0.5), ("best", 0.85)])
def test_real_urdu_letters_gather(shared, name, least):
    letters = load_glyphs(GlyphParams(source=str(shared / "data" / "urdu-letters-train.npz")))
    letters = letters.subset(np.random.default_rng(5).permutation(len(letters))[:2500])
    vectors = describe_glyphs(letters.images, FeatureParams(features=name)).vectors
    assert make_map(vectors, letters.labels, MapParams()).accuracy > least
