"""Recognisers measured side by side, on a test set or in folds."""

from dataclasses import replace
from typing import Any

import numpy as np

from glyphstudio.arrays import Bools
from glyphstudio.compute.recognition.evaluation import (
    Evaluation,
    Measured,
    evaluate_methods,
    with_controls,
)
from glyphstudio.compute.recognition.methods import MethodName, MethodParams
from glyphstudio.compute.recognition.regions import RegionParams
from glyphstudio.compute.recognition.splits import folded, held_out
from glyphstudio.errors import UserError, listed
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.headings import split_kind
from glyphstudio.glyphs.picks import by_identity, by_row
from glyphstudio.glyphs.sources import GlyphParams, Picks
from glyphstudio.params import File, param
from glyphstudio.progress import (
    Report,
    previewing,
    silent,
    span,
)
from glyphstudio.project.recipe import AnyStage, Recipe, Section, Stage
from glyphstudio.project.stages.evaluated import Evaluated
from glyphstudio.project.stages.glyphs import GLYPHS, make_glyphs
from glyphstudio.project.stages.look_alikes import SETS, find_differences
from glyphstudio.project.stages.recognition import reader_for, with_sets
from glyphstudio.project.stages.samples import SAMPLES, Verdicts, is_small, labelled, lightened

FOLDS = 5


class EvaluateParams(MethodParams):
    compare: tuple[MethodName, ...] = param(
        (), "Compare with", "Other methods to measure on the same split."
    )
    folds: int | None = param(
        None,
        "Folds",
        f"For cross-validation, when there is no test set. Default: {FOLDS}, or the split that the "
        "set declares. Husnain et al. use 8 and 10.",
        ge=2,
        le=100,
    )
    folds_by: str | None = param(
        None,
        "Folds by",
        "A column, such as font or page, whose glyphs stay in one fold. Default: the writer.",
    )

    def chosen(self, name: str) -> tuple[Any, ...]:
        return (self.method, *self.compare) if name == "method" else super().chosen(name)


def evaluate_glyphs(
    params: EvaluateParams,
    glyphs: GlyphSet,
    sets: RegionParams,
    test: GlyphSet | None = None,
    report: Report = silent,
) -> Evaluated:
    """On `test`; or else on the split that the set declares; or else by cross-validation."""
    if test and params.folds_by:
        raise UserError("With a test set there are no folds. Leave out --folds-by or --test.")
    declared, test = declared_test(glyphs), test and labelled(params, test)
    is_declared = not (test or params.folds or params.folds_by) and 0 < declared.sum() < len(glyphs)
    if is_declared:
        glyphs, test = glyphs[~declared], glyphs[declared]
    tested, differences, splitting = test or glyphs, None, span(report, 0, 0.05)
    methods, notes = _methods(params, glyphs, tested)
    if test:
        split = held_out(glyphs, test, splitting)
    else:
        split = folded(glyphs, params.folds or FOLDS, params.seed, splitting, params.folds_by)
    if is_declared:
        own = listed(list(dict.fromkeys(glyphs.split or ())), 4, ", ")
        notes.insert(0, f"The split is the set's own, with {own or 'the rest'} for training.")
    split, settings = replace(split, notes=(*notes, *split.notes)), with_sets(params, sets)
    if "look-alike" in methods:
        differences = find_differences(glyphs, sets, span(report, 0.05, 0.08))

    def evaluated(found: Evaluation) -> Evaluated:
        return Evaluated(glyphs, tested, found, glyphs.source_rows, tested.source_rows, differences)

    relay = previewing(span(report, 0.08, 1), evaluated)
    reader = reader_for(glyphs)
    return evaluated(evaluate_methods(glyphs, tested, split, methods, settings, relay, reader))


