"""The features, the dictionary, the map and the recogniser as scikit-learn estimators.

Each takes (N, H, W) images, rows of square images laid flat, or a `GlyphSet`. Its parameters are
those of the function that does the same work, and what that function returns is its `result_`.
"""

import inspect
from dataclasses import dataclass, replace
from typing import Any, Self, dataclass_transform

import numpy as np
from numpy.typing import ArrayLike, NDArray

from glyphstudio.arrays import Floats
from glyphstudio.compute.dictionary.methods import LearnParams
from glyphstudio.compute.embedding.maps import MapParams
from glyphstudio.compute.features.mix import FeatureParams
from glyphstudio.compute.pixels import batch_size
from glyphstudio.compute.recognition.methods import TrainParams
from glyphstudio.dictionaries.learned import encode_glyphs, learn_glyphs
from glyphstudio.errors import UserError
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.image_arrays import are_pixels, square_side
from glyphstudio.params import P
from glyphstudio.progress import batches, silent
from glyphstudio.project.stages.maps import describe, map_glyphs
from glyphstudio.project.stages.placing import Embedding, vectors_like
from glyphstudio.project.stages.recognition import train_glyphs

try:
    from sklearn.base import (
        BaseEstimator,
        ClassifierMixin,
        ClassNamePrefixFeaturesOutMixin,
        TransformerMixin,
    )
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import (
        check_array,
        check_consistent_length,
        check_is_fitted,
        column_or_1d,
        validate_data,
    )
except ImportError as error:
    raise ImportError(
        'The estimators need scikit-learn 1.6 or later: pip install "scikit-learn>=1.6"'
    ) from error

__all__ = ["GlyphDictionary", "GlyphFeatures", "GlyphMap", "GlyphRecogniser"]

Glyphs = GlyphSet | ArrayLike


