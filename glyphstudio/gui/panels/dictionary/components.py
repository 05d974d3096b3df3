"""Named components by frequency, their forms, and the glyphs that hold what is asked for."""

from functools import lru_cache

from PySide6.QtGui import QGuiApplication

from glyphstudio.arrays import Bools
from glyphstudio.commands._call import Call
from glyphstudio.commands.learn import Learn
from glyphstudio.dictionaries.given_names import GivenNames
from glyphstudio.dictionaries.library import Component, Library
from glyphstudio.dictionaries.search import family
from glyphstudio.errors import counted
from glyphstudio.gui import theme
from glyphstudio.gui.panel import Panel
from glyphstudio.gui.panels.dictionary.following import Follower
from glyphstudio.gui.panels.dictionary.name_box import NameBox
from glyphstudio.gui.panels.dictionary.signs import legible
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card, button, column, row
from glyphstudio.gui.widgets.editors import Words
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.gui.widgets.pictures import Picture, in_colours
from glyphstudio.project.stages.cuts import NAMES
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.parts import LIBRARY, NAMED_LIBRARY

_COUNTS = "with how many glyphs hold each"
_PALE = 140
"""The opacity of an atom that is lit because the component is somewhere within it."""
_NAME = "Of the chosen component, or of one form. Those of one name are one component."


class ComponentsPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.library: Library | None = None
        self.chosen: tuple[int, ...] = ()
        """The atoms that a new name is for: a component's, or one of them."""
        self.users: list[int] = []
        self._follower = Follower(session, LIBRARY)
        self.components, self.forms_grid, self.characters = Grid(60, 90), Grid(52, 64), Grid(56, 90)
        self.components_card = Card("Components", self.components, remark=_COUNTS)
        self.forms_card = Card("Forms", self.forms_grid)
        self.characters_card = Card("Characters", self.characters)
        right = column((self.forms_card, 1), (self.characters_card, 4))
        self.set_picture(row((self.components_card, 1), (right, 1)))
        self.components.picked.connect(self._pick_component)
        self.forms_grid.picked.connect(self._pick_form)
        self.characters.picked.connect(lambda n: self._mark_parts(self.users[n]))

        self.add_form(LIBRARY, "dictionary")
        self.search = Words("such as 青, or 氵青")
        self.search.edited.connect(self._find)
        self.add_row("Find", self.search, "One component, or several that a glyph must all hold.")
        self.name = NameBox(self._rename)
        self.add_row("Name", self.name, _NAME)
        self.merge = button("Merge…", self._ask_merge, "Make this a form of another component.")
        self.merge.setCheckable(True)
        self.restore = button("Restore", self._restore, "Go back to the name from its shape.")
        self.add_setting(row(self.merge, self.restore))
        self.add_buttons(button("Copy these characters", self._copy), needs=NAMED_LIBRARY)
        self.add_primary("Use as the glyph set", self._use_as_glyphs, needs=NAMED_LIBRARY)
        self.watch(NAMED_LIBRARY, self._show)
        self._choose(())

    @property
    def text(self) -> str:
        """The characters that are listed."""
        labels = self.library.catalogue.glyphs.labels if self.library else ()
        return " ".join(labels[n] for n in self.users)

    def refresh(self) -> None:
        self._follower.follow()

    def calls(self) -> list[Call]:
        """The cuts of the characters that are listed."""
        call = Call("decompose", (), {"text": self.text, "out": "parts.png"})
        is_learned = self.session[LIBRARY].dictionary == "learned"
        return Learn.before(call, self.session.project) if is_learned else [call]

    def _show(self, library: Library) -> None:
        is_same = self.library is not None and self.library.catalogue is library.catalogue
        self.library, listed, catalogue = library, library.components, library.catalogue
        named = sum(bool(component.name) for component in listed)
        self.sentence.setText(
            f"{counted(len(listed), 'component')}, {named:,} of them named, learned from the "
            f"pixels of {counted(len(catalogue.glyphs), 'glyph')}. Click one to see what holds it."
        )
        self.components.show_items(
            len(listed),
            lambda n: catalogue.atoms[listed[n].forms[0]],
            lambda n: f"{legible(listed[n].name)} {len(listed[n].holders):,}".strip(),
        )
        self.primary.setVisible(catalogue.glyphs.drawing is not None)
        self.merge.setChecked(False)
        if is_same and self.chosen:
            self.components.pick(library.place_of(self.chosen[0]))
        elif self.search.text().strip():
            self._find()
        else:
            self.components.pick(0)

    # Choosing and finding

    def _pick_component(self, place: int) -> None:
        assert self.library is not None
        component = self.library.components[place]
        if self.merge.isChecked():
            self._merge(component)
            return
        self.search.clear()
        self._show_component(place)
        self._list(list(component.holders), [component.name] if component.name else [])

    def _show_component(self, place: int | None) -> None:
        library = self.library
        assert library is not None
        forms = self._forms = () if place is None else library.components[place].forms
        self.components.highlight(place)
        self.forms_grid.show_items(
            len(forms),
            lambda n: library.catalogue.atoms[forms[n]],
            lambda n: (
                f"{legible(library.names[forms[n]])} {len(library.users(forms[n])):,}".strip()
            ),
        )
        self.forms_grid.highlight(None)
        self.forms_card.remark.setText("Click one to see or rename it alone" * (len(forms) > 1))
        self._choose(forms)

    def _pick_form(self, place: int) -> None:
        assert self.library is not None
        self._choose((self._forms[place],))
        self._list(self.library.users(self._forms[place]), [])

    def _choose(self, atoms: tuple[int, ...]) -> None:
        self.chosen, library = atoms, self.library
        self.name.show_name(library.names[atoms[0]] if library and atoms else "")
        self.name.setEnabled(bool(atoms))
        self.merge.setEnabled(bool(atoms))
        self.merge.setChecked(False)
        self._ask_merge()
        self.restore.setEnabled(library is not None and any(a in library.given for a in atoms))

    def _find(self) -> None:
        library = self.library
        if library is None or not (wanted := library.terms(self.search.text())):
            return
        names = [family(component.name) for component in library.components]
        places = [names.index(name) for name in map(family, wanted) if name in names]
        self._show_component(places[0] if len(wanted) == len(places) == 1 else None)
        self.components.highlight(self.components.current, places)
        self._list(library.index.find(wanted), wanted)
        labels = [library.catalogue.glyphs.labels[glyph] for glyph in self.users]
        if not places and len(wanted) == 1 and wanted[0] in labels:
            self.characters.pick(labels.index(wanted[0]))

    def _list(self, users: list[int], wanted: list[str]) -> None:
        """With the `wanted` components lit, or else the chosen atoms."""
        library, chosen = self.library, self.chosen
        assert library is not None
        self.users, glyphs = users, library.catalogue.glyphs

        @lru_cache(maxsize=512)  # for smooth scrolling
        def found(glyph: int) -> list[tuple[Bools, bool]]:
            named = [library.where(name, glyph) for name in wanted]
            return named or [(library.ink_of(chosen, glyph), True)]

        self.characters.show_items(
            len(users),
            lambda n: _lit(glyphs.ink_of(users[n]), found(users[n])),
            None if glyphs.drawing else lambda n: glyphs.items[users[n]],
        )
        self.characters.highlight(None)
        what = legible(" and ".join(wanted)) or "it"
        count = f"{len(users):,} hold" if len(users) > 1 else "One holds" if users else "None holds"
        self.characters_card.remark.setText(f"{count} {what}")

    def _mark_parts(self, glyph: int) -> None:
        assert self.library is not None
        places = list(map(self.library.place_of, self.library.atoms_of(glyph)))
        self.components.highlight(self.components.current, places)

    # Naming

    def _rename(self, name: str) -> None:
        assert self.library is not None
        self._keep(self.library.renamed(self.session[NAMES], self.chosen, name))

    def _ask_merge(self) -> None:
        asking = "Click the one to merge it into" if self.merge.isChecked() else _COUNTS
        self.components_card.remark.setText(asking)

    def _merge(self, into: Component) -> None:
        assert self.library is not None
        self._choose(self.chosen)
        if self.chosen[0] not in into.forms:
            self._keep(self.library.merged(self.session[NAMES], self.chosen, into))

    def _restore(self) -> None:
        assert self.library is not None
        self._keep(self.library.restored(self.session[NAMES], self.chosen))

    def _keep(self, names: GivenNames) -> None:
        self.session.set_recipe(self.session.project.recipe.set(NAMES, names))

    # Using what is listed

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.text)
        self.tell(f"Copied {counted(len(self.users), 'character')}.")

    def _use_as_glyphs(self) -> None:
        if not self.users:
            self.complain("No characters are listed. Choose or find a component first.")
            return
        self.session.use_glyphs(self.session[GLYPHS].with_source(text=self.text))
        self.session.panel_wanted.emit("glyphs")


def _lit(glyph: Bools, found: list[tuple[Bools, bool]]) -> Picture:
    colours = theme.colours()
    picture = in_colours([glyph, *(ink for ink, _ in found)], [colours.text, *colours.series[1:]])
    for ink, is_exact in found:
        picture[ink, 3] = 255 if is_exact else _PALE
    return picture
