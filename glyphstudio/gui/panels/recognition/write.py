"""Training a recogniser, and a pad on which it reads what the user writes."""

from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtGui import QGuiApplication

from glyphstudio.arrays import Bytes, Floats
from glyphstudio.commands._call import Call
from glyphstudio.commands._recipe import glyph_params
from glyphstudio.commands.recognize import Recognize
from glyphstudio.commands.train import Train
from glyphstudio.compute.recognition.methods import MethodParams
from glyphstudio.dictionaries.print_reader import look_up
from glyphstudio.errors import UserError
from glyphstudio.glyphs.picture_sources import look_for_forms
from glyphstudio.glyphs.source_paths import files_as_source, holds_images
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.gui import theme
from glyphstudio.gui.panels.recognition.guesses import SHOWN, Guesses
from glyphstudio.gui.panels.recognition.pad import Pad
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets import dialogs
from glyphstudio.gui.widgets.basics import Card, button, column, row
from glyphstudio.gui.widgets.dialogs import Request, open_button
from glyphstudio.gui.widgets.example_panel import ExamplePanel
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.gui.worker import Job, Latest
from glyphstudio.progress import Report
from glyphstudio.project.project import Project
from glyphstudio.project.recipe import AnyStage
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.reading import (
    CAPTIONED,
    NEW_IMAGES,
    RECOGNISED,
    Captioned,
    has_new_images,
)
from glyphstudio.project.stages.recognition import RECOGNISER, Trained
from glyphstudio.project.stages.samples import SAMPLES

_MODEL = Request("Open a model", "Recogniser (*.npz)")
_IMAGES = Request("Read images", "Images, scans or arrays (*)", several=True)
_FOLDER = Request("Read a folder of images")


