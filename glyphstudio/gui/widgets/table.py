"""A table of results that can be copied and exported."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from glyphstudio.gui.widgets import dialogs
from glyphstudio.gui.widgets.figure import add_action
from glyphstudio.gui.widgets.waiting import wait_for
from glyphstudio.text_files import table_text, write_csv


def style_table(table: QTableWidget, name: str) -> None:
    table.setAccessibleName(name)
    table.setShowGrid(False)
    table.setWordWrap(False)
    table.setTabKeyNavigation(False)
    table.setSelectionBehavior(table.SelectionBehavior.SelectRows)
    table.verticalHeader().hide()
    table.horizontalHeader().setHighlightSections(False)
    table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)


class Table(QTableWidget):
    def __init__(self, name: str = "") -> None:
        super().__init__()
        style_table(self, name)
        self.header: Sequence[str] = ()
        self.rows: Sequence[Sequence[object]] = ()
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        add_action(self, "Copy table", self.copy, QKeySequence.StandardKey.Copy)
        add_action(self, "Export table…", self._export, "Ctrl+Shift+E")

    def show_rows(self, header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
        """The first column names the row, and takes the spare width. Others align right."""
        self.header, self.rows = header, rows
        self.setColumnCount(len(header))
        self.setRowCount(len(rows))
        for column, title in enumerate(header):
            side = Qt.AlignmentFlag.AlignRight if column else Qt.AlignmentFlag.AlignLeft
            items = [QTableWidgetItem(str(text)) for text in (title, *(r[column] for r in rows))]
            for item in items:
                item.setTextAlignment(side | Qt.AlignmentFlag.AlignVCenter)
            self.setHorizontalHeaderItem(column, items[0])
            for line, item in enumerate(items[1:]):
                self.setItem(line, column, item)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def copy(self) -> None:
        QGuiApplication.clipboard().setText(table_text(self.header, self.rows, "\t"))

    def _export(self) -> None:
        if path := dialogs.ask_save(self, "Export table", "table.csv", "CSV (*.csv)"):
            wait_for(self, "Exporting", lambda _: write_csv(path, self.header, self.rows))
