"""Several sources, or one in several fonts, as one set."""

from pathlib import Path

from glyphstudio.glyphs.glyphset import Frame, GlyphSet
from glyphstudio.glyphs.sources import GlyphParams, holds_characters, load_glyphs
from glyphstudio.progress import Report, with_reports

_BUNDLED = "Noto (bundled)"


def join_sources(params: GlyphParams, report: Report, frame: Frame | None = None) -> GlyphSet:
    """Each source in each font, with the columns `set` and `font` to say which."""
    plain = params.with_source()
    own = params.model_dump(include={"source", "text", "files", "scans", "sheets"})
    sources = [plain.replace(**own), *(plain.replace(source=source) for source in params.also)]
    fonts: list[dict[str, object]] = [{}]
    fonts += [{"font": font, "face": None, "axes": {}} for font in params.also_font]
    parts = [
        (name, source.replace(**font))
        for name, source in zip(_names(sources), sources, strict=True)
        for font in (fonts if holds_characters(source) else fonts[:1])
    ]
    sets, files_by_face = [], dict[str, str | None]()
    for (name, part), step in with_reports(parts, report):
        glyphs = load_glyphs(part, step, frame)
        origin = {"set": name} if params.also else {}
        if params.also_font and glyphs.fonts:
            face = glyphs.fonts[0] if part.font else _BUNDLED
            is_taken = files_by_face.setdefault(face, part.font) != part.font
            origin["font"] = str(part.font) if is_taken else face
        sets.append(glyphs.with_columns({key: [v] * len(glyphs) for key, v in origin.items()}))
    return GlyphSet.join(sets)


def _names(sources: list[GlyphParams]) -> list[str]:
    """Without their folders, unless it takes those to tell them apart."""
    whole = [each.source if each.text is None else "text" for each in sources]
    short = [Path(name).name or name for name in whole]
    return short if len(set(short)) == len(set(whole)) else whole
