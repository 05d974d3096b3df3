"""Pages in; boxes to mend and groups to label; and counts, text, a map and components out."""

from pathlib import Path

import numpy as np

from glyphstudio.commands._command import Output
from glyphstudio.commands.segment import Segment
from glyphstudio.dictionaries.transcripts import Transcript
from glyphstudio.errors import listed
from glyphstudio.glyphs.paging.book import Book
from glyphstudio.glyphs.paging.layout import Box
from glyphstudio.glyphs.picks import by_identity, by_row, count_gone
from glyphstudio.glyphs.source_paths import files_as_source, holds_images
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.gui.panel import Panel
from glyphstudio.gui.panels.glyphs.handing_over import hand_over
from glyphstudio.gui.panels.glyphs.pages.characters import Characters
from glyphstudio.gui.panels.glyphs.pages.editor import PageEditor
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets import dialogs
from glyphstudio.gui.widgets.basics import button, row
from glyphstudio.gui.widgets.dialogs import Request, open_button
from glyphstudio.inputs import overlap
from glyphstudio.project.recipe import AnyStage
from glyphstudio.project.stages.glyphs import BOOK, GLYPHS
from glyphstudio.project.stages.pages import GROUPS, TRANSCRIPT

_PAGES = Request("Open pages", "Images, TIFF or PDF (*)", several=True)
_FOLDER = Request("Open a folder of pages")
_EXAMPLE = "This is an example. Drop scans, photographs or a PDF of your own pages here."


