"""The second step: a blank form for what is left to write, or for the glyph set."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from glyphstudio.commands._call import Call
from glyphstudio.commands._command import Output
from glyphstudio.commands.form import Form
from glyphstudio.errors import UserError
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.gui import theme
from glyphstudio.gui.panel import Panel
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card, button, label
from glyphstudio.gui.widgets.figure import Figure
from glyphstudio.gui.widgets.paper import draw_marks, preview_and_print
from glyphstudio.gui.worker import Job, Latest
from glyphstudio.printing.page import PAPERS, Page
from glyphstudio.project.project import Project
from glyphstudio.project.recipe import AnyStage
from glyphstudio.project.stages.font_form import NEXT_FORM, SUBJECT, TO_WRITE
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.handwriting import BLANK_FORM, BlankForm

_AT_ONCE = 2
_GUTTER = 8


class Spread(Figure):
    """Pages side by side."""

    pages: Sequence[Page] = ()

    def paint_figure(self, painter: QPainter) -> None:
        if not self.pages:
            return
        width, height = PAPERS[self.pages[0].paper]
        across = len(self.pages) * (width + _GUTTER) - _GUTTER
        scale = min((self.width() - 2) / across, (self.height() - 2) / height)
        painter.translate((self.width() - scale * across) / 2, (self.height() - scale * height) / 2)
        painter.scale(scale, scale)
        for page in self.pages:
            painter.setPen(QPen(QColor(theme.colours().line), 1 / scale))
            painter.setBrush(Qt.GlobalColor.white)
            painter.drawRect(QRectF(0, 0, width, height))
            draw_marks(painter, page.marks)
            painter.translate(width + _GUTTER, 0)


class PrintingStep(Panel):
    command = Form

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.form: BlankForm | None = None
        self.spread, self._first = Spread(), 0
        self._laying_out = Latest(session.worker, "Laying out")
        self.previous = button("Previous", partial(self._leaf, -_AT_ONCE), role="link")
        self.next = button("Next", partial(self._leaf, _AT_ONCE), role="link")
        self.set_picture(Card("Pages", self.spread, self.previous, self.next))

        self.add_form(SUBJECT, "subject")
        self._other_set = button("Choose the set…", lambda: session.panel_wanted.emit("glyphs"))
        self.add_setting(self._other_set)
        self.add_form(BLANK_FORM, "paper", "box_size", "repeats", "direction")
        advice = (
            "Write with one dark pen. Scan or photograph the filled-in pages, and drop them on "
            "this window: each page carries its own labels."
        )
        self.add_setting(label(advice, "muted", wrap=True))
        self.add_buttons(self.export_button("Export PDF…", "Export the form"))
        self.add_primary("Print…", self.print, needs=NEXT_FORM)
        self.watch(NEXT_FORM, self._show)

    @property
    def exports(self) -> tuple[AnyStage, Output]:
        return NEXT_FORM, Form.out

    def refresh(self) -> None:
        self._other_set.setVisible(self.session[SUBJECT].subject == "glyphs")

    def calls(self) -> list[Call]:
        if self.session[SUBJECT].subject == "glyphs":
            return super().calls()
        if (to_write := self.session.result(TO_WRITE)) is None:
            raise UserError("The characters to write have not been chosen yet.")
        glyphs = GlyphParams(text="".join(to_write.characters), language=to_write.language)
        return [Form.call(Project(self.session.project.recipe.set(GLYPHS, glyphs)))]

    def print(self) -> None:
        if form := self.session.result(NEXT_FORM):
            self.run("Laying out", form.pages, partial(preview_and_print, self))

    def _show(self, form: BlankForm) -> None:
        self.form, self._first = form, 0
        self.sentence.setText(f"{form.describe()}. Print them all, or a few at a time.")
        self._leaf(0)

    def _leaf(self, step: int) -> None:
        if (form := self.form) is None:
            return
        self._first = first = self._first + step
        self.previous.setEnabled(first > 0)
        self.next.setEnabled(first + _AT_ONCE < len(form.plan))
        pages = partial(form.pages, which=slice(first, first + _AT_ONCE))
        self._laying_out.ask(pages, self._show_pages)

    def _show_pages(self, job: Job) -> None:
        self.spread.pages = job.result or []
        self.spread.update()
        if job.error:
            self.complain(job.error)
