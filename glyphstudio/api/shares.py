import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal, TypedDict, Unpack

from glyphstudio.api.options import sort_options
from glyphstudio.errors import UserError
from glyphstudio.files import MAX_TEXT_BYTES, StrPath, decode_text
from glyphstudio.glyphs.glyphset import Language
from glyphstudio.printing.page import Paper
from glyphstudio.printing.slides import SlideSheets, SlideSize
from glyphstudio.progress import Report, silent, span
from glyphstudio.project.project import Project
from glyphstudio.project.recipe import Recipe
from glyphstudio.project.stages.message import Scheme, ShareParams
from glyphstudio.project.stages.shares import SHARES, SLIDE_SHEETS, Shares

_LAYOUT = {"paper", "format", "base_on_paper", "combined"}
"""What printing again must keep, for a slide to fall where it first did."""


class ShareOptions(TypedDict, total=False):
    """Keywords for sharing: see `ShareParams` and `SlideSheets`."""

    image: StrPath | None
    scheme: Scheme
    holders: int
    needed: int
    cover: Sequence[str]
    pieces: Literal["cut", "atoms"]
    dictionary: StrPath | None
    keep_parts: bool
    groups: int | None
    slide: SlideSize
    cell: float | None
    weight: float
    tone: Literal["threshold", "halftone"] | None
    font: StrPath | None
    face: str | None
    axes: dict[str, float]
    language: Language | None
    paper: Paper
    format: Literal["pdf", "svg", "png"]
    base_on_paper: bool
    combined: bool
    answer_key: bool
    handout: bool
    calibration: bool
    only: int | None
    group: int | None


def share(
    message: str | None = None,
    *,
    out: StrPath | None = None,
    save: StrPath | None = None,
    project: StrPath | None = None,
    attack: Sequence[int] = (),
    encoding: str = "utf-8",
    report: Report = silent,
    **options: Unpack[ShareOptions],
) -> Shares:
    """Deal a message, or an `image`, to slides. With neither, it is read from standard input.

    `out` gets slide-1.pdf and so on. `save` is a project file that keeps the slides and the secret,
    and `project` is such a file, to print again from in place of dealing. `attack`
    names slides to try to read page 1 from: `Shares.attack` gives the guesses themselves.
    """
    dealing, printing = sort_options(options, ShareParams, SlideSheets)
    if project is None:
        sheets = SlideSheets(**printing)
        kept = SlideSheets(**sheets.model_dump(include=_LAYOUT))
        work = Project(Recipe({SHARES: _params(message, dealing, encoding), SLIDE_SHEETS: kept}))
    elif message is not None or dealing:
        raise UserError("A project's slides are already dealt. Give only options for printing.")
    else:
        work = Project.open(project)
        sheets = SlideSheets(**work.recipe[SLIDE_SHEETS].model_dump(include=_LAYOUT) | printing)
        if work.result(SHARES) is None:
            raise UserError(f"{project} holds no slides.")
    made = work.compute(SHARES, span(report, 0, 0.4)).printed(sheets)
    made.jobs()  # refuses a slide or a group that there is not, before anything is written
    if attack:
        guessed = made.attack(attack, report=span(report, 0.4, 0.4))
        findings = {"attack": guessed.success, "chance": guessed.chance}
        made = replace(made, notes=(*made.notes, guessed.describe(attack)), findings=findings)
    if save is not None:
        work.save(save, span(report, 0.4, 0.5))
    if out is not None:
        made.export(out, span(report, 0.5, 1))
    return made


def _params(message: str | None, options: dict[str, Any], encoding: str) -> ShareParams:
    params = ShareParams(**options)
    if params.scheme == "parts" and options.get("needed", params.holders) != params.holders:
        raise UserError("Parts need every slide. Leave out --needed, or choose --scheme sealed.")
    for name, scheme in {"cover": "disguised", "dictionary": "parts", "pieces": "parts"}.items():
        if name in params.changed() and params.scheme != scheme:
            raise UserError(f"--{name} belongs to --scheme {scheme}.")
    if params.image and message is not None:
        raise UserError("Give either a message or --image, not both.")
    if message is None and not params.image:
        message = read_message(encoding)
    return params.replace(message=message or "")


def read_message(encoding: str) -> str:
    if sys.stdin is None:
        return ""
    if sys.stdin.isatty():
        end = "Ctrl+Z" if sys.platform == "win32" else "Ctrl+D"
        print(f"Type the message, then {end} on a line of its own.", file=sys.stderr)
    return decode_text(sys.stdin.buffer.read(MAX_TEXT_BYTES + 1), "The message", encoding)
