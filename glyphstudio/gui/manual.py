"""The manual's window: a search, the list of pages, and the page."""

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import (
    QDesktopServices,
    QImage,
    QKeySequence,
    QShortcut,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QLineEdit, QListWidget, QTextBrowser, QTextEdit, QWidget

from glyphstudio.assets import manual_folder
from glyphstudio.gui import theme
from glyphstudio.gui.manual_pages import ManualPage, read_manual
from glyphstudio.gui.widgets.basics import button, column, label, row

_PICTURE_WIDTH = 760
_FOUND = "#f0c000"


class Manual(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Manual – Glyph Studio")
        self._pages = read_manual()
        self.search = QLineEdit(placeholderText="Search the manual", clearButtonEnabled=True)
        self.contents, self.reader = QListWidget(), _Reader(self._pages)
        self.contents.setProperty("role", "contents")
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.contents.ensurePolished()  # or its rows are laid out without their padding
        self.contents.addItems([page.title for page in self._pages.values()])
        self.remark = label(role="muted", wrap=True)
        names = {self.search: "Search", self.contents: "Pages", self.reader: "Page"}
        for widget, name in names.items():
            widget.setAccessibleName(name)
        back = button("Back", self.reader.backward, "To where you were (Alt+Left).")
        back.setEnabled(False)
        side = column(self.search, (self.contents, 1), self.remark, back)
        side.setFixedWidth(240)
        row(side, (self.reader, 1), into=self, margins=(12, 12, 12, 12))
        self.resize(1100, 680)

        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._find_next)
        self.contents.currentRowChanged.connect(self._turn_to)
        self.reader.sourceChanged.connect(self._follow_reader)
        self.reader.backwardAvailable.connect(back.setEnabled)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        for keys in (QKeySequence.StandardKey.Close, QKeySequence.StandardKey.Cancel):
            QShortcut(keys, self, self.close)

    def open(self, place: str) -> None:
        """`place` is a link as the pages write it, such as "shares.md#rules"."""
        self.search.clear()
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.reader.go(QUrl(place))
        self.raise_()
        self.activateWindow()

    @property
    def _words(self) -> str:
        return " ".join(self.search.text().split())

    def _rows_found(self) -> list[int]:
        return [n for n, page in enumerate(self._pages.values()) if page.count(self._words)]

    def _filter(self) -> None:
        words, found = self._words, self._rows_found()
        for number, page in enumerate(self._pages.values()):
            item = self.contents.item(number)
            item.setText(f"{page.title} ({page.count(words)})" if words else page.title)
            item.setHidden(number not in found)
        remark = "Enter goes to the next match." if found else "No page has these words."
        self.remark.setText(remark if words else "")
        if found and self.contents.currentRow() not in found:
            self.contents.setCurrentRow(found[0])
        else:
            self.reader.seek(words)

    def _find_next(self) -> None:
        if self._words and (found := self._rows_found()) and not self.reader.go_on(self._words):
            current = self.contents.currentRow()
            self._turn_to(next((number for number in found if number > current), found[0]))

    def _turn_to(self, number: int) -> None:
        self.reader.go(QUrl(list(self._pages)[number]))
        self.reader.seek(self._words)

    def _follow_reader(self, source: QUrl) -> None:
        self.contents.blockSignals(True)
        self.contents.setCurrentRow(list(self._pages).index(source.fileName()))
        self.contents.blockSignals(False)


class _Reader(QTextBrowser):
    def __init__(self, pages: dict[str, ManualPage]) -> None:
        super().__init__(openLinks=False)
        self._pages = pages
        self.document().setDocumentMargin(24)
        self._take_colours()
        self.anchorClicked.connect(self.go)

    def seek(self, words: str) -> None:
        """Mark the words wherever they are on the page, and go to the first."""
        marks, cursor = [], QTextCursor()
        while not (cursor := self.document().find(words, cursor)).isNull():
            mark = QTextEdit.ExtraSelection()
            mark.cursor = cursor
            mark.format.setBackground(theme.wash(_FOUND, 0.4))
            marks.append(mark)
        self.setExtraSelections(marks)
        if marks:
            self._show_match(marks[0].cursor)

    def go_on(self, words: str) -> bool:
        """To the next match, if this page has one."""
        match = self.document().find(words, self.textCursor())
        if not match.isNull():
            self._show_match(match)
        return not match.isNull()

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        path = QUrl(name).path()
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return self._pages[path].html
        picture, ratio = QImage(manual_folder() / path), self.devicePixelRatio()
        if picture.width() > _PICTURE_WIDTH:  # Qt's own scaling would drop pixels
            smoothly = Qt.TransformationMode.SmoothTransformation
            picture = picture.scaledToWidth(round(_PICTURE_WIDTH * ratio), smoothly)
            picture.setDevicePixelRatio(ratio)
        return picture

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and not self.source().isEmpty():
            self._take_colours()
            self.reload()

    def _show_match(self, match: QTextCursor) -> None:
        self.setTextCursor(match)
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + self.cursorRect().top() - self.height() // 3)

    def _take_colours(self) -> None:
        self.document().setDefaultStyleSheet(theme.in_colours("manual.css"))

    def go(self, link: QUrl) -> None:
        if link.scheme() in ("http", "https"):
            QDesktopServices.openUrl(link)
        elif (page := link.path() or self.source().path()) in self._pages:
            link.setPath(page)
            self.setSource(link, QTextDocument.ResourceType.HtmlResource)
