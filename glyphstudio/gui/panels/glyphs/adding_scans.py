"""Opening scans as the glyph set, or adding them to those that are open."""

from functools import partial
from pathlib import Path

from glyphstudio.glyphs.picture_sources import look_for_forms
from glyphstudio.glyphs.source_paths import files_as_source
from glyphstudio.gui.panel import Panel
from glyphstudio.gui.widgets.dialogs import Request
from glyphstudio.inputs import overlap
from glyphstudio.project.stages.glyphs import GLYPHS

SCANS = Request("Open scans", "Images, TIFF or PDF (*)", several=True)


def open_scans(panel: Panel, *paths: Path) -> None:
    """Pictures that turn out not to be forms are read as the Glyph set tab would read them."""
    session = panel.session
    last = session[GLYPHS]
    scans = last.with_source(**files_as_source(paths), sheets=last.sheets)
    session.set_recipe(session.with_glyphs(scans).edit(GLYPHS, scans=True))
    opened = session[GLYPHS]

    def looked(found: bool | None) -> None:
        if found is False and session[GLYPHS] == opened:
            session.edit(GLYPHS, scans=False)
            panel.tell("These pictures are not forms with boxes, so they were opened as glyphs.")

    panel.run("Looking", partial(look_for_forms, paths), looked)


def add_scans(panel: Panel, *paths: Path) -> bool:
    """New scans follow those that are open, so that those keep their corrections. It gives whether
    they do: with none open, or with the same ones again, they are opened instead."""
    params = panel.session[GLYPHS]
    known = params.paths if params.scans else []
    if not known or overlap(paths, known):
        open_scans(panel, *paths)
        return False
    panel.session.edit(GLYPHS, **dict(params.unselected()) | files_as_source([*known, *paths]))
    return True
