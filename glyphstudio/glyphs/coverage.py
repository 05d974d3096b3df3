"""What a font offers for a set, found without drawing anything."""

from dataclasses import dataclass

from glyphstudio.errors import counted
from glyphstudio.glyphs.faces import Face
from glyphstudio.glyphs.fonts import Axis, Font, choose_face, faces_of
from glyphstudio.glyphs.shaping import shape_each
from glyphstudio.glyphs.sources import GlyphParams, source_characters, with_language
from glyphstudio.progress import Report, silent


@dataclass(frozen=True)
class Coverage:
    sentence: str
    missing: list[str]
    face: Face | None
    faces: list[Face]
    """Those to choose from."""
    axes: list[Axis]


def coverage(params: GlyphParams, report: Report = silent) -> Coverage | None:
    """None if the source holds pictures, which need no font."""
    characters = source_characters(params)
    if characters is None:
        return None
    drawing = with_language(params)
    runs = shape_each(characters, drawing, report)
    missing = [character for character, run in zip(characters, runs, strict=True) if not run]
    whole = counted(len(characters), "character")
    sentence = f"Covers {len(characters) - len(missing):,} of {whole}."
    if drawing.font is None:
        return Coverage(sentence, missing, None, [], [])
    face = choose_face(drawing.font, drawing.face, drawing.language)
    return Coverage(sentence, missing, face, faces_of(drawing.font), list(Font(face).axes.values()))
