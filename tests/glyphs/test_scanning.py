import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageDraw
from scipy import ndimage

import glyphstudio
from benchmarks._sheets import (
    BLACK,
    BLUE,
    PENCIL,
    PHONE,
    RED,
    SCANNER,
    draw_form,
    likeness,
    print_form,
    write,
)
from benchmarks.scanning import OTHER_FORMS, SHEET_LABELS
from glyphstudio import UserError
from glyphstudio.glyphs.scanning.batch import copy_starts
from glyphstudio.glyphs.scanning.geometry import SQUARE, homography, project
from glyphstudio.glyphs.scanning.layout import CODES, FormPage, grid_shape
from glyphstudio.printing.page import BOTTOM, LEFT, RIGHT, TOP

LETTERS = "ABEFGJKLPQRTYabefghk"
TABLE = {"rows": 5, "columns": 4, "text": LETTERS}


@pytest.fixture(scope="module")
def letters():
    return glyphstudio.render(text=LETTERS)


@pytest.fixture(scope="module")
def ours(letters):
    return print_form(glyphstudio.form(letters), dpi=130)


@pytest.fixture
def scan(tmp_path):
    def read(picture, **options):
        picture.save(tmp_path / "page.bmp")
        return glyphstudio.scan(tmp_path / "page.bmp", **options)

    return read


def assert_reads(found, glyphs):
    assert found.labels == glyphs.labels
    assert likeness(glyphs.images, found.images).min() > 0.88
    assert not found.clipped.any()


def pieces(ink):
    return ndimage.label(ink, np.ones((3, 3)))[1]


def marked(page, draw):
    layer = Image.new("RGB", page.size, "white")
    draw(ImageDraw.Draw(layer))
    return ImageChops.multiply(page, layer)


@pytest.mark.parametrize(("angle", "pen"), [(3, BLACK), (100, BLUE), (172, PENCIL), (225, BLUE)])
def test_our_form_needs_no_options_however_it_lies(scan, ours, letters, angle, pen):
    assert_reads(scan(replace(PHONE, angle=angle)(write(*ours, letters.images, pen))), letters)


@pytest.mark.parametrize("hidden", [(150, 0, 210, 44), (0, 235, 60, 297), (160, 15, 180, 40)])
def test_a_thumb_may_hide_a_code_and_a_corner_mark(scan, ours, letters, hidden):
    page = write(*ours, letters.images)
    ImageDraw.Draw(page).rectangle([mm * 130 / 25.4 for mm in hidden], (200, 150, 130))
    assert_reads(scan(PHONE(page)), letters)


def test_a_mirror_image_is_turned_back(scan, ours, letters):
    page = write(*ours, letters.images).transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    assert_reads(scan(SCANNER(page)), letters)


def test_a_tiff_that_is_cut_short_keeps_its_first_page(tmp_path, ours):
    path = tmp_path / "cut.tif"
    ours[0].save(path, append_images=[ours[0]], compression="tiff_lzw")
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4])
    found = glyphstudio.scan(path)
    assert len(found) == len(LETTERS)
    assert found.notes[0].startswith("Skipped cut.tif page 2")


def test_with_both_codes_spoiled_it_reads_as_any_other_form(scan, ours, letters):
    page = write(*ours, letters.images)
    for code in CODES * 130 / 25.4:
        ImageDraw.Draw(page).rectangle([*code[0], *code[2]], "white")
    with pytest.raises(UserError, match="codes are not legible"):
        scan(page)
    assert_reads(scan(page, rows=3, columns=8, text=LETTERS), letters)


def test_a_form_of_several_pages_carries_its_labels(command):
    characters = [*glyphstudio.render("gb2312", rows=tuple(range(90))).labels, "𠮟", "ก่", "پ"]
    command("form", "--text", " ".join(characters), "--paper", "Letter", "--out", "form.pdf")
    facts = json.loads(command("scan", "form.pdf", "--out", "set.npz", "--json"))
    assert list(np.load("set.npz")["labels"]) == characters
    assert (facts["writers"], facts["empty"], facts["clipped"]) == (1, 93, 0)


def test_urdu_runs_right_to_left_and_keeps_its_dots_under_stray_colour(scan):
    urdu = glyphstudio.render(text="بپتثنجچخزژشضغفق", size=200)
    page, boxes = print_form(glyphstudio.form(urdu), dpi=200)
    assert boxes[0, 0, 0] > boxes[1, 0, 0]
    page = write(page, boxes, urdu.images, share=(0.9, 0.95))
    colours = [(RED, 4), ((255, 240, 60), 40), ((40, 170, 70), 4)] * 5

    def scribble(pen):
        for box, (colour, width) in zip(boxes, colours, strict=True):
            pen.line([*(box[0] + 20), *(box[2] - 20)], colour, width)

    clean, found = scan(SCANNER(page)), scan(SCANNER(marked(page, scribble)))
    assert_reads(found, urdu)
    assert list(map(pieces, found.ink)) == list(map(pieces, clean.ink))
    assert min(map(pieces, found.ink)) >= 2
    kept = scan(SCANNER(marked(page, scribble)), keep_colours=True)
    assert kept.ink[0].sum() > 1.15 * found.ink[0].sum()


