import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import ndimage
from scipy.spatial.distance import pdist

from glyphstudio.compute.distortion import distort, warp
from glyphstudio.compute.features.gradient import edge_planes, gradient_features
from glyphstudio.compute.features.mix import FeatureParams, describe_glyphs, describe_more
from glyphstudio.compute.features.structure import NAMES, dissect
from glyphstudio.errors import UserError
from glyphstudio.glyphs.sources import GlyphParams, load_glyphs


def drawn(text, size=64):
    return load_glyphs(GlyphParams(text=text, size=size)).images


@pytest.mark.parametrize(
    ("character", "expected"),
    [
        ("口", {"Loops": 1, "Dots": 0}),
        ("田", {"Loops": 4}),
        ("十", {"Loops": 0, "End points": 4, "Junctions": 1}),
        ("ب", {"Dots above": 0, "Dots below": 1}),
        ("خ", {"Dots above": 1, "Dots below": 0}),
        ("三", {"Dots": 0, "End points": 6}),
    ],
)
@pytest.mark.parametrize("size", [48, 200])
def test_structure_of_known_characters(character, expected, size):
    found = dict(zip(NAMES, dissect(drawn(character, size)).features[0], strict=True))
    assert {name: found[name] for name in expected} == expected


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.integers(1, 64), st.integers(1, 64), st.integers(0, 99))
def test_skeleton_keeps_pieces_and_loops(height, width, seed):
    def topology(mask):
        return ndimage.label(mask, np.ones((3, 3)))[1], ndimage.label(~np.pad(mask, 1))[1] - 1

    noise = ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=(height, width)), 1.5)
    anatomy = dissect((noise > 0)[None] * np.uint8(255))
    assert topology(anatomy.skeleton[0]) == topology(noise > 0)
    assert anatomy.features[0, 0] == topology(noise > 0)[1]
    assert not (anatomy.skeleton & ~anatomy.ink).any()


def test_gradients_ignore_place_size_and_contrast():
    small, large = drawn("吱枝技伎肢", 40), drawn("吱枝技伎肢", 90)
    moved = np.pad(small, ((0, 0), (20, 0), (3, 9))) // 2
    likeness = gradient_features(moved) @ gradient_features(large).T
    assert list(likeness.argmax(axis=1)) == [0, 1, 2, 3, 4]
    assert likeness.diagonal().min() > 0.97


def test_fused_distance_is_the_weighted_sum_of_unit_spaces():
    images = drawn("吱枝技伎肢吧杷把肥好")

    def squares(**settings):
        return pdist(describe_glyphs(images, FeatureParams(**settings)).vectors, "sqeuclidean")

    pixels, structure = squares(features="pixels"), squares(features="structure")
    assert pixels.sum() == pytest.approx(structure.sum(), rel=1e-4)
    np.testing.assert_allclose(squares(features="fused"), (pixels + structure) / 2, rtol=1e-4)
    custom = squares(features="custom", pixels=0.6, structure=0.2)
    np.testing.assert_allclose(custom, 0.75 * pixels + 0.25 * structure, rtol=1e-4)


def test_later_glyphs_are_described_like_the_first():
    images = drawn("吱枝技伎肢吧杷把肥好")
    features = describe_glyphs(images, FeatureParams())
    again = describe_more(images[3:5], features.spaces)
    np.testing.assert_allclose(again, features.vectors[3:5], atol=1e-4)


def test_a_mix_needs_a_weight():
    with pytest.raises(UserError, match="weight above 0"):
        FeatureParams(features="custom", pixels=0, structure=0)


def test_warp_moves_ink_and_distortion_keeps_it():
    ink = np.pad(drawn("好吧", 24), ((0, 0), (8, 8), (4, 12))).astype(np.float32)
    moves = np.broadcast_to(np.float32([2, -3]).reshape(2, 1, 1, 1), (2, *ink.shape))
    np.testing.assert_array_equal(warp(ink, moves), np.roll(ink, (-2, 3), (1, 2)))
    bent = distort(ink, np.random.default_rng(0))
    assert not np.allclose(bent, ink)
    assert bent.sum() == pytest.approx(ink.sum(), rel=0.3)


def test_the_edge_planes_add_up_to_the_sobel_gradient():
    ink = np.random.default_rng(0).random((3, 9, 7), np.float32)
    planes = np.array([*edge_planes(ink)])
    ways = np.r_[1, -1, 1j, -1j, np.array([1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j]) / 2**0.5]
    dx, dy = ([ndimage.sobel(image, axis, mode="constant") for image in ink] for axis in (1, 0))
    assert np.allclose(np.tensordot(ways, planes, 1), dx + 1j * np.array(dy), atol=1e-5)
    assert planes.min() == 0
    assert (planes > 0).sum(axis=0).max() == 2
