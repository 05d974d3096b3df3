"""The light table shows what the printed slides give."""

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage

from glyphstudio.compute.optics import DISPLAY_GAMMA
from glyphstudio.gui.panels.shares.tray import thumbnail
from glyphstudio.printing.pdf import pdf_pages
from glyphstudio.project.stages.deck import OPTICS
from glyphstudio.project.stages.shares import SHARES
from glyphstudio.sharing.schemes import plan_for

PER_MM = 20


@pytest.fixture
def panel(window, message_panel, settle):
    window.session.edit(OPTICS, transmittance=1, opacity=1)
    window.session.edit(SHARES, message="Noon")
    settle()
    return message_panel


def light_on(table):
    image = table.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
    levels = np.array(image.constBits())[1::4].reshape(image.height(), image.width())
    return (levels / np.float32(255)) ** DISPLAY_GAMMA


def by_block(light, middle, per_mm, panel):
    """The mean of each block but those at the rim, where a slide that is off lets the lamp by."""
    (width, height), shape = panel.shares.group().size, plan_for(panel.shares.params).shape
    half = np.array([width, height]) * per_mm / 2
    box = *(middle - half), *(middle + half)
    fine = Image.fromarray(light).resize((8 * shape[1], 8 * shape[0]), Image.Resampling.BOX, box)
    return np.asarray(fine.reduce(8))[2:-2, 2:-2]


def shown(panel):
    table = panel.table
    middle = table.to_screen(1).map(QPointF(*table.film.size) / 2).toTuple()
    light = light_on(table) / table.film.exposure(table)
    return by_block(light, np.array(middle), table.pixels_per_mm, panel)


@pytest.mark.parametrize("settings", [{}, {"tolerance": 0.7}, {"look": "textbook"}])
def test_the_table_agrees_with_the_product_of_the_pdfs(
    window, panel, settle, tmp_path, monkeypatch, settings
):
    window.session.edit(SHARES, **settings)
    settle()
    panel.export(tmp_path)
    settle()
    panel.notice.hide()
    settle()
    lower, upper = (next(pdf_pages(tmp_path / f"slide-{n}.pdf", 25.4 * PER_MM)) for n in (1, 2))
    for right, down in [(0, 0), (0.5, 0), (0, -0.5), (1.2, 0)]:
        panel.table.move_top(x=right, y=down)
        moved = np.roll(upper, (round(down * PER_MM), round(right * PER_MM)), (0, 1))
        product = lower * (moved / np.float32(255 * 255))
        printed, seen = (
            by_block(product, np.array([105, 135]) * PER_MM, PER_MM, panel),
            shown(panel),
        )
        assert np.corrcoef(printed.ravel(), seen.ravel())[0, 1] > 0.9
        with monkeypatch.context() as patch:  # so that no window clips
            patch.setattr(panel.table.film, "exposure", lambda _: 1)
            seen = shown(panel)
        # The PDF's thin slivers of light are only good to a part of a rendered pixel.
        assert seen.mean() == pytest.approx(printed.mean(), rel=0.2)
        assert abs(seen - printed).max() < 0.08


@pytest.mark.parametrize("tolerance", [0.2, 0.5, 1])
def test_no_light_strays_until_two_bands_off(window, panel, settle, tolerance):
    window.session.edit(SHARES, tolerance=tolerance)
    settle()
    slides = panel.shares.group()
    top = np.flatnonzero(slides.secret().any(axis=1))[0] // 2  # the first row of blocks with ink
    for off, strays in [(0, False), (2 * slides.band, False), (3 * slides.band, True)]:
        panel.table.move_top(x=off)
        assert (shown(panel)[: top - 6].mean() > 0.002) == strays


def test_letters_are_bright_on_black_and_a_lone_slide_has_no_moire(panel):
    is_lit = panel.shares.group().secret()[::2, ::2][2:-2, 2:-2]
    seen = shown(panel) * panel.table.film.exposure(panel.table)
    assert seen[is_lit].mean() > 0.45
    assert np.median(seen[~is_lit]) == 0
    panel.table.lay([1])
    for turn in (0, 0.7):
        panel.table.move_top(turn=turn)
        blocks = shown(panel)
        assert max(np.ptp(blocks.mean(axis)) for axis in (0, 1)) < 0.12 * blocks.mean()


def test_three_slides_that_are_all_off_are_multiplied_in_any_order(window, panel, settle):
    window.session.edit(SHARES, holders=3, needed=3)
    settle()
    table = panel.table
    table.move_top(x=0.25)
    table.lay([1, 3, 2])
    table.move_top(y=0.25)
    first = shown(panel)
    table.lay([3, 2, 1])
    assert np.corrcoef(first.ravel(), shown(panel).ravel())[0, 1] > 0.9
    assert shown(panel).mean() == pytest.approx(first.mean(), rel=0.1)


def test_a_thumbnail_shows_its_cover(window, panel, settle):
    window.session.edit(SHARES, scheme="disguised", cover=("SUN", "OAK"))
    settle()
    plan = plan_for(panel.shares.params)
    for index, cover in enumerate(plan.cells(plan.covers)):
        picture = thumbnail(panel.table.film.slide, "disguised", index)[..., 0]
        assert picture[~cover].mean() - picture[cover].mean() > 100
