"""Pages without boxes: finding their characters, editing the boxes, and the commands."""

import csv
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

import glyphstudio
from glyphstudio.compute.features.gradient import unit_rows
from glyphstudio.compute.linkage import link
from glyphstudio.errors import UserError
from glyphstudio.glyphs.paging.edits import edited, halves, joined, overlaps, replaced
from glyphstudio.glyphs.paging.finder import find_characters
from glyphstudio.glyphs.paging.ink import dark_on_light
from glyphstudio.glyphs.paging.layout import Edits, Layout
from tests.printed_pages import LINES, print_page


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def assert_found(found, true):
    assert len(found) == len(true)
    assert overlaps(found, true).diagonal().min() > 0.5


@pytest.mark.parametrize("in_columns", [True, False])
def test_characters_come_in_reading_order(in_columns):
    page, true = print_page(in_columns=in_columns)
    found = find_characters(np.asarray(page))
    assert found.in_columns == in_columns
    assert_found(found.boxes, true)
    assert np.bincount(found.lines).tolist() == [len(line) for line in LINES]


@pytest.mark.parametrize(("direction", "in_columns"), [("columns-ltr", True), ("rows-rtl", False)])
def test_lines_can_be_read_the_other_way(direction, in_columns):
    page, true = print_page(in_columns=in_columns)
    lines = np.split(true, np.cumsum([len(line) for line in LINES[:-1]]))
    order = lines[::-1] if in_columns else [line[::-1] for line in lines]
    assert_found(find_characters(np.asarray(page), direction).boxes, np.concatenate(order))


def test_a_ruled_turned_and_shaded_negative_is_read():
    page, true = print_page()
    pen = ImageDraw.Draw(page)
    pen.rectangle((15, 15, page.width - 15, page.height - 15), outline=0, width=4)
    for x in (88, 144, 200):
        pen.line((x, 15, x, page.height - 15), 60)
    grey = np.asarray(page.rotate(3, Image.Resampling.BICUBIC, fillcolor=255))
    grey = 255 - (grey * np.linspace(0.65, 1, page.width)).astype(np.uint8)
    centres = ((true[:, :2] + true[:, 2:] - page.size) / 2) @ [1, 1j]
    moves = centres * np.exp(-1j * np.radians(3)) - centres
    moved = true + np.column_stack([moves.real, moves.imag] * 2)
    assert_found(find_characters(dark_on_light(grey)).boxes, moved)


def test_a_flat_character_in_a_row_is_no_scrap_of_a_rule():
    lines = ["學而一時習之一不亦說", "有朋自一遠方來一不樂", "人不知一而君子一其為"]
    page, true = print_page(lines, in_columns=False)
    grey = np.array(page)
    for left, top, right, bottom in true[np.array([*"".join(lines)]) == "一"]:
        grey[top:bottom, left:right] = grey[top:bottom, left:right].clip(90)  # as a hairline is
    assert len(find_characters(grey).boxes) == len(true)


def test_short_lines_keep_their_pitch():
    page, true = print_page(["陳興達", "阮福忠", "范登", "武彝巍", "吳從周", "胡文"])
    assert_found(find_characters(np.asarray(page), "columns").boxes, true)


