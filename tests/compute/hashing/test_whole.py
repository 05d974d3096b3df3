import numpy as np
import pytest
from PIL import Image

import glyphstudio
from glyphstudio.compute.hashing import disc, matching, pairs, whole
from glyphstudio.compute.hashing.attacks import parse_attacks
from glyphstudio.compute.hashing.copies import find_copies
from glyphstudio.compute.hashing.disc import SAME_PICTURE
from glyphstudio.compute.hashing.scenes import Staged


@pytest.fixture(scope="module")
def pictures():
    coarse = np.random.default_rng(0).integers(0, 256, (8, 20, 20), np.uint8)
    bicubic = Image.Resampling.BICUBIC
    return [np.asarray(Image.fromarray(each).resize((256, 256), bicubic)) for each in coarse]


def compare(queries, gallery):
    return matching.compare(*(whole.hash_pictures(side, "k") for side in (queries, gallery)), "k")


@pytest.mark.parametrize("scene", ["framed", "halves", "pages", "captions"])
def test_only_copies_are_the_same_among_pictures_with_much_in_common(pictures, scene):
    staged, (attack,) = list(Staged(pictures, scene)), parse_attacks("jpeg 50")
    distances, _ = compare([*map(attack, staged)], staged)
    np.testing.assert_array_equal(distances < SAME_PICTURE, np.eye(8))


@pytest.mark.parametrize(
    ("attack", "angle", "scale", "mirrored"),
    [("corner-crop 30 + rotate-crop 130", 130, 1 / 0.7, False), ("mirror 45", 90, 1, True)],
)
def test_a_deep_crop_or_a_mirror_image_is_found_with_its_pose(
    pictures, attack, angle, scale, mirrored
):
    distances, found = compare([*map(parse_attacks(attack)[0], pictures)], pictures)
    np.testing.assert_array_equal(distances < SAME_PICTURE, np.eye(8))
    np.testing.assert_allclose(found.angle, angle, atol=0.5)
    np.testing.assert_allclose(found.scale, scale, rtol=0.01)
    assert (found.mirrored == mirrored).all()


def test_a_picture_is_found_anywhere_on_a_plain_ground(pictures):
    placed = np.pad(pictures[0], ((20, 236), (236, 20)), constant_values=255)
    distances, found = compare([placed, placed[:, ::-1]], pictures[:1])
    assert distances.max() < SAME_PICTURE
    np.testing.assert_allclose(found.shift * 512, [[108, -108], [-108, -108]], atol=2)


def test_hashes_fit_2_kb_depend_on_the_key_and_match_discs_alone(pictures):
    hashes = whole.hash_pictures(pictures, "k")
    assert hashes[0].nbytes <= 2048
    assert (hashes == whole.hash_pictures(pictures, "other")).mean() < 0.05
    distances, _ = matching.compare(hashes, disc.hash_pictures(pictures, "k"), "k")
    np.testing.assert_array_equal(distances < SAME_PICTURE, np.eye(8))


@pytest.mark.parametrize("shape", [(1, 1), (1, 900), (3000, 2), (5, 7), (40, 2000)])
def test_any_shape_gives_a_sound_hash(shape):
    picture = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    hashes = whole.hash_pictures([picture], "k")
    assert whole.is_sound(hashes) and np.isfinite(matching.compare(hashes, hashes, "k")[0]).all()


def test_blurred_glyphs_are_their_own_copies_alone():
    glyphs = glyphstudio.render("demo").images
    distances, _ = compare([*map(parse_attacks("blur 2")[0], glyphs)], glyphs)
    np.testing.assert_array_equal(distances < SAME_PICTURE, np.eye(len(glyphs)))


def test_a_turn_does_not_hide_another_caption(pictures):
    staged = list(Staged(pictures, "captions"))
    distances, _ = compare([*map(parse_attacks("rotate-loose 45")[0], staged)], staged)
    np.testing.assert_array_equal(distances < SAME_PICTURE, np.eye(8))


@pytest.mark.parametrize(("scene", "times"), [("plain", 3), ("captions", 1)])
def test_a_short_search_finds_copies_among_strangers_and_in_a_crowd(
    pictures, monkeypatch, scene, times
):
    monkeypatch.setattr(matching, "_SEARCHED", 1)
    monkeypatch.setattr(matching, "_SMALL", 0)
    staged, (attack,) = list(Staged(pictures, scene)), parse_attacks("rotate-loose 16")
    crowd = [np.minimum(each, 255 - dimmed) for dimmed in range(times) for each in staged]
    distances, _ = compare([*map(attack, staged)], crowd)
    np.testing.assert_array_equal(distances < SAME_PICTURE, np.tile(np.eye(8), times))


@pytest.mark.parametrize("lay", [np.hstack, np.vstack])
def test_a_compressed_strip_is_a_copy_of_its_own_original_alone(pictures, lay):
    strips = [
        lay(each.reshape(8, 32, 8, 32).swapaxes(1, 2).reshape(64, 32, 32)) for each in pictures
    ]
    distances, _ = compare([*map(parse_attacks("jpeg 70")[0], strips)], strips)
    np.testing.assert_array_equal(distances < SAME_PICTURE, np.eye(8))


def test_identical_pictures_are_copies_however_plain_unless_flat(pictures):
    blank, ruled = np.zeros((2, 300, 300), np.uint8)
    ruled[10] = 255
    distances, found = compare([ruled, blank, pictures[0], ruled], [blank, ruled, blank, ruled])
    np.testing.assert_array_equal(distances < SAME_PICTURE, np.outer([1, 0, 0, 1], [0, 1, 0, 1]))
    np.testing.assert_array_equal(found.scale, [1, np.nan, np.nan, 1])
    copies = find_copies(whole.hash_pictures([blank, ruled, blank, ruled], "k"), "k")
    assert copies.group.tolist() == [-1, 0, -1, 0]


def test_identical_pictures_are_compared_once(pictures, monkeypatch):
    fitted, fit = [], pairs.fit
    monkeypatch.setattr(pairs, "fit", lambda *given: fitted.extend(given[1]) or fit(*given))
    some = whole.hash_pictures([pictures[1], pictures[0], pictures[0][:, ::-1]], "k")
    hashes = some[[0, 1, 1, 2] + [1, 2] * 48]
    found = find_copies(hashes, "k")
    assert found.group.tolist() == [-1] + [0] * 99 and not found.distance[1:].any()
    assert found.turned == [(row, 1, "mirrored") for row in range(3, 100, 2)]
    assert (matching.compare(hashes, hashes, "k")[0] < SAME_PICTURE).sum() == 1 + 99**2
    assert len(fitted) < 50


def test_a_line_of_text_within_thin_margins_is_found():
    line = 255 - np.hstack(glyphstudio.render("demo", size=64).images[:20])
    distances, _ = compare([parse_attacks("scale 0.5")[0](line)], [line])
    assert distances.item() < SAME_PICTURE


def test_compressed_dense_text_is_a_copy_and_a_changed_character_is_not():
    glyphs = glyphstudio.render("gb2312", size=48)[:300].images
    lines = np.random.default_rng(0).permutation(300).reshape(15, 20)
    changed = lines.copy()
    changed[:, 10] = lines[:, 0]
    originals, edits = ([255 - np.hstack(glyphs[row]) for row in rows] for rows in (lines, changed))
    (attack,) = parse_attacks("jpeg 70")
    distances, _ = compare([*map(attack, originals), *edits], originals)
    np.testing.assert_array_equal(distances < SAME_PICTURE, np.eye(30, 15))