def test_fine_dots_stay_on_a_sheet_of_one_letter_and_dust_goes(scan):
    page, boxes = draw_form(4, 4, (240, 240))

    def pe(pen):
        for x, y in boxes[:, 0]:
            pen.arc([x + 50, y + 20, x + 190, y + 140], 0, 180, BLUE, 4)
            for dot in (95, 115, 135):
                pen.ellipse([x + dot, y + 160, x + dot + 4, y + 164], BLUE)
            pen.point([x + 30, y + 200], "black")

    found = scan(PHONE(marked(page, pe)), rows=4, columns=4, turn=180)
    assert list(map(pieces, found.ink)) == [4] * 16


def test_a_change_of_pen_is_not_stray_colour(scan, ours, letters):
    page = write(ours[0], ours[1][:16], letters.images)
    assert_reads(scan(write(page, ours[1][16:], letters.images[16:], (40, 70, 210))), letters)


@pytest.mark.parametrize(("turns", "kind"), list(enumerate(OTHER_FORMS)))
def test_other_forms_are_set_upright_by_their_writing(scan, letters, turns, kind):
    page = write(*draw_form(5, 4, **kind), letters.images)
    assert_reads(scan(replace(PHONE, angle=90 * turns - 8)(page), **TABLE), letters)


def test_guide_lines_are_removed(scan, letters):
    page, boxes = draw_form(5, 4)

    def guides(pen):
        for a, b, c, d in boxes:
            pen.line([*(a + b) / 2, *(c + d) / 2], (190, 190, 190), 2)
            pen.line([*(a + d) / 2, *(b + c) / 2], (190, 190, 190), 2)

    assert_reads(
        scan(SCANNER(write(marked(page, guides), boxes, letters.images)), **TABLE), letters
    )


def test_right_to_left_and_labels_by_column(scan, letters):
    page, boxes = draw_form(5, 4)
    leftwards = boxes.reshape(5, 4, 4, 2)[:, ::-1].reshape(-1, 4, 2)
    picture = write(page, leftwards, letters.images).rotate(180)
    assert_reads(scan(picture, **TABLE, right_to_left=True), letters)
    columns = letters.subset([0, 1, 2, 3] * 5)
    assert_reads(scan(write(page, boxes, columns.images), **TABLE | {"text": "ABEF"}), columns)


def test_wrong_labels_are_noticed_and_turn_nothing(scan, letters):
    shifted = LETTERS[7:] + LETTERS[:7]
    found = scan(write(*draw_form(5, 4), letters.images), **TABLE | {"text": shifted})
    assert likeness(letters.images, found.images).min() > 0.88
    assert "unlike its labels" in found.notes[0]


def test_the_pages_of_another_form_are_told_apart(tmp_path, letters):
    blank = draw_form(2, 5)
    for name, part in [("a", slice(10, 20)), ("b", slice(10))]:
        write(*blank, letters.images[part]).save(tmp_path / f"{name}.png")
    found = glyphstudio.scan(tmp_path, rows=2, columns=5, text=LETTERS)
    assert_reads(found, letters.subset([*range(10, 20), *range(10)]))
    assert set(found.writers) == {"a.png"}


def test_empty_clipped_and_rescanned_cells_are_flagged(tmp_path, ours, letters):
    page, boxes = ours
    first = write(page, boxes[1:], letters.images[1:])
    ImageDraw.Draw(first).line([*boxes[5].mean(axis=0), *(boxes[5, 2] + 6)], BLACK, 3)
    other = write(page, boxes, letters.images, seed=1)
    for name, picture in {"1": SCANNER(first), "2": SCANNER(other), "3": PHONE(first)}.items():
        picture.save(tmp_path / f"{name}.jpg")
    review = glyphstudio.scan(tmp_path).review
    assert np.flatnonzero(review.empty).tolist() == [0, 40]
    assert np.flatnonzero(review.clipped).tolist() == [5, 45]
    assert review.original[41:].tolist() == list(range(1, 20))
    assert review.duplicate[:40].sum() <= 1
    assert len(glyphstudio.scan(tmp_path / "1.jpg", skip_empty=True)) == 19