class WritePanel(ExamplePanel):
    command = Train

    def __init__(self, session: Session) -> None:
        super().__init__(session, SAMPLES)
        self.trained: Trained | None = None
        self._glyph: Bytes | None = None
        self._reading = Latest(session.worker, "Reading", interim=True)
        self.pad, self.guesses, self.samples = Pad(), Guesses(), Grid(smallest=52)
        self.samples.setFont(theme.glyph_font(1))
        self.clear_button = button("Clear", self.pad.clear, "Wipe the pad (Delete).", "link")
        back = button("Take back", self.pad.take_back, "Drop the last stroke (Backspace).", "link")
        self.back_button = button(
            "Back to the samples", partial(self._read_from, GlyphParams()), role="link"
        )
        files = open_button(
            "Read images…", _IMAGES, self.read, "Glyphs, filled-in forms or an .npz."
        )
        folder = open_button("Read a folder…", _FOLDER, self.read, "Every image below a folder.")
        self.answer = Card("Read as", self.guesses)
        self.samples_card = Card("Samples", self.samples, self.back_button, files, folder)
        pad = Card("Write", self.pad, back, self.clear_button)
        self._looking_up = Latest(session.worker, "Looking up", interim=True)
        self.found = Guesses()
        self.found.setToolTip("Among all the built-in sets. It needs no training.")
        self.copy_button = button("Copy", self._copy, "Copy the likeliest character.", "link")
        found = Card("Looked up", self.found, self.copy_button)
        self.set_picture(
            column((row((pad, 4), (self.answer, 3), (found, 3)), 3), (self.samples_card, 2))
        )
        self.pad.changed.connect(lambda: self._read(self.pad.glyph()))
        self.samples.picked.connect(self._pick)

        self.add_form(RECOGNISER, *MethodParams.model_fields)
        tip = "Keep this model, for the recognize command."
        self.add_buttons(
            open_button("Open model…", _MODEL, self.open_model, "Use a saved model."),
            self.export_button("Save model…", "Save the model", tip),
        )
        self.label_button = button("", self._ask_label, "As CSV: item, label and confidence.")
        self.add_buttons(self.label_button, needs=RECOGNISER)
        self.add_start(RECOGNISER, "Train", "Train with a new seed")
        self.watch(CAPTIONED, self._show_samples, self.samples_card)
        self.watch(RECOGNISER, self._show, self.answer)

    def compute(self, stage: AnyStage) -> None:
        if self.session[RECOGNISER].model:
            self.session.edit(RECOGNISER, model=None)
            self.session.start(stage)
        else:
            super().compute(stage)

    def refresh(self) -> None:
        if self.session[RECOGNISER].model:
            self.primary.setText("Train on the samples")
        has_new = has_new_images(self.session.project.recipe)
        self.back_button.setVisible(has_new)
        self.label_button.setText("Save these labels…" if has_new else "Label the glyph set…")

    def calls(self) -> list[Call]:
        project, model = self.session.project, self.session[RECOGNISER].model
        training = [] if model else super().calls()
        if training and not has_new_images(project.recipe):
            return training
        return [*training, Recognize.call(self._to_label(), model=model or Train.out.example)]

    def _to_label(self) -> Project:
        """The project, with the glyph set as the new images if it has none."""
        project = self.session.project
        if has_new_images(project.recipe):
            return project.snapshot()
        labelling = project.snapshot(project.recipe.set(NEW_IMAGES, glyph_params(project)))
        if glyphs := project.result(GLYPHS):
            labelling.give(NEW_IMAGES, glyphs)
        return labelling

    def take_files(self, paths: list[Path]) -> bool:
        """Single images are read. A folder or an .npz holds samples to learn from."""
        if not all(path.is_file() and holds_images(path) for path in paths):
            return super().take_files(paths)
        self.read(*paths)
        return True

    def read(self, *paths: Path) -> None:
        """Pages of boxes are cut up first."""
        source = files_as_source(paths)

        def look(report: Report) -> bool:
            return all(map(holds_images, paths)) and bool(look_for_forms(paths, report))

        self.run("Looking", look, lambda scans: self._read_from(GlyphParams(**source, scans=scans)))

    def _read_from(self, source: GlyphParams) -> None:
        self.session.set_recipe(self.session.project.recipe.set(NEW_IMAGES, source))

    def open_model(self, path: Path) -> None:
        self.session.edit(RECOGNISER, model=path)

    def label_glyphs(self, path: Path) -> None:
        try:
            project = self._to_label()
        except UserError as error:
            self.complain(str(error))
            return

        def work(report: Report) -> str:
            found = project.compute(RECOGNISED, report)
            found.save(path)
            return f"{found.describe()}. Wrote {path}."

        self.run_export(work, self.tell, "Recognising")

    def _ask_label(self) -> None:
        if path := dialogs.ask_save(self, "Save the labels", "labels.csv", "CSV (*.csv)"):
            self.label_glyphs(path)

    def _show_samples(self, reading: Captioned) -> None:
        self._images, found = reading.glyphs.images, reading.found
        self.samples.show_pictures(self._images, reading.caption)
        self.samples_card.title.setText("New images" if found else "Samples")
        self.samples_card.remark.setText(
            found.describe() if found else "Click one to have it read."
        )
        self.tell_notes(found.notes if found else ())
        if not self.pad.strokes:
            self.samples.pick(0)

    def _show(self, trained: Trained) -> None:
        self.trained = trained
        has_twins = trained.recogniser.twins is not None
        self.pad.show_cell(has_twins)
        where = "in the square, where size and place count" if has_twins else "on the pad"
        self.sentence.setText(f"{trained.describe()}. Write {where}.")
        self._read(self._glyph)

    def _pick(self, sample: int) -> None:
        self.pad.clear()
        self.samples.highlight(sample)
        self._read(self._images[sample])

    def _read(self, glyph: Bytes | None) -> None:
        self._glyph = glyph
        if self.pad.strokes:
            self.samples.highlight(None)
        if glyph is not None:
            self._looking_up.ask(lambda _: look_up(glyph, SHOWN), self._show_found)
        if self.trained and glyph is not None:
            frame = self.pad.frame() if self.pad.strokes else None
            self._reading.ask(partial(_guesses, self.trained, glyph, frame), self._show_guesses)

    def _show_found(self, job: Job) -> None:
        self.found.show_guesses(job.result or [], False)
        self.copy_button.setEnabled(bool(job.result))

    def _copy(self) -> None:
        for label, _ in self.found.guesses[:1]:
            QGuiApplication.clipboard().setText(label)

    def _show_guesses(self, job: Job) -> None:
        self.guesses.show_guesses(*job.result or ([], False))
        outlined = self.samples.current is not None
        self.answer.remark.setText("the outlined sample" if outlined else "")
        if job.error:
            self.complain(job.error)


def _guesses(
    trained: Trained, glyph: Bytes, frame: Floats | None, report: Report
) -> tuple[list[tuple[str, float]], bool]:
    """The likeliest labels, and whether it is none of them. Only writing on the pad has a `frame`.

    The pad's guesses stay in view, so it needs no wider limit for a model made from fonts.
    """
    chances = trained.recogniser.probabilities(glyph[None], frame)[0]
    stray = trained.stray(from_fonts=False) if frame is None else "as samples"
    unknown = trained.recogniser.recognise(glyph[None], stray=stray).unknown[0]
    best = np.argsort(-chances)[:SHOWN]
    guesses = [(trained.labels[code], float(chances[code])) for code in best if chances[code]]
    return guesses, bool(unknown)