@pytest.mark.parametrize(
    ("text", "pitch"), [("雲騰致雨露結為霜", 40), ("雲騰致雨露結為霜金生麗崑岡劍號巨", 25)]
)
def test_a_note_is_read_down_its_right_half_and_then_its_left(text, pitch):
    page, true = print_page(["天地玄黃宇宙洪荒", "日月", "寒來暑往秋收冬藏", "閏餘成歲律呂調陽"])
    small = glyphstudio.render(text=text, size=22).images
    left, top = true[9, 0] - 6, true[9, 3] + 14
    places = [(x, top + pitch * n) for x in (left + 26, left) for n in range(len(text) // 2)]
    for glyph, place in zip(small, places, strict=True):
        page.paste(Image.fromarray(255 - glyph), place)
    note = np.array([(x, y, x + 22, y + 22) for x, y in places])
    assert_found(find_characters(np.asarray(page)).boxes, np.vstack([true[:10], note, true[10:]]))


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(1, 90), st.integers(1, 90), st.floats(0, 1), st.integers(0, 9))
def test_any_picture_gives_boxes_that_lie_on_it(height, width, share, seed):
    blocks = np.random.default_rng(seed).random((height // 3 + 1, width // 3 + 1)) > share
    grey = np.kron(blocks, np.full((3, 3), 255))[:height, :width].astype(np.uint8)
    boxes = find_characters(dark_on_light(grey)).boxes
    assert (boxes[:, :2] >= 0).all() and (boxes[:, 2:] <= (width, height)).all()
    assert (boxes[:, :2] < boxes[:, 2:]).all()


@given(st.integers(0, 7), st.booleans())
@settings(max_examples=12, derandomize=True)
def test_a_box_that_is_split_and_joined_again_keeps_its_place(row, in_columns):
    boxes = [(90 - 50 * n, 30 * k, 110 - 50 * n, 30 * k + 26) for n in range(2) for k in range(4)]
    if not in_columns:
        boxes = [(top, 110 - right, bottom, 110 - left) for left, top, right, bottom in boxes]
    found = Layout(np.array(boxes), np.repeat([0, 1], 4), "columns" if in_columns else "rows")
    parts = halves(boxes[row], np.ones((20, 20)))
    split = replaced(Edits(), [boxes[row]], parts)
    assert [*map(tuple, edited(found, split).boxes)] == [*boxes[:row], *parts, *boxes[row + 1 :]]
    again = edited(found, replaced(split, parts, [joined(parts)]))
    np.testing.assert_equal((again.boxes, again.lines), (found.boxes, found.lines))


def test_alike_vectors_are_linked():
    random = np.random.default_rng(0)
    kinds = random.integers(0, 5, 300)
    vectors = random.normal(size=(5, 64))[kinds] + random.normal(0, 0.2, (300, 64))
    groups = link(unit_rows(vectors).astype(np.float32))
    np.testing.assert_equal(np.equal.outer(groups, groups), np.equal.outer(kinds, kinds))


def test_segment_gives_a_scanned_pdfs_boxes_in_its_own_pixels(command):
    page, true = print_page()
    blank = Image.new("L", page.size, 255)
    page.save("book.pdf", resolution=150, save_all=True, append_images=[blank, page])
    command("segment", "book.pdf", "--out", "set.npz")
    with np.load("set.npz") as saved:
        assert_found(saved["boxes"], np.vstack([true, true]))
        assert {*saved["page"]} == {"book.pdf page 1", "book.pdf page 3"}
        assert saved["images"].shape == (2 * len(true), 64, 64)


def test_segment_writes_the_text_and_the_counts(command):
    print_page()[0].save("page.png")
    among = "".join(LINES)
    command("segment", "page.png", "--among", among, "--out", "text.txt")
    assert Path("text.txt").read_text("utf-8-sig").split() == LINES
    glyphstudio.segment("page.png", among=among, out="counts.csv")
    rows = csv.DictReader(Path("counts.csv").read_text("utf-8-sig").splitlines())
    assert {r["character"]: int(r["count"]) for r in rows} == {c: among.count(c) for c in among}


def test_a_page_is_never_silently_one_glyph():
    page, true = print_page()
    page.save("page.png")
    cut = glyphstudio.render("page.png")
    assert len(cut) == len(true) and "--no-pages" in cut.notes[0]
    assert len(glyphstudio.render("page.png", pages=False)) == 1
    with zipfile.ZipFile("pages.zip", "w") as archive:
        archive.write("page.png")
    assert "holds pages" in glyphstudio.render("pages.zip").notes[0]


def test_a_glyph_or_a_word_is_no_page_and_neither_are_pictures_with_one_among_them():
    Path("set").mkdir()
    Image.fromarray(255 - glyphstudio.render(text="靈", size=400).images[0]).save("set/1.png")
    print_page(["天地玄黃宇宙洪荒月"], in_columns=False)[0].save("set/2.png")
    print_page(["天地玄黃宇宙", "洪荒月盈"], in_columns=False)[0].save("set/3.png")
    assert len(glyphstudio.render("set")) == 3
    print_page()[0].save("set/4.png")
    assert len(glyphstudio.render("set")) == 4


def test_hangul_and_wide_punctuation_are_suggested_as_guesses():
    lines = ["天地玄黃，宇宙洪荒。", "明月盈天，辰宿列張？"]
    print_page(lines, in_columns=False)[0].save("han.png")
    read = glyphstudio.segment("han.png", read=True)
    assert read.transcript.text().split() == lines and "guesses" in read.notes[-1]
    print_page(lines := ["나라말중국달문", "백성글날편한국"])[0].save("hangul.png")
    labels = glyphstudio.segment("hangul.png", read=True).labels
    assert np.mean(np.array(labels) == [*"".join(lines)]) > 0.8


def test_pages_from_several_folders_keep_short_names():
    for folder in "a/deep", "b":
        Path(folder).mkdir(parents=True)
        print_page(LINES[:2])[0].save(f"{folder}/{len(folder)}.png")
    assert {*glyphstudio.segment(["a/deep", "b"]).columns["page"]} == {"6.png", "1.png"}


def test_pages_without_characters_are_refused():
    Image.new("L", (300, 300), 240).save("blank.png")
    with pytest.raises(UserError, match="No characters were found on blank"):
        glyphstudio.segment("blank.png")
    Path("torn.png").write_bytes(b"no picture")
    with pytest.raises(UserError, match=r"torn\.png"):
        glyphstudio.segment("torn.png")
