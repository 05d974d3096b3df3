import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import glyphstudio
from glyphstudio.compute.features.cells import resized
from glyphstudio.compute.recognition.ink import tidied
from glyphstudio.compute.recognition.methods import TrainParams, train_recogniser
from glyphstudio.compute.recognition.regions import RegionParams, find_regions
from glyphstudio.compute.recognition.similar import parse_sets, sets_text, similar_sets
from glyphstudio.errors import UserError
from glyphstudio.glyphs.charsets import BUILT_IN

pytestmark = pytest.mark.usefixtures("without_novelty")


def accuracy(model, glyphs):
    return np.mean(np.array(glyphstudio.recognize(glyphs, model=model).labels) == glyphs.labels)


@pytest.mark.parametrize(
    ("method", "options", "least"),
    [
        ("gradient", {}, 0.95),
        ("cnn", {"epochs": 50}, 0.85),
        ("combined", {"epochs": 10, "copies": 1}, 0.9),
        ("look-alike", {}, 0.9),
        ("look-alike", {"classifier": "neighbours", "regions": 0}, 0.8),
        ("hog", {"classifier": "network"}, 0.8),
        ("tsne", {"features": "best"}, 0.75),
        ("pca", {}, 0.4),
        ("autoencoder", {"features": "best"}, 0.6),
    ],
)
def test_a_saved_model_reads_new_writers(hands, tmp_path, method, options, least):
    known, new = hands
    trained = glyphstudio.train(known, method=method, out=tmp_path / "model.npz", **options)
    assert accuracy(tmp_path / "model.npz", new) >= least
    together = glyphstudio.recognize(new, model=trained).confidence
    alone = glyphstudio.recognize(new.images[5:6], model=tmp_path / "model.npz").confidence
    assert alone[0] == pytest.approx(together[5], abs=0.01)


def test_size_place_and_contrast_do_not_matter_and_a_blank_gets_no_label(hands):
    known, new = hands
    trained = glyphstudio.train(known, copies=3)
    moved = np.pad(resized(new.images, 150) / 2, ((0, 0), (0, 40), (70, 0))).astype(np.uint8)
    moved[0] = 0
    found = glyphstudio.recognize(moved, model=trained)
    assert np.mean(np.array(found.labels) == new.labels) > 0.9
    assert (found.labels[0], found.confidence[0]) == ("", 0)
    assert "1 blank image" in found.notes[0]


def test_the_seed_decides_the_model(hands):
    known, new = hands
    models = [
        train_recogniser(known.images[:18], known.labels[:18], TrainParams(copies=1, seed=seed))
        for seed in (0, 0, 1)
    ]
    first, again, other = (model.probabilities(new.images) for model in models)
    assert (first == again).all()
    assert (first != other).any()


def test_groups_are_named_after_their_members(hands):
    trained = glyphstudio.train(hands[0], method="hog", by="group")
    assert trained.labels == ("ก ถ ภ", "บ ป", "จ")


def test_a_box_rule_goes_but_dots_and_strokes_at_the_edge_stay():
    images = np.zeros((4, 28, 28), np.uint8)
    images[:3, 8:20, 14] = 255
    images[0, 27] = images[1, 26:, 10:12] = images[2, :, :4] = images[3, 0] = 255
    ink = tidied(images) > 0
    assert ink[0].sum() == 12
    assert (ink[1:] == (images[1:] > 0)).all()


def test_regions_lie_where_the_letters_differ(hands):
    known = hands[0]
    loop, tail = find_regions(known.images, known.labels, RegionParams(sets="กถ บป")).sets
    assert loop.centres[0, 0] > 16 > loop.centres[0, 1]  # ถ has a loop at its lower left
    assert tail.centres[0, 0] < 16  # and ป is the taller
    assert (loop.map > 0.05).mean() < 0.25


def test_sets_are_found_from_the_data():
    glyphs = glyphstudio.render(text="OQEFXS", synthetic_writers=12)
    assert similar_sets(None, glyphs.images, glyphs.labels) == (("O", "Q"), ("E", "F"))


@pytest.mark.parametrize("script", ["thai", "tai-tham", "urdu"])
def test_built_in_sets_cover_most_of_a_script(script):
    letters = BUILT_IN[script].characters()
    sets = similar_sets(None, np.zeros((len(letters), 8, 8), np.uint8), letters)
    assert parse_sets(sets_text(sets), letters) == sets
    assert sum(map(len, sets)) >= 0.8 * len(letters)


@given(st.lists(st.text("abกถ ", min_size=1, max_size=4).map(str.strip).filter(bool), unique=True))
def test_written_sets_read_back(labels):
    sets = tuple(zip(labels[::2], labels[1::2], strict=False))
    assert parse_sets(sets_text(sets), labels) == sets


@pytest.mark.parametrize(
    ("text", "message"), [("กถ ภ", "each of 2 to"), ("กx", "labelled x"), ("กถ ถภ", "ถ is in two")]
)
def test_bad_sets_are_explained(text, message):
    with pytest.raises(UserError, match=message):
        parse_sets(text, list("กถภ"))
