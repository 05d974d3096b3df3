import subprocess
import sys

import numpy as np
import pytest

import glyphstudio
from glyphstudio import GlyphSet, UserError
from glyphstudio.compute.dictionary.methods import LearnParams
from glyphstudio.compute.embedding.maps import MapParams
from glyphstudio.compute.features.mix import FeatureParams
from glyphstudio.compute.recognition.methods import TrainParams

pytest.importorskip("sklearn")
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks

from glyphstudio.estimators import GlyphDictionary, GlyphFeatures, GlyphMap, GlyphRecogniser


@pytest.fixture(scope="module")
def hands():
    return glyphstudio.render(text="一十口", size=24, synthetic_writers=6)


@pytest.mark.parametrize(
    ("kind", "models"),
    [
        (GlyphFeatures, [FeatureParams]),
        (GlyphDictionary, [LearnParams]),
        (GlyphMap, [MapParams, FeatureParams]),
        (GlyphRecogniser, [TrainParams]),
    ],
)
def test_parameters_are_those_of_the_functions_and_keep_to_scikit_learns_rules(kind, models):
    defaults = {name: value for model in models for name, value in model()}
    assert clone(kind()).get_params().items() <= defaults.items()
    for check in ("parameters_default_constructible", "no_attributes_set_in_init", "set_params"):
        getattr(estimator_checks, f"check_{check}")(kind.__name__, kind())


@pytest.mark.filterwarnings("ignore")
def test_a_map_of_features_passes_scikit_learns_checks():
    worded = {"check_fit2d_1sample": "The refusal counts glyphs, and not samples."}
    estimator_checks.check_estimator(GlyphMap(method="pca"), expected_failed_checks=worded)


def test_images_rows_and_sets_score_alike_in_a_pipeline(hands):
    pipeline = make_pipeline(GlyphFeatures(features="fused"), KNeighborsClassifier(1))
    forms = hands, hands.images, hands.images.reshape(len(hands), -1) / 255, 255 - hands.images
    scores = [cross_val_score(pipeline, X, hands.labels, cv=2).tolist() for X in forms]
    assert scores == [scores[0]] * 4 and min(scores[0]) > 0.8


def test_a_grid_search_reaches_a_dictionary(hands):
    pipeline = make_pipeline(GlyphDictionary(method="nmf", iterations=20), KNeighborsClassifier(1))
    search = GridSearchCV(pipeline, {"glyphdictionary__rank": np.array([1, 6])}, cv=2)
    best = search.fit(hands, hands.labels).best_estimator_[0]
    assert best.atoms_.shape[0] == len(best.get_feature_names_out()) == 6


def test_a_map_is_that_of_embed_from_images_or_from_their_features(hands):
    wanted = glyphstudio.embed(hands, method="pca", features="fused").coordinates
    direct = GlyphMap(method="pca", features="fused")
    for steps in direct, make_pipeline(GlyphFeatures(features="fused"), GlyphMap(method="pca")):
        assert steps.fit_transform(hands.images) == pytest.approx(wanted, abs=1e-3)
        assert steps.transform(hands.images[:2]) == pytest.approx(wanted[:2], abs=1e-3)


def test_an_image_on_a_scale_of_its_own_is_read_alone_as_it_is_among_many(hands):
    dim = hands.images / 16
    dim[0] *= 0.7
    features = GlyphFeatures(features="pixels").fit(dim)
    assert features.transform(dim[:1]) == pytest.approx(features.transform(dim)[:1], abs=1e-4)


@pytest.mark.parametrize("names", [[10, 9, -1], ["b", "", "007"]])
def test_labels_come_back_as_they_were_given(hands, names):
    y = np.array(names * 6)
    model = GlyphRecogniser(method="hog", classifier="neighbours").fit(hands.images, y)
    read, chances = model.predict(hands.images), model.predict_proba(hands.images)
    assert read.dtype == y.dtype and (read == y).mean() > 0.9
    assert (model.classes_[chances.argmax(axis=1)] == read).all()
    assert model.predict_proba(np.zeros((1, 9, 9))).sum() == pytest.approx(1)
    assert model.result_.to_image().height > 100  # with its labels


def test_what_is_not_an_image_is_refused():
    rows = np.random.default_rng(0).random((6, 10))
    with pytest.raises(UserError, match="not square images"):
        GlyphFeatures().fit(rows)
    with pytest.raises(UserError, match="needs images"):
        GlyphDictionary().fit(GlyphSet.from_arrays(features=rows))


def test_without_scikit_learn_the_import_says_what_to_install():
    code = "import sys; sys.modules['sklearn'] = None; import glyphstudio.estimators"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert 'pip install "scikit-learn>=1.6"' in done.stderr
