"""Fonts from labelled glyphs, as other programs read them."""

import string
from dataclasses import replace
from io import BytesIO

import numpy as np
import ots
import pathops
import pytest
import uharfbuzz as hb
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables._g_l_y_f import Glyph
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont

import glyphstudio
from benchmarks._sheets import likeness
from benchmarks._writer import SLIPS, spoil
from glyphstudio.errors import UserError
from glyphstudio.glyphs.curves import Outline
from glyphstudio.glyphs.font_making.glyf import EM, pack
from glyphstudio.glyphs.font_making.written import pick_written
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.scanning.cells import centred

LATIN = "HEThdkxnoapgy.,'-"
HAN = "枝技伎肢吧杷把肥好仔咕枯估姑叮打"


def pictures(text):
    drawn = glyphstudio.render(text=text, size=64)
    return GlyphSet(drawn.images, drawn.labels)


def measures(font):
    """For each character, in ems: left, bottom, right, top and advance."""
    tables = TTFont(BytesIO(font.truetype))
    found = {chr(code): (tables["glyf"][n], n) for code, n in tables.getBestCmap().items()}
    return {
        c: np.array([g.xMin, g.yMin, g.xMax, g.yMax, tables["hmtx"][n][0]]) / EM
        for c, (g, n) in found.items()
        if g.numberOfContours
    }


def drawn_by_freetype(file, character):
    image = Image.new("L", (128, 128))
    ImageDraw.Draw(image).text((20, 95), character, 255, ImageFont.truetype(file, 80), anchor="ls")
    return np.asarray(image)


def assert_sits_on_a_line(font):
    left, bottom, right, top, advance = (
        dict(zip(found := measures(font), column, strict=True))
        for column in np.array([*measures(font).values()]).T
    )
    assert all(abs(bottom[c]) < 0.025 for c in "HEThdkxnoa.")
    assert all(bottom[c] < -0.09 and top[c] < 0.65 for c in "pgy")
    assert max(top[c] for c in "xnoa") < min(top[c] for c in "HEThdk") - 0.08
    assert bottom[","] < 0 < top[","] < 0.25 < bottom["'"]
    assert 0.1 < bottom["-"] < top["-"] < 0.45
    assert top["."] < 0.2
    assert all(0 < left[c] < 0.12 and 0 < advance[c] - right[c] < 0.12 for c in "HEThxnoa.")
    assert "’" in found


def adrift(image, rng):
    grown = np.pad(image, 12)
    return np.roll(grown, rng.integers(-10, 11, 2), (0, 1))


@pytest.mark.parametrize("change", [lambda i, _: i, lambda i, _: centred(i, 64), adrift])
def test_latin_gets_its_line_whether_drawn_cropped_or_adrift(change):
    glyphs, rng = pictures(LATIN), np.random.default_rng(0)
    images = np.array([change(image, rng) for image in glyphs.images])
    assert_sits_on_a_line(glyphstudio.font(replace(glyphs, images=images)))


def test_a_real_sheet_becomes_a_font(shared):
    labels = string.ascii_uppercase + string.ascii_lowercase + "0123456789.,;:!?\"'-+=/%&()[]"
    sheet = shared / "data/handwriting-sheet.jpg"
    font = glyphstudio.font(glyphstudio.scan(sheet, rows=10, columns=8, text=labels))
    assert (len(font.written.glyphs), font.notes) == (80, ())
    assert_sits_on_a_line(font)


@pytest.mark.parametrize("name", ["hand.ttf", "hand.woff2"])
def test_the_file_is_sound_and_draws_what_was_given(command, name):
    np.savez("set.npz", **(glyphs := pictures("好𠮟あゃ。Ag")).arrays())
    command("font", "set.npz", "--name", "我的 <b>(Hand)", "--out", name)
    assert ots.sanitize(name, "clean", capture_output=True).returncode == 0
    tables = TTFont(name)
    assert tables["name"].getBestFamilyName() == "我的 <b>(Hand)"
    assert tables["name"].getDebugName(6).replace("-", "").isalnum()
    assert tables["hmtx"][tables.getBestCmap()[0x20]][0] > 0.2 * EM
    tables.flavor, stated = None, vars(tables["head"]).copy()
    tables.save("plain.ttf")  # which works out the bounds afresh
    assert all(getattr(tables["head"], key) == stated[key] for key in ("xMin", "yMin", "yMax"))
    seen = [drawn_by_freetype("plain.ttf", c) for c in glyphs.labels]
    assert likeness(glyphs.images, seen).min() > 0.95


