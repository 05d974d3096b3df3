from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from glyphstudio.api import shares as api
from glyphstudio.cli.common import Json, OutFolder, flags_from, progress_bar, summarise
from glyphstudio.errors import counted, listed
from glyphstudio.printing.slides import SlideSheets
from glyphstudio.progress import span
from glyphstudio.project.stages.message import ShareParams


@flags_from(sharing=ShareParams, printing=SlideSheets)
def share(
    *message: Annotated[
        str,
        Parameter(
            help="The secret. Default: standard input, which stays out of the shell's history."
        ),
    ],
    out: OutFolder,
    save: Annotated[
        Path | None, Parameter(help="Keep the slides, and the secret, in a .gstudio project.")
    ] = None,
    project: Annotated[
        Path | None, Parameter(help="Print a saved project's slides again, exactly.")
    ] = None,
    attack: Annotated[
        tuple[int, ...],
        Parameter(help="Try to read page 1 from this slide. Repeat it to stack several."),
    ] = (),
    encoding: Annotated[str, Parameter(help="The encoding of standard input.")] = "utf-8",
    as_json: Json = False,
    **options: Any,
) -> None:
    text = " ".join(message) if message not in [(), ("-",)] else None
    if text is None and project is None and "image" not in options:
        text = api.read_message(encoding)
    with progress_bar("Dealing slides") as report:
        dealing = span(report, 0, 0.5)
        made = api.share(text, save=save, project=project, attack=attack, report=dealing, **options)
        files = made.export(out, span(report, 0.5, 1))
    notes, codes = list(made.notes), [slides.code for slides in made.sets]
    there = [p for name in ("*slide*.*", "answer-key.pdf") for p in files[0].parent.glob(name)]
    earlier = sorted(path.name for path in there if path not in files)
    if earlier and project is None:
        notes.append(f"Older files there do not fit these: {listed(earlier, 5, ', ')}.")
    wrote = f"Wrote {counted(len(files), 'file')} in {out}, of set {listed(codes, 3, ', ')}."
    summarise(
        as_json, f"{made.describe()} {wrote}", notes, **made.facts(), codes=codes, files=files
    )
