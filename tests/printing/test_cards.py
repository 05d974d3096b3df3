import numpy as np
import pypdfium2
import pytest
from hypothesis import given
from hypothesis.extra.numpy import array_shapes, arrays
from PIL import Image

import glyphstudio
from glyphstudio.glyphs.readings import gloss, readings_for
from glyphstudio.printing.cards import CardSheets, card_places
from glyphstudio.printing.outline import outlines
from glyphstudio.printing.page import BOTTOM, RIGHT, Curves, Group
from glyphstudio.printing.pdf import pdf_pages


def text_of(path):
    return "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))


def inside(polygons, shape):
    """Which pixel centres the polygons hold, by counting the edges to the left of each."""
    y, x = np.mgrid[: shape[0], : shape[1]] + 0.5 + 1e-9
    crossings = np.zeros(shape, int)
    for points in polygons:
        for (x0, y0), (x1, y1) in zip(points, np.roll(points, -1, axis=0), strict=True):
            if y0 != y1:
                crossings += ((y0 < y) != (y1 < y)) & (x0 + (y - y0) * (x1 - x0) / (y1 - y0) < x)
    return crossings % 2 == 1


@pytest.mark.parametrize("smooth", [False, True])
@given(arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=12)))
def test_outlines_hold_exactly_the_ink(smooth, ink):
    assert (inside(outlines(ink, smooth), ink.shape) == ink).all()


def test_smoothing_keeps_a_glyph_and_needs_fewer_points():
    ink = glyphstudio.render(text="好").ink[0]
    assert (inside(outlines(ink), ink.shape) == ink).all()
    assert sum(map(len, outlines(ink))) < sum(map(len, outlines(ink, smooth=False)))


@pytest.mark.parametrize("side", [25, 58, 93.5, 180])
def test_cards_of_any_size_fit_both_papers(side):
    places = card_places(40, side)
    assert len(set(places)) == 40
    assert all(x + side <= RIGHT and y + side <= BOTTOM for _, x, y in places)


@pytest.fixture(scope="module")
def decks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("decks")
    deck = glyphstudio.deck(paper="A4", out=folder / "A4")
    deck.export(folder / "Letter", CardSheets(paper="Letter"))
    return folder, deck


def test_cards_are_vectors_at_true_size_that_printers_will_not_scale(decks):
    folder, deck = decks
    data = (folder / "A4/cards.pdf").read_bytes()
    assert b"/PrintScaling /None" in data
    assert b"/Subtype /Image" not in data
    pages = list(pdf_pages(folder / "A4/cards.pdf", dpi=254))
    assert pages[0].shape == pytest.approx((2970, 2100), abs=1)
    for card, (sheet, x, y) in zip(deck.cards, card_places(len(deck.cards), 58), strict=True):
        centres = 58 * (0.12 + 0.76 * (np.arange(100) + 0.5) / 100)
        rows, columns = (((start + centres) * 10).astype(int) for start in (y, x))
        assert ((pages[sheet][np.ix_(rows, columns)] < 128) != card).mean() < 0.015  # the edges


def test_letter_holds_the_same_artwork_in_the_same_place(decks):
    a4, letter = (next(pdf_pages(decks[0] / p / "cards.pdf", 254)) < 128 for p in ("A4", "Letter"))
    assert (a4[:2700, :2050] != letter[:2700, :2050]).sum() < 0.12 * a4.sum()
    assert not a4[2700:].any()
    assert not letter[:, 2050:].any()


def test_the_recipe_sheet_gives_every_recipe(decks):
    folder, deck = decks
    text = text_of(folder / "A4/recipes.pdf")
    assert len(deck.recipes) == 30
    for row in range(30):
        assert " + ".join(str(card + 1) for card in deck.cards_of(row)) in text
    assert "younger sister" in text and "prostitute" not in text


def test_only_what_the_teacher_picks_is_added_or_left_out(decks, tmp_path):
    decks[1].export(tmp_path, CardSheets(extras="妓", omit="妹"))
    for name in ("recipes", "exercises", "answers"):
        text = text_of(tmp_path / f"{name}.pdf")
        assert "prostitute" in text and "younger" not in text
    with pytest.raises(glyphstudio.UserError, match="do not make 猫"):
        glyphstudio.deck(text="好", size=32, extras="猫", out=tmp_path / "none")
    assert not (tmp_path / "none").exists()


def test_each_exercise_lacks_one_picture_that_its_answer_has(decks):
    pages = decks[1].pages(CardSheets())

    def pictures(name):
        lines = (m for page in pages[name] for m in page.marks if isinstance(m, Group))
        return [{m.outline for m in line.marks if isinstance(m, Curves)} for line in lines]

    pairs = list(zip(pictures("exercises"), pictures("answers"), strict=True))
    assert len(pairs) == 30
    assert all(asked < answered and len(answered - asked) == 1 for asked, answered in pairs)
    assert text_of(decks[0] / "A4/exercises.pdf").count("?") == 15


def test_pupils_read_their_own_wording(tmp_path):
    (tmp_path / "own.po").write_text('msgid "Exercises"\nmsgstr "Aufgaben"\n')
    glyphstudio.deck(text="กข", size=32, pupil_language=str(tmp_path / "own.po"), out=tmp_path)
    assert "Aufgaben" in text_of(tmp_path / "exercises.pdf")


def test_readings_suit_the_set():
    assert gloss("长", readings_for("长大", None)).reading == "zhǎng, cháng"
    assert gloss("学", readings_for("学校", "ja")).reading == "GAKU, manabu"
    assert readings_for("読書", None) == readings_for("山は", None) == "japanese"
    assert readings_for("讀書", None) == "pinyin"
    assert gloss("茶\ufe00", "pinyin") == ("chá", "tea")
    assert gloss("ก", "pinyin") == gloss("", "japanese") == ("", "")


def test_stacking_multiplies_light_and_refuses_unlike_slides(tmp_path):
    for name, levels in {"a": [255, 0, 128], "b": [255, 255, 128], "c": [0]}.items():
        Image.fromarray(np.array([levels], np.uint8)).save(tmp_path / f"{name}.png")
    assert glyphstudio.stack(tmp_path / "a.png", tmp_path / "b.png").tolist() == [[255, 0, 64]]
    with pytest.raises(glyphstudio.UserError, match="one set"):
        glyphstudio.stack([tmp_path / "a.png", tmp_path / "c.png"])