def test_vertical_text_turns_brackets_and_moves_stops():
    font = hb.Font(hb.Face(glyphstudio.font(pictures("国あ「。")).truetype))
    buffer = hb.Buffer()
    buffer.add_str("国「。")
    buffer.direction = "ttb"
    buffer.guess_segment_properties()
    hb.shape(font, buffer)
    square, bracket, stop = (font.get_glyph_extents(i.codepoint) for i in buffer.glyph_infos)
    assert {(p.y_advance, p.x_offset, p.y_offset) for p in buffer.glyph_positions} == {
        (-EM, -EM / 2, -880)
    }
    assert abs(square.y_bearing + square.height / 2 - 380) < 40
    assert bracket.width > -bracket.height
    assert min(stop.x_bearing, stop.y_bearing + stop.height) > 400


def test_like_shapes_stand_in_and_the_rest_is_said_to_be_lacking():
    font = glyphstudio.font(pictures("国あつ,"))
    found = measures(font)
    assert found["，"][4] == 1
    assert np.ptp(found["っ"][[0, 2]]) < 0.9 * np.ptp(found["つ"][[0, 2]])
    assert {"。", "い"} <= {*font.lacks}
    assert "still lacks" in font.notes[-1]


@pytest.mark.parametrize(
    ("source", "words"), [("thai", "Thai script needs mark"), ("urdu", "Arabic script needs join")]
)
def test_scripts_that_need_shaping_are_refused_by_name(command, tmp_path, source, words):
    assert words in command("font", source, "--size", 16, "--out", "no.ttf", status=2)
    assert not [*tmp_path.iterdir()]


def test_the_last_good_box_counts():
    glyphs, rng = pictures(HAN), np.random.default_rng(0)
    images = np.concatenate([glyphs.images, np.roll(glyphs.images[:4], 1, axis=1)])
    for row, how in zip(range(4, 8), SLIPS, strict=True):
        images[row] = spoil(images[row], how, rng)
    images[[8, 17]], images[18] = 0, spoil(images[18], "cross", rng)
    boxes = GlyphSet(images, (*HAN, *HAN[:4]), clipped=np.arange(20) == 19)
    written = pick_written(boxes, trusted=HAN[4])
    assert written.glyphs.source_rows[:5].tolist() == [16, 1, 2, 3, 4]
    assert (written.spoiled, written.empty) == (tuple(HAN[5:8]), (HAN[8],))


def test_labels_are_characters_or_codes():
    glyphs = pictures("ABC")
    font = glyphstudio.font(replace(glyphs, labels=("U+0041", "e\u0301", "class 3")))
    assert font.written.glyphs.labels == ("A", "é")
    assert "class 3" in font.notes[0]
    with pytest.raises(UserError, match="No label is a single character"):
        glyphstudio.font(replace(glyphs, labels=("one", "two", "three")))


def test_the_rest_is_made_and_new_characters_get_private_codes(tmp_path):
    (tmp_path / "wanted.txt").write_text("妓鼠", encoding="utf-8")
    Image.fromarray(255 - pictures("鼠").images[0]).save(tmp_path / "new.png")
    add = ["⿰亻巴", f"E000={tmp_path / 'new.png'}"]
    font = glyphstudio.font(pictures(HAN), complete=tmp_path / "wanted.txt", add=add)
    assert ([*font.made], font.left_out, font.to_write) == (["妓"], ("鼠",), ("鼠",))
    seen = [drawn_by_freetype(BytesIO(font.truetype), c) for c in "妓\ue000\ue001"]
    assert likeness(pictures("妓鼠").images, seen[:2]).min() > 0.8
    assert (font.added["\ue001"], seen[2].any()) == ("⿰亻巴", True)
    with pytest.raises(UserError, match="not a private-use code"):
        glyphstudio.font(pictures("好"), add=["4E00=⿰女女"])
    with pytest.raises(UserError, match=r"⿰女青 cannot be added\. .* has no"):
        glyphstudio.font(pictures("好"), add=["⿰女女", "⿰女青"])


@given(
    st.lists(st.tuples(*[st.floats(0.2, 0.8)] * 2, st.floats(0.05, 0.4)), min_size=1, max_size=5)
)
def test_packed_blobs_keep_their_ink_run_clockwise_and_never_overlap(blobs):
    def draw(pen):
        for x, y, r in blobs:
            pen.moveTo((x - r, y))
            pen.curveTo((x - r, y - r), (x + r, y - r), (x + r, y))
            pen.lineTo((x, y + r))
            pen.closePath()

    outline, path = Outline.drawn(draw), pathops.Path()
    (glyph := Glyph(pack(outline, 1).data)).expand(None)
    glyph.draw(path.getPen(), None)
    assert path.clockwise
    assert path.area / EM**2 == pytest.approx(outline.merged().area, rel=0.03)
