import numpy as np
import pypdfium2
import pytest
from hypothesis import given
from hypothesis.extra.numpy import array_shapes, arrays
from PIL import Image

import glyphstudio
from glyphstudio.printing.cards import card_places
from glyphstudio.printing.outline import outlines
from glyphstudio.printing.page import BOTTOM, RIGHT
from glyphstudio.printing.pdf import pdf_pages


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
    made = [glyphstudio.deck(paper=paper, out=folder / paper) for paper in ("A4", "Letter")]
    return folder, made[0]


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
        assert ((pages[sheet][np.ix_(rows, columns)] < 128) != card).mean() < 0.01


def test_letter_holds_the_same_artwork_in_the_same_place(decks):
    a4, letter = (next(pdf_pages(decks[0] / p / "cards.pdf", 254)) < 128 for p in ("A4", "Letter"))
    assert (a4[:2700, :2050] != letter[:2700, :2050]).sum() < 0.12 * a4.sum()
    assert not a4[2700:].any()
    assert not letter[:, 2050:].any()


def test_the_recipe_sheet_gives_every_recipe(decks):
    folder, deck = decks
    document = pypdfium2.PdfDocument(folder / "A4/recipes.pdf")
    text = "".join(page.get_textpage().get_text_range() for page in document)
    assert len(deck.recipes) == 30
    for recipe in deck.recipes:
        assert " + ".join(str(card + 1) for card in np.flatnonzero(recipe)) in text


def test_stacking_multiplies_light_and_refuses_unlike_slides(tmp_path):
    for name, levels in {"a": [255, 0, 128], "b": [255, 255, 128], "c": [0]}.items():
        Image.fromarray(np.array([levels], np.uint8)).save(tmp_path / f"{name}.png")
    assert glyphstudio.stack(tmp_path / "a.png", tmp_path / "b.png").tolist() == [[255, 0, 64]]
    with pytest.raises(glyphstudio.UserError, match="one set"):
        glyphstudio.stack([tmp_path / "a.png", tmp_path / "c.png"])
