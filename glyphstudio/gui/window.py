"""The main window: the rail, the start page, the panels, and what is dropped on them."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from platformdirs import user_config_path
from PySide6.QtCore import QByteArray, QEvent, QObject, QSettings, QSize, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QFileOpenEvent,
    QGuiApplication,
    QIcon,
)
from PySide6.QtWidgets import (
    QFrame,
    QMainWindow,
    QStackedWidget,
    QTabBar,
    QToolButton,
    QWidget,
)

from glyphstudio.assets import asset
from glyphstudio.errors import listed
from glyphstudio.gui import theme
from glyphstudio.gui.documents import Documents
from glyphstudio.gui.menus import build_menus
from glyphstudio.gui.panels import FALLBACK, RAIL, START, locate
from glyphstudio.gui.recovery import Recovery
from glyphstudio.gui.session import Session
from glyphstudio.gui.start import StartPage
from glyphstudio.gui.verdicts import Verdicts
from glyphstudio.gui.widgets.basics import Notice, column, label, row
from glyphstudio.gui.widgets.deferred import Deferred
from glyphstudio.gui.widgets.view_switch import ViewSwitch
from glyphstudio.gui.widgets.waiting import wait_for
from glyphstudio.gui.worker import Job, window_first
from glyphstudio.progress import Report
from glyphstudio.project.experiments import Experiment
from glyphstudio.project.storage import SUFFIX

if TYPE_CHECKING:
    from glyphstudio.gui.manual import Manual
    from glyphstudio.gui.panel import Panel


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        settings_file = user_config_path("glyphstudio") / "settings.ini"
        self.settings = QSettings(str(settings_file), QSettings.Format.IniFormat, self)
        theme.apply_theme(str(self.settings.value("theme", "system")))
        self.session = Session(self)
        self.documents = Documents(self, self.session, self.settings)
        self.notice = Notice()
        self.offer = Notice()
        self.verdicts = Verdicts(self.session)
        self.recovery = Recovery(self.session, self.documents, self.offer)
        self.showing: str | None = None
        """The name of the panel in view, or None on the start page."""
        self._when_built: Callable[[Any], object] | None = None
        self._may_close = False

        self.start = StartPage(self)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.start)
        self._panels = {
            tab.name: Deferred(self.session.worker, tab.home, self.session)
            for feature in RAIL
            for tab in feature.panels
        }
        for holder in self._panels.values():
            self._stack.addWidget(holder)
            holder.built.connect(self._hand_over)
        self._last_tab = {feature.title: feature.tabs[0].name for feature in RAIL}
        self._title = label(role="title")
        self._tabs = QTabBar(drawBase=False, expanding=False)
        self._tabs.setAccessibleName("Panels of this feature")
        self._tabs.currentChanged.connect(lambda n: self.show_panel(self._tabs.tabData(n)))
        self.views = ViewSwitch(self.show_panel)
        self._header = row(self._title, self._tabs, None, self.views)
        self._header.setFixedHeight(34)
        page = column(
            self._header,
            self.offer,
            self.notice,
            self.verdicts,
            (self._stack, 1),
            margins=(4, 8, 12, 12),
        )
        self.setCentralWidget(row(self._build_rail(), (page, 1)))
        build_menus(self)

        self.setWindowIcon(QIcon(str(asset("icons", "app.svg"))))
        self.setAcceptDrops(True)
        self.resize(1280, 720)
        geometry = self.settings.value("geometry")
        if isinstance(geometry, QByteArray):
            self.restoreGeometry(geometry)
        self.documents.failed.connect(self.complain)
        self.session.changed.connect(self._show_name)
        self.session.opened.connect(self._return_to_panel)
        self.session.files_changed.connect(self._tell_of_changes)
        self.session.panel_wanted.connect(self.show_panel)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        self._show_name()
        self.show_start()
        self.setFocus()

    def _build_rail(self) -> QWidget:
        rail = QFrame()
        rail.setProperty("role", "rail")
        self._features = {}
        for feature in (START, *RAIL):
            entry = QToolButton()
            entry.setText(feature.title)
            entry.setToolTip(feature.tip)
            entry.setCheckable(True)
            entry.setAutoExclusive(True)
            entry.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            entry.setIconSize(QSize(24, 24))
            entry.setFixedWidth(82)
            entry.clicked.connect(partial(self.show_feature, feature.title))
            self._features[feature.title] = entry
        self._colour_icons()
        return column(*self._features.values(), None, into=rail, margins=(6, 10, 6, 10), gap=4)

    @property
    def current(self) -> "Panel | None":
        """The panel in view, once it has loaded."""
        return self._panels[self.showing].content if self.showing else None

    @cached_property
    def manual(self) -> "Manual":
        from glyphstudio.gui.manual import Manual

        return Manual(self)

    def panel(self, name: str) -> "Panel":
        """Bring a panel to the front, and wait until it is built."""
        self.show_panel(name)
        return self._panels[name].build()

    def show_feature(self, title: str, *_: object) -> None:
        if title == START.title:
            self.show_start()
        else:
            self.show_panel(self._last_tab[title])

    def show_start(self) -> None:
        self.showing = None
        self.notice.hide()
        self.verdicts.follow_panel(None)
        self._header.hide()
        self._features[START.title].setChecked(True)
        self._stack.setCurrentWidget(self.start)

    @window_first()
    def show_panel(self, name: str, then: Callable[[Any], object] | None = None) -> None:
        """`then` gets the panel once it has loaded, unless the user has gone elsewhere by then."""
        feature, _ = locate(name)
        self.notice.hide()
        self.verdicts.follow_panel(name)
        self._header.show()
        self.showing = self.session.project.panel = self._last_tab[feature.title] = name
        self._features[feature.title].setChecked(True)
        self._tabs.blockSignals(True)
        if self._title.text() != feature.title:
            self._title.setText(feature.title)
            while self._tabs.count():
                self._tabs.removeTab(0)
            for tab in feature.tabs:
                self._tabs.setTabData(self._tabs.addTab(tab.title), tab.name)
        holder = next(tab for tab in feature.tabs if name in (view.name for view in tab.panels))
        self._tabs.setCurrentIndex(feature.tabs.index(holder))
        self.views.offer({view.name: view.title for view in holder.panels}, name)
        self._tabs.blockSignals(False)
        self._tabs.setVisible(len(feature.tabs) > 1)
        self._stack.setCurrentWidget(self._panels[name])
        self._when_built = then
        self._hand_over()

    def show_manual(self) -> None:
        """At the page about what is in view, once a worker has read the pages."""

        def read(report: Report) -> None:
            from glyphstudio.gui.manual_pages import read_manual

            read_manual(report=report)

        def show(job: Job) -> None:
            if job.error:
                self.complain(job.error)
            else:
                self.manual.open(place)

        place = START.manual
        if self.showing:
            feature, tab = locate(self.showing)
            place = tab.manual or feature.manual
        self.session.worker.start("Opening the manual", read, show)

    def reproduce(self, experiment: Experiment) -> None:
        self.verdicts.run(experiment)

    def set_theme(self, choice: str) -> None:
        self.settings.setValue("theme", choice)
        theme.apply_theme(choice)
        self._colour_icons()

    def complain(self, text: str) -> None:
        self.notice.tell(text, error=True, dismiss=True)

    def take_files(self, paths: list[Path]) -> None:
        if paths[0].suffix.lower() == SUFFIX:
            self.documents.open(paths[0])
        elif not (self.showing and self._panels[self.showing].build().take_files(paths)):
            self.panel("glyphs").take_files(paths)

    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.UpdateRequest:
            return super().event(event)
        with window_first():  # all that needs painting is painted now
            return super().event(event)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Qt also calls this when the control with the focus is hidden or disabled. The focus then
        stays in the panel, since on the rail a press of Space would leave it."""
        before = self.focusWidget()
        has_gone = before is not None and not (before.isVisible() and before.isEnabled())
        has_moved = super().focusNextPrevChild(forwards)
        if has_gone and self.current and self.focusWidget() in self._features.values():
            self.current.setFocus()
        return has_moved

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.session.check_files()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        urls = event.mimeData().urls()
        self.take_files([Path(url.toLocalFile()) for url in urls if url.isLocalFile()])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """macOS hands over a double-clicked file as an event, not as an argument."""
        if isinstance(event, QFileOpenEvent):
            self.take_files([Path(event.file())])
        return False

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_close and self._finish_exports():
            self.documents.when_safe(self._allow_closing)
        event.setAccepted(self._may_close)
        if self._may_close:
            self.settings.setValue("geometry", self.saveGeometry())
            self.settings.sync()
            self.hide()
            self.session.worker.join()
            self.recovery.end()

    def _finish_exports(self) -> bool:
        """Wait for them behind a bar. It gives False if one fails or the user stops the wait."""
        worker = self.session.worker
        for job in [job for job in worker.jobs if job.is_export and not job.cancelled]:
            wait_for(self, "Finishing the export", job.wait)
            if job.thread.is_alive():
                job.cancelled = True
                return False
            worker.finish(job)
            if job.error:
                self.complain(job.error)  # its panel may be out of view
                return False
        return True

    def _tell_of_changes(self, files: list[str]) -> None:
        names = listed([Path(file).name for file in files], 3, ", ")
        self.notice.tell(f"Changed on disk, and so read again: {names}.", dismiss=True)

    def _hand_over(self) -> None:
        if self._when_built and self.current:
            then, self._when_built = self._when_built, None
            then(self.current)

    def _return_to_panel(self) -> None:
        """Only a new, empty project leaves the start page in view."""
        saved = self.session.project.panel
        if saved in self._panels:
            self.show_panel(saved)
        elif self.showing or self.documents.path or self.session.modified:
            self.show_panel(self.showing or FALLBACK)

    def _allow_closing(self) -> None:
        self._may_close = True
        QTimer.singleShot(0, self, self.close)  # for when consent comes later, after a save

    def _follow_system(self) -> None:
        theme.apply_theme()
        self._colour_icons()

    def _colour_icons(self) -> None:
        colours = theme.colours()
        for feature in (START, *RAIL):
            icon = theme.icon(feature.icon, colours.muted)
            icon.addPixmap(
                theme.icon(feature.icon, colours.accent).pixmap(96), state=QIcon.State.On
            )
            self._features[feature.title].setIcon(icon)

    def _show_name(self) -> None:
        self.setWindowTitle(f"{self.documents.name}[*] – Glyph Studio")
        self.setWindowModified(self.session.modified)
