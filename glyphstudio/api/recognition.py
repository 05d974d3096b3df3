from typing import Any, Literal, Unpack

import numpy as np

from glyphstudio.api.options import GlyphOptions, Source, glyphs_from, sort_options
from glyphstudio.compute.recognition.classifiers import ClassifierName
from glyphstudio.compute.recognition.methods import MethodName, TrainParams
from glyphstudio.compute.recognition.regions import RegionParams
from glyphstudio.errors import UserError
from glyphstudio.files import StrPath, array_names, write_files
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.progress import Report, silent, span
from glyphstudio.project.stages.evaluation import Evaluated, EvaluateParams, evaluate_glyphs
from glyphstudio.project.stages.recognition import (
    Recognised,
    Trained,
    find_differences,
    train_glyphs,
)


class TrainOptions(GlyphOptions, total=False):
    """Keywords for training: see `MethodParams` and `RegionParams`."""

    method: MethodName
    by: Literal["class", "group"]
    classifier: ClassifierName
    features: Literal["fused", "pixels", "best"]
    copies: int | None
    epochs: int | None
    seed: int
    sets: str | None
    regions: int
    region_size: int
    sparsity: float
    fusion: float


class EvaluateOptions(TrainOptions, total=False):
    """Keywords for evaluating: see `EvaluateParams`."""

    compare: tuple[MethodName, ...]
    folds: int | None


def train(
    source: Source = None,
    *,
    out: StrPath | None = None,
    report: Report = silent,
    **options: Unpack[TrainOptions],
) -> Trained:
    """Train a recogniser on labelled glyphs. `out` is a model file (.npz)."""
    drawing, training = sort_options(options, GlyphParams, TrainParams)
    params = TrainParams(**training)
    glyphs = _labelled(source, drawing, span(report, 0, 0.03))
    trained = train_glyphs(params, glyphs, span(report, 0.03, 0.98))
    if out is not None:
        trained.save(out, span(report, 0.98, 1))
    return trained


def recognize(
    source: Source = None,
    *,
    model: StrPath | Trained,
    out: StrPath | None = None,
    report: Report = silent,
    **options: Unpack[GlyphOptions],
) -> Recognised:
    """Label glyphs of any size. `out` is a CSV file of item, label and confidence."""
    (drawing,) = sort_options(options, GlyphParams)
    trained = model if isinstance(model, Trained) else Trained.open(model)
    glyphs = glyphs_from(source, drawing, span(report, 0, 0.2))
    recognised = trained.recognise(glyphs, span(report, 0.2, 1))
    if out is not None:
        recognised.save(out)
    return recognised


def evaluate(
    source: Source = None,
    *,
    test: Source = None,
    out: StrPath | None = None,
    report: Report = silent,
    **options: Unpack[EvaluateOptions],
) -> Evaluated:
    """Measure methods on `test`, or by cross-validation. `out` is a folder for the report."""
    drawing, measuring, regions = sort_options(options, GlyphParams, EvaluateParams, RegionParams)
    params, sets = EvaluateParams(**measuring), RegionParams(**regions)
    glyphs = _labelled(source, drawing, span(report, 0, 0.02))
    tested = None if test is None else _labelled(test, {}, span(report, 0.02, 0.03))
    evaluated = evaluate_glyphs(params, glyphs, sets, tested, span(report, 0.03, 0.95))
    if out is not None:
        files = evaluated.files(span(report, 0.95, 0.98))
        if "look-alike" in (params.method, *params.compare):
            files |= find_differences(evaluated.glyphs, sets, span(report, 0.98, 1)).files()
        write_files(out, files)
    return evaluated


def _labelled(source: Source, drawing: dict[str, Any], report: Report) -> GlyphSet:
    """Images without labels are numbered, which would pass for one sample of each class."""
    if isinstance(source, np.ndarray):
        raise UserError("An array has no labels. Give GlyphSet(images, labels) in its place.")
    names = [] if source is None or isinstance(source, GlyphSet) else array_names(source)
    if "images" in names and "labels" not in names:
        raise UserError(f"{source} has no array called labels. Add one, with a label an image.")
    return glyphs_from(source, drawing, report)
