"""A character composed on request, and the components to choose from."""

from dataclasses import dataclass
from typing import Any

from PIL import Image

from glyphstudio.arrays import Bytes
from glyphstudio.dictionaries.composing.composer import Piece
from glyphstudio.dictionaries.composing.donors import CELL
from glyphstudio.dictionaries.composing.lenders import Lenders
from glyphstudio.errors import UserError
from glyphstudio.files import StrPath, check_suffix, writing
from glyphstudio.glyphs.curves import Outline
from glyphstudio.glyphs.decomposition import spelled
from glyphstudio.glyphs.draw import draw_characters
from glyphstudio.glyphs.editing import common_components
from glyphstudio.glyphs.existing import real_characters
from glyphstudio.glyphs.fonts import fonts_for
from glyphstudio.glyphs.glyphset import Drawing, GlyphSet, Typeface
from glyphstudio.glyphs.ids import parse
from glyphstudio.params import Params, param
from glyphstudio.printing.svg import outline_element, svg_start, title_element
from glyphstudio.progress import Report, silent
from glyphstudio.project.recipe import Recipe, Stage
from glyphstudio.project.stages.eigen import EIGEN_GLYPHS
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.results import Result, Tiles, View

PALETTE_SIZE = 300
"""The commonest components. Any other can be typed."""


class ComposeParams(Typeface):
    ids: str = param(
        "⿰氵⿱云鸟", "Description", "A layout and then its two parts, such as ⿰木青."
    )
    size: int = param(512, "Size", "The side of the picture.", unit="px", ge=16, le=2048)


@dataclass(frozen=True, eq=False)
class Composition(Result):
    ids: str
    pieces: tuple[Piece, ...]
    """In a cell of `CELL` pixels."""
    real: tuple[str, ...]
    """The characters that it describes, if there are any."""
    font: str
    size: int
    notes: tuple[str, ...] = ()

    @property
    def outline(self) -> Outline:
        """With no overlaps, in the picture's pixels."""
        return Outline.of(piece.outline for piece in self.pieces).merged().scaled(self.size / CELL)

    @property
    def image(self) -> Bytes:
        """(size, size), with bright ink."""
        return self.outline.image(self.size, self.size)

    @property
    def verdict(self) -> str:
        if not self.real:
            return "No character in the table has this description"
        return f"It is a real character: {self.real[0]} (U+{ord(self.real[0][0]):04X})"

    def describe(self) -> str:
        parts = ", ".join(piece.origin for piece in self.pieces)
        return f"Composed {self.ids} in {self.font}, with {parts}. {self.verdict}"

    def overview(self) -> View:
        return [Tiles([self.image], [self.ids])]

    def facts(self) -> dict[str, Any]:
        parts = [spelled(piece.sample.name) for piece in self.pieces]
        donors = [piece.sample.character for piece in self.pieces]
        return {"ids": self.ids, "real": list(self.real), "parts": parts, "donors": donors}

    def save(self, path: StrPath, report: Report = silent) -> None:
        is_svg = check_suffix(path, ".svg", ".png") == ".svg"
        with writing(path) as stream:
            if is_svg:
                start = svg_start(self.size, self.size) + title_element(self.ids)
                stream.write(f"{start}\n{outline_element(self.outline, '#000')}\n</svg>\n".encode())
            else:
                Image.fromarray(255 - self.image).save(stream, "PNG")


def compose_character(params: ComposeParams, report: Report = silent) -> Composition:
    if not params.ids.strip():
        raise UserError("There is nothing to compose. Give a layout and two parts, such as ⿰木青.")
    ids, lenders = parse(params.ids), Lenders(params, report)
    pieces = tuple(lenders.compose(ids, report))
    return Composition(str(ids), pieces, tuple(real_characters(ids)), lenders.name, params.size)


def _in_the_panels_font(recipe: Recipe) -> ComposeParams:
    """That of the glyph set, once the panel has turned to it."""
    if recipe[EIGEN_GLYPHS].data == "example":
        return recipe[COMPOSITION]
    return recipe[COMPOSITION].replace(**dict(Typeface.of(recipe[GLYPHS])))


COMPOSITION: Stage[ComposeParams, Composition] = Stage(
    "composition",
    ComposeParams,
    Composition,
    compose_character,
    "Composing",
    stored=False,
    derived=_in_the_panels_font,
)


def _palette(params: Params, report: Report) -> GlyphSet:
    drawing = Drawing(size=48)
    bundled = next(fonts_for(drawing)).shaper.face.unicodes
    names = [name for name in common_components(report=report) if ord(name) in bundled]
    return draw_characters(names[:PALETTE_SIZE], drawing, report=report)


PALETTE = Stage("palette", Params, GlyphSet, _palette, "Drawing components", stored=False)
