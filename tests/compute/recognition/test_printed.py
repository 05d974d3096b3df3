import numpy as np

import glyphstudio
from glyphstudio.compute.features.gradient import edge_planes, pooled_edges
from glyphstudio.glyphs.glyphset import GlyphSet

TEXT = "永和国話字木林森"


def test_a_model_of_print_reads_hands_and_refuses_scribbles(tmp_path, scribbles):
    glyphstudio.train(text=TEXT, out=tmp_path / "model.npz")
    hands = glyphstudio.render(text=TEXT, synthetic_writers=4)
    assert glyphstudio.recognize(hands.images, model=tmp_path / "model.npz").labels == hands.labels
    found = glyphstudio.recognize(
        scribbles(30) * (np.arange(30) > 0)[:, None, None], model=tmp_path / "model.npz"
    )
    assert found.unknown.mean() > 0.7
    assert (found.labels[0], found.unknown[0]) == ("", False)


def test_the_users_labels_come_before_the_bundled_characters():
    printed = glyphstudio.render(text=TEXT)
    swapped = GlyphSet(printed.images, ("和", "永", "a name", *TEXT[3:]))
    assert glyphstudio.recognize(printed, model=glyphstudio.train(swapped)).labels == swapped.labels


def test_the_compiled_pooling_sums_the_edge_planes():
    random = np.random.default_rng(0)
    ink, down, across = (random.random(s, np.float32) for s in ((2, 9, 7), (2, 3, 9), (3, 7)))
    plain = np.stack([down @ plane @ across.T for plane in edge_planes(ink)], axis=1)
    np.testing.assert_allclose(pooled_edges(ink, down, across), plain, rtol=1e-4, atol=1e-5)


def test_real_hands_are_read_from_print_alone(shared):
    hand = glyphstudio.render(shared / "data/one-hand-kanji.npz")[500:700]
    found = glyphstudio.recognize(
        hand, model=glyphstudio.train(text="".join(hand.labels), skip_missing=True)
    )
    assert np.mean(np.array(found.labels) == hand.labels) > 0.95
