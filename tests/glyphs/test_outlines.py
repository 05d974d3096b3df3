from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from fontTools.svgLib.path import parse_path
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from glyphstudio.dictionaries.true_parts import true_parts
from glyphstudio.glyphs.curves import Outline
from glyphstudio.glyphs.cutting import cut
from glyphstudio.glyphs.draw import draw_characters
from glyphstudio.glyphs.glyphset import Drawing, GlyphSet
from glyphstudio.glyphs.outlines import Outlines
from glyphstudio.glyphs.spacing import clearance, edge_of, parted, tucked
from glyphstudio.glyphs.tracing import trace
from glyphstudio.glyphs.weight import Elastic, stems
from glyphstudio.printing.page import Curves, Page
from glyphstudio.printing.part_outlines import write_parts_svg
from glyphstudio.printing.pdf import pdf_bytes, pdf_pages
from glyphstudio.printing.svg import svg_bytes


def path(steps):
    return Outline.drawn(lambda pen: parse_path(steps, pen))


def bar(left, top, right, bottom):
    return path(f"M{left} {top}H{right}V{bottom}H{left}Z")


def differing(image, other):
    return np.abs(image.astype(int) - other).sum() / other.sum()


@pytest.fixture(scope="module")
def glyphs():
    return draw_characters("早田永", Drawing())


def test_a_font_gives_its_own_curves_in_the_cell(glyphs):
    field = Outlines(glyphs).whole(1)
    assert "C" not in {verb for verb, _ in field.steps()}
    assert differing(field.image(100, 100), glyphs.images[1]) < 0.03


@pytest.mark.parametrize("change", [{"labels": tuple("一二三")}, {"drawing": Drawing(font="gone")}])
def test_a_glyph_that_its_font_no_longer_draws_is_traced(glyphs, change):
    outline = Outlines(replace(glyphs, **change)).whole(2)
    assert differing(outline.image(100, 100), glyphs.images[2]) < 0.05


@pytest.mark.parametrize("is_grey", [True, False])
def test_a_traced_ring_is_round(is_grey):
    distance = np.hypot(*np.indices((80, 80)) - 39.5)
    image = ((5.5 - abs(distance - 25)).clip(0, 1) * 255).astype(np.uint8)
    ring = trace(image if is_grey else (image > 127) * np.uint8(255))
    radii = np.hypot(*np.concatenate(ring.polygons).T - 40)
    assert abs(abs(radii - 25) - 5).max() < (0.3 if is_grey else 0.5)
    assert ring.area == pytest.approx(np.pi * 500, rel=0.02)
    assert sum(map(len, ring.loops)) < 50


@pytest.mark.parametrize("is_traced", [False, True])
@pytest.mark.parametrize("seam", [29, 30, 33])
def test_strokes_are_whole_where_parts_touched(is_traced, seam):
    """A stem hangs from a bar, and the pixels are parted near the joint."""
    whole = Outline.of([bar(10, 20, 90, 30), bar(45, 25, 55, 90)]).merged()
    image, rows, columns = whole.image(100, 100), *np.indices((100, 100))
    is_stem = (rows >= seam) & (abs(columns - 49.5) < 5)
    whole = trace(image) if is_traced else whole
    top, stem = (cut(whole, image > 127, mask) for mask in (~is_stem, is_stem))
    assert top.bounds == pytest.approx((10, 20, 90, 30), abs=0.9)
    assert top.area == pytest.approx(800, rel=0.03)
    end = (stem.image(100, 100) > 127).sum(axis=1)
    assert end[33] == 10 and 0 < end[28] < 10 and not end[:22].any()


@pytest.mark.parametrize("seam", [44, 50])
def test_a_stub_goes_to_the_part_that_has_the_rest_of_its_stroke(seam):
    """As in 渠: a stem crosses its own bar and ends on another's, and is cut at the wrong one."""
    top, cross = bar(10, 20, 90, 28), Outline.of([bar(10, 44, 90, 52), bar(46, 24, 54, 98)])
    whole, rows = Outline.of([top, cross]).merged(), np.indices((100, 100))[0]
    ink = whole.image(100, 100) > 127
    mask = (rows < 44) | ((rows < seam) & (abs(rows.T - 49.5) < 4))
    assert differing(cut(whole, ink, mask).image(100, 100), top.image(100, 100)) < 0.03


@pytest.mark.parametrize("character", "渠琳敬雕")
def test_a_part_has_no_tip_of_its_neighbour(character):
    """The pixels are cut so that it has, and the outline leaves those out."""
    glyphs = draw_characters(character, Drawing())
    mask = true_parts(glyphs.ink, character, depth=1)[0].sides[0].ink
    drawn = Outlines(glyphs).part(0, mask).image(100, 100) > 0
    assert 8 < (mask & ~drawn).sum() < 0.1 * mask.sum()


