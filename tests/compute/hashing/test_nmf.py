import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from glyphstudio.compute.hashing import keys
from glyphstudio.compute.hashing.factors import factorise
from glyphstudio.compute.hashing.methods import NEVER, HashSettings, euclidean
from glyphstudio.compute.hashing.nmf import ALTERED, BlockHash, normalised
from glyphstudio.errors import UserError

KEYS = ("one", "two", "three")


def by_svd(matrix):
    u, sigma, vt = np.linalg.svd(np.asarray(matrix, float))
    return abs(u[:, 0]) * sigma[0] ** 0.5, abs(vt[0]) * sigma[0] ** 0.5


def hash_by_svd(method, picture):
    size, picture = method.block_size, normalised(picture)
    w, f = zip(
        *(by_svd(picture[y : y + size, x : x + size]) for y, x in method.corners), strict=True
    )
    return np.concatenate(by_svd(np.column_stack(w + f)[:, method.shuffle])) @ method.weights


@pytest.mark.parametrize("radius", [None, 100])
def test_rank_one_equals_the_svd(scenes, characters, radius):
    method = BlockHash(KEYS, radius=radius)
    mixed = [scenes[0, :90], characters[0], np.tile(scenes[1], (2, 3))]
    for pictures in scenes[:3], characters[:6], characters[:2, 40:47], mixed:
        for picture, ours in zip(pictures, method.hash_pictures(pictures), strict=True):
            exact = hash_by_svd(method, picture)
            assert np.linalg.norm(ours - exact) < 1e-5 * np.linalg.norm(exact)


def test_equal_singular_values_and_empty_blocks_have_one_answer():
    w, f = factorise(np.array([np.eye(4), np.zeros((4, 4))], np.float32), 1, "")
    np.testing.assert_allclose(w[..., 0], [[0.5] * 4, [0] * 4], atol=1e-6)
    np.testing.assert_allclose(f, w, atol=1e-6)


def test_higher_ranks_fit_better_and_repeat(scenes):
    blocks = scenes[:4, :60, :60].astype(np.float32)
    errors = [
        np.linalg.norm(w @ f.mT - blocks) for w, f in (factorise(blocks, r, "") for r in (1, 4))
    ]
    assert errors[1] < 0.9 * errors[0]
    method = BlockHash(KEYS, first_rank=2, second_rank=2)
    alone, together = method.hash_pictures(scenes[:1]), method.hash_pictures(scenes[:2])
    np.testing.assert_allclose(alone[0], together[0], atol=1e-4)


def test_keys_give_the_same_numbers_in_every_release():
    ramp = (np.arange(256)[:, None] * np.arange(256) // 257).astype(np.uint8)
    method = BlockHash(KEYS)
    assert method.corners[:2].tolist() == [[128, 105], [21, 108]]
    np.testing.assert_allclose(
        method.hash_pictures([ramp])[0, :3], [-18.5177, -9.4545, -13.9891], rtol=1e-4
    )
    assert keys.key_check("one") == "8356dc6e4fb61585"
    assert keys.key_check("é") == keys.key_check("e\u0301")


@pytest.mark.parametrize("field", ["key", "key2", "key3"])
def test_each_key_changes_the_hash(scenes, field):
    settings = HashSettings(key2="b", key3="c")
    a, b = (
        each.block_hash(False).hash_pictures(scenes[:1])
        for each in (settings, settings.replace(**{field: "other"}))
    )
    assert np.linalg.norm(a - b) > 1


@given(st.text(max_size=8), st.integers(8, 140), st.integers(100, 128))
def test_restricted_blocks_lie_wholly_in_the_circle(key, size, radius):
    corners = BlockHash((key, "", ""), block_size=size, radius=radius).corners - 128
    assert np.hypot(*np.maximum(abs(corners), abs(corners + size)).T).max() <= radius


def test_a_circle_that_is_too_small_names_the_least_that_fits(scenes):
    with pytest.raises(UserError, match="radius of 71 or more"):
        BlockHash(KEYS, radius=70).hash_pictures(scenes[:1])
    assert BlockHash(KEYS, radius=71).hash_pictures(scenes[:1]).any()


def test_flat_pictures_never_match(scenes):
    flat = [np.full((256, 256), level, np.uint8) for level in (0, 90, 90, 255)]
    hashes = BlockHash(KEYS).hash_pictures([*flat, scenes[0]])
    distances = euclidean(hashes, hashes)
    assert (distances[:4] == NEVER).all() and (distances[:, :4] == NEVER).all()
    assert distances[4, 4] < 1e-3


def test_only_blocks_that_touch_an_edit_are_altered(scenes):
    method, edited = BlockHash(KEYS, blocks=40, block_size=40), scenes[0].copy()
    edited[100:150, 100:150] = 255
    overlap = (np.minimum(method.corners + 40, 150) - np.maximum(method.corners, 100)).clip(0)
    altered = method.block_changes(scenes[0], edited) > ALTERED
    assert not altered[overlap.prod(axis=1) == 0].any()
    assert altered[overlap.prod(axis=1) > 100].all() and altered.any()
