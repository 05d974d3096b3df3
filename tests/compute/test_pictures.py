import numpy as np
import pytest
from PIL import Image, ImageDraw

from glyphstudio.compute.sharing.pictures import cropped, fit_picture

PAGE = 92, 72
RAMP = Image.linear_gradient("L").convert("RGB")


def test_a_picture_keeps_its_shape_in_tall_pixels():
    square = Image.fromarray(np.pad(np.zeros((40, 40), np.uint8), 30, constant_values=200))
    dark = fit_picture(cropped(square), (60, 72), aspect=1.5)
    assert dark.any(axis=0).sum() == pytest.approx(1.5 * dark.any(axis=1).sum(), abs=2)


def test_a_photograph_keeps_its_tones_and_follows_crop_and_brightness():
    bands = fit_picture(RAMP, (72, 72)).reshape(4, -1).mean(axis=1)
    assert bands == pytest.approx([7 / 8, 5 / 8, 3 / 8, 1 / 8], abs=0.04)
    assert fit_picture(RAMP, (72, 72), tone="threshold")[:34].all()
    darker, lighter = (fit_picture(RAMP, (72, 72), brightness=b).mean() for b in (-50, 50))
    assert darker > 0.6 > 0.4 > lighter
    assert cropped(RAMP, (0, 50, 25, 100)).size == (64, 128)


def test_a_logo_in_colours_of_like_brightness_keeps_its_lettering():
    logo = Image.new("RGB", (360, 460), "white")
    pen = ImageDraw.Draw(logo)
    pen.ellipse((10, 60, 350, 400), (230, 30, 30))
    pen.rectangle((90, 150, 140, 310), (0, 150, 0))
    pen.rectangle((220, 150, 270, 310), (60, 80, 255))
    row = fit_picture(logo, PAGE)[46]
    assert row[23] == row[49] != row[36] == row[10] != row[0]


def test_white_lettering_on_a_transparent_ground_is_kept():
    logo = Image.new("RGBA", (360, 460))
    ImageDraw.Draw(logo).ellipse((20, 180, 120, 280), "red")
    ImageDraw.Draw(logo).rectangle((220, 150, 270, 310), "white")
    row = fit_picture(cropped(logo), PAGE)[46]
    assert row[14] == row[49] != row[36]


def test_a_thin_line_is_kept():
    drawing = Image.new("RGB", (600, 600), "white")
    ImageDraw.Draw(drawing).line((0, 100, 600, 500), "black", 2)
    assert fit_picture(drawing, PAGE).any(axis=0).all()
