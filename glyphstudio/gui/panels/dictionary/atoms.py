"""Learning a dictionary: its atoms as they form, and how each glyph is made of them."""

from pathlib import Path

import numpy as np

from glyphstudio.commands._call import Call
from glyphstudio.commands.encode import Encode
from glyphstudio.commands.learn import Learn
from glyphstudio.compute.dictionary.methods import FIELD_ORDER
from glyphstudio.compute.dictionary.model import Dictionary
from glyphstudio.dictionaries.learned import NO_SHARED_PARTS, Learned
from glyphstudio.errors import counted
from glyphstudio.gui.panel import Panel
from glyphstudio.gui.panels.dictionary.matrix import MatrixView
from glyphstudio.gui.panels.dictionary.signs import legible
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card, column, label, row
from glyphstudio.gui.widgets.deferred import Deferred
from glyphstudio.gui.widgets.dialogs import Request, open_button
from glyphstudio.gui.widgets.editors import Words, view_choice
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.gui.widgets.pictures import Picture, Strip, StripItem, difference
from glyphstudio.project.stages.deck import DECK
from glyphstudio.project.stages.dictionary import DICTIONARY, ENCODED_GLYPHS, ENCODING
from glyphstudio.project.stages.parts import ATOM_NAMES

_SAVED = Request("Open a dictionary", "Dictionary (*.npz)")
_MOST_SHOWN = 5
_USAGE_HEIGHT = 120
_NOTHING_YET = "Atoms are the parts that these glyphs share. They appear here as they are learned."
_UNFINISHED = "Learning has not finished: these are the atoms so far, and not the result"
_VIEWS = {"glyph": "As drawn", "stack": "As stacked", "difference": "Difference"}


