"""What the result of every command can say and show of itself."""

import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_TILES = 48
"""That one block shows."""


@dataclass(frozen=True, eq=False)
class Tiles:
    """Small pictures in rows. Only the first few are asked for, so there may be any number."""

    pictures: Sequence[Any] | NDArray[Any]
    """Each is (H, W) of bright ink, or (H, W, 3) in colour, or a text."""
    captions: Sequence[str] = ()
    title: str = ""
    paint: Callable[[Any], NDArray[Any]] | None = None
    """Turns one of `pictures` into such an array, if it is not one yet."""
    count: int = 0
    """Of all that there are, where `pictures` has only the first."""


@dataclass(frozen=True, eq=False)
class Table:
    """Only the first few rows are asked for, so they may come from a generator."""

    header: Sequence[str]
    rows: Iterable[Sequence[object]]
    count: int = 0
    """Of all the rows, where they have no length."""


View = Sequence[Tiles | Table | bytes | str]
"""Blocks, from the top down. Bytes are a PNG, such as a chart, and a text is a paragraph."""


class Result:
    """Its `repr` is its description, on one line. A notebook shows its picture."""

    def __init_subclass__(cls) -> None:
        cls.__repr__ = Result.__repr__  # type: ignore[method-assign]  # or `dataclass` writes its own

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {' '.join(self.describe().split())}>"

    def describe(self) -> str:
        raise NotImplementedError

    def facts(self) -> dict[str, Any]:
        """Its figures, for `--json` and for a sweep's table."""
        return {}

    def overview(self) -> View:
        """What its picture has below the first line of its description."""
        return [Table(("Figure", "Value"), self.facts().items())]

    def to_image(self) -> "Image":
        """Its description, overview and notes, at a size that does not grow with it."""
        from glyphstudio.printing.overviews import draw_overview

        title = self.describe().partition("\n")[0]
        return draw_overview(title, self.overview(), self._notes_shown())

    def _notes_shown(self) -> Sequence[str]:
        return getattr(self, "notes", ())

    def _repr_png_(self) -> bytes:
        self.to_image().save(stream := io.BytesIO(), "PNG")
        return stream.getvalue()


@dataclass(frozen=True, eq=False)
class Shown(Result):
    """A picture that is made on request, such as that of a secret."""

    title: str
    blocks: View

    def describe(self) -> str:
        return self.title

    def overview(self) -> View:
        return self.blocks
