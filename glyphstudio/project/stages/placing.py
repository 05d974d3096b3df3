"""New glyphs on a finished map, and the files that a map is saved as."""

from dataclasses import dataclass

import numpy as np

from glyphstudio.arrays import Floats
from glyphstudio.compute.dictionary import components
from glyphstudio.compute.embedding.maps import place
from glyphstudio.compute.features.mix import describe_more
from glyphstudio.dictionaries.learned import drawn_like
from glyphstudio.errors import UserError
from glyphstudio.files import StrPath, check_suffix
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.npz import write_arrays
from glyphstudio.params import File, Params, param
from glyphstudio.progress import Report, silent, span
from glyphstudio.project.recipe import Stage
from glyphstudio.project.stages.glyphs import make_glyphs
from glyphstudio.project.stages.maps import MAP, Described, Mapped, table_of
from glyphstudio.results import MOST_TILES, Table, View
from glyphstudio.text_files import write_columns


class PlaceParams(Params):
    """Glyphs to put on a finished map."""

    place: File | None = param(None, "Place", "A second source, to place on the finished map.")
    place_text: str = param(
        "", "New characters", "Characters to place on the finished map.", max_length=500
    )

    def files_named(self) -> list[str]:
        return GlyphParams(source=self.place or "").files_named()

    def glyphs_like(self, known: GlyphSet, report: Report = silent) -> GlyphSet | None:
        """Characters are drawn as the `known` ones were: in their font, or by a synthetic hand."""
        if self.place and self.place_text.strip():
            raise UserError("Give either --place or --place-text, not both.")
        if not (self.place or self.place_text.strip()):
            return None
        which = {"source": self.place} if self.place else {"text": self.place_text}
        by_hand = bool(known.fonts) and not self.place
        drawing = (
            drawn_like(known) if known.drawing else GlyphParams(synthetic_writers=int(by_hand))
        )
        return make_glyphs(drawing.replace(**which), report, known.frame)


@dataclass(frozen=True, eq=False)
class Placed:
    glyphs: GlyphSet
    vectors: Floats
    coordinates: Floats


@dataclass(frozen=True, eq=False)
class Embedding(Mapped):
    """A map, with any glyphs that were placed on it afterwards."""

    placed: Placed | None = None

    def place(self, glyphs: GlyphSet | None, report: Report = silent) -> "Embedding":
        """The same map with these glyphs placed on it, where they move nothing."""
        known, placed = self.described, None
        if glyphs is not None:
            share = 0.9 if known.dictionary else 0.5
            vectors = vectors_like(known, glyphs, span(report, 0, share))
            places = place(vectors, known.features.vectors, self.chart, span(report, share, 1))
            placed = Placed(glyphs, vectors, places)
        return Embedding(known, self.chart, self.params, placed)

    def overview(self, marked: Floats | None = None) -> View:
        if not (placed := self.placed):
            return super().overview(marked)
        rows = zip(placed.glyphs.items, *placed.coordinates.T, strict=True)
        table = Table(("Placed (×)", "x", "y"), rows, len(placed.glyphs))
        return [*super().overview(placed.coordinates[:MOST_TILES]), table]

    def save(self, path: StrPath, report: Report = silent) -> None:
        """Write an .npz or a CSV, as the name says. Placed glyphs follow the map's own."""
        placed = self.placed
        if check_suffix(path, ".npz", ".csv") == ".npz":
            arrays = {"coordinates": self.coordinates} | self.glyphs.arrays()
            del arrays["images"]
            if placed:
                arrays["placed"] = placed.coordinates
                arrays["placed_labels"] = np.array(placed.glyphs.labels)
            write_arrays(path, arrays, report)
            return
        table = table_of(self.glyphs, self.coordinates)
        if placed:
            more = {"row": range(len(placed.glyphs))} | table_of(placed.glyphs, placed.coordinates)
            table = {name: [*column, *more[name]] for name, column in table.items()}
            table["placed"] = [0] * len(self.glyphs) + [1] * len(placed.glyphs)
        write_columns(path, table)


def vectors_like(known: Described, glyphs: GlyphSet, report: Report = silent) -> Floats:
    """In the features that the map was made from."""
    own, theirs = known.glyphs.features, glyphs.features
    if not known.is_own and glyphs.pictured:
        usage = None
        if known.dictionary:
            encoding, report = span(report, 0, 0.9), span(report, 0.9, 1)
            usage = components.encode(glyphs.ink, known.dictionary, report=encoding).usage
        return describe_more(glyphs.images, known.features.spaces, usage, report)
    if not known.is_own or own is None or theirs is None or theirs.shape[1] != own.shape[1]:
        raise UserError("Only glyphs with the features that the map was made from can be placed.")
    return theirs - own.mean(axis=0)


def _place(params: PlaceParams, mapped: Mapped, report: Report) -> Embedding:
    glyphs = params.glyphs_like(mapped.glyphs, span(report, 0, 0.3))
    return Embedding(**vars(mapped)).place(glyphs, span(report, 0.3, 1))


PLACING = Stage("placing", PlaceParams, Embedding, _place, "Placing", (MAP,), effort=1)
