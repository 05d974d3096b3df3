"""The class list as a table: each group's holders and secret, and what has been printed."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import (
    QHeaderView,
    QMenu,
    QPushButton,
    QStyledItemDelegate,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from glyphstudio.compute.sharing.rules import folded, split_names
from glyphstudio.compute.sharing.slides import SHARED
from glyphstudio.errors import UserError
from glyphstudio.gui.panel import Panel
from glyphstudio.gui.panels.shares.no_class import NoClass
from glyphstudio.gui.panels.shares.secret_box import PICTURES
from glyphstudio.gui.widgets import dialogs
from glyphstudio.gui.widgets.basics import Card, button, column, literal, row
from glyphstudio.gui.widgets.figure import add_action
from glyphstudio.gui.widgets.table import style_table
from glyphstudio.printing.slides import GRIDS
from glyphstudio.progress import Report
from glyphstudio.project.stages.shares import SHARES
from glyphstudio.sharing.class_files import LIST_SUFFIXES, pasted_class_list, read_class_list
from glyphstudio.sharing.class_list import VACANT, Group, is_picture, updated

NAME, HOLDERS, SECRET, SHEETS, PRINTED = range(5)
_LINE_END = " ↵ "


class ClassTable(Card):
    chosen = Signal(int)
    """A group, counted from 1."""

    def __init__(
        self, panel: Panel, reprint: Callable[[int, int | None], object], sets: QMenu
    ) -> None:
        """`reprint` takes a group, and one of its slides or None for all."""
        self.table = QTableWidget(0, 5)
        style_table(self.table, "Class list")
        self.table.setItemDelegate(_KeepsTyping(self.table))
        header = self.table.horizontalHeader()
        header.setMaximumSectionSize(260)
        for wide in (HOLDERS, SECRET):
            header.setSectionResizeMode(wide, QHeaderView.ResizeMode.Stretch)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.reprints = QMenu()
        self._empty = NoClass(
            button("Paste the rows", self.paste), button("Open a list…", self._ask_list)
        )
        again, kept = QPushButton("Print for"), QPushButton("Sets")
        kept.setMenu(sets)
        again.setMenu(self.reprints)
        self._for_a_row = (
            button("Remove", self.remove_chosen, "Printed slides stay under “Sets”.", "link"),
            button("Picture…", self._ask_picture, "Share a picture with this group.", "link"),
        )
        add = button("Add", self.add_group, role="link")
        tools = row(add, *self._for_a_row, None, kept, again)
        super().__init__(
            "Class list",
            column((self._empty, 1), (self.table, 1), tools, gap=4),
            button("Paste", self.paste, "Rows that were copied from a spreadsheet.", "link"),
            button("Open…", self._ask_list, "A CSV file or a spreadsheet.", "link"),
        )
        self._sheets: dict[str, float] = {}
        self._panel, self._session, self._reprint = panel, panel.session, reprint
        for either in self.table, self._empty:
            add_action(either, "Paste", self.paste, QKeySequence.StandardKey.Paste)
        self.reprints.aboutToShow.connect(self._offer_reprints)
        self.table.itemChanged.connect(self._edited)
        self.table.currentCellChanged.connect(lambda line, *_: self.chosen.emit(line + 1))
        panel.needs(SHARES, again)

    @property
    def groups(self) -> tuple[Group, ...]:
        return self._session[SHARES].class_list

    def refresh(self) -> None:
        shares, is_hunt = self._session.result(SHARES), self._session[SHARES].hunt
        if shares:  # while one row is unfinished, the others keep their figures
            across, down = GRIDS[shares.params.slide]
            self._sheets = {
                s.title: s.pages * (1 if is_hunt else s.holders / (across * down))
                for s in shares.sets
            }
        printed = self._printed()
        self._empty.show_sample(is_hunt=is_hunt)
        self._empty.setVisible(not self.groups)
        for widget in self.table, *self._for_a_row:
            widget.setVisible(bool(self.groups))
        self.table.blockSignals(True)
        first = ["Station", "Holders", "Clue"] if is_hunt else ["Group", "Holders", "Message"]
        self.table.setHorizontalHeaderLabels([*first, "Sheets", "Printed"])
        self.table.setColumnHidden(HOLDERS, is_hunt)
        self.table.setRowCount(len(self.groups))
        for line, group in enumerate(self.groups):
            sheets = f"{self._sheets[group.name]:.3g}" if group.name in self._sheets else ""
            texts = [
                group.name,
                _spelled(group.holders),
                _secret_of(group),
                sheets,
                printed.get(group, "No"),
            ]
            for place, text in enumerate(texts):
                self._show(line, place, text)
        self.table.blockSignals(False)

    def paste(self) -> None:
        try:
            self.use_list(pasted_class_list(QGuiApplication.clipboard().text()))
        except UserError as error:
            self._panel.complain(str(error))

    def open_list(self, path: Path) -> None:
        def read(_: Report) -> tuple[Group, ...]:
            try:
                return read_class_list(path)
            except UserError as error:
                advice = "Save it as “CSV UTF-8” or as a spreadsheet, or paste its rows."
                raise UserError(re.sub("Name its encoding.*", advice, str(error))) from None

        self._panel.run("Reading the list", read, self.use_list)

    def use_list(self, groups: Iterable[Group]) -> None:
        self._set(updated(self.groups, groups, self._printed()))

    def add_group(self) -> None:
        names = {group.name for group in self.groups}
        name = next(
            n for n in map(str, range(len(names) + 1, 2 * len(names) + 2)) if n not in names
        )
        self._set([*self.groups, Group(name=name)])
        self.table.setCurrentCell(
            len(self.groups) - 1, SECRET if self._session[SHARES].hunt else HOLDERS
        )
        self.table.editItem(self.table.currentItem())

    def remove_chosen(self) -> None:
        lines = {index.row() for index in self.table.selectedIndexes()}
        self._set([group for line, group in enumerate(self.groups) if line not in lines])

    def use_picture(self, path: Path) -> None:
        if (line := self.table.currentRow()) < 0:
            self._panel.complain("First choose the group whose picture this is.")
        else:
            self._change(line, image=str(path), message="")

    def _show(self, line: int, place: int, text: str) -> None:
        if (item := self.table.item(line, place)) is None:
            self.table.setItem(line, place, item := QTableWidgetItem())
            if place >= SHEETS:
                item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsEditable)
        item.setText(text)

    def _printed(self) -> dict[Group, str]:
        """The groups whose slides have been printed, with the day. While there is no deal, they are
        known by their secret, and their name or their holders."""
        shares, days = self._session.result(SHARES), {}
        now = shares.codes if shares and shares.params.by_class else None
        for kept in (kept for kept in self._session.project.kept if kept.has_left):
            codes = {*kept.result.printed_codes} - {*self._session[SHARES].retired}
            for then, code in zip(kept.result.params.class_list, kept.result.codes, strict=False):
                for number, group in enumerate(self.groups if code in codes else ()):
                    if now[number] == code if now else group.is_like(then):
                        days[group] = kept.day
        return days

    def _edited(self, item: QTableWidgetItem) -> None:
        text = item.text().strip()
        others = [folded(g.name) for line, g in enumerate(self.groups) if line != item.row()]
        if item.column() == NAME and folded(text) in ("", *others):
            self._panel.complain("Each group needs a name of its own.")
        elif item.column() == NAME:
            self._change(item.row(), name=text)
        elif item.column() == SECRET and is_picture(text):
            self._panel.complain("To share a picture, choose the group and then “Picture…”.")
        elif item.column() == HOLDERS:
            names = [n.strip() for n in text.split(";")] if ";" in text else split_names(text)
            self._change(item.row(), holders=[*filter(None, names)])
        else:
            self._change(item.row(), message=text.replace(_LINE_END, "\n"), image=None)
        self.refresh()

    def _change(self, line: int, **changes: object) -> None:
        groups = list(self.groups)
        old, new = groups[line], groups[line].replace(**changes)
        groups[line] = old.after_printing(new) if old in self._printed() else new.reseated()
        self._set(groups)

    def _set(self, groups: Sequence[Group]) -> None:
        self._session.set_recipe(
            self._session.project.recipe.edit(SHARES, class_list=groups, by_class=True)
        )

    def _offer_reprints(self) -> None:
        self.reprints.clear()
        seats = [
            (name, group, number, slide)
            for number, group in enumerate(self.groups, 1)
            for slide, seat in enumerate(() if self._session[SHARES].hunt else group.holders, 1)
            for name in seat.split(SHARED)
            if name != VACANT
        ]
        whole = self.reprints.addMenu("A whole group")
        for number, group in enumerate(self.groups, 1):
            whole.addAction(literal(f"{group.name}…"), partial(self._reprint, number, None))
        for name, group, number, slide in sorted(seats, key=lambda seat: seat[0].casefold()):
            title = literal(f"{name} ({group.name})…")
            self.reprints.addAction(title, partial(self._reprint, number, slide))

    def _ask_list(self) -> None:
        kinds = dialogs.any_of("Class lists", LIST_SUFFIXES)
        if path := dialogs.ask_open(self, "Open a class list", kinds):
            self.open_list(path)

    def _ask_picture(self) -> None:
        if path := dialogs.ask_open(self, "Choose the group's picture", PICTURES):
            self.use_picture(path)


class _KeepsTyping(QStyledItemDelegate):
    """A cell that is being typed in is left alone when the table is filled again."""

    def setEditorData(self, editor: QWidget, index: QModelIndex | QPersistentModelIndex) -> None:
        if not editor.property("modified"):
            super().setEditorData(editor, index)


def _spelled(holders: Sequence[str]) -> str:
    return ("; " if any("," in name for name in holders) else ", ").join(holders)


def _secret_of(group: Group) -> str:
    return f"[{Path(group.image).name}]" if group.image else group.message.replace("\n", _LINE_END)