def declared_test(glyphs: GlyphSet) -> Bools:
    """(N,): the set's test part, or its validation part if it has no other."""
    kind_of = {name: split_kind(name) for name in set(glyphs.split or ())}
    wanted = "test" if "test" in kind_of.values() else "validation"
    return np.array([kind_of[name] == wanted for name in glyphs.split or ()], bool)


def _methods(
    params: EvaluateParams, glyphs: GlyphSet, tested: GlyphSet
) -> tuple[list[Measured], list[str]]:
    """A set's own features come first, and then the methods that read images. With any notes."""
    widths = {0 if each.features is None else each.features.shape[1] for each in (glyphs, tested)}
    own: list[Measured] = [] if len(widths) > 1 or 0 in widths else ["features"]
    if glyphs.pictured and tested.pictured:
        unlike = ["The two sets do not have the same features, so only images were used."]
        return [*own, *with_controls([params.method, *params.compare])], unlike * (len(widths) > 1)
    if not own:
        raise UserError("Without images, both sets need the same number of features.")
    if params.method != "gradient" or params.by == "group":
        raise UserError("This method reads images, and the set has only features. Use the default.")
    return own, ["Without images, no other method can be compared."] * bool(params.compare)


class EvaluationParams(EvaluateParams):
    compare: tuple[MethodName, ...] = param(
        ("hog",), "Compare with", "Other methods to measure on the same split."
    )
    test: File | None = param(
        None, "Test set", "A source to test on, in place of cross-validation."
    )

    def files_named(self) -> list[str]:
        return []  # `TEST_SET` reads it


TEST_SET: Stage[GlyphParams, GlyphSet] = Stage(
    "test-set",
    GlyphParams,
    GlyphSet,
    make_glyphs,
    "Reading the test set",
    effort=1,
    stored=False,
    derived=lambda recipe: GlyphParams(source=recipe[EVALUATION].test or ""),
)
TEST_LABELS = Section("test-labels", Verdicts)
"""A separate test set is no glyph set of the project, so its corrections are kept here."""


def corrected_test(recipe: Recipe) -> GlyphParams:
    return recipe.in_effect(TEST_SET).replace(picks=Picks(labels=recipe[TEST_LABELS].labels))


def with_test_label(recipe: Recipe, whole: GlyphSet, row: int, label: str) -> Recipe:
    params = corrected_test(recipe)
    labels = by_row(params, whole).relabel | {row: label}
    return recipe.edit(TEST_LABELS, labels=by_identity(params, whole, relabel=labels).picks.labels)


_TESTED: Stage[GlyphParams, GlyphSet] = Stage(
    "tested-glyphs",
    GlyphParams,
    GlyphSet,
    GLYPHS.run,
    "Selecting",
    (TEST_SET,),
    effort=0,
    stored=False,
    derived=corrected_test,
)


def _inputs(recipe: Recipe) -> tuple[AnyStage, ...]:
    if not recipe[EVALUATION].test:
        return SAMPLES, SETS
    return SAMPLES, SETS, _TESTED if recipe[TEST_LABELS].labels else TEST_SET


EVALUATION: Stage[EvaluationParams, Evaluated] = Stage(
    "evaluation",
    EvaluationParams,
    Evaluated,
    evaluate_glyphs,
    "Evaluating",
    _inputs,
    effort=40,
    takes_features=True,
    quick=lambda params, glyphs, *_: is_small(glyphs) and not params.changed(),
    derived=lambda recipe: lightened(recipe, EVALUATION, copies=0, folds=2),
)


class ControlParams(EvaluateParams):
    method: MethodName = param("look-alike", "Method", "It is measured beside its controls.")


CONTROLS: Stage[ControlParams, Evaluated] = Stage(
    "controls",
    ControlParams,
    Evaluated,
    evaluate_glyphs,
    "Testing the regions",
    (SAMPLES, SETS),
    quick=lambda params, glyphs, *_: is_small(glyphs),
    derived=lambda recipe: lightened(recipe, CONTROLS, folds=2),
)
