import numpy as np
import pytest

from glyphstudio.compute.eigen import (
    BlendParams,
    EigenParams,
    blend_characters,
    find_eigenglyphs,
    otsu,
    strongest,
)
from glyphstudio.errors import UserError
from glyphstudio.glyphs.sources import GlyphParams, load_glyphs


@pytest.fixture(scope="module")
def images():
    return load_glyphs(GlyphParams(size=48)).images


@pytest.fixture(scope="module")
def eigen(images):
    return find_eigenglyphs(images, EigenParams())


def test_all_components_rebuild_every_glyph(images, eigen):
    assert len(eigen.components) == 29
    assert "only 29" in eigen.notes[0]
    assert eigen.explained_variance_ratio.sum() == pytest.approx(1, abs=1e-4)
    np.testing.assert_allclose(eigen.draw(eigen.weights), images, atol=0.1)


def test_strongest_components_beat_the_first_ones(images, eigen):
    def errors(weights):
        return ((eigen.draw(weights) - images[7]) ** 2).sum(axis=(-2, -1))

    best = errors(strongest(eigen.weights[7], [1, 5, 20]))
    assert best[0] > best[1] > best[2]
    assert best[1] < errors(eigen.weights[7, :5])


def test_otsu_splits_each_image_at_its_own_level():
    ink = np.random.default_rng(0).random((3, 20, 20)) < 0.3
    noise = np.random.default_rng(1).normal(0, 0.05, ink.shape)
    grey = (ink + noise) * np.reshape([1, 50, 0], (3, 1, 1)) - 7
    np.testing.assert_array_equal(otsu(grey)[:2], ink[:2])
    assert not otsu(grey)[2].any()


def test_blends_differ_follow_the_seed_and_thicken(eigen):
    plain = blend_characters(eigen, BlendParams(new=12, seed=1))
    assert len(np.unique(plain, axis=0)) == 12
    np.testing.assert_array_equal(plain, blend_characters(eigen, BlendParams(new=12, seed=1)))
    thick, thin = (
        blend_characters(eigen, BlendParams(new=12, seed=1, strokes=way))
        for way in ("dilated", "eroded")
    )
    assert thick.sum() > thin.sum()


@pytest.mark.parametrize("rows", [[0], [0] * 40])
def test_copies_are_refused(images, rows):
    with pytest.raises(UserError, match="two glyphs that differ"):
        find_eigenglyphs(images[rows], EigenParams())
