import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from glyphstudio.compute.hashing import disc
from glyphstudio.compute.hashing.attacks import parse_attacks, rotation
from glyphstudio.compute.hashing.geometry import Turn


def compare(queries, gallery, bits=False):
    hashes = [disc.hash_pictures(pictures, "key") for pictures in (queries, gallery)]
    return disc.compare(*(map(disc.to_bits, hashes) if bits else hashes), "key")


@given(st.integers(0, 39), st.floats(-179, 179), st.booleans())
def test_it_finds_the_picture_the_angle_and_the_scale(scenes, row, angle, loose):
    distances, found = compare([rotation(angle, loose)(scenes[row])], scenes)
    assert np.flatnonzero(distances[0] < disc.SAME_PICTURE).tolist() == [row]
    assert found.angle[0] == pytest.approx(angle, abs=1)
    assert found.scale[0] == pytest.approx(1 / Turn(angle, loose).frame[0], rel=0.03)


@pytest.mark.parametrize("bits", [False, True])
@pytest.mark.parametrize(
    "attack", parse_attacks("standard, corner-crop 10, shift 10, rotate-crop 70 + shift 3"), ids=str
)
def test_copies_lie_closer_than_any_other_picture(scenes, attack, bits):
    distances, _ = compare([attack(scene) for scene in scenes[:10]], scenes, bits)
    assert distances.diagonal().max() < distances[~np.eye(10, 40, dtype=bool)].min()


def test_it_reports_the_shift(scenes):
    _, found = compare([np.roll(scenes[0], (10, -20), (0, 1))], scenes[:1])
    np.testing.assert_allclose(found.shift[0], [-20 / 256, 10 / 256], atol=0.004)


@pytest.mark.parametrize("loose", [False, True])
def test_glyphs_that_share_a_radical_are_told_apart(characters, loose):
    turned = [rotation(37 * row, loose)(glyph) for row, glyph in enumerate(characters)]
    assert compare(turned, characters)[0].argmin(axis=1).tolist() == list(range(30))


def test_dark_ink_matches_bright_ink(characters):
    assert compare(255 - characters, characters)[0].diagonal().max() < 1e-3


@pytest.mark.parametrize("height", [170, 144, 60])
@pytest.mark.parametrize(
    "attack", parse_attacks("rotate-loose 90, rotate-crop 33, scale 3"), ids=str
)
def test_any_aspect(scenes, height, attack):
    wide = scenes[:8, :height]
    distances, _ = compare([attack(scene) for scene in wide], wide)
    assert ((distances < disc.SAME_PICTURE) == np.eye(8)).all()


@pytest.mark.parametrize("height", [100, 80, 52])
@pytest.mark.parametrize(
    "attack", parse_attacks("rotate-loose 45, rotate-loose 155 + jpeg 50"), ids=str
)
def test_a_panorama_is_found_within_its_padding(scenes, height, attack):
    wide = scenes[:8, :height]
    distances, _ = compare([attack(scene) for scene in wide], wide)
    assert ((distances < disc.SAME_PICTURE) == np.eye(8)).all()


def test_a_slanting_stroke_is_not_taken_for_a_panorama():
    stroke = rotation(45, loose=True)(np.full((50, 256), 255, np.uint8))
    assert disc.diameter_in(stroke) == disc.diameter(*stroke.shape)


def test_the_length_of_a_stored_row_does_not_count(scenes):
    hashes = disc.hash_pictures(scenes, "key")
    plain, scaled = (disc.compare(n * hashes, hashes, "key")[0] for n in (1, 8))
    np.testing.assert_allclose(scaled, plain, atol=1e-4)


@pytest.mark.parametrize("bits", [False, True])
def test_flat_pictures_never_match(scenes, bits):
    flat = [np.full(shape, level, np.uint8) for shape in ((1, 1), (90, 61)) for level in (0, 255)]
    flat.append(rotation(45, True)(np.full((100, 100), 200, np.uint8)))
    distances, found = compare(flat, [*flat, scenes[0]], bits)
    assert (distances == 1).all() and np.isnan(found.angle).all()


def test_a_distance_does_not_depend_on_the_rest_of_the_sets(scenes):
    hashes = disc.hash_pictures(scenes, "key")
    crowd = np.tile(hashes, (130, 1))
    together, found = disc.compare(hashes[:3], crowd, "key")
    alone, _ = disc.compare(hashes[2:3], hashes, "key")
    np.testing.assert_allclose(together[2], np.tile(alone[0], 130), atol=1e-4)
    np.testing.assert_allclose(found.scale, 1, atol=0.01)


def test_another_key_gives_an_unrelated_hash(scenes):
    ours, theirs = (disc.hash_pictures(scenes, key) for key in ("key", "Key"))
    assert disc.compare(ours, theirs, "key")[0].min() > 2 * disc.SAME_PICTURE


def test_a_key_gives_the_same_hash_in_every_release():
    ramp = (np.arange(256)[:, None] * np.arange(256) // 16 % 256).astype(np.uint8)
    hashes = disc.hash_pictures([ramp], "key")
    np.testing.assert_allclose(hashes[0, :4], [0.06849, 0.01914, 0.12968, -0.11014], atol=1e-4)
    assert disc.to_bits(hashes).shape == (1, 32)
    assert disc.to_bits(hashes)[0, :8].tobytes().hex() == "a8b46ab1a2b18474"