@dataclass_transform(eq_default=False, kw_only_default=True)
class _Estimator(BaseEstimator):
    """A subclass lists its parameters as a dataclass does."""

    def __init_subclass__(cls, **requests: Any) -> None:
        super().__init_subclass__(**requests)
        if inspect.get_annotations(cls):
            dataclass(cls, eq=False, repr=False, kw_only=True)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.three_d_array = True
        return tags

    def _settings(self, model: type[P], **changes: Any) -> P:
        given = {
            name: value for name, value in self.get_params().items() if name in model.model_fields
        }
        return model(**given | changes)

    def _glyphs(self, X: Any, *, fitting: bool = False) -> GlyphSet:
        if not fitting:
            check_is_fitted(self)
        if isinstance(X, list) and X and isinstance(X[0], GlyphSet):
            X = GlyphSet.join(X)
        if isinstance(X, GlyphSet):
            return X
        if len(X.shape if hasattr(X, "shape") else np.asarray(X).shape) > 2:
            return self._of_array(check_array(X, allow_nd=True), fitting)
        return self._of_array(validate_data(self, X, reset=fitting), fitting)

    def _of_array(self, array: NDArray[Any], fitting: bool) -> GlyphSet:
        """An array's brightest pixel sets its scale, such as 0 to 16. So that a few images are
        read as they would be among many, the brightest that was fitted is read with them."""
        if array.ndim == 2 and not square_side(array.shape[1]):
            raise UserError(
                f"Rows of {array.shape[1]} feature(s) are not square images of 8 x 8 or more. "
                "Give images as N x H x W."
            )
        if fitting:
            self._brightest = array[[array.argmax() // array[0].size]]
        known = getattr(self, "_brightest", array[:1])
        if known.shape[1:] == array.shape[1:] and 1 < array.max() < known.max() < 255:
            return GlyphSet.from_arrays(np.concatenate([array, known]))[:-1]
        return GlyphSet.from_arrays(array)

    def _images(self, X: Any, *, fitting: bool = False) -> GlyphSet:
        if not (glyphs := self._glyphs(X, fitting=fitting)).pictured:
            raise UserError(f"{type(self).__name__} needs images, and the set has only features.")
        return glyphs


class _Transformer(ClassNamePrefixFeaturesOutMixin, TransformerMixin, _Estimator):
    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = ["float32"]
        return tags


class GlyphFeatures(_Transformer):
    """A vector for each glyph: the features that `glyphstudio.embed` maps.

    They always come from the images, even where a set has features of its own. Labels are not used.
    """

    features: str = "best"
    pixels: float = 0.5
    structure: float = 0.5
    gradient: float = 0
    components: float = 0

    def fit(self, X: Glyphs, y: object = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Glyphs, y: object = None) -> Floats:
        glyphs = replace(self._images(X, fitting=True), features=None)
        found = describe(self._settings(FeatureParams), glyphs)
        vectors = found.features.vectors
        self._n_features_out = vectors.shape[1]
        without_rows = replace(found.features, vectors=vectors[:1].copy())
        self.described_ = replace(found, glyphs=glyphs[:1], features=without_rows)
        return vectors

    def transform(self, X: Glyphs) -> Floats:
        glyphs = self._images(X)
        return vectors_like(self.described_, glyphs)


class GlyphDictionary(_Transformer):
    """Atoms as `glyphstudio.learn` finds them. A glyph becomes a 1 for each atom that it holds.

    Attributes:
        atoms_: (R, H, W) booleans.
        result_: The dictionary, to show, to save or to make a deck of.
    """

    method: str = "components"
    rank: int | None = None
    parts: int = 4
    iterations: int | None = None
    seed: int = 0

    def fit(self, X: Glyphs, y: object = None) -> Self:
        self.result_ = learn_glyphs(self._settings(LearnParams), self._images(X, fitting=True))
        self.atoms_, self._n_features_out = self.result_.atoms, len(self.result_.atoms)
        return self

    def transform(self, X: Glyphs) -> Floats:
        glyphs = self._images(X)
        return encode_glyphs(glyphs, self.result_).usage.astype(np.float32)


class GlyphMap(_Transformer):
    """Two coordinates for each glyph, as `glyphstudio.embed` gives them. `transform` places new
    glyphs on the map, which does not move. Labels only colour and score it.

    Rows that are not images, such as those of `GlyphFeatures`, are mapped as they are. With
    `features="precomputed"`, any rows are.

    Attributes:
        embedding_: (N, 2).
        result_: The map, to show or to save.
    """

    method: str = "tsne"
    features: str = "best"
    perplexity: float | None = None
    schedule: str = "fast"
    iterations: int | None = None
    learning_rate: float | None = None
    exaggeration: float | None = None
    seed: int = 0

    def fit(self, X: Glyphs, y: ArrayLike | None = None) -> Self:
        glyphs = self._glyphs(X, fitting=True)
        if y is not None and np.asarray(y).shape == (len(glyphs),):
            glyphs = glyphs.with_columns({"label": np.asarray(y)})
        if self.features == "precomputed" and glyphs.features is None:
            raise UserError('With features="precomputed", give rows of N x D, and not images.')
        features = "best" if self.features == "precomputed" else self.features
        described = describe(self._settings(FeatureParams, features=features), glyphs)
        self.result_ = Embedding(**vars(map_glyphs(self._settings(MapParams), described)))
        self.embedding_, self._n_features_out = self.result_.coordinates, 2
        return self

    def fit_transform(self, X: Glyphs, y: ArrayLike | None = None) -> Floats:
        return self.fit(X, y).embedding_.copy()

    def transform(self, X: Glyphs) -> Floats:
        glyphs = self._glyphs(X)
        placed = self.result_.place(glyphs).placed
        assert placed is not None
        return placed.coordinates

    def _of_array(self, array: NDArray[Any], fitting: bool) -> GlyphSet:
        """Features may be square in number, but unlike pixels they mostly have both signs."""
        if array.ndim > 2:
            are_features = False
        elif fitting:
            are_features = (
                self.features == "precomputed" or array.min() < 0 or not are_pixels(array)
            )
        else:
            are_features = self.result_.described.is_own
        if are_features:
            return GlyphSet.from_arrays(features=array)
        return super()._of_array(array, fitting)


class GlyphRecogniser(ClassifierMixin, _Estimator):
    """A recogniser as `glyphstudio.train` makes it. Every glyph gets one of the labels, as with
    `always_label=True`. For a `GlyphSet`, `y` may be left out.

    Attributes:
        classes_: The labels, sorted, of the type that they were given in.
        result_: The model, to save or to give to `glyphstudio.recognize`.
    """

    method: str = "gradient"
    classifier: str = "svm"
    features: str = "fused"
    copies: int | None = None
    epochs: int | None = None
    seed: int = 0

    def fit(self, X: Glyphs, y: ArrayLike | None = None) -> Self:
        glyphs = self._images(X, fitting=True)
        glyphs, y = _with_labels(glyphs, y)
        labels = column_or_1d(y, warn=True)
        check_consistent_length(glyphs.images, labels)
        check_classification_targets(labels)
        self.classes_, classes = np.unique(labels, return_inverse=True)
        if len(self.classes_) < 2:
            raise UserError("A recogniser needs at least two labels, and y has one class.")
        glyphs = glyphs.with_columns({"label": labels})
        self._class_of = dict(zip(glyphs.labels, classes.tolist(), strict=True))
        self.result_ = train_glyphs(self._settings(TrainParams), glyphs)
        return self

    def predict(self, X: Glyphs) -> NDArray[Any]:
        """A blank image gets the first of `classes_`."""
        glyphs = self._images(X)
        labels = self.result_.recognise(glyphs, always_label=True).labels
        return self.classes_[[self._class_of.get(label, 0) for label in labels]]

    def predict_proba(self, X: Glyphs) -> Floats:
        """(N, classes). For a blank image, all are alike."""
        images, model = self._images(X).images, self.result_.recogniser
        chances = np.zeros((len(images), len(self.classes_)))
        columns = [self._class_of[label] for label in model.labels]
        for rows in batches(len(images), batch_size(images.shape), silent):
            chances[rows, columns] = model.probabilities(images[rows])
        chances[~chances.any(axis=1)] = 1
        return chances / chances.sum(axis=1, keepdims=True)

    def score(self, X: Glyphs, y: ArrayLike | None = None, sample_weight: Any = None) -> float:
        """The accuracy."""
        return super().score(*_with_labels(X, y), sample_weight)


def _with_labels(X: Any, y: ArrayLike | None) -> tuple[Any, ArrayLike]:
    """Without `y`, the glyphs of a set that have labels of their own."""
    if y is not None:
        return X, np.asarray(y)
    if not (isinstance(X, GlyphSet) and X.labelled):
        raise UserError("A recogniser requires y to be passed, but the target y is None.")
    known = X[X.column("label") != ""]
    return known, known.labels
