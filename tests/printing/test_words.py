from dataclasses import replace

import numpy as np
import pytest
from scipy.ndimage import binary_dilation

from glyphstudio.glyphs.glyphset import Drawing
from glyphstudio.glyphs.lettering import draw_page
from glyphstudio.glyphs.typeset import Typesetter
from glyphstudio.printing.page import Group, Page, Text
from glyphstudio.printing.pdf import pdf_bytes, pdf_pages
from glyphstudio.printing.words import width_of, words, wrapped


@pytest.fixture
def printed(tmp_path):
    def darkness(*marks, per_mm=4):
        (tmp_path / "page.pdf").write_bytes(pdf_bytes([Page("A4", list(marks))], "Words"))
        return 1 - next(pdf_pages(tmp_path / "page.pdf", 25.4 * per_mm)) / 255

    return darkness


@pytest.mark.parametrize("text", ["回國鬱ぬ", "แผ่นใสที่", "پاکستان", "Đặng", "김민준", "नमस्ते"])
def test_outlines_are_the_fonts_own_with_overlaps_filled_and_holes_open(printed, text):
    paragraph = Typesetter(Drawing(), "").paragraphs(text)[0]
    line = paragraph.line(0, len(paragraph))
    letters = [
        replace(c, x=(c.x - line.box.left) * 160, y=c.y * 160 + 240, em=160) for c in line.letters
    ]
    ours = printed(words(text, 0, 60, 40, 200, bold=False))[:400, :800] > 0.5
    theirs = draw_page(letters, ours.shape)
    assert theirs.any()
    assert not (ours & ~binary_dilation(theirs, iterations=2)).any()
    assert not (theirs & ~binary_dilation(ours, iterations=2)).any()


@pytest.mark.parametrize("text", ["Wide Women", "胶片 2 李明"])
@pytest.mark.parametrize(("align", "left"), [("left", 100), ("centre", 85), ("right", 70)])
def test_words_shrink_to_their_room_and_are_aligned(printed, text, align, left):
    columns = np.flatnonzero(printed(words(text, 100, 50, 20, 30, align=align)).any(axis=0)) / 4
    assert (columns[0], columns[-1]) == pytest.approx((left, left + 30), abs=0.8)


def test_bold_is_darker_and_a_viewer_does_not_fatten_a_plain_stroke(printed):
    def ink(bold, per_mm):
        return printed(words("一l", 9, 9, 3.4, 50, bold=bold), per_mm=per_mm).sum() / per_mm**2

    assert ink(True, 8) > 1.15 * ink(False, 8)
    assert ink(False, 3) == pytest.approx(ink(False, 8), rel=0.1)


def test_western_text_stays_text_and_japanese_has_its_own_forms(printed):
    assert words("Zoë “B”", 1, 2, 3, 99) == Text("Zoë “B”", 1, 2, 3, bold=True)
    chinese, japanese = (printed(words("直", 9, 30, 20, 50, language=c)) for c in ("zh-Hans", "ja"))
    assert (chinese != japanese).any()


@pytest.mark.parametrize("unknown", ["\U0010fffd", "\ud800"])
def test_a_character_that_no_font_has_gets_a_stand_in(printed, unknown):
    got, wanted = (printed(words(f"李{c}明", 9, 30, 9, 99)) for c in (unknown, "?"))
    assert (got == wanted).all()


@pytest.mark.parametrize("text", ["", "\n", "\u200b"])
def test_invisible_text_has_no_width(printed, text):
    assert width_of(text) == 0
    assert not printed(words(text, 9, 9, 3, 50)).any()


@pytest.mark.parametrize("sentence", ["WWW mill. ", "把胶片叠起来。", "ซ้อนแผ่นใสให้ตรงกัน", "Łx"])
def test_prose_fills_its_width_and_no_more(printed, sentence):
    lines = wrapped(sentence * 40, 4, 60)
    page = printed(*(Group([line], 10, 10 + 6 * n) for n, line in enumerate(lines)))
    assert 62 < np.flatnonzero(page.any(axis=0))[-1] / 4 <= 70.3
    assert len(lines) >= 4 * width_of(sentence * 40, bold=False) / 60 - 1