class AtomsPanel(Panel):
    command = Learn

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.learned: Learned | None = None
        self._glyph = 0
        self.glyphs, self.atoms = Grid(smallest=44), Grid(smallest=48)
        self.view = view_choice("Show glyphs", _VIEWS, self.glyphs.redraw)
        self.view.setMinimumWidth(104)
        self.strip, self.usage = Strip(), MatrixView("Glyph", "Atom")
        self.curves = Deferred(session.worker, "glyphstudio.gui.panels.dictionary.curves:Curves")
        self.glyphs_card = Card("Glyphs", self.glyphs, self.view)
        self.atoms_card = Card("Atoms", self.atoms)
        self.detail = Card("One glyph", self.strip)
        grids = row((self.glyphs_card, 1), (self.atoms_card, 1))
        self.set_picture(column((grids, 5), (self.detail, 2)))
        self.usage.setFixedHeight(_USAGE_HEIGHT)
        run = column(
            label("Learning", "heading"), self.curves, label("Usage", "heading"), self.usage
        )
        self.add_figure(run)
        self._run = run
        run.hide()  # until there is one to show
        self.glyphs.picked.connect(self._pick_glyph)
        self.atoms.picked.connect(self._pick_atom)
        self.curves.built.connect(self._show_curves)

        self.add_form(DICTIONARY, *FIELD_ORDER)
        self.add_form(ENCODED_GLYPHS, "text", text=Words("such as 仃叶扒"))
        tip = "Keep this dictionary, to use with other characters."
        self.add_buttons(
            open_button("Open…", _SAVED, self.open_dictionary, "Use a saved dictionary."),
            self.export_button("Save…", "Save the dictionary", tip),
        )
        self.add_primary("Learn", self.learn)
        self.watch(DICTIONARY, self._show_learned, self.picture, run)
        self.watch(ENCODING, self._show, self.editors["text"])
        self.watch(ATOM_NAMES, self._show_names, self.atoms_card.remark)

    def learn(self) -> None:
        """Learn, or, once that is done, go on to the cards."""
        if self.session[DICTIONARY].dictionary:
            self.session.edit(DICTIONARY, dictionary=None)
        elif self.session.result(DICTIONARY):
            self.session.start(DECK)
            self.session.panel_wanted.emit("deck")
        self.session.start(DICTIONARY)

    def refresh(self) -> None:
        opened = self.session[DICTIONARY].dictionary is not None
        done = self.session.result(DICTIONARY) is not None
        text = "Learn from the glyphs" if opened else "Make a deck of cards" if done else "Learn"
        self.primary.setText(text)
        if self.learned is None:
            self.sentence.setText(_NOTHING_YET)

    def calls(self) -> list[Call]:
        project = self.session.project
        if self.session[ENCODED_GLYPHS].is_blank:
            return super().calls()
        return Learn.before(Encode.call(project), project)

    def open_dictionary(self, path: Path) -> None:
        self.session.edit(DICTIONARY, dictionary=path)

    def _show_learned(self, learned: Learned) -> None:
        self._history = learned.dictionary.history
        self.editors["rank"].show_automatic(len(learned.atoms))
        self._show(learned)

    def _show_names(self, names: tuple[str, ...]) -> None:
        self.atoms.viewport().update()
        self.strip.update()

    def caption(self, atom: int, word: str = "") -> str:
        """Its number, after a `word` unless it has a name yet."""
        names = self.session.result(ATOM_NAMES) if self._is_result else None
        name = legible(names[atom]) if names else ""
        return f"{atom + 1} {name}" if name else f"{word} {atom + 1}".strip()

    @property
    def _is_result(self) -> bool:
        """Whether what is shown is neither a preview nor out of date."""
        return any(self.learned is self.session.result(stage) for stage in (DICTIONARY, ENCODING))

    def _show_curves(self) -> None:
        if self.curves.content and self.learned:
            self.curves.content.show_history(self._history)

    def _show(self, learned: Learned) -> None:
        self.learned = learned
        self._run.show()
        labels = learned.glyphs.labels
        is_typed = not self.session[ENCODED_GLYPHS].is_blank
        is_new = is_typed and learned is self.session.result(ENCODING)
        headline = learned.describe() if self._is_result else _UNFINISHED
        advice = "Click a glyph or an atom." if learned.dictionary.shares_parts else NO_SHARED_PARTS
        self.sentence.setText(f"{headline}. {advice}")
        self.glyphs_card.title.setText("New characters" if is_new else "Glyphs")
        caption = None if learned.glyphs.drawing else labels.__getitem__
        self.glyphs.show_items(len(labels), self._picture, caption)
        self.atoms.show_pictures(learned.atoms, self.caption)
        self.usage.show_matrix(learned.usage.T)
        self._show_curves()
        self._pick_glyph(self._glyph if self._glyph < len(labels) else 0)

    def _picture(self, glyph: int, view: str | None = None) -> Picture:
        assert self.learned is not None
        view = view or self.view.current()
        if view == "glyph":
            return self.learned.glyphs.images[glyph]
        stack = self.learned.reconstruction[glyph]
        return stack if view == "stack" else difference(self.learned.glyphs.ink_of(glyph), stack)

    def _pick_glyph(self, glyph: int) -> None:
        assert self.learned is not None
        self._glyph, pieces = glyph, self.learned.dictionary.pieces(glyph)
        self.glyphs.highlight(glyph)
        held = set(np.flatnonzero(self.learned.usage[glyph]).tolist())
        self.atoms.highlight(None, held)
        self.atoms_card.remark.clear()
        self.detail.title.setText(self.learned.glyphs.labels[glyph][:30])
        more = len(held - {atom for atom, _ in pieces})
        levels = f", and holds {more} more at other levels" if more else ""
        self.detail.remark.setText(
            f"is {counted(len(pieces), 'atom')}{levels}. Blue is missing ink, and orange is extra."
        )

        def items() -> list[StripItem]:
            shown: list[StripItem] = []
            for atom, ink in pieces[:_MOST_SHOWN]:
                shown += ["+", (self.caption(atom, "Atom"), ink)]
            shown += ["…"] if len(pieces) > _MOST_SHOWN else []
            views = [(title, self._picture(glyph, view)) for view, title in _VIEWS.items()]
            return [*shown[1:], "=", views[1], "≈", views[0], "", views[2]]

        self.strip.show_items(items)

    def _pick_atom(self, atom: int) -> None:
        assert self.learned is not None
        users = set(np.flatnonzero(self.learned.usage[:, atom]).tolist())
        self.atoms.highlight(atom)
        self.glyphs.highlight(None, users)
        self.atoms_card.remark.setText(f"Atom {atom + 1} is in {counted(len(users), 'glyph')}")
        self._show_atom(atom, self.learned.dictionary)

    def _show_atom(self, atom: int, found: Dictionary) -> None:
        """What the atom is made of, and its other forms."""
        parts = found.levels.made_of(atom) if found.levels else []
        forms = found.levels.forms_of(atom) if found.levels else []
        remark = "is not made of other atoms"
        if parts:
            remark = f"is made of atoms {parts[0] + 1} and {parts[1] + 1}"
        if forms:
            remark += f", and its component has {counted(len(forms), 'other form')}"
        self.detail.title.setText(f"Atom {atom + 1}")
        self.detail.remark.setText(f"{remark}.")

        def card(shown: int, word: str = "Atom") -> StripItem:
            return self.caption(shown, word), found.atoms[shown]

        def items() -> list[StripItem]:
            made_of = ["=", card(parts[0]), "+", card(parts[1])] if parts else []
            others = ["", *(card(form, "Form") for form in forms[:_MOST_SHOWN])] if forms else []
            return [card(atom), *made_of, *others]

        self.strip.show_items(items)
