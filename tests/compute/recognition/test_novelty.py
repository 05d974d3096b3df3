from pathlib import Path

import numpy as np
import pytest

import glyphstudio
from glyphstudio.glyphs.glyphset import GlyphSet


@pytest.fixture(scope="module")
def model(hands, tmp_path_factory):
    known, path = hands[0], tmp_path_factory.mktemp("novelty") / "model.npz"
    glyphstudio.train(GlyphSet(known.images, known.labels, known.writers), copies=0, out=path)
    return path


def test_most_scribbles_and_foreign_letters_are_none_of_these(model, hands, scribbles):
    for strangers in scribbles(40), glyphstudio.render(text="AEKRSWXZ水木大").images:
        found = glyphstudio.recognize(strangers, model=model)
        assert found.unknown.mean() > 0.7
        assert [not label for label in found.labels] == found.unknown.tolist()
        assert not found.confidence[found.unknown].any()
    assert not glyphstudio.recognize(hands[1], model=model).unknown.any()


def test_the_command_counts_them_apart_from_blanks_and_can_label_them_all(
    model, command, scribbles
):
    np.savez("new.npz", images=scribbles(3) * np.uint8([1, 1, 0])[:, None, None])
    words = "recognize", "new.npz", "--model", model, "--out", "labels.csv"
    assert '2 read as "none of these"' in command(*words)
    assert "none of these" not in command(*words, "--always-label")


def test_a_model_made_from_fonts_allows_for_real_hands(hands, model, scribbles):
    from_fonts = glyphstudio.train(hands[0], method="hog")
    wide, narrow = (glyphstudio.recognize(scribbles(40), model=m) for m in (from_fonts, model))
    assert wide.unknown.sum() < narrow.unknown.sum()
    assert glyphstudio.recognize(text="AEKRSWXZ水木大", model=from_fonts).unknown.mean() > 0.5


def test_a_model_of_a_font_refuses_scribbles_and_spares_real_digits(shared, scribbles):
    model = glyphstudio.train(text="۰۱۲۳۴۵۶۷۸۹")
    real = glyphstudio.render(shared / "data/urdu-digits-train.npz")[::10]
    read = glyphstudio.recognize(real, model=model, always_label=True).labels
    right = np.array([*map(int, read)]) == [*map(int, real.labels)]
    assert glyphstudio.recognize(real, model=model).unknown[right].mean() < 0.035
    assert glyphstudio.recognize(scribbles(60), model=model).unknown.mean() > 0.4


def test_a_model_of_version_1_still_labels_everything(scribbles):
    released = Path(__file__).parents[2] / "samples/recogniser-1.npz"
    assert all(glyphstudio.recognize(scribbles(10), model=released).labels)