def test_strokes_that_cross_both_run_through():
    level, upright = bar(10, 45, 90, 55), bar(45, 10, 55, 90)
    whole = Outline.of([level, upright]).merged()
    ink, mask = whole.image(100, 100) > 127, level.image(100, 100) > 127
    for part, true in [(mask, level), (~mask, upright)]:
        assert differing(cut(whole, ink, part).image(100, 100), true.image(100, 100)) < 0.02


@settings(max_examples=10)
@given(arrays(bool, (5, 5)))
def test_the_parts_of_any_mask_stack_to_the_glyph(glyphs, blocks):
    mask = np.kron(blocks, np.ones((20, 20), bool))
    stack = Outline.of(Outlines(glyphs).part(2, side) for side in (mask, ~mask))
    assert differing(stack.image(100, 100), glyphs.images[2]) < 0.05


@settings(max_examples=10)
@given(arrays(bool, (9, 7)))
def test_any_speckle_can_be_traced_and_cut(ink):
    outlines = Outlines(GlyphSet(ink[None] * np.uint8(255), ("",)))
    part = outlines.part(0, np.tri(9, 7, dtype=bool))
    assert outlines.whole(0).area <= ink.sum() * 1.5 + 1
    assert all(np.isfinite(loop).all() for loop in part.loops)


@settings(max_examples=10)
@given(st.floats(0.45, 1.2), st.floats(0.45, 1.2))
def test_strokes_keep_their_weight_when_a_part_is_scaled(glyphs, across, down):
    field, scale = Outlines(glyphs).whole(1), np.array([across, down])
    made = Elastic(field).stretched(scale, np.zeros(2))
    assert made.bounds.size == pytest.approx(field.bounds.size * scale, abs=field.stroke_width)
    assert stems(made) == pytest.approx(stems(field), rel=0.1)


def test_a_lone_stroke_is_not_stretched_across():
    made = Elastic(bar(0, 0, 80, 6)).stretched(np.array([1, 2]), np.array([0, 9]))
    assert made.bounds == pytest.approx((0, 12, 80, 18), abs=0.3)


def test_parts_draw_back_until_they_are_clear():
    one, other = bar(0, 0, 52, 100), bar(48, 0, 100, 100)
    moves = parted(edge_of(one, 1), edge_of(other, 1), 4, axis=0)
    left, right = (
        o.scaled(*m[0]).moved(*m[1]).bounds for o, m in zip((one, other), moves, strict=True)
    )
    assert (left.left, right.right, right.left - left.right) == pytest.approx((0, 100, 4))
    corner, inner = path("M0 0H100V10H10V100H0Z"), bar(11, 8, 100, 100)
    (scale, shift), touching = tucked(edge_of(corner, 1), edge_of(inner, 1), 4)
    moved = inner.scaled(*scale).moved(*shift)
    assert clearance(corner, moved) >= 3 and moved.area > 0.8 * inner.area and not touching


def test_an_outline_prints_alike_in_pdf_and_svg(glyphs, tmp_path):
    overlapping = Outline.of([Outlines(glyphs).whole(2), bar(0, 40, 100, 60)])
    page, true = Page("A4", [Curves(overlapping, 10, 20, 0.5)]), overlapping.image(100, 100)
    (tmp_path / "a.pdf").write_bytes(pdf_bytes([page], ""))
    (printed,) = pdf_pages(tmp_path / "a.pdf", 2 * 25.4)
    assert differing(255 - printed[40:140, 20:120], true) < 0.08
    drawn = path(ElementTree.fromstring(svg_bytes(page, "")).find(".//{*}path").get("d"))
    assert differing(drawn.moved(-10, -20).scaled(2).image(100, 100), true) < 0.01


def test_parts_are_written_with_their_names_as_text(glyphs, tmp_path):
    owners = glyphs.ink * np.where(np.arange(100) < 53, 1, 2)[:, None]
    write_parts_svg(tmp_path / "p.svg", glyphs, owners, [["日", "<十>\0"], [], ["&"]])
    groups = ElementTree.parse(tmp_path / "p.svg").findall("{*}g")
    assert [title.text for title in groups[0].findall(".//{*}title")] == ["早", "日", "<十>"]
    for group, image in zip(groups, glyphs.images, strict=True):
        stack = Outline.of(path(part.get("d")) for part in group.findall("{*}path"))
        assert differing(stack.image(100, 100), image) < 0.05
