import numpy as np
import pytest

import glyphstudio
from glyphstudio.compute.distortion import distort
from glyphstudio.compute.features.gradient import unit_rows
from glyphstudio.compute.pixels import boxes, crop
from glyphstudio.compute.recognition.survey import Survey
from glyphstudio.compute.recognition.twins import find_twins
from glyphstudio.glyphs.glyphset import GlyphSet

pytestmark = pytest.mark.usefixtures("without_novelty")
LABELS = tuple("oO,'ゃやLT")


def written(writers, seed):
    """Each pair is the very same ink, at another size or height."""
    random = np.random.default_rng(seed)
    shapes = glyphstudio.render(text="O,やLT", size=48).images[[0, 0, 1, 1, 2, 2, 3, 4]]
    ink = distort(np.tile(shapes, (writers, 1, 1)).astype(np.float32), random, 0.05, 0.01)
    sizes = np.tile([0.45, 0.7, 0.25, 0.25, 0.5, 0.7, 0.7, 0.7], writers)
    drops = np.tile([0.1, 0, 0.3, -0.3, 0.1, 0, 0, 0], writers)
    sizes *= random.uniform(0.93, 1.07, len(sizes))
    return placed(ink, sizes, drops + random.normal(0, 0.02, len(drops)))


def placed(ink, sizes, drops):
    box = boxes(ink > 60)
    sides = np.diff(box).max(axis=1, keepdims=True) / sizes[:, None, None]
    windows = box.mean(axis=2, keepdims=True) + sides * [-0.5, 0.5]
    windows[:, 0] -= sides[:, 0] * drops[:, None]
    images = crop(ink, windows, 48).clip(0, 255).astype(np.uint8)
    return GlyphSet(images, LABELS * (len(ink) // len(LABELS)))


def cropped_again(glyphs, least):
    random = np.random.default_rng(0)
    sizes = random.uniform(least, 0.9, len(glyphs))
    return placed(glyphs.images, sizes, (0.9 - sizes) * random.uniform(-0.5, 0.5, len(glyphs)))


@pytest.fixture(scope="module")
def model(tmp_path_factory, without_novelty):
    path = tmp_path_factory.mktemp("twins") / "model.npz"
    glyphstudio.train(written(8, seed=0), copies=1, out=path)
    return path


def test_size_and_place_tell_twins_apart(model):
    new = written(6, seed=1)
    assert glyphstudio.recognize(new, model=model).labels == new.labels
    for row in range(6):
        assert glyphstudio.recognize(new.images[[row]], model=model).labels == (LABELS[row],)


@pytest.mark.parametrize("least", [0.9, 0.4], ids=["tight", "loose"])
def test_other_crops_are_read_by_shape_alone(model, least):
    crops = cropped_again(written(8, seed=1), least)
    assert "not cropped as the samples were" in glyphstudio.recognize(crops, model=model).notes[0]
    assert glyphstudio.train(crops, copies=0).recogniser.twins is None


def test_one_printed_sample_of_each_is_enough():
    trained = glyphstudio.train(text="oOwWやゃあぁLT", copies=0)
    pairs = {trained.labels[a] + trained.labels[b] for a, b in trained.recogniser.twins.pairs}
    assert {"oO", "wW", "ゃや", "ぁあ"} <= pairs


def test_damaged_twins_are_refused(model, tmp_path):
    arrays = dict(np.load(model))
    np.savez(tmp_path / "bad.npz", **arrays | {"frames": arrays["frames"][:1]})
    with pytest.raises(glyphstudio.UserError, match="damaged"):
        glyphstudio.recognize(text="o", model=tmp_path / "bad.npz")


def test_a_font_that_is_smaller_and_lower_throughout_is_allowed_for(model):
    new = written(4, seed=1)
    moved = crop(new.images, np.tile([[-10.0, 50], [-6, 54]], (len(new), 1, 1)), 48)
    assert glyphstudio.recognize(moved.astype(np.uint8), model=model).labels == new.labels


def test_tight_crops_are_noticed_even_if_they_fit_the_larger_twins(model):
    new = written(4, seed=1)
    alike = placed(new.images, np.full(len(new), 0.7), np.zeros(len(new)))
    assert "not cropped" in glyphstudio.recognize(alike, model=model).notes[0]


@pytest.mark.parametrize(("sizes_vary_by", "are_twins"), [(0.01, True), (0.15, False)])
def test_shapes_that_tell_more_than_sizes_make_no_twins(sizes_vary_by, are_twins):
    random, classes = np.random.default_rng(0), np.arange(400) % 2
    shapes = unit_rows(np.eye(2, 8)[classes] + 2 + random.normal(0, 0.05, (400, 8)))
    frames = np.outer(0.45 * classes + random.normal(0, sizes_vary_by, 400), [1, 0, 0])
    assert bool(find_twins(Survey(np.arange(400), classes, shapes, frames), 2)) == are_twins


@pytest.mark.parametrize("text", ["oOL", ",'L"])
def test_synthetic_writers_teach_size_and_place(text):
    trained = glyphstudio.train(text=text, synthetic_writers=12, copies=0)
    assert trained.recogniser.twins
    assert glyphstudio.recognize(text=text, model=trained).labels == tuple(text)
