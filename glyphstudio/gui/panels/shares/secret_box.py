"""Choosing what to share: text, a picture, a QR code, or a secret for each group of a class."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal

from PySide6.QtWidgets import QButtonGroup, QWidget

from glyphstudio.compute.sharing.pictures import WHOLE
from glyphstudio.errors import UserError
from glyphstudio.gui.panel import Panel
from glyphstudio.gui.widgets import dialogs
from glyphstudio.gui.widgets.basics import button, column, row
from glyphstudio.gui.widgets.editors import Paragraph
from glyphstudio.inputs import IMAGE_SUFFIXES
from glyphstudio.project.stages.shares import SHARES
from glyphstudio.sharing.settings import ShareParams

Kind = Literal["text", "picture", "qr", "class"]
PICTURES = dialogs.any_of("Pictures", IMAGE_SUFFIXES)
_KINDS: dict[Kind, tuple[str, str]] = {
    "text": ("Text", "Share a message in any script."),
    "picture": ("Picture", "Share a photograph or a drawing. You can also drop one here."),
    "qr": ("QR", "Share a link or a short text, as a code that a phone reads."),
    "class": ("Class", "Named groups, each with a message or a picture of its own."),
}
_EXAMPLE_LINK = "https://example.org"


def kind_of(params: ShareParams) -> Kind:
    if params.by_class:
        return "class"
    return "picture" if params.image else "text" if params.qr is None else "qr"


class SecretBox(QWidget):
    """A picture or a QR code is in the recipe while it is in force, and otherwise waits here."""

    def __init__(self, panel: Panel) -> None:
        super().__init__()
        self._panel, self._session = panel, panel.session
        self._picture: str | None = None
        self.kinds = {
            kind: button(title, partial(self.switch, kind), tip)
            for kind, (title, tip) in _KINDS.items()
        }
        group = QButtonGroup(self)
        for each in self.kinds.values():
            each.setCheckable(True)
            group.addButton(each)
        self.message = Paragraph("Type the secret", lines=5, pause=50)
        self.qr = Paragraph("Type a link, or a short text", lines=4, pause=50)
        self.qr.setAccessibleName("The text of the QR code")
        self.qr.edited.connect(self._qr_typed)
        self._pages: dict[Kind, QWidget] = {
            "text": panel.make_form(SHARES, "message", message=self.message),
            "picture": button("Choose another picture…", self._ask_picture, "Or drop one here."),
            "qr": self.qr,
            "class": panel.make_form(SHARES, "hunt"),
        }
        column(row(*self.kinds.values(), gap=4), *self._pages.values(), into=self, gap=6)
        self._forget()
        self._session.opened.connect(self._forget)

    def refresh(self) -> None:
        params = self._session[SHARES]
        self._picture, kind = params.image or self._picture, kind_of(params)
        if kind == "qr":
            self.qr.show_value(params.qr)
        self.kinds[kind].setChecked(True)
        for other in self._pages.keys() - {kind}:
            self._pages[other].hide()
        self._pages[kind].show()

    def use_picture(self, path: Path) -> None:
        """A file is read again even under its old name. If it is the same, so are the slides."""
        afresh = {} if str(path) == self._picture else {"crop": WHOLE, "brightness": 0}
        self._session.edit(SHARES, image=str(path), qr=None, by_class=False, **afresh)
        self._session.start(SHARES, afresh=True)

    def _forget(self) -> None:
        """One project's secrets must not turn up in the next."""
        self._picture = None
        self.qr.show_value(_EXAMPLE_LINK)

    def switch(self, kind: Kind) -> None:
        params = self._session[SHARES]
        if kind == "class" and not params.class_list and "---" in params.message:
            with suppress(UserError):  # what was typed becomes the list, and keeps its slides
                typed = enumerate(params.replace(image=None, qr=None).each_group(), 1)
                self._edit(self, class_list=[group.replace(name=str(n)) for n, group in typed])
        if kind == "picture" and not self._picture:
            self._ask_picture()
        else:
            image = self._picture if kind == "picture" else None
            qr, hunt = self.qr.current() if kind == "qr" else None, params.hunt
            is_class = kind == "class"
            self._edit(
                self if is_class else None,
                image=image,
                qr=qr,
                by_class=is_class,
                hunt=hunt and is_class,
            )
        self.refresh()

    def _ask_picture(self) -> None:
        if path := dialogs.ask_open(self, "Choose the secret picture", PICTURES):
            self.use_picture(path)

    def _qr_typed(self) -> None:
        if kind_of(self._session[SHARES]) == "qr":
            self._edit(self.qr, qr=self.qr.current())

    def _edit(self, gesture: object, **changes: object) -> None:
        """Quick edits with the same `gesture` are undone together, unless it is None."""
        try:
            self._session.set_recipe(self._session.project.recipe.edit(SHARES, **changes), gesture)
        except UserError as error:
            self._panel.complain(str(error))
