"""The recognisers by name, behind one set of parameters."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from glyphstudio.arrays import Bools, Bytes, Floats, Ints
from glyphstudio.compute.embedding.maps import MapParams
from glyphstudio.compute.features.mix import FeatureParams
from glyphstudio.compute.labels import numbered
from glyphstudio.compute.parallel import in_parallel
from glyphstudio.compute.pixels import batch_size
from glyphstudio.compute.recognition.classifiers import ClassifierName
from glyphstudio.compute.recognition.convnet import Convnet, train_convnet
from glyphstudio.compute.recognition.ink import tidied
from glyphstudio.compute.recognition.lookalike import (
    HogModel,
    LookAlikeModel,
    train_hog,
    train_look_alike,
)
from glyphstudio.compute.recognition.mapped import MappedModel, train_mapped
from glyphstudio.compute.recognition.novelty import Novelty, Stray, learn_novelty
from glyphstudio.compute.recognition.printed import (
    PrintModel,
    PrintReader,
    are_han,
    train_on_print,
)
from glyphstudio.compute.recognition.regions import RegionParams, find_regions
from glyphstudio.compute.recognition.similar import grouped, similar_sets
from glyphstudio.compute.recognition.strokes import (
    KernelModel,
    StrokeModel,
    train_strokes,
    usual_copies,
)
from glyphstudio.compute.recognition.survey import frames_of, shapes_of, take_survey
from glyphstudio.compute.recognition.together import read_together
from glyphstudio.compute.recognition.twins import Twins, find_twins
from glyphstudio.compute.recognition.views import shapes_in
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.errors import UserError
from glyphstudio.params import Params, param
from glyphstudio.progress import Report, batches, silent, span, split_report, with_reports

MethodName = Literal[
    "gradient",
    "cnn",
    "combined",
    "look-alike",
    "random-regions",
    "hog",
    "tsne",
    "pca",
    "autoencoder",
]
Model = KernelModel | StrokeModel | Convnet | LookAlikeModel | HogModel | MappedModel | PrintModel
MOST_CLASSES = 10_000
OUR_METHODS = ("gradient", "combined")
"""Only these look for twins. The rest stay as their sources describe them."""
TITLES: dict[MethodName, str] = {
    "gradient": "Gradient features",
    "cnn": "CNN",
    "combined": "Gradients and CNN",
    "look-alike": "Look-alike regions",
    "random-regions": "Random regions",
    "hog": "HOG alone",
    "tsne": "t-SNE map",
    "pca": "PCA map",
    "autoencoder": "Autoencoder map",
}


class MethodParams(Params):
    """A method and its settings."""

    method: MethodName = param(
        "gradient",
        "Method",
        "gradient is quick and accurate, and combined averages it with cnn. look-alike is the "
        "method of Inkeaw et al., with random-regions and hog as its controls. cnn, tsne, pca and "
        "autoencoder are those of Husnain et al.",
        labels=TITLES,
    )
    by: Literal["class", "group"] = param(
        "class",
        "Recognise by",
        "Name each character, or only its set of look-alikes.",
        labels={"class": "Character", "group": "Shape group"},
    )
    classifier: ClassifierName = param(
        "svm",
        "Classifier",
        "What classifies HOG features.",
        labels={"svm": "SVM"},
        when={"method": ("look-alike", "random-regions", "hog")},
    )
    features: Literal["fused", "pixels", "best"] = param(
        "fused",
        "Features",
        "What the map is made from. fused is the paper's mix of pixels and structure.",
        when={"method": ("tsne", "pca", "autoencoder")},
    )
    copies: int | None = param(
        None,
        "Distorted copies",
        "Of each glyph, to learn from. Default: up to 15, and none for a large set. Glyphs from a "
        "font get the help of the bundled reader, unless this is set.",
        advanced=True,
        when={"method": ("gradient", "combined")},
        ge=0,
        le=100,
    )
    epochs: int | None = param(
        None,
        "Epochs",
        "Passes of the CNN over the glyphs. Default: from 6 for a large set to 60 for a small one.",
        advanced=True,
        when={"method": ("cnn", "combined")},
        ge=1,
        le=1000,
    )
    seed: int = param(0, "Seed", "The same seed gives the same result.", advanced=True, ge=0)


class TrainParams(RegionParams, MethodParams):
    """All that decides how a recogniser is trained."""


class Answers(NamedTuple):
    labels: list[str]
    confidence: Floats
    unknown: Bools
    """The images that are none of the labels, if that was asked. A blank is not one of them."""
    cropped_otherwise: bool
    """Whether the twins had to be told apart by their shapes alone."""


class _Reading(NamedTuple):
    """Of a batch of images."""

    chances: Floats
    """By shape alone. A blank gets zeros."""
    frames: Floats
    strangeness: Floats
    is_odd: Bools
    """By the reader of print, it is none of the labels."""


@dataclass(frozen=True, eq=False)
class Recogniser:
    labels: tuple[str, ...]
    params: TrainParams
    models: tuple[Model, ...]
    """Their probabilities are averaged."""
    twins: Twins | None = None
    novelty: Novelty | None = None

    @one_blas_thread()
    def probabilities(self, images: Bytes, frames: Floats | None = None) -> Floats:
        """(N, labels) for a few (N, H, W) images of any size. A blank gets zeros.

        `frames` give the size and place of ink that has since been fitted to its image.
        """
        chances, own, *_ = self._read(images, None)
        if not self.twins:
            return chances
        return self.twins.settle(chances, own if frames is None else frames)

    @one_blas_thread()
    def recognise(
        self, images: Bytes, report: Report = silent, stray: Stray | None = None
    ) -> Answers:
        """The likeliest label of each image, and its probability. A blank gets an empty label.
        Given how far the images may `stray`, it also finds those that are none of the labels."""
        best, confidence = np.zeros(len(images), int), np.zeros(len(images))
        frames, strangeness = np.zeros((len(images), 3), np.float32), np.zeros(len(images))
        unknown, doubts = np.zeros(len(images), bool), dict[int, Floats]()
        for rows, reading in self._in_turn(images, stray, report):
            chances, frames[rows], strangeness[rows], unknown[rows] = reading
            best[rows], confidence[rows] = chances.argmax(axis=1), chances.max(axis=1)
            for row, among in self.twins.rivalries(chances) if self.twins else ():
                doubts[rows.start + row] = among
        inked = confidence > 0
        if stray and self.novelty:
            unknown[inked] |= self.novelty.refuses(strangeness[inked], stray)
        if twins := self.twins and self.twins.adapted(best[inked], frames[inked]):
            for row, among in doubts.items():
                rivals, shared = twins.share_out(best[row], among, frames[row])
                best[row], confidence[row] = rivals[shared.argmax()], shared.max()
        labels = [self.labels[c] if ink else "" for c, ink in zip(best, inked, strict=True)]
        return Answers(labels, confidence, unknown & inked, bool(self.twins and not twins))

    def _in_turn(
        self, images: Bytes, stray: Stray | None, report: Report
    ) -> Iterator[tuple[slice, _Reading]]:
        each = [*batches(len(images), batch_size(images.shape))]
        if not (each and isinstance(model := self.models[0], PrintModel)):
            yield from in_parallel(
                lambda rows, _: (rows, self._read(images[rows], stray)), each, report
            )
            return

        def embed(rows: slice, step: Report) -> Floats:
            ink = tidied(images[rows])
            return np.hstack([model.embedder.of_ink(ink), frames_of(ink)], dtype=np.float32)

        embedding, reading = split_report(report, 4, 1)
        vectors, frames = np.hsplit(np.concatenate([*in_parallel(embed, each, embedding)]), [-3])
        for rows, chances in read_together(vectors, model.units, reading):
            none = np.zeros(len(chances))
            is_odd = model.refuses(vectors[rows], stray) if stray else none > 0
            yield rows, _Reading(chances, frames[rows], none, is_odd)

    def _read(self, images: Bytes, stray: Stray | None) -> _Reading:
        ink, each = tidied(images), list[Floats]()
        strangeness, is_odd = np.zeros(len(ink), np.float32), np.zeros(len(ink), bool)
        if stray and self.novelty:
            strangeness = self.novelty.strangeness(shapes_of(ink))
        for model in self.models:
            if isinstance(model, PrintModel):
                each.append(model.chances(vectors := model.embedder.of_ink(ink)))
                if stray and self.novelty:
                    is_odd = model.is_odd(ink, vectors, strangeness, each[0])
            elif isinstance(model, MappedModel):
                each.append(model.probabilities(images))
            else:
                each.append(model.probabilities(ink))
        chances = np.mean(each, axis=0) * (np.ptp(images, axis=(1, 2)) > 0)[:, None]
        return _Reading(chances, frames_of(ink), strangeness, is_odd)


def _train_models(
    images: Bytes,
    labels: Sequence[str],
    classes: Ints,
    params: TrainParams,
    ready: Floats | None,
    report: Report,
) -> Iterator[Model]:
    """`classes` are what to tell apart: the labels, or their groups."""
    random = np.random.default_rng(params.seed)
    methods = ("gradient", "cnn") if params.method == "combined" else (params.method,)
    for method, step in with_reports(methods, report):
        match method:
            case "gradient":
                copies = usual_copies(classes) if params.copies is None else params.copies
                yield train_strokes(images, classes, copies, random, step, ready)
            case "cnn":
                epochs = params.epochs or int(np.clip(60_000 // len(images), 6, 60))
                yield train_convnet(images, classes, epochs, random, step)
            case "look-alike" | "random-regions":
                finding, rest = split_report(step, 3, 7)
                regions = find_regions(images, labels, params, finding)
                if method == "random-regions":
                    regions = regions.at_random(random)
                yield train_look_alike(images, classes, regions, params.classifier, random, rest)
            case "hog":
                yield train_hog(images, classes, params.classifier, random, step)
            case "tsne" | "pca" | "autoencoder":
                features = FeatureParams(features=params.features)
                layout = MapParams(method=method, seed=params.seed)
                yield train_mapped(images, classes, features, layout, random, step)


@one_blas_thread()
def train_recogniser(
    images: Bytes,
    labels: Sequence[str],
    params: TrainParams,
    report: Report = silent,
    *,
    writers: Sequence[str] | None = None,
    with_novelty: bool = True,
    reader: PrintReader | None = None,
    ready: Floats | None = None,
) -> Recogniser:
    """Give a `reader` if the images are print. `ready` is as for `train_strokes`."""
    targets = labels
    if params.by == "group":
        targets = grouped(labels, similar_sets(params.sets, images, labels, span(report, 0, 0)))
    names, classes = numbered(targets)
    if len(names) < 2:
        raise UserError(
            f"A recogniser needs at least two {'groups' if params.by == 'group' else 'labels'}. "
            "In a folder of images, each sub-folder is a label."
        )
    if len(names) > MOST_CLASSES:
        raise UserError(
            f"{len(names):,} labels are over the limit of {MOST_CLASSES:,}. If each image has a "
            "label of its own, put them in sub-folders, or give the .npz an array called labels."
        )
    if not np.ptp(images, axis=(1, 2)).any():
        raise UserError(
            "These glyphs are blank, so there is nothing to learn. Lower the threshold."
        )
    reader = reader if params.method == "gradient" and params.copies is None else None
    is_han = reader is not None and are_han(names)
    lengths = 30 * (not is_han), 9 * bool(reader), 3, 1, 6 * (not is_han)
    training, reading, surveying, pairing, limiting = split_report(report, *lengths)
    models = (
        () if is_han else tuple(_train_models(images, labels, classes, params, ready, training))
    )
    if reader:
        random = np.random.default_rng(params.seed)
        models = *models, train_on_print(images, classes, names, reader, random, reading)
    with_novelty &= not is_han
    with_twins = params.method in OUR_METHODS
    if not (with_twins or with_novelty):
        return Recogniser(names, params, models)
    survey = take_survey(images, classes, surveying, None if ready is None else shapes_in(ready))
    if not reader and isinstance(model := models[0], KernelModel):
        sizes = np.bincount(survey.without_copies().classes, minlength=len(names))
        models = model.calibrated(sizes), *models[1:]
    twins = find_twins(survey, len(names), pairing) if with_twins else None
    hands = numbered(writers)[1] if writers else None
    novelty = learn_novelty(images, survey, hands, limiting) if with_novelty else None
    return Recogniser(names, params, models, twins, novelty)