def test_bad_pages_do_not_stop_the_batch(command, tmp_path, ours, letters):
    a, b = (write(*ours, letters.images, seed=seed) for seed in range(2))
    blank = Image.new("RGB", a.size, "white")
    a.convert("1", dither=0).save("z.tif", append_images=[blank, b.convert("CMYK")])
    b.save("y.pdf", append_images=[blank], resolution=72)
    (tmp_path / "broken.png").write_bytes(b"\x89PNG")
    files = "z.tif", "broken.png", "y.pdf"
    notes = json.loads(command("scan", *files, "--size", 48, "--out", "set.npz", "--json"))["notes"]
    saved = np.load("set.npz")
    assert saved["images"].shape == (60, 48, 48)
    assert list(saved["writers"][::20]) == ["z.tif page 1", "z.tif page 3", "y.pdf page 1"]
    assert notes == [
        "Skipped broken.png: It is not a whole PNG, JPEG, HEIC, TIFF or like image.",
        "Skipped z.tif page 2, y.pdf page 2: No form was found on it.",
    ]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("scan table.png", "it seems to have 5 rows of 4"),
        ("scan table.png --rows 6 --columns 4", "5 rows of 4, not 6 of 4"),
        ("scan table.png --rows 4 --columns 4", "5 rows of 4, not 4 of 4"),
        ("scan table.png --rows 4 --columns 4 --text abcd", "--label-by"),
        ("scan table.png --labels thai --text a", "not both"),
        ("scan missing.png", "missing.png"),
        ("scan", "at least one scan"),
        ("form thai", "End the name out.npz in .pdf"),
        ("form gb2312 --size 8 --repeats 200", "over the limit"),
    ],
)
def test_mistakes_name_their_remedy(command, tmp_path, words, message):
    draw_form(5, 4)[0].save("table.png")
    assert message in command(
        *words.split(), "--out", "out.pdf" if "gb2312" in words else "out.npz", status=2
    )
    assert not (tmp_path / "out.npz").exists()


@pytest.mark.parametrize("capture", [None, PHONE, replace(PHONE, angle=80)])
def test_a_real_sheet_comes_out_clean(scan, shared, capture):
    with Image.open(shared / "data" / "handwriting-sheet.jpg") as sheet:
        found = scan(capture(sheet) if capture else sheet, rows=10, columns=8, text=SHEET_LABELS)
    assert "".join(found.labels) == SHEET_LABELS
    assert found.review.facts() == {"empty": 0, "clipped": 0, "duplicate": 0}
    assert found.images[:, 8:-8, 8:-8].sum() == found.images.sum()
    counts = {k: pieces(image > 0) for k, image in zip(found.labels, found.images, strict=True)}
    assert [counts[k] for k in "ij;:!?=%.lLO"] == [2] * 7 + [3, 1, 1, 1, 1]


@given(
    st.lists(
        st.text(st.characters(codec="utf-8", min_codepoint=1), min_size=1, max_size=3),
        min_size=1,
        max_size=12,
    ),
    st.integers(14, 40),
    st.booleans(),
)
def test_a_code_gives_back_its_page(labels, box, leftwards):
    page = FormPage(tuple(labels), box, leftwards, 7, 1, 3)
    assert FormPage.decode(page.encode(1)) == (page, 1)
    assert FormPage.decode(page.encode(1)[:-1]) is None
    assert FormPage.decode("".join(labels).encode()) is None


@given(st.integers(14, 40))
def test_boxes_fit_both_papers_and_clear_the_codes(box):
    boxes = FormPage(("a",) * np.prod(grid_shape(box)), box, False, 0, 0, 1).boxes()
    x, y = boxes.reshape(-1, 2).T
    assert LEFT < x.min() < x.max() < RIGHT
    assert TOP < CODES[0, 2, 1] < y.min() < y.max() < CODES[1, 0, 1] < BOTTOM


@given(st.lists(st.floats(-0.2, 0.2), min_size=8, max_size=8))
def test_a_homography_meets_its_corners(moves):
    quad = 3000 * (SQUARE + np.reshape(moves, (4, 2)))
    assert np.allclose(project(homography(SQUARE, quad), SQUARE), quad, atol=1e-4)


@pytest.mark.parametrize(
    ("pile", "starts"),
    [
        ([0, 0, 0], [0, 1, 2]),
        ([1, 2, 0], [0]),
        ([0, 1, 2, 1, 2, 0, 1, 2], [0, 3, 5]),
        ([2, 1, 0, 2, 1, 0], [0, 3]),
    ],
)
def test_each_copy_of_a_form_is_one_writer(pile, starts):
    assert copy_starts(pile) == starts


def test_a_row_too_few_is_refused(shared):
    with pytest.raises(UserError, match="10 rows of 8, not 9 of 8"):
        glyphstudio.scan(shared / "data" / "handwriting-sheet.jpg", rows=9, columns=8)