class PagesPanel(Panel):
    command = Segment

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.editor, self.characters = PageEditor(session), Characters()
        self._wanted: tuple[str, Box] | None = None
        self._grouped: Book | None = None
        """The pages of the groups in view."""
        self.set_picture(row((self.editor.card, 5), (self.characters.picture, 3)))
        self.editor.canvas.selected.connect(self._follow_page)
        self.characters.chosen.connect(self._tint)
        self.characters.pointed_at.connect(self._point_at)
        self.characters.labelled.connect(self.label)

        self.add_form(GLYPHS, "lines")
        self.add_setting(self.editor.tools)
        self.add_setting(self.characters.tools)
        self.accept_button = button(
            "Accept all suggestions",
            self.accept_all,
            "Give each unlabelled group its first suggestion, so that other panels have it too.",
        )
        self.add_setting(self.accept_button)
        self.add_form(GROUPS, "strictness", "among")
        self._onward = (
            button("Map by page", self.map_by_page, "Map the glyphs, coloured by their page."),
            button("Learn their parts", self.learn_components, "Find what the glyphs share."),
        )
        self.add_buttons(*self._onward)
        self.add_buttons(
            self.export_button("Counts…", "Export the counts", "Each character, and how often."),
            button("Text…", self._ask_for_text, "The characters in reading order."),
            needs=TRANSCRIPT,
        )
        self.add_buttons(
            open_button("Folder…", _FOLDER, self.open, "Open a folder of pages."),
            open_button("Open pages…", _PAGES, self.open, role="primary"),
        )
        self.watch(BOOK, self._show_book, self.editor.card)
        self.watch(TRANSCRIPT, self._show_transcript, self.characters.picture)

    @property
    def exports(self) -> tuple[AnyStage, Output]:
        return TRANSCRIPT, Output("", "counts.csv", (".csv",))

    def open(self, *paths: Path) -> None:
        pages = self.session[GLYPHS].with_source(**files_as_source(paths))
        recipe = self.session.with_glyphs(pages)
        if recipe[GLYPHS].scans and recipe[GLYPHS].is_corrected:
            self.complain("These are open as forms, with your corrections. See Handwriting.")
        else:
            self.session.set_recipe(recipe.edit(GLYPHS, pages=True, scans=False))

    def take_files(self, paths: list[Path]) -> bool:
        """New pages follow those that are open."""
        if not all(map(holds_images, paths)):
            return False
        params = self.session[GLYPHS]
        if params.are_pages and not overlap(paths, params.paths):
            self.session.edit(GLYPHS, **files_as_source([*params.paths, *paths]))
            self.tell("These were added to the pages that were open. “Open pages” starts afresh.")
        else:
            self.open(*paths)
        return True

    def reveal(self, page: str, box: Box) -> None:
        """Show a glyph's place, now or as soon as the pages are read."""
        is_read = self.editor.book is not None and self.editor.book is self.session.result(BOOK)
        self._wanted = None if is_read else (page, box)
        if is_read:
            self.editor.reveal(page, box)

    def label(self, rows: list[int], text: str) -> None:
        if (transcript := self._labellable()) is not None:
            self._keep(_relabelled(self.session[GLYPHS], transcript, dict.fromkeys(rows, text)))

    def accept_all(self) -> None:
        if (transcript := self._labellable()) is None:
            return
        params, groups = self.session[GLYPHS], transcript.groups
        labels = {row: g.character for g in groups if g.suggestions for row in g.rows}

        def done(relabelled: GlyphParams) -> None:
            if self.session[GLYPHS] == params:
                self._keep(relabelled)

        self.run("Labelling", lambda _: _relabelled(params, transcript, labels), done)

    def map_by_page(self) -> None:
        settings = {"map-glyphs": {"data": "glyphs"}, "colouring": {"by": "column:page"}}
        hand_over(self, "map", "map", settings)

    def learn_components(self) -> None:
        settings = {"dictionary": {"method": "components", "dictionary": None}}
        hand_over(self, "atoms", "dictionary", settings)

    def refresh(self) -> None:
        are_pages = self.session[GLYPHS].are_pages
        self.editor.refresh()
        if self.session.result(BOOK) is None:
            self.sentence.clear()
        for widget in (*self._onward, self.forms[0], self.characters.tools):
            widget.setEnabled(are_pages)
        self.accept_button.setEnabled(are_pages and self.session.result(TRANSCRIPT) is not None)

    def _labellable(self) -> Transcript | None:
        """The one in view. Its labels hold even if a box has changed since, as each names its own
        box, but not if other pages have been opened."""
        book = self.session.result(BOOK)
        if self.session[GLYPHS].are_pages and book is not None and book is self._grouped:
            return self.characters.transcript
        self.complain("The groups are out of date. Label them once they have been made again.")
        return None

    def _keep(self, params: GlyphParams) -> None:
        self.session.set_recipe(self.session.project.recipe.set(GLYPHS, params))

    def _ask_for_text(self) -> None:
        if path := dialogs.ask_save(self, "Export the text", "text.txt", "Text (*.txt)"):
            self.export(path)

    def _show_book(self, book: Book) -> None:
        self.editor.show_book(book)
        self.sentence.setText("" if self.session[GLYPHS].are_pages else _EXAMPLE)
        if self._wanted:
            self.reveal(*self._wanted)

    def _show_transcript(self, transcript: Transcript) -> None:
        last, params = self.characters.transcript, self.session[GLYPHS]
        self._grouped = self.session.result(BOOK)
        self.characters.show_transcript(transcript)
        if last is None or last.glyphs.images is not transcript.glyphs.images:
            self._follow_page()
        if not params.are_pages:
            self.sentence.setText(_EXAMPLE)
            return
        labelled, gone = transcript.facts()["labelled"], count_gone(params, transcript.glyphs)
        self.sentence.setText(
            f"{transcript.describe()}. You have labelled {labelled:,}; a question mark is a guess."
            + f" Labels are kept for {gone:,} whose boxes have gone." * bool(gone)
        )
        if transcript.glyphs.notes and not (last and last.glyphs.notes == transcript.glyphs.notes):
            self.tell(listed(transcript.glyphs.notes, 6, "\n"))

    def _point_at(self, row: int) -> None:
        if transcript := self.characters.transcript:
            columns = transcript.glyphs.columns
            self.reveal(str(columns["page"][row]), tuple(columns["boxes"][row].tolist()))

    def _follow_page(self) -> None:
        """Turn to the group of the one box that is selected."""
        transcript, page = self.characters.transcript, self.editor.page
        if transcript and page and len(selection := self.editor.canvas.selection) == 1:
            columns = transcript.glyphs.columns
            here = (columns["page"] == page.name) & (columns["boxes"] == selection[0]).all(axis=1)
            for found in np.flatnonzero(here)[:1].tolist():
                self.characters.find(found)
        self._tint()

    def _tint(self) -> None:
        transcript, group = self.characters.transcript, self.characters.group
        page = self.editor.page
        if transcript and group and page:
            pages, boxes = (transcript.glyphs.columns[n][group.rows] for n in ("page", "boxes"))
            self.editor.canvas.tinted = {tuple(box) for box in boxes[pages == page.name].tolist()}
            self.editor.canvas.update()


def _relabelled(params: GlyphParams, transcript: Transcript, new: dict[int, str]) -> GlyphParams:
    labels = by_row(params, transcript.glyphs).relabel | new
    kept = {row: label for row, label in sorted(labels.items()) if label}
    return by_identity(params, transcript.glyphs, relabel=kept)
