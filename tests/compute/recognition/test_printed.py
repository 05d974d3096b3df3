import numpy as np

import glyphstudio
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


def test_real_hands_are_read_from_print_alone(shared):
    hand = glyphstudio.render(shared / "data/one-hand-kanji.npz")[500:700]
    found = glyphstudio.recognize(
        hand, model=glyphstudio.train(text="".join(hand.labels), skip_missing=True)
    )
    assert np.mean(np.array(found.labels) == hand.labels) > 0.95
