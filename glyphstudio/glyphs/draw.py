"""Characters into cells, by one scale and placement rule for the whole set.

Glyphs share a baseline, and each is centred on its advance. A cell shows the smallest square that
holds all their ink, so nothing is clipped. For Chinese characters that square is the font's em,
whichever of them are drawn, so atoms learned from one set fit another.
"""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from glyphstudio.arrays import Bytes
from glyphstudio.errors import UserError, counted, listed
from glyphstudio.glyphs.charsets import BUILT_IN, OLD_FORM, VARIANT
from glyphstudio.glyphs.fonts import Font, fonts_for
from glyphstudio.glyphs.glyphset import DEFAULT_SIZE, Drawing, Frame, GlyphSet, check_room
from glyphstudio.glyphs.shaping import Box, Run, shape, shape_each, union
from glyphstudio.progress import Report, silent, span


def draw_characters(
    characters: Sequence[str],
    drawing: Drawing,
    *,
    skip_missing: bool = False,
    frame: Frame | None = None,
    clip: bool = False,
    report: Report = silent,
) -> GlyphSet:
    """Draw one glyph for each character. `frame` is an earlier set's, kept if the ink fits it.

    With `clip` it is kept regardless, for glyphs that must line up with that set's.
    """
    size = drawing.size or DEFAULT_SIZE
    check_room(len(characters), size, size)
    shaped = shape_each(characters, drawing, span(report, 0, 0.25))
    labels = tuple(c for c, run in zip(characters, shaped, strict=True) if run)
    missing = [c for c, run in zip(characters, shaped, strict=True) if not run]
    if missing and not (skip_missing and labels):
        remedy = ", or leave them out with --skip-missing" if labels else ""
        raise UserError(f"{describe_missing(missing, drawing)} Choose another font{remedy}.")
    runs = [run for run in shaped if run]

    ink = union([_centred(run) for run in runs])
    if frame is None or not (clip or _holds(frame, ink)):
        wide = next((run.font for c, run in zip(labels, runs, strict=True) if _is_wide(c)), None)
        frame = _frame(ink, _em_square(wide) if wide else None, drawing.margin)

    em = size / frame.side
    left, baseline = size / 2 - frame.x * em, size / 2 + frame.y * em
    images = np.empty((len(runs), size, size), np.uint8)
    for row, run in enumerate(runs):
        if row % max(2**17 // size**2, 1) == 0:
            report(0.25 + 0.75 * row / len(runs))
        image = run.draw(size, size, left - run.advance / 2 * em, baseline, em)
        images[row] = image if drawing.threshold is None else (image >= drawing.threshold) * 255

    if not images.any():
        # Some variable fonts have no weight at all by default.
        middle = {tag: (axis.low + axis.high) / 2 for tag, axis in runs[0].font.axes.items()}
        if drawing.axes or not middle:
            raise UserError(f"{runs[0].font.face.name} draws no ink at these settings.")
        heavier = drawing.replace(axes=middle)
        return draw_characters(
            characters, heavier, skip_missing=skip_missing, frame=frame, clip=clip, report=report
        )

    face = runs[0].font.face.name if drawing.font else None
    left_out = [f"{describe_missing(missing, drawing)} They were left out."] if missing else []
    return GlyphSet(
        images,
        labels,
        drawing=Drawing.of(drawing).replace(face=face, size=size),
        frame=frame,
        fonts=tuple(dict.fromkeys(run.font.face.name for run in runs)),
        notes=(*left_out, *_same_variants(labels, images)),
    )


def _same_variants(labels: Sequence[str], images: Bytes) -> list[str]:
    """A note of the old forms and variants that the font draws just like another of the set."""
    variants = [n for n, c in enumerate(labels) if OLD_FORM.search(c) or VARIANT.search(c)]
    counts = Counter(image.tobytes() for image in images) if variants else {}
    same = [labels[n] for n in variants if counts[images[n].tobytes()] > 1]
    return [f"In this font, {listed(same, 5)} cannot be told from another form."] * bool(same)


def draw_rivals(glyphs: GlyphSet, report: Report) -> GlyphSet:
    """The rest of the first built-in set that has half of the glyphs, drawn as they were."""
    drawing, own = glyphs.drawing, set(glyphs.labels)
    if drawing is not None:
        for known in sorted(BUILT_IN.values(), key=lambda s: s.language != drawing.language):
            characters = known.characters()
            if known.name != "demo" and 2 * len(own.intersection(characters)) >= len(own):
                # One of its own leads, so that the font has something to draw.
                others = [glyphs.labels[0], *(c for c in characters if c not in own)]
                drawn = draw_characters(
                    others, drawing, skip_missing=True, frame=glyphs.frame, clip=True, report=report
                )
                return replace(drawn.subset(np.arange(1, len(drawn))), notes=())
    return glyphs.subset([])


def describe_missing(missing: Sequence[str], drawing: Drawing) -> str:
    lacking = f"{drawing.font} lacks" if drawing.font else "No bundled or installed font has"
    names = listed(list(map(_name, missing)), 40)
    sentence = f"{lacking} {counted(len(missing), 'character')}: {names}."
    if drawing.font and (blank := shape(missing[0], next(fonts_for(drawing)))) and not blank.box:
        sentence += f" Its glyph for {_name(missing[0])} has no outline."
    return sentence


def _name(character: str) -> str:
    """With code points, where the character would show as another or not at all."""
    codes = " ".join(f"U+{ord(c):04X}" for c in character)
    if OLD_FORM.match(character) or VARIANT.search(character):
        return f"{character} (the variant {codes})"
    return character if character.replace("\u200d", "").isprintable() else codes


def _frame(ink: Box, em_square: Box | None, margin: float) -> Frame:
    def around(box: Box) -> Frame:
        side = max(box.right - box.left, box.top - box.bottom) / (1 - 2 * margin)
        return Frame((box.left + box.right) / 2, (box.bottom + box.top) / 2, side)

    if em_square is None:
        return around(ink)
    frame = around(em_square)
    return frame if _holds(frame, ink) else around(union([ink, em_square]))


def _em_square(font: Font) -> Box:
    """Centred on a full, square character, since fonts' own line metrics disagree."""
    samples = (shape(character, font) for character in "国國田口한あ")
    box = next((run.box for run in samples if run and run.box), Box(0, -0.12, 1, 0.88))
    middle = (box.bottom + box.top) / 2 + 0.02  # enclosures hang a little low
    return Box(-0.5, middle - 0.5, 0.5, middle + 0.5)


def _holds(frame: Frame, ink: Box) -> bool:
    reach = max(frame.x - ink.left, ink.right - frame.x, frame.y - ink.bottom, ink.top - frame.y)
    return reach <= frame.side / 2 + 1e-9


def _centred(run: Run) -> Box:
    assert run.box is not None
    left, bottom, right, top = run.box
    return Box(left - run.advance / 2, bottom, right - run.advance / 2, top)


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character[0]) == "W"
