import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Unpack, get_args

import numpy as np

from glyphstudio.api.options import GlyphOptions, Source, glyphs_from, sort_options, source_params
from glyphstudio.compute.hashing.bench import BenchParams
from glyphstudio.compute.hashing.figures import FigureParams, Number, paper_figure
from glyphstudio.compute.hashing.methods import HashParams, HashSettings, Method
from glyphstudio.errors import UserError
from glyphstudio.files import StrPath, array_names
from glyphstudio.glyphs.glyphset import Drawing, GlyphSet
from glyphstudio.glyphs.photos import PictureSet
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.progress import Report, silent, span
from glyphstudio.project.stages.hashing import (
    Hashed,
    Matches,
    hash_set,
    match_hashes,
    with_block_changes,
)
from glyphstudio.project.stages.pictures import Reading, load_pictures
from glyphstudio.project.stages.robustness import Robustness, bench_set

_BOTH_SIDES = {*Drawing.model_fields, "script", "encoding", "skip_missing"}


class SettingOptions(GlyphOptions, total=False):
    """Keywords for every hash: see `Reading` and `HashSettings`."""

    as_glyphs: bool
    key: str | int
    bits: bool
    radius: int
    blocks: int
    block_size: int
    first_rank: int
    second_rank: int
    length: int
    key2: str | int | None
    key3: str | int | None


class HashOptions(SettingOptions, total=False):
    """Keywords for one hash: see `HashParams`."""

    method: Method


class RobustnessOptions(SettingOptions, total=False):
    """Keywords for the bench: see `BenchParams` and `FigureParams`."""

    attacks: str
    seed: int
    key_count: int


def hash(
    source: Source = None,
    *,
    out: StrPath | None = None,
    report: Report = silent,
    **options: Unpack[HashOptions],
) -> Hashed:
    """Hash pictures or glyphs. `out` is a hash file (.npz)."""
    drawing, reading, hashing = sort_options(options, GlyphParams, Reading, HashParams)
    params = HashParams(**hashing)
    pictures = _pictures(source, drawing, Reading(**reading), span(report, 0, 0.6))
    hashed = hash_set(params, pictures, span(report, 0.6, 0.97))
    if out is not None:
        hashed.save(out, span(report, 0.97, 1))
    return hashed


def match(
    queries: Source | Hashed = None,
    gallery: Source | Hashed = None,
    *,
    query_text: str | None = None,
    reframe: bool = False,
    out: StrPath | None = None,
    report: Report = silent,
    **options: Unpack[HashOptions],
) -> Matches:
    """The distance from each query to each picture of a gallery. Either may be a hash file.

    `query_text` stands in place of the queries, and `text` of the gallery. Keywords that choose
    glyphs, such as `rows`, apply to the gallery alone. `reframe` also tries each query off centre
    and closer up, for pictures that were cut out by hand. `out` is an .npz.
    """
    drawing, reading, hashing = sort_options(options, GlyphParams, Reading, HashParams)
    params = HashParams(**hashing)
    if query_text is not None and gallery is None:
        queries, gallery = None, queries
    if (queries is None) == (query_text is None) or (gallery is None and not drawing.get("text")):
        raise UserError("Name the queries, then a gallery to find them in or --text to draw one.")
    shared = {k: v for k, v in drawing.items() if k in _BOTH_SIDES} | {"text": query_text}
    asked, asked_pictures = _side(queries, params, shared, Reading(), span(report, 0, 0.15))
    known, pictures = _side(gallery, params, drawing, Reading(**reading), span(report, 0.15, 0.3))
    if reframe and (asked_pictures is None or params.method != "disc"):
        raise UserError("--reframe needs the disc method, and queries that are not yet hashed.")
    reframed = asked_pictures if reframe else None
    matches = match_hashes(params, asked, known, span(report, 0.3, 0.9), reframed)
    if params.method != "disc" and asked_pictures and pictures:
        step = span(report, 0.9, 0.95)
        matches = with_block_changes(params, matches, asked_pictures, pictures, step)
    if out is not None:
        matches.save(out, span(report, 0.95, 1))
    return matches


def robustness(
    source: Source = None,
    *,
    figures: Sequence[Number] = (),
    out: StrPath | None = None,
    report: Report = silent,
    **options: Unpack[RobustnessOptions],
) -> Robustness:
    """Measure every hash under attack, and draw any of the paper's `figures` 8 to 11.

    `out` is a folder for the tables and charts.
    """
    drawing, reading, hashing, attacking, averaging = sort_options(
        options, GlyphParams, Reading, HashSettings, BenchParams, FigureParams
    )
    settings, params, keys = (
        HashSettings(**hashing),
        BenchParams(**attacking),
        FigureParams(**averaging),
    )
    if not set(figures) <= set(get_args(Number)):
        raise UserError("The paper's figures that can be drawn are 8, 9, 10 and 11.")
    pictures = _pictures(source, drawing, Reading(**reading), span(report, 0, 0.05))
    share = 0.9 / (len(figures) + 1)
    steps = [
        span(report, 0.05 + n * share, 0.05 + (n + 1) * share) for n in range(len(figures) + 1)
    ]
    measured = bench_set(params, pictures, settings, steps[0])
    drawn = [paper_figure(n, pictures, settings, keys, steps[i]) for i, n in enumerate(figures, 1)]
    measured = replace(measured, figures=tuple(drawn))
    if out is not None:
        measured.export(out, span(report, 0.95, 1))
    return measured


def _pictures(
    source: Source, drawing: Mapping[str, Any], reading: Reading, report: Report
) -> PictureSet:
    if reading.as_glyphs or isinstance(source, GlyphSet):
        return PictureSet.of_glyphs(glyphs_from(source, drawing, report))
    if not isinstance(source, np.ndarray):
        return load_pictures(source_params(source, drawing), report)
    pictures = PictureSet.of_arrays(
        {"images": source[None] if source.ndim == 2 else source}, "the array"
    )
    rows = source_params(None, drawing).kept_rows(len(pictures))
    return pictures if rows is None else pictures.subset(rows)


def _side(
    source: Source | Hashed,
    params: HashParams,
    drawing: Mapping[str, Any],
    reading: Reading,
    report: Report,
) -> tuple[Hashed, PictureSet | None]:
    """One side of a match as hashes, with its pictures if it came as pictures."""
    name = "One side"
    if isinstance(source, str | os.PathLike) and "hashes" in array_names(source):
        name, source = os.fspath(source), Hashed.open(source)
    if isinstance(source, Hashed):
        if given := [key for key in ("rows", "exclude", "text") if drawing.get(key)]:
            raise UserError(f"{name} is already hashed, so --{given[0]} cannot apply to it.")
        source.check(params, name)
        return source, None
    pictures = _pictures(source, drawing, reading, span(report, 0, 0.6))
    return hash_set(params, pictures, span(report, 0.6, 1)), pictures
