"""Getting handwriting in: a blank form for the glyph set, and a review of what came back."""

from dataclasses import dataclass
from pathlib import Path

from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.errors import counted
from glyphstudio.files import StrPath, check_suffix, writing
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.order import reading_order
from glyphstudio.glyphs.review import Review, review_glyphs
from glyphstudio.glyphs.scanning.layout import FormPage
from glyphstudio.params import Params
from glyphstudio.printing.forms import FormParams, form_pages, plan_form
from glyphstudio.printing.page import Page, Paper
from glyphstudio.progress import Report, silent, span
from glyphstudio.project.recipe import Stage
from glyphstudio.project.stages.glyphs import GLYPHS, SOURCE
from glyphstudio.results import Result, View


@dataclass(frozen=True, eq=False)
class BlankForm(Result):
    prompts: GlyphSet
    """One picture of each label."""
    plan: list[FormPage]
    paper: Paper

    @property
    def notes(self) -> tuple[str, ...]:
        return self.prompts.notes

    def pages(self, report: Report = silent, which: slice = slice(None)) -> list[Page]:
        return form_pages(self.plan[which], self.prompts, self.paper, report)

    def overview(self) -> View:
        from glyphstudio.printing.pdf import page_png

        return [page_png(self.pages(which=slice(1))[0])]

    def facts(self) -> dict[str, int]:
        boxes = sum(len(page.labels) for page in self.plan)
        return {"characters": len(self.prompts), "boxes": boxes, "pages": len(self.plan)}

    def describe(self) -> str:
        characters, pages = counted(len(self.prompts), "character"), counted(len(self.plan), "page")
        return f"A form for {characters}, on {pages}"

    def save(self, path: StrPath, report: Report = silent) -> None:
        from glyphstudio.printing.pdf import pdf_bytes

        check_suffix(path, ".pdf")
        content = pdf_bytes(
            self.pages(span(report, 0, 0.6)), "Handwriting form", span(report, 0.6, 1)
        )
        with writing(path) as stream:
            stream.write(content)

    def export(self, folder: StrPath, report: Report = silent) -> list[Path]:
        self.save(path := Path(folder, "form.pdf"), report)
        return [path]


def make_form(params: FormParams, glyphs: GlyphSet, report: Report = silent) -> BlankForm:
    """A box for each distinct label, under the first glyph that has it."""
    first = dict.fromkeys(glyphs.labels if glyphs.drawing else reading_order(glyphs.labels), -1)
    for row, label in enumerate(glyphs.labels):
        if first[label] < 0 or not glyphs.images[first[label]].any():
            first[label] = row
    return BlankForm(glyphs.subset([*first.values()]), plan_form([*first], params), params.paper)


@one_blas_thread()
def _review(params: Params, glyphs: GlyphSet, report: Report = silent) -> Review:
    return review_glyphs(glyphs, report)


BLANK_FORM = Stage("blank-form", FormParams, BlankForm, make_form, "Laying out", (GLYPHS,))
REVIEW = Stage(
    "review",
    Params,
    Review,
    _review,
    "Checking glyphs",
    (SOURCE,),
    stored=False,
    takes_features=True,
)
