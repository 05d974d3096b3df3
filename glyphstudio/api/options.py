"""What the API's functions share: any SOURCE as glyphs, and keywords as parameters."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from glyphstudio.errors import UserError
from glyphstudio.files import StrPath
from glyphstudio.glyphs.charsets import BUILT_IN
from glyphstudio.glyphs.glyphset import Frame, GlyphSet, Language
from glyphstudio.glyphs.sources import GlyphParams, holds_pictures
from glyphstudio.params import Params
from glyphstudio.progress import Report, silent
from glyphstudio.project.stages.glyphs import make_glyphs

Source = StrPath | GlyphSet | NDArray[Any] | None
"""A built-in set's name, a file or folder, a set already drawn, or (N, H, W) images."""


class GlyphOptions(TypedDict, total=False):
    """Keywords for drawing a SOURCE: see `GlyphParams`."""

    text: str | None
    font: StrPath | None
    face: str | int | None
    axes: dict[str, float]
    language: Language | None
    size: int | None
    margin: float
    threshold: int | None
    script: str | None
    encoding: str
    skip_missing: bool
    synthetic_writers: int
    files: tuple[str, ...] | None
    rows: tuple[int, ...] | None
    exclude: tuple[int, ...]
    relabel: dict[int, str]
    scans: bool
    sheets: dict[str, Any]


def sort_options(options: Mapping[str, Any], *models: type[Params]) -> list[dict[str, Any]]:
    """Deal keywords to the models that declare them."""
    known = [name for model in models for name in model.model_fields]
    for name in options.keys() - known:
        raise UserError(f"There is no option {name!r}. Choose from {', '.join(known)}.")
    plain = {k: os.fspath(v) if isinstance(v, os.PathLike) else v for k, v in options.items()}
    return [{k: v for k, v in plain.items() if k in model.model_fields} for model in models]


def glyphs_from(
    source: Source,
    options: Mapping[str, Any],
    report: Report = silent,
    *,
    defaults: GlyphParams | None = None,
    frame: Frame | None = None,
) -> GlyphSet:
    """The glyphs of a SOURCE, or of `text`, or else those that `defaults` name."""
    if isinstance(source, GlyphSet) and not any(v is not None for v in options.values()):
        return source
    if isinstance(source, GlyphSet | np.ndarray):
        from glyphstudio.glyphs.pictures import from_arrays

        if unused := options.keys() - {"size"}:
            raise UserError(f"{', '.join(sorted(unused))} cannot change images in memory.")
        arrays = source.arrays() if isinstance(source, GlyphSet) else {"images": source}
        return from_arrays(arrays, "the array", GlyphParams(**options).size, report)
    return make_glyphs(source_params(source, options, defaults), report, frame)


def source_params(
    source: StrPath | None, options: Mapping[str, Any], defaults: GlyphParams | None = None
) -> GlyphParams:
    """A SOURCE that is not in memory, with its keywords."""
    changes = dict(options)
    if changes.get("face") is not None:
        changes["face"] = str(changes["face"])
    if source is not None:
        if changes.get("text") is not None:
            raise UserError("Give either a source or --text, not both.")
        changes["source"] = os.fspath(source)
    return (defaults or GlyphParams()).replace(**changes)


def draws_characters(source: Source) -> bool:
    """Whether a SOURCE names characters, rather than holding images."""
    if isinstance(source, GlyphSet | np.ndarray):
        return False
    return source is None or source in BUILT_IN or not holds_pictures(Path(source).expanduser())
