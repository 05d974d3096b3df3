"""The last step: any text in the new font, and its made characters, the least certain first."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QPushButton

from glyphstudio.arrays import Bytes
from glyphstudio.commands._call import Call
from glyphstudio.commands.font import Font
from glyphstudio.dictionaries.hand_font import HandFont
from glyphstudio.errors import UserError, counted, listed
from glyphstudio.files import safe_name
from glyphstudio.glyphs.font_making.characters import language_of
from glyphstudio.glyphs.font_making.private_use import split_code, with_codes
from glyphstudio.gui.panel import Panel
from glyphstudio.gui.panels.glyphs.font.inspector import Inspector
from glyphstudio.gui.panels.glyphs.font.proof import Proof
from glyphstudio.gui.panels.glyphs.font.target import add_target
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets import dialogs
from glyphstudio.gui.widgets.basics import Card, append, button, column, literal, row
from glyphstudio.gui.widgets.dialogs import Request, open_button
from glyphstudio.gui.widgets.editors import Paragraph, Words, view_choice
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.project.stages.font import FONT, WRITTEN
from glyphstudio.project.stages.font_form import SAMPLE, TO_WRITE, is_own_work
from glyphstudio.project.stages.glyphs import GLYPHS

_PROSE = {
    "zh-Hans": "清晨，我沿着河边慢慢地走。桥下的水很清，几条小鱼在石头之间游来游去。",
    "zh-Hant": "清晨，我沿著河邊慢慢地走。橋下的水很清，幾條小魚在石頭之間游來游去。",
    "ja": "朝早く、川沿いの道をゆっくり歩いた。橋の下では、小さな魚が泳いでいた。",
    "ko": "이른 아침, 강가를 따라 천천히 걸었다. 다리 아래에서 작은 물고기들이 헤엄치고 있었다.",
    None: "The quick brown fox jumps over the lazy dog, 12 times (or more)!",
}
_VIEWS = {"made": "Least certain first", "edited": "Changed", "left_out": "Left out"}
_KINDS = "TrueType font (*.ttf);;Web font (*.woff2)"
_PICTURE = Request("Choose a picture of one character", "Images (*)")


class TryingStep(Panel):
    command = Font

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.hand: HandFont | None = None
        self.listed: Sequence[str] = ()
        """The character in each cell of the grid."""
        self._example = ""
        self.proof, self.grid, self.inspector = Proof(), Grid(largest=80), Inspector(session)
        self.view = view_choice("Which characters to show", _VIEWS, self._list)
        self.view.setMinimumContentsLength(15)
        self.notes = button("", self._tell_notes, "What was left out, and why.", "link")
        self._browser = row((Card("Made", self.grid, self.view), 1), (self.inspector, 1))
        self._proof_card = Card("Your text", self.proof, self.notes)
        self.set_picture(column((self._proof_card, 2), (self._browser, 3)))
        self.grid.picked.connect(lambda cell: self.inspect(self.listed[cell]))
        self.proof.picked.connect(self.inspect)

        self.add_form(FONT, "name")
        add_target(self)
        self.add_form(SAMPLE, "text", text=Paragraph("Type any text", lines=4))
        self.other_settings.append(WRITTEN.params)
        self._add_new_characters()
        tip = "Put what the font lacks, or what would make it, on the next form."
        self.ask_rest = button("Write what is missing", self._ask_for_the_rest, tip)
        self.add_buttons(self.ask_rest)
        self.add_primary("Save the font…", self._save, needs=FONT)
        self.watch(FONT, self._show)

    def _add_new_characters(self) -> None:
        self.description = Words(
            "A new character, such as ⿰木青", "Description of a new character"
        )
        self.description.returnPressed.connect(self._add_described)
        self._added = column(gap=2)
        self._added_shown: tuple[str, ...] = ()
        add = button("Add", self._add_described, "Under a private-use code.")
        picture = open_button("Add a picture…", _PICTURE, lambda path: self.add(str(path)))
        adding = column(row((self.description, 1), add), picture, self._added)
        self.add_setting(adding, advanced=True)

    def add(self, what: str) -> None:
        """Under a code of its own, which stays the same when others are removed."""
        taken = self.hand.written.glyphs.labels if self.hand else ()
        try:
            coded = with_codes([*self.session[FONT].add, what], taken)
        except UserError as error:
            self.complain(str(error))
            return
        entries = [f"{ord(code):04X}={each}" for code, each in coded.items()]
        recipe = self.session.project.recipe.edit(FONT, add=entries)
        self.session.set_recipe(recipe.edit(SAMPLE, text=(self.proof.text + [*coded][-1])[-5000:]))

    def inspect(self, character: str) -> None:
        if self.hand:
            self.inspector.inspect(self.hand, character)
            self.grid.highlight(self.listed.index(character) if character in self.listed else None)

    def calls(self) -> list[Call]:
        if self.session[FONT].edits:
            raise UserError(
                "A command cannot hold your changes to characters. Save the project, and "
                "“glyphstudio run” writes its font."
            )
        return super().calls()

    def refresh(self) -> None:
        self.proof.set_text(text := self.session[SAMPLE].text or self._example)
        missing = {*"".join(text.split())} - {*self.hand.characters} if self.hand else ()
        lacking = f"{counted(len(missing), 'character')} in red: not in the font yet"
        self._proof_card.remark.setText(lacking if missing else "")
        self.inspector.refresh()
        self.ask_rest.setEnabled(not {*self._missing()} <= {*self.session[TO_WRITE].asked})
        if (entries := self.session[FONT].add) != self._added_shown:
            self._list_added(entries)

    def _show(self, font: HandFont) -> None:
        self.hand = font
        self.proof.set_font(font.truetype)
        sentences = [f"{font.describe()}."]
        if is_own_work(self.session[GLYPHS]):
            self._example = _PROSE[language_of(font.characters)]
            sentences += [f"{len(font.left_out):,} cannot be made yet."] * bool(font.left_out)
            sentences += [f"Prose also needs {listed(font.lacks, 8)}."] * bool(font.lacks)
        else:
            self._example = "".join([*font.written.glyphs.labels[:60], "\n", *[*font.made][:60]])
            sentences.append("Until you add pages, printed characters stand in for yours.")
        self.sentence.setText(" ".join(sentences))
        self.notes.setText(counted(len(font.notes), "note"))
        self.notes.setVisible(bool(font.notes))
        self._browser.setVisible(bool(font.made or font.left_out))
        self._list()

    def _list(self) -> None:
        """The order is that before any edit, so that a character stays where it is."""
        if (font := self.hand) is None:
            return
        edited = {edit.character for edit in self.session[FONT].edits}
        made = sorted(font.made, key=lambda character: -font.completion.made[character].doubt)
        views = {
            "made": made,
            "edited": [c for c in made if c in edited],
            "left_out": font.left_out,
        }
        self.listed = shown = views[self.view.current()]

        @cache
        def picture(cell: int) -> Bytes:
            each, side = font.made.get(shown[cell]), font.written.glyphs.images.shape[1]
            return each.outline.scaled(96 / side).image(96, 96) if each else np.zeros((1, 1), "u1")

        self.grid.show_items(len(shown), picture, lambda n: shown[n] + " *" * (shown[n] in edited))
        self.inspect(self.inspector.character or next(iter(shown), ""))

    def _list_added(self, entries: tuple[str, ...]) -> None:
        self._added_shown = entries
        for old in self._added.findChildren(QPushButton):
            old.deleteLater()
        for entry in entries:
            rest = [other for other in entries if other != entry]
            text = literal(f"Remove {Path(split_code(entry)[1]).name[:20]}")
            remove = partial(self.session.edit, FONT, add=rest)
            append(self._added, button(text, remove, entry, "link"))

    def _add_described(self) -> None:
        if text := self.description.text().strip():
            self.add(text)
            self.description.clear()

    def _missing(self) -> tuple[str, ...]:
        return self.hand.to_write + self.hand.lacks if self.hand else ()

    def _ask_for_the_rest(self) -> None:
        asked = "".join(dict.fromkeys([*self.session[TO_WRITE].asked, *self._missing()]))
        self.session.edit(TO_WRITE, asked=asked)
        self.tell(f"The next form, in step 2, now has {listed(self._missing())}.")

    def _save(self) -> None:
        name = f"{safe_name(self.session[FONT].name)}.ttf"
        if path := dialogs.ask_save(self, "Save the font", name, _KINDS):
            self.export(path)

    def _tell_notes(self) -> None:
        if self.hand:
            self.tell("\n".join(self.hand.notes))
